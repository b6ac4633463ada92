"""Runs the examples in the README and docs: blocks of `→ method {params}` and `← {result}`."""

import json
import re

import pytest
from session import ROOT, Session, pipe

BLOCK = re.compile(r"^```almanac\n(.*?)^```", re.MULTILINE | re.DOTALL)
EXCHANGE = re.compile(r"→ (\S+)(.*?)\n← (error)?(.*?)(?=\n→|\Z)", re.DOTALL)
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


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


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=lambda page: page.name
)
def test_examples_give_what_they_show(page, environment, tmp_path):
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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readmes_requests_are_answered(environment):
    [requests] = re.findall(r"<<'END'\n(.*?)^END", PAGES[0].read_text(), re.MULTILINE | re.DOTALL)
    results = {reply["id"]: reply["result"] for reply in pipe(environment, requests.encode())}
    assert (sorted(results), results[3]["total"]) == ([1, 2, 3, 4, 5], 1)
