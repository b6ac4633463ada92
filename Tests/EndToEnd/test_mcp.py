"""`almanac --mcp` on the wire, in every revision."""

import json
import re

import contract
import pytest
from fake_books import BOOKS_PATH, MONTE_CRISTO, PDF
from jsonschema import Draft7Validator, Draft202012Validator
from mcp_session import NEWEST, NO_TOOLS, PREFIX, REVISIONS, MCPSession, meta
from session import line, pipe, request
from standin import Reply

ISBN = MONTE_CRISTO.isbn
every_revision = pytest.mark.parametrize("revision", REVISIONS)
both_eras = pytest.mark.parametrize("revision", REVISIONS[-2:])


@pytest.fixture
def mcp(revision, environment):
    session = MCPSession(revision, environment)
    yield session
    session.dispose()


def progress_of(mcp):
    return [m["params"] for m in mcp.messages if m.get("method") == "notifications/progress"]


@pytest.mark.parametrize(
    ("asked", "agreed"),
    [*zip(REVISIONS[:-1], REVISIONS, strict=False)]
    + [(other, "2025-11-25") for other in (NEWEST, "1999-01-01", None)],
)
def test_handshake_echoes_a_known_revision_or_offers_its_newest(environment, asked, agreed):
    sent = line(request("initialize", 0, protocolVersion=asked)) + line(request("ping"))
    greeting, pong = pipe(environment, sent, "--mcp")
    assert (greeting["id"], greeting["result"]["protocolVersion"]) == (0, agreed)
    assert (greeting["result"]["capabilities"], pong["result"]) == ({"tools": {}}, {})


@pytest.mark.parametrize("revision", [NEWEST])
def test_newest_revision_needs_no_handshake(mcp):
    assert mcp.greeting["supportedVersions"] == REVISIONS[::-1]
    older = mcp.call("server/discover", _meta=meta("2025-11-25"))
    for result in (mcp.greeting, older, mcp.call("tools/list")):
        assert (result["resultType"], result["cacheScope"]) == ("complete", "public")
    assert mcp.use("listBooks")["_meta"][PREFIX + "serverInfo"]["name"] == "almanac"

    refusal = mcp.error("tools/list", _meta=meta("2099-01-01"))
    assert (refusal["code"], refusal["requested"]) == (-32022, "2099-01-01")
    assert refusal["supported"] == REVISIONS[::-1]
    assert mcp.error("tools/list", _meta={PREFIX + "clientCapabilities": None})["code"] == -32602
    assert mcp.error("ping")["code"] == -32601


@every_revision
def test_tools_are_the_methods_in_a_form_that_strict_hosts_take(mcp, revision):
    tools, methods = mcp.tools(), contract.methods()
    assert list(tools) == [name for name in methods if name not in NO_TOOLS]
    assert "$ref" not in json.dumps(tools)
    for name, tool in tools.items():
        assert re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", name)
        assert ("annotations" in tool) == (revision >= "2025-03-26")
        assert ("outputSchema" in tool) == (revision >= "2025-06-18")
        params = {param["name"] for param in methods[name]["params"]}
        assert set(tool["inputSchema"]["properties"]) == params - {"progressToken", "snapshot"}
        for schema in (tool["inputSchema"], tool.get("outputSchema", tool["inputSchema"])):
            assert schema["type"] == "object" and not {"oneOf", "anyOf", "allOf"} & set(schema)
            if revision == NEWEST:
                Draft7Validator.check_schema(schema)
                Draft202012Validator.check_schema(schema)


@both_eras
def test_a_model_gets_short_tools_and_short_answers(mcp):
    tools = [
        {key: tool[key] for key in ("name", "description", "inputSchema")}
        for tool in mcp.tools().values()
    ]
    assert len(json.dumps(tools, separators=(",", ":"))) < 60_000
    for n in range(30):
        mcp.use(
            "addBook", title=f"The Long Road to Town {n}", authors=[f"Ana Vargas Luna {n}"],
            series=f"Fen {n // 3}", tags=[f"shelf {n}"], pages=200 + n, rating=n % 5,
            status="toRead", readings=[{"finished": f"2025-{n % 12 + 1:02}-01"}],
        )  # fmt: skip
    select = ["title", "authors"]
    for tool, arguments in [
        ("listBooks", {"finishedFrom": "2025", "finishedTo": "2025", "select": select}),
        ("listBooks", {"statuses": ["toRead", None], "maxPages": 300, "select": select}),
        ("listSeries", {"select": select}),
        ("readingStats", {"year": 2025}),
    ]:
        assert 1000 < len(mcp.use(tool, **arguments)["content"][0]["text"]) < 8000


@every_revision
def test_result_is_text_and_from_2025_06_18_structured_too(mcp, revision):
    result = mcp.use("addBook", isbn=ISBN)
    value = json.loads(result["content"][0]["text"])
    assert (value["book"]["title"], result["isError"]) == (MONTE_CRISTO.title, False)
    whole = result.get("structuredContent", value)
    assert ("structuredContent" in result) == (revision >= "2025-06-18")
    assert whole["book"]["rating"] is None
    if "structuredContent" in result:
        filled = {key: held for key, held in whole["book"].items() if held not in (None, [], {})}
        assert value == whole | {"book": filled}
    assert not mcp.call("tools/call", name="listBooks")["isError"]
    assert progress_of(mcp) == []


@both_eras
def test_failures_that_a_model_can_mend_are_results(mcp):
    for arguments, words in [({"isbn": "123"}, "invalidISBN"), ({"isnb": ISBN}, "'isbn'")]:
        result = mcp.use("addBook", **arguments)
        assert (result["isError"], "structuredContent" in result) == (True, False)
        assert words in result["content"][0]["text"]


@both_eras
def test_malformed_calls_are_errors(mcp):
    for params in ({}, {"name": "shutdown"}, {"name": "listBooks", "arguments": [1]}):
        assert mcp.error("tools/call", **params)["code"] == -32602
    assert mcp.error("tools/list", cursor="never given")["code"] == -32602
    for method in ("resources/list", "listBooks"):
        assert mcp.error(method)["code"] == -32601


@pytest.mark.parametrize("id", [None, 1.5])
def test_id_must_be_a_string_or_an_integer(environment, id):
    sent = line(request("tools/call", id, name="addBook", arguments={"title": "Emma"}))
    [reply] = pipe(environment, sent, "--mcp")
    assert (reply["error"]["code"], "id" in reply) == (-32600, False)


@pytest.mark.parametrize("revision", ["2025-03-26"])
def test_batch(revision, environment):
    greeting = request("initialize", protocolVersion=revision)
    batch = [request("ping", 2), request("tools/call", 3, name="listCities")]
    _, replies = pipe(environment, line(greeting) + line(batch), "--mcp")
    assert [(reply["id"], "result" in reply) for reply in replies] == [(2, True), (3, True)]


@both_eras
def test_progress_rises_and_ends_with_the_reply(mcp, services):
    def pieces():
        # Reports are throttled, so keep the download going until a second one has passed.
        yield PDF
        while len(progress_of(mcp)) < 2:
            yield b"% padding\n" * 100

    services.routes["/book.pdf"] = lambda _: Reply(pieces())
    mcp.use("addBook", title="Emma", fileUrl=services.url + "/book.pdf")
    id = mcp.send("tools/call", name="getFile", arguments={"id": 1}, _meta={"progressToken": 0})
    assert not mcp.result(id)["isError"]
    assert (mcp.close(), mcp.messages[-1]["id"]) == (0, id)
    done = [report["progress"] for report in progress_of(mcp) if report["progressToken"] == 0]
    assert len(done) >= 2 and done == sorted(set(done))


@both_eras
def test_cancelled_call_has_no_effect_and_no_reply(mcp, services):
    gate = services.gate(BOOKS_PATH)
    id = mcp.send("tools/call", name="addBook", arguments={"isbn": ISBN})
    gate.wait()
    for cancelled in (id, "unknown", None):
        mcp.notify("notifications/cancelled", requestId=cancelled)
    assert mcp.use("listBooks")["structuredContent"]["total"] == 0
    assert (mcp.close(), mcp.is_answered(id)) == (0, False)


@both_eras
def test_end_of_input_gives_up_on_the_network_but_loses_no_local_write(mcp, services, start):
    gate = services.gate(BOOKS_PATH)
    lookup = mcp.send("tools/call", name="addBook", arguments={"isbn": ISBN})
    gate.wait()
    for number in range(20):
        mcp.send("tools/call", name="addBook", arguments={"title": f"Book {number}"})
    mcp.send("tools/call", name="addCity", arguments={"name": "X", "latitude": 1, "longitude": 2})
    assert (mcp.close(), mcp.result(lookup)["isError"]) == (0, True)
    later = start()
    assert (later.call("listBooks")["total"], len(later.call("listCities")["cities"])) == (20, 1)


def test_end_of_input_lets_an_import_and_an_export_finish(environment, tmp_path):
    source, copy = tmp_path / "books.csv", tmp_path / "books.json"
    source.write_text("title\n" + "".join(f"Book {number}\n" for number in range(500)))
    calls = {
        "importBooks": {"path": str(source)},
        "exportBooks": {"path": str(copy), "format": "json"},
    }
    sent = b"".join(
        line(request("tools/call", name, name=name, arguments=given))
        for name, given in calls.items()
    )
    replies = pipe(environment, sent, "--mcp", "--allow-dir", tmp_path)
    imported, exported = (reply["result"] for reply in replies)
    assert imported["structuredContent"]["added"] == exported["structuredContent"]["count"] == 500


@every_revision
def test_messages_fit_the_published_schema(mcp, revision, corpus):
    schema = json.loads((corpus / f"specs/mcp-{revision}.schema.json").read_text())
    types = "$defs" if "$defs" in schema else "definitions"
    draft = Draft202012Validator if "$defs" in schema else Draft7Validator

    def validator(name):
        return draft(schema | {"$ref": f"#/{types}/{name}"})

    validator("DiscoverResult" if revision == NEWEST else "InitializeResult").validate(mcp.greeting)
    validator("ListToolsResult").validate(mcp.call("tools/list"))
    for isbn in (ISBN, "123"):
        params = {"name": "addBook", "arguments": {"isbn": isbn}, "_meta": {"progressToken": "t"}}
        validator("CallToolResult").validate(mcp.call("tools/call", **params))
    mcp.error("tools/call", name="absent")
    mcp.error("prompts/list")
    if revision == NEWEST:
        refusal = mcp.reply(mcp.send("tools/list", _meta=meta("2099-01-01")))
        validator("UnsupportedProtocolVersionError").validate(refusal)
    # The older schemas have no form at all for an error whose id is unknown.
    if revision >= "2025-11-25":
        mcp.write(b"{not json\n")
    mcp.close()

    assert progress_of(mcp)
    for message in mcp.messages:
        validator("JSONRPCMessage").validate(message)
        if "method" in message:
            validator("ProgressNotification").validate(message)
    assert not validator("CallToolResult").is_valid({"content": "text"})
