"""Exports and backups lose nothing, and never harm what is at their path."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from exchange import FIXTURES, assert_has, counts, exported, imported, table

EVERYTHING = {
    "title": '=SUM(1, 2) "quoted"; 東京\u2028😀',
    "subtitle": "'=already marked",
    "authors": ["@Example; Sons;", "García Márquez, Gabriel"],
    "contributors": [{"name": "Robin Buss", "role": "translator"}, {"name": "Anon (attr.)"}],
    "isbn": "9780140449266",
    "publisher": "+Plus",
    "published": "0850-03",
    "pages": 0,
    "language": "pt-BR",
    "description": "Two\n\nparagraphs\twith <b>tags</b> &amp; more",
    "subjects": ["a, b", "c|d"],
    "series": "-Minus",
    "seriesIndex": -0.5,
    "coverUrl": "/covers/mine.png",
    "fileUrl": "https://books.example/a%20b.pdf",
    "identifiers": {"empty": "", "a:b": "c;d"},
    "tags": ["＝wide", "favorites", "read"],
    "favorite": True,
    "status": "paused",
    "rating": 0,
    "readings": [{"started": "2020"}, {"finished": "2019-02-03"}, {}, {}],
    "review": '="formula"',
    "citationKey": "Mine:1",
    "extra": {"blank": "", "title": " spaced "},
    "importIds": {"goodreads": "7", "other": ""},
    "addedAt": "2001-02-03T04:05:06Z",
    "notes": [
        {"text": "  twice\n", "createdAt": "2002-01-01T00:00:00Z"},
        {"text": "  twice\n", "createdAt": "2002-01-01T00:00:00Z"},
        {"kind": "bookmark", "page": 0},
    ],
}


@pytest.fixture
def library(start):
    """Every field at its most awkward, and three namesakes that an import would usually merge."""
    almanac = start("--now", "2020-01-01T00:00:00Z")
    almanac.call("addBook", **EVERYTHING)
    for number in range(3):
        book = almanac.call("addBook", title=f"Draft {number}", pages=number)["book"]
        almanac.call("updateBook", id=book["id"], title="Poems")
    almanac.call("addBook", title="Total", pages=5)
    return almanac


@pytest.fixture
def other(start, tmp_path):
    return start("--data-dir", tmp_path / "other")


@pytest.mark.parametrize("format", ["json", "csv"])
def test_export_import_export_gives_the_same_bytes(format, library, other, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    result = library.call("exportBooks", format=format, path=str(first), sort="added")
    assert result == {"count": 5, "path": str(first), "text": None, "kept": []}

    report = imported(other, first)
    other.call("exportBooks", format=format, path=str(second), sort="added")

    assert (report["format"], report["problems"]) == (format, [])
    assert second.read_bytes() == first.read_bytes()
    assert counts(imported(other, first)) == (0, 5, 0)
    assert exported(other) == exported(library)


def test_json_has_every_field_whatever_the_settings(library):
    library.call("updateSettings", sort="author", favoritesFirst=True)
    document = json.loads(library.call("exportBooks", format="json")["text"])
    assert (document["format"], document["version"]) == ("almanac", 1)
    for id, book in enumerate(document["books"], 1):
        notes = library.call("listNotes", bookId=id)["notes"]
        assert len(book.pop("notes")) == len(notes)
        assert book | {"id": id} == library.call("getBook", id=id)["book"]


def test_json_brings_back_a_removed_namesake(library, tmp_path):
    library.call("exportBooks", format="json", path=str(tmp_path / "all.json"))
    library.call("removeBook", id=2)
    assert counts(imported(library, tmp_path / "all.json")) == (1, 4, 0)
    assert [book["pages"] for book in exported(library) if book["title"] == "Poems"] == [0, 1, 2]


def test_a_citation_key_that_is_taken_is_replaced(library, other, tmp_path):
    other.call("addBook", title="Emma", citationKey="mine:1")
    library.call("exportBooks", format="json", path=str(tmp_path / "all.json"))
    report = imported(other, tmp_path / "all.json")
    assert counts(report) == (5, 0, 0)
    assert "Mine:1" in report["problems"][0]["message"]


@pytest.mark.parametrize("format", ["csv", "goodreads"])
def test_no_text_can_become_a_formula(format, library):
    rows = table(library.call("exportBooks", format=format, ids=[1])["text"])
    risky = [cell for cell in rows[1] if cell.lstrip().startswith(tuple("=+-@＝"))]
    assert risky == (['="0140449264"', '="9780140449266"'] if format == "goodreads" else [])


def test_goodreads_export_has_the_sites_layout_and_imports_back(almanac, other, tmp_path):
    imported(almanac, FIXTURES / "goodreads.csv")
    almanac.call("updateBook", id=3, rating=3.5, review="=1 < 2\n<b>")
    almanac.call("exportBooks", format="goodreads", path=str(tmp_path / "out"), ids=[1, 2, 3, 4, 5])

    header, *rows = table((tmp_path / "out").read_text())
    assert header == table((FIXTURES / "goodreads.csv").read_text())[0]
    assert rows[0][1:4] == [
        "A Wizard of Earthsea (Earthsea Cycle, #1)", "Ursula K. Le Guin", "Le Guin, Ursula K.",
    ]  # fmt: skip
    assert rows[0][14:17] == ["2024/01/31", "2023/12/02", "favorites, fantasy"]

    imported(other, tmp_path / "out")
    assert_has(exported(other)[2], rating=4)
    ignored = {"rating": None, "updatedAt": None, "notes": None, "uid": None, "revision": None}
    assert [book | ignored for book in exported(other)] == [
        book | ignored for book in exported(almanac)
    ]


def test_choosing_the_books(almanac):
    imported(almanac, FIXTURES / "goodreads.csv")

    def ids(**params):
        rows = table(almanac.call("exportBooks", format="goodreads", **params)["text"])
        return [int(row[0]) - 100 for row in rows[1:]]

    assert ids(ids=[3, 1, 3]) == [3, 1]
    assert ids(ids=[]) == []
    assert ids(status="read", sort="added") == [3, 1]
    assert ids(query="anos") == [2]
    assert almanac.error("exportBooks", format="csv", ids=[1, 99])["code"] == 1002
    assert almanac.error("exportBooks", format="csv", ids=[1], tag="fantasy")["code"] == -32602


def test_a_text_too_large_for_a_reply_needs_a_path(almanac, tmp_path):
    almanac.call("addBook", title="Emma")
    # Each quote is escaped once in the export and again in the reply.
    with closing(sqlite3.connect(tmp_path / "data/almanac.db")) as db, db:
        row = (1, "note", '"' * (1 << 20), 0, 0)
        columns = "book_id, kind, text, created_at, updated_at"
        db.executemany(f"INSERT INTO note ({columns}) VALUES (?, ?, ?, ?, ?)", [row] * 17)
    error = almanac.error("exportBooks", format="json")
    assert (error["code"], "'path'" in error["message"]) == (1006, True)


@pytest.mark.parametrize("method", ["exportBooks", "backup"])
def test_what_is_at_the_path_is_safe(method, library, data_dir, tmp_path):
    folder = tmp_path / "out"
    folder.mkdir()
    (folder / "mine").write_text("mine")
    (folder / "mine").chmod(0o644)
    (folder / "link").symlink_to(folder / "mine")
    (folder / "database").symlink_to(data_dir / "almanac.db")
    params = {"format": "json"} if method == "exportBooks" else {}

    def code(path, **more):
        return library.error(method, path=str(path), **params, **more)["code"]

    assert (code(folder / "mine"), (folder / "mine").read_text()) == (1004, "mine")
    assert code(folder, overwrite=True) == code(folder / "missing/file") == 1005
    assert code(folder / "database", overwrite=True) == -32602
    assert code(data_dir / "almanac.db-journal") == -32602

    if method == "backup":
        (folder / "mine").write_text("")
    library.call(method, path=str(folder / "link"), overwrite=True, **params)
    assert (folder / "link").is_symlink() and b"Robin Buss" in (folder / "mine").read_bytes()
    assert (folder / "mine").stat().st_mode & 0o777 == 0o644
    assert sorted(path.name for path in folder.iterdir()) == ["database", "link", "mine"]


def test_a_failed_export_leaves_no_file(library, tmp_path):
    (tmp_path / "out").mkdir()
    library.error("exportBooks", format="json", ids=[1, 99], path=str(tmp_path / "out/books"))
    assert list((tmp_path / "out").iterdir()) == []


def test_a_backup_is_one_file_that_serves_as_the_database(library, start, tmp_path):
    (tmp_path / "out").mkdir()
    library.call("updateSettings", units="imperial")
    library.send("addCity", name="Madrid")
    result = library.call("backup", path=str(tmp_path / "out/copy.db"))

    copy = Path(result["path"])
    with closing(sqlite3.connect(f"file:{copy}?mode=ro", uri=True)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert list(copy.parent.iterdir()) == [copy]
    assert result["bytes"] == copy.stat().st_size
    assert "backup" in library.error("importBooks", path=str(copy))["message"]

    (tmp_path / "restored").mkdir()
    shutil.copy(copy, tmp_path / "restored/almanac.db")
    restored = start("--data-dir", tmp_path / "restored")
    assert exported(restored) == exported(library)
    assert restored.call("listCities")["cities"][0]["name"] == "Madrid"
    assert restored.call("getSettings")["settings"]["units"] == "imperial"
    assert restored.call("listBooks", query="poe")["total"] == 3
    assert restored.call("addBook", title="Emma")["book"]["id"] == 6

    in_use = str(tmp_path / "restored/almanac.db")
    assert library.error("backup", path=in_use, overwrite=True)["code"] == 1004
