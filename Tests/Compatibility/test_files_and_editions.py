"""A library in which 1.1.0 merged books with files, and that library's exports."""

import json
import sqlite3
from contextlib import closing

import pytest
from exchange import exported, imported
from session import ROOT

FOLDER = ROOT / "Tests/Fixtures/merged-by-1.1.0"
MAIN, MERGED, SHARED = "9780140449266", "9780306406157", "9780262510875"


@pytest.fixture
def upgraded(start, data_dir):
    data_dir.mkdir(exist_ok=True)
    with closing(sqlite3.connect(data_dir / "almanac.db")) as db:
        db.executescript((FOLDER / "almanac.sql").read_text(encoding="utf-8"))
    return start()


def places(book):
    urls = {file["uid"]: file["url"] for file in book["files"]}
    return [(note["text"], urls.get(note["file"])) for note in book["notes"]]


def assert_lifted(ash, first, second):
    assert [file["url"] for file in ash["files"]] == ["/books/a.pdf", "/books/b.epub"]
    assert ([each["isbn"] for each in ash["editions"]], ash["extra"]) == (
        [MERGED],
        {"Room": "hall"},
    )
    assert ash["identifiers"] == {"citationKey": "ruizash-2"}
    assert ash["progress"]["file"] == ash["files"][0]["uid"]
    assert (first["isbn"], second["identifiers"], second["editions"]) == (
        SHARED,
        {"isbn": SHARED},
        [],
    )


def test_the_migration_lifts_files_and_editions_and_places_each_page(upgraded):
    books = exported(upgraded)
    assert_lifted(*books)
    assert places(books[0]) == [("In the PDF", "/books/a.pdf"), ("In the EPUB", "/books/b.epub")]
    assert upgraded.call("getBook", isbn=MERGED)["book"]["isbn"] == MAIN


def test_every_change_of_1_1_0_still_undoes_to_what_it_was(upgraded):
    states = json.loads((FOLDER / "states.json").read_text())
    for state in reversed(states[:-1]):
        assert upgraded.call("undo")["conflicts"] == []
        found = [
            [book["title"], book["fileUrl"], [note["filePage"] for note in book["notes"]]]
            for book in exported(upgraded)
        ]
        assert found == state
        for book in exported(upgraded):
            assert [
                note
                for note, url in zip(book["notes"], places(book), strict=True)
                if bool(note["filePage"]) != bool(url[1])
            ] == []


@pytest.mark.parametrize("format", ["json", "csv"])
def test_its_exports_import_whole(format, almanac):
    assert imported(almanac, FOLDER / f"export.{format}")["problems"] == []
    assert_lifted(*exported(almanac))


@pytest.mark.parametrize("format", ["json", "csv"])
def test_its_exports_are_no_news_to_the_upgraded_library(format, upgraded):
    report = imported(upgraded, FOLDER / f"export.{format}")
    assert (report["change"], report["conflicts"]) == (None, [])
