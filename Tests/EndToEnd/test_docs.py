"""Runs the examples in the README, the changelog and the manual, and follows their links."""

import json
import re
import shutil

import pytest
from book_files import epub
from session import BINARY, ROOT, Session, pipe

from clients import execute

BLOCK = re.compile(r"^```almanac\n(.*?)^```", re.MULTILINE | re.DOTALL)
EXCHANGE = re.compile(r"→ (\S+)(.*?)\n← (error)?(.*?)(?=\n→|\Z)", re.DOTALL)
PAGES = [ROOT / name for name in ("README.md", "CHANGELOG.md", "CONTRIBUTING.md")]
PAGES += sorted(ROOT.glob("docs/**/*.md"))
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMANDS = re.compile(r"^```sh\n((?:almanac .*\n)+)```", re.MULTILINE)
SHOWN_OUTPUT = re.compile(r"^```sh\n((?:[^`].*\n)+)```\n\n```text\n((?s:.*?))^```", re.MULTILINE)
CLIPPING = """Emma (Austen, Jane)
- Your Highlight at location 10-12 | Added on Sunday, 1 March 2026 10:00:00

Handsome, clever, and rich
==========
"""


def pages_with(pattern):
    pages = [page for page in PAGES if pattern.search(page.read_text())]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def terminal(environment, tmp_path):
    """Runs a script in a home folder that has the files which the pages name."""
    export = tmp_path / "goodreads_library_export.csv"
    shutil.copy(ROOT / "Tests/Fixtures/imports/goodreads.csv", export)
    (tmp_path / "My Clippings.txt").write_text(CLIPPING)
    (tmp_path / "Books").mkdir()
    epub(tmp_path / "Books/ash.epub", "<p>Wait and hope.</p>", title="Ash", author="Ana Ruiz")
    shutil.copytree(ROOT / "Tests/Transcripts/headline", tmp_path / "tests/first")
    for folder in ("Tests/Transcripts/headline", "clients/shell"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "bin").mkdir()
    wrapper = tmp_path / "bin/almanac"
    wrapper.write_text('#!/bin/sh\nexec "$ALMANAC_BIN" --now 2026-03-14T12:00:00Z "$@"\n')
    wrapper.chmod(0o755)
    variables = environment | {
        "ALMANAC_BIN": str(ROOT / BINARY),
        "LC_ALL": "C.UTF-8",
        "PATH": f"{wrapper.parent}:{environment['PATH']}",
    }
    return lambda script: execute(variables, "bash", "-eo", "pipefail", "-c", script, cwd=tmp_path)


def shown_part(actual, shown):
    """`actual`, less whatever the example leaves out."""
    if shown == "…":
        return shown
    if isinstance(actual, dict) and isinstance(shown, dict):
        return {key: shown_part(actual[key], shown[key]) for key in shown if key in actual}
    if isinstance(actual, list) and isinstance(shown, list):
        if shown[-1:] == ["…"]:
            actual = [*actual[: len(shown) - 1], "…"]
        if len(actual) == len(shown):
            return [shown_part(*pair) for pair in zip(actual, shown, strict=True)]
    return actual


@pages_with(BLOCK)
def test_examples_give_what_they_show(page, environment, tmp_path):
    """Blocks of `→ method {params}` and `← {result}`, in order, on one library for each page."""
    server = Session(["--now", "2026-03-14T12:00:00Z"], environment, cwd=tmp_path)
    try:
        for block in BLOCK.findall(page.read_text()):
            exchanges = EXCHANGE.findall(block)
            assert len(exchanges) == len(re.findall("^→", block, re.MULTILINE)) > 0
            for method, params, is_error, shown in exchanges:
                reply = server.reply(server.send(method, **json.loads(params.strip() or "{}")))
                actual = reply.get("error" if is_error else "result", reply)
                assert shown_part(actual, json.loads(shown)) == json.loads(shown), method
    finally:
        server.dispose()


@pages_with(COMMANDS)
def test_commands_succeed(page, terminal, command, tmp_path):
    """In order, on a small library."""
    command("import", tmp_path / "goodreads_library_export.csv")
    for text in "".join(COMMANDS.findall(page.read_text())).splitlines():
        finished = terminal(text)
        assert finished.returncode == 0, f"{text}\n{finished.stdout}{finished.stderr}"


@pages_with(SHOWN_OUTPUT)
def test_commands_print_what_is_shown(page, terminal, tmp_path):
    """In order, on an empty library. A program is saved under the name that the page gives it."""
    text = page.read_text()
    for name, program in re.findall(r"as `(\S+)`:\n\n```python\n(.*?)^```", text, re.M | re.S):
        (tmp_path / name).write_text(program)
    for script, shown in SHOWN_OUTPUT.findall(text):
        finished = terminal(script)
        assert finished.stdout + finished.stderr == shown


def test_the_tutorials_program_has_twenty_lines():
    text = (ROOT / "docs/tutorial.md").read_text()
    [program] = [code for language, code in FENCED.findall(text) if language == "python"]
    assert len(program.splitlines()) == 20
    assert sum("python3 shelf.py" in script for script, _ in SHOWN_OUTPUT.findall(text)) == 2


def anchors(page):
    """Those that GitHub gives the headings, where a repeated one is numbered."""
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text()), re.MULTILINE)
    names = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    repeats = [names[:index].count(name) for index, name in enumerate(names)]
    return {f"{name}-{n}" if n else name for name, n in zip(names, repeats, strict=True)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    def exists(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = set(re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text()))
    assert {link for link in links if not exists(link)} == set()


def test_the_readmes_requests_are_answered_as_shown(environment):
    text = PAGES[0].read_text()
    [requests] = re.findall(r"<<'END'\n(.*?)^END", text, re.MULTILINE | re.DOTALL)
    [shown] = [json.loads(code) for language, code in FENCED.findall(text) if language == "json"]
    replies = {reply["id"]: reply for reply in pipe(environment, requests.encode())}
    assert sorted(id for id, reply in replies.items() if "result" in reply) == [1, 2, 3, 4, 5]
    assert shown_part(replies[shown["id"]], shown) == shown
