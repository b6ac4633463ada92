"""Other people's client libraries, each in an environment of its own."""

import json

import contract
import pytest
from fake_books import BOOKS_PATH, MONTE_CRISTO, SOLITUDE
from mcp_session import NO_TOOLS
from session import ROOT

from clients import client_environment, execute


def host(environment, sdk, program, *arguments):
    python, script = ROOT / f".build/{sdk}/bin/python", ROOT / "Tests/Clients/programs" / program
    finished = execute(client_environment(environment), python, script, *arguments, check=True)
    assert finished.stderr == ""
    return json.loads(finished.stdout)


@pytest.mark.parametrize(
    ("sdk", "mode", "revision"),
    [
        ("mcp1", "1.x", "2025-11-25"),
        ("mcp2", "legacy", "2025-11-25"),
        ("mcp2", "auto", "2026-07-28"),
    ],
)
def test_mcp(environment, services, sdk, mode, revision):
    services.weather.now = None
    # The second lookup is never answered. Unless it is cancelled, it holds up listBooks.
    usual = services.routes[BOOKS_PATH]
    services.gate(BOOKS_PATH)
    services.first(BOOKS_PATH, usual)
    seen = host(environment, sdk, "mcp_host.py", mode, SOLITUDE.isbn, MONTE_CRISTO.isbn)

    assert seen["revision"] == revision
    tools = {tool["name"]: tool for tool in seen["tools"]}
    assert set(contract.methods()) - set(tools) == set(NO_TOOLS)
    assert all(tool["outputSchema"] for tool in tools.values())
    assert tools["removeBook"]["annotations"]["destructiveHint"]

    assert [name for name, result in seen["results"].items() if result["isError"]] == ["getBook"]
    values = {name: result["structuredContent"] for name, result in seen["results"].items()}
    assert [book["title"] for book in values["listBooks"]["books"]] == [SOLITUDE.title]
    assert values["forecast"]["city"] == values["addCity"]["city"]
    assert [done for done, message in seen["progress"] if message].count(0) == 4


def test_python_lsp_jsonrpc(environment):
    seen = host(environment, "mcp2", "lsp_host.py", SOLITUDE.isbn)
    assert seen["added"]["book"]["title"] == SOLITUDE.title
    assert seen["progress"][0]["token"] == "add"
    assert (seen["error"]["code"], seen["status"]) == (1002, 0)
