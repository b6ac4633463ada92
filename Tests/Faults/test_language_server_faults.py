"""`almanac --lsp` with random parameters, a flood of keystrokes, kills and a full disk."""

import copy
import re

import awkward
import pytest
from effort import scaled
from fake_books import SICP
from lsp_session import Editor
from probes import MIB, capped, launch, limit_file_size, peak_memory, titles
from session import line

PIECES = [
    "[@", "@", "]", "emma", "dune", "\\cite{", "}", "#cite(<", ">)", "[cite:@", "`", "```\n", "$",
    "---\nbibliography: ", "own.bib", "\n", "\r", "%", "<!--", "ISBN 0-14-044926-4", "10.1000/a",
]  # fmt: skip
KEEPING = {"initializationOptions": {"keepBibliography": True}}
CITE = "almanac.addAndCite"


@pytest.fixture
def editor(environment, almanac, tmp_path):
    for title in ("Emma", "Dune"):
        almanac.call("addBook", title=title, citationKey=title.lower())
    editor = capped(Editor(environment, tmp_path))
    editor.initialize(**KEEPING)
    yield editor
    editor.dispose()


def test_random_documents_and_parameters_get_answers(editor, tmp_path, rng):
    def text():
        return "".join(rng.choice([*PIECES, awkward.text(rng)]) for _ in range(rng.randrange(30)))

    def place():
        return {"line": rng.randrange(4), "character": rng.randrange(40)}

    for version in range(scaled(150, 20_000)):
        document = {"uri": (tmp_path / rng.choice(["a.md", "a.tex", "a.typ", "a.org"])).as_uri()}
        span, versioned = {"start": place(), "end": place()}, document | {"version": version}
        changes = [{"text": text(), "range": span}, {"text": text()}]
        method, params = rng.choice(
            [
                ("didOpen", {"textDocument": versioned | {"text": text(), "languageId": ""}}),
                (
                    "didChange",
                    {"textDocument": versioned, "contentChanges": rng.sample(changes, 1)},
                ),
                (rng.choice(["didSave", "didClose"]), {"textDocument": document}),
                (
                    rng.choice(["completion", "hover"]),
                    {"textDocument": document, "position": place()},
                ),
                ("codeAction", {"textDocument": document, "range": span, "context": {"only": []}}),
            ]
        )
        if rng.random() < 0.4:
            awkward.spoil(params := copy.deepcopy(params), rng)
        reply = editor.reply(editor.send(f"textDocument/{method}", **params))
        assert reply.get("error", {}).get("code") in (None, -32602), (method, params, reply)
        editor.messages.clear()

    for _ in range(scaled(20, 500)):
        closed = {"uri": (tmp_path / "closed.md").as_uri(), "text": SICP.isbn, "range": span}
        awkward.spoil(params := {"command": CITE, "arguments": [closed]}, rng)
        reply = editor.reply(editor.send("workspace/executeCommand", **params))
        assert reply.get("error", {}).get("code") in (None, -32602), (params, reply)
    editor.call("shutdown")
    assert editor.close() == 0


def test_a_flood_of_keystrokes_ends_at_the_last_text(editor):
    prose = "Words of prose [@emma]. " * scaled(100, 2000)
    editor.open(prose)
    ids = []
    for number in range(scaled(100, 3000)):
        editor.type(f"{prose}[@no{number}] [@du‸]")
        place = {"textDocument": editor.document, "position": editor.cursor}
        ids.append(editor.send("textDocument/completion", **place))
    editor.wait_for(lambda: all(map(editor.is_answered, reversed(ids))))
    assert len(editor.result(ids[-1])["items"]) == 1
    editor.flagged([f"no{number}", "du"])
    assert peak_memory(editor.process) < 300 * MIB


def test_a_full_disk_is_told_and_spoils_nothing(editor, almanac, tmp_path):
    editor.open("[@emma]").save()
    before = (tmp_path / "paper.bib").read_text()
    limit_file_size(editor, 0)
    editor.type(f"{SICP.isbn} [@emma; @dune]").save()
    assert (tmp_path / "paper.bib").read_text() == before
    assert "Cannot write" in editor.received("window/showMessage")[0]["params"]["message"]
    [action] = editor.actions(only=["refactor"])
    assert (
        editor.error(
            "workspace/executeCommand", command=CITE, arguments=action["command"]["arguments"]
        )["code"]
        == 3001
    )
    assert titles(almanac) == ["Emma", "Dune"]

    limit_file_size(editor, -1)
    editor.save()
    assert "Dune" in (tmp_path / "paper.bib").read_text()


@pytest.mark.parametrize("call", ["fsync", "/^(rename|link)"])
def test_a_kill_leaves_a_bibliography_that_is_still_kept(
    editor, strace, environment, tmp_path, call
):
    editor.open("[@emma]").save()
    document = editor.document | {"languageId": "markdown", "version": 1, "text": "[@dune]"}
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}} | KEEPING},
        {"method": "textDocument/didOpen", "params": {"textDocument": document}},
        {"method": "textDocument/didSave", "params": {"textDocument": editor.document}},
    ]
    stdin = b"".join(line({"jsonrpc": "2.0"} | message) for message in messages)
    launcher = strace("-e", f"trace={call}", "-e", f"inject={call}:signal=KILL")
    assert launch(launcher, environment, stdin, "--lsp").returncode != 0

    def keys():
        return re.findall(r"@book\{(\w+),", (tmp_path / "paper.bib").read_text())

    assert keys() == ["emma"]
    editor.type("[@dune; @emma]").save()
    assert keys() == ["dune", "emma"]
