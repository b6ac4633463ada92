"""Hosts skip asking the user on the strength of a tool's hints, so each is held to them."""

import sqlite3
from contextlib import closing

import contract
import pytest
from book_files import pdf
from fake_books import SOLITUDE, Edition, cover_path, numbered_isbn
from mcp_session import NEWEST, NO_TOOLS, MCPSession

BOOKKEEPING = ("book_count", "revision", "removed_book", "match_key", "last_commit")
TOOLS = [name for name in contract.methods() if name not in (*NO_TOOLS, "sync")]


def catalog(link):
    return [{"title": "Pro Git", "authors": "Scott Chacon", "pdf_url": link}]


def arguments_for(tool, services, folder):
    """The method's own example, or else a call that does the most that the method can."""
    mine = str(folder / "mine.txt")
    (folder / "mine.txt").write_text("" if tool == "backup" else "Something of the user's own.")
    services.routes["/catalog.json"] = catalog(services.url + "/moved.pdf")
    (folder / "books.csv").write_text(
        f"title,authors,publisher,isbn\nEmma,Jane Austen,Penguin,\n,,,{SOLITUDE.isbn}\n"
    )
    return {
        "backup": {"path": mine, "overwrite": True},
        "exportBooks": {"format": "json", "path": mine, "overwrite": True},
        "importBooks": {"path": str(folder / "books.csv"), "preferFile": True},
        "loadCatalog": {"url": services.url + "/catalog.json", "refresh": True},
        "completeBooks": {"where": {"tag": "classics"}},
        "restoreBook": {"id": 3},
        "markDistinct": {"ids": [1, 2]},
        "mergeDuplicates": {"dryRun": False},
        "mergeBooks": {"ids": [1, 2]},
        "renameAuthor": {"name": "Jane Austen", "newName": "J. Austen"},
        "renameSeries": {"name": "Novels", "newName": "Works"},
        "removeBooks": {"where": {"tag": "classics"}},
        "updateBooks": {"where": {"tag": "classics"}, "set": {"publisher": None}},
        "removeCity": {"city": 1},
        "updateCity": {"city": 1, "label": None},
        "updateBook": {"id": 1, "publisher": None},
    }.get(tool) or contract.example(tool)


def belongings(data_dir, folder):
    """Every row and file that the user has, in the library and in a folder of their own."""
    facts = {(path.name, path.read_bytes()) for path in folder.iterdir()}
    with closing(sqlite3.connect(f"file:{data_dir}/almanac.db?mode=ro", uri=True)) as db:
        tables = db.execute(
            "SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        )
        for [table] in tables.fetchall():
            if table not in BOOKKEEPING:
                facts |= {(table, row) for row in db.execute(f"SELECT * FROM {table}")}
    return facts


@pytest.mark.parametrize("tool", TOOLS)
def test_hints_are_what_the_tool_does(tool, environment, services, data_dir, tmp_path):
    folder = tmp_path / "documents"
    folder.mkdir()
    services.routes["/book.pdf"] = pdf(tmp_path / "book.pdf", "One", "Two").read_bytes()
    mcp = MCPSession(NEWEST, environment, ["--allow-dir", folder], cwd=folder)

    def use(tool, /, **arguments):
        result = mcp.use(tool, **arguments)
        assert not result["isError"], result

    try:
        use(
            "addBook", title="Emma", authors=["Jane Austen"], publisher="John Murray",
            tags=["classics"], series="Novels",
            files=[{"uid": contract.example("removeFile")["file"],
                    "url": services.url + "/book.pdf"}],
            coverUrl=services.url + cover_path(SOLITUDE),
            notes=[{"text": "Read it again."}],
        )  # fmt: skip
        use("addCity", name="Madrid", latitude=40.417, longitude=-3.703, label="Home")
        use("updateSettings", sort="added")
        services.routes["/catalog.json"] = catalog(services.url + "/book.pdf")
        use("loadCatalog", url=services.url + "/catalog.json")
        use("addBook", title="Removed")
        use("removeBook", id=3)
        if tool == "mergeDuplicates":
            use("addBook", title="Emma", authors=["Jane Austen"], isbn=numbered_isbn(2))
        use("addNote", bookId=2, text="To undo.")
        services.books.add(
            Edition(numbered_isbn(1), "Emma", ("Jane Austen",), description="A match.")
        )
        services.requests.clear()
        arguments = arguments_for(tool, services, folder)
        before = belongings(data_dir, folder)
        use(tool, **arguments)
        after, went_out = belongings(data_dir, folder), bool(services.requests)
        mcp.use(tool, **arguments)
        assert mcp.tools()[tool]["annotations"] == {
            "readOnlyHint": after == before,
            "destructiveHint": not after >= before,
            "idempotentHint": belongings(data_dir, folder) == after,
            "openWorldHint": went_out,
        }
    finally:
        mcp.dispose()


def test_sync_says_that_it_reaches_out_and_overwrites(fleet):
    here, there = fleet.machine(), fleet.machine()
    here.add("Ash", rating=2)
    for machine in (here, there):
        fleet.join(machine)
    there.edit("Ash", rating=5)
    there.sync()
    mcp = MCPSession(NEWEST, here.environment, [])
    try:
        received = [mcp.use("sync")["structuredContent"]["received"]["books"] for _ in range(2)]
        assert (received, here.book("Ash")["rating"]) == ([1, 0], 5)
        assert mcp.tools()["sync"]["annotations"] == {
            "readOnlyHint": False,
            "destructiveHint": True,
            "idempotentHint": True,
            "openWorldHint": True,
        }
    finally:
        mcp.dispose()
