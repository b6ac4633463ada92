"""Runs the examples in the README and docs: blocks of `→ method {params}` and `← {result}`."""

import json
import re

import pytest
from session import ROOT, Session

BLOCK = re.compile(r"^```almanac\n(.*?)^```", re.MULTILINE | re.DOTALL)
EXCHANGE = re.compile(r"→ (\S+)(.*?)\n← (error)?(.*?)(?=\n→|\Z)", re.DOTALL)
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES = [page for page in PAGES if page.exists()]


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
