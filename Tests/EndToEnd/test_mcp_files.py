"""Which local files a model may name."""

import json

import pytest
from fake_books import PDF, png
from mcp_session import NEWEST, MCPSession
from session import line


@pytest.fixture
def host(environment):
    sessions = []

    def host(*flags, revision="2025-06-18", **options):
        sessions.append(MCPSession(revision, environment, flags, **options))
        return sessions[-1]

    yield host
    for session in sessions:
        session.dispose()


@pytest.fixture
def project(tmp_path):
    """An open folder, with links that lead out of it to a private one."""
    private, project = tmp_path / "project-private", tmp_path / "project"
    private.mkdir()
    project.mkdir()
    (private / "diary.txt").write_text("secret words\n")
    (private / "tax.pdf").write_bytes(PDF)
    (project / "books.csv").write_text("Title\nAsh\n")
    (project / "out").symlink_to(private)
    (project / "diary.txt").symlink_to(private / "diary.txt")
    (project / "dangling.json").symlink_to(private / "new.json")
    return project


def is_refused(result):
    return result.get("isError") and "--allow-dir" in result["content"][0]["text"]


@pytest.mark.parametrize(
    "name",
    ["../project-private/diary.txt", "out/diary.txt", "diary.txt", "dangling.json", "out/a/b"],
)
def test_no_tool_reaches_out_of_the_allowed_folder(name, host, project):
    mcp, path = host("--allow-dir", project), f"{project}/{name}"
    mcp.use("addBook", title="Ash", fileUrl=str(project / "ash.pdf"))
    for tool, arguments in [
        ("importBooks", {"path": path, "format": "isbn-list", "dryRun": True}),
        ("exportBooks", {"path": path, "format": "json", "overwrite": True}),
        ("exportBooks", {"path": path, "format": "markdown", "overwrite": True}),
        ("backup", {"path": path, "overwrite": True}),
        ("addBook", {"title": "Birch", "fileUrl": path}),
        ("addBook", {"title": "Ash", "fileUrl": path}),
        ("updateBook", {"id": 1, "coverUrl": f"file://{path}"}),
        ("updateBooks", {"where": {"ids": [1]}, "set": {"fileUrl": path}}),
    ]:
        assert is_refused(mcp.use(tool, **arguments)), tool
    private = project.with_name("project-private")
    assert sorted(path.name for path in private.iterdir()) == ["diary.txt", "tax.pdf"]
    assert (private / "diary.txt").read_text() == "secret words\n"


def test_every_allowed_folder_is_open_and_by_default_none(host, project, tmp_path):
    (tmp_path / "more").mkdir()
    assert is_refused(host().use("importBooks", path=str(project / "books.csv")))
    mcp = host("--allow-dir", project, "--allow-dir", tmp_path / "more")
    assert (
        mcp.use("importBooks", path=str(project / "books.csv"))["structuredContent"]["added"] == 1
    )
    mcp.use("exportBooks", format="markdown", path=str(tmp_path / "more/vault"))
    assert (tmp_path / "more/vault/Ash.md").exists()
    assert "restoreBackup" not in mcp.tools()


def test_an_imported_file_cannot_link_to_what_the_model_may_not_name(host, project):
    books = [{"title": "Ash", "fileUrl": str(project / "out/tax.pdf")}]
    (project / "books.json").write_text(json.dumps(books))
    mcp = host("--allow-dir", project)
    report = mcp.use("importBooks", path=str(project / "books.json"))["structuredContent"]
    assert "--allow-dir" in report["problems"][0]["message"]
    assert mcp.use("getBook", id=1)["structuredContent"]["book"]["fileUrl"] is None


def test_a_file_that_the_user_linked_stays_readable(host, almanac, tmp_path):
    (tmp_path / "cover.png").write_bytes(png(20, 30))
    almanac.call("addBook", title="Ash", coverUrl=str(tmp_path / "cover.png"))
    mcp = host()
    assert not mcp.use("updateBook", id=1, rating=4).get("isError")
    assert mcp.use("getCover", id=1)["structuredContent"]["path"] == str(tmp_path / "cover.png")


def test_the_hosts_roots_are_asked_for_and_followed(host, project):
    mcp = host(capabilities={"roots": {"listChanged": True}})

    def import_within(root, count):
        id = mcp.send("tools/call", name="importBooks", arguments={"path": f"{project}/books.csv"})
        asked = mcp.wait_for(
            lambda: [m for m in mcp.messages if m.get("method") == "roots/list"][count:]
        )
        roots = {"roots": [{"uri": root.as_uri()}]}
        mcp.write(line({"jsonrpc": "2.0", "id": asked[0]["id"], "result": roots}))
        return mcp.result(id)

    assert import_within(project, 0)["structuredContent"]["added"] == 1
    mcp.notify("notifications/roots/list_changed")
    assert is_refused(import_within(project / "out", 1))


def test_a_host_with_no_handshake_repeats_the_call_with_its_roots(host, project):
    mcp = host(revision=NEWEST, capabilities={"roots": {}})
    call = {"name": "importBooks", "arguments": {"path": f"{project}/books.csv"}}
    first = mcp.call("tools/call", **call)
    assert first["resultType"] == "input_required"
    answers = {name: {"roots": [{"uri": project.as_uri()}]} for name in first["inputRequests"]}
    assert mcp.call("tools/call", inputResponses=answers, **call)["structuredContent"]["added"] == 1
