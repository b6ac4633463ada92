"""Cells that are easy to misread, and files that must not be half read."""

import json
import sqlite3
import zipfile
from contextlib import closing

import pytest
from calibre_library import make_library
from exchange import assert_has, counts, exported, imported, problems, table_text

ANA_AND_TOM = ["Ana Ruiz", "Tom Vale"]
LIBRARYTHING = {"Book Id": "1", "Primary Author": "Ruiz, Ana"}
LIBIB = {"item_type": "book", "creators": "Ana Ruiz"}
ZOTERO = {"Key": "K1", "Item Type": "book"}


@pytest.fixture
def file(tmp_path):
    def write(content):
        path = tmp_path / "file"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def read(almanac, file):
    """The book that one row gives, which must be the same after a second import."""

    def read(cells):
        cells = {"Title": "Ash"} | cells
        path = file(table_text([cells.keys(), cells.values()]))
        assert imported(almanac, path)["problems"] == []
        [book] = exported(almanac)
        assert (counts(imported(almanac, path)), exported(almanac)) == ((0, 1, 0), [book])
        return book

    return read


def person(name, role):
    return {"name": name, "role": role}


@pytest.mark.parametrize(
    ("cells", "authors"),
    [
        ({"Author": "Ruiz Mata, Ana Maria; Vale, Tom"}, ["Ana Maria Ruiz Mata", "Tom Vale"]),
        ({"Author": "Ruiz, Ana, Vale, Tom"}, ANA_AND_TOM),
        ({"Author": "Ana Ruiz / Tom Vale"}, ANA_AND_TOM),
        ({"Author": "Ana Ruiz &amp; Tom Vale"}, ANA_AND_TOM),
        ({"Author": "AT&T; Tom Vale"}, ["AT&T", "Tom Vale"]),
        ({"Author": "Ana Ruiz (ed; Tom Vale"}, ["Ana Ruiz (ed", "Tom Vale"]),
        ({"Author": "Ana Ruiz; Tom Vale; " * 1000}, ANA_AND_TOM),
        ({"Author": "Homer, Tom Vale", "Author (Last, First)": "Homer"}, ["Homer", "Tom Vale"]),
        ({"Author": "Zed, Tom Vale", "Author (Last, First)": "Zed"}, ["Zed", "Tom Vale"]),
        ({"Author": "Tom Vale, Zed", "Author (Last, First)": "Vale, Tom"}, ["Tom Vale", "Zed"]),
        ({"Author": "", "Author (Last, First)": "Ruiz Mata, Ana Maria"}, ["Ana Maria Ruiz Mata"]),
        ({"Author": "Ana Ruiz", "Other Authors": "Vale, Tom"}, ANA_AND_TOM),
        ({"Author 1": "Ana Ruiz", "Author 2": "Tom Vale"}, ANA_AND_TOM),
        ({"Author (First)": "Ana", "Author (Last)": "Ruiz"}, ["Ana Ruiz"]),
        ({"First Name": "Ana; Tom", "Last Name": "Ruiz; Vale"}, ANA_AND_TOM),
        ({"First Name": "", "Last Name": "Homer"}, ["Homer"]),
        ({"Authors": "", "Author": "Ana Ruiz"}, ["Ana Ruiz"]),
        ({"Author": "-", "First Name": "Ana", "Last Name": "Ruiz"}, ["Ana Ruiz"]),
        ({"_id": "1", "author_details": "Ruiz, Ana|Vale, Tom"}, ANA_AND_TOM),
        (LIBIB | {"creators": "Zed, Tom Vale"}, ["Zed", "Tom Vale"]),
        (LIBIB | {"creators": "", "first_name": "Ana", "last_name": "Ruiz"}, ["Ana Ruiz"]),
        (ZOTERO | {"Author": "Ruiz Mata, Ana Maria"}, ["Ana Maria Ruiz Mata"]),
        ({"Exclusive Shelf": "read", "Author": "", "Author l-f": "Ruiz, Ana"}, ["Ana Ruiz"]),
    ],
)
def test_authors(cells, authors, read):
    assert_has(read(cells), authors=authors)


def test_the_other_rows_show_that_a_name_is_inverted(almanac, file):
    rows = [["Title", "Author"], ["Ash", "Ruiz Mata, Ana Maria"], ["Elm", "Vale, Tom"]]
    imported(almanac, file(table_text(rows)))
    assert exported(almanac)[0]["authors"] == ["Ana Maria Ruiz Mata"]


@pytest.mark.parametrize(
    ("cells", "fields"),
    [
        # Roles
        ({"Author": "Ana Ruiz, Tom Vale (Traducteur)"},
         {"authors": ["Ana Ruiz"], "contributors": [person("Tom Vale", "translator")]}),
        ({"Contributors": "Vale, Tom (Indexer); Eva Moss (Maps)"},
         {"contributors": [person("Tom Vale", "Indexer"), person("Eva Moss", "Maps")]}),
        ({"Author": "Ruiz, Ana, 1950-"},
         {"authors": ["Ana Ruiz"], "extra": {"Author": "Ruiz, Ana, 1950-"}}),
        (LIBRARYTHING | {"Primary Author Role": "Auteur"},
         {"authors": ["Ana Ruiz"], "contributors": []}),
        (LIBRARYTHING | {"Secondary Author": "Vale, Tom|Moss, Eva",
                         "Secondary Author Roles": "Autor|Übersetzer"},
         {"authors": ANA_AND_TOM, "contributors": [person("Eva Moss", "translator")]}),
        # Languages
        ({"Language": "inglês"}, {"language": "en"}),
        ({"Language": "Allemand"}, {"language": "de"}),
        ({"Language": "английский"}, {"language": "en"}),
        ({"Language": "Greek (Ancient)"}, {"language": "grc", "extra": {}}),
        ({"Language": "英語"}, {"language": "en"}),
        ({"Language": "Português (Brasil)"},
         {"language": "pt", "extra": {"Language": "Português (Brasil)"}}),
        # Publication lines
        (LIBRARYTHING | {"Publication": "Elm Pub (Sd) (1995), Edition: First Edition, 840 pages"},
         {"publisher": "Elm Pub (Sd)", "published": "1995", "pages": 840}),
        (LIBRARYTHING | {"Publication": "Elm (2019), 192 p.", "Page Count": "190", "Date": "2018"},
         {"published": "2018", "pages": 190}),
        ({"Publication": "London : Elm, 1995. 2nd ed."},
         {"publisher": "Elm", "edition": "2nd ed.", "publisherPlace": "London",
          "extra": {"Publication": "London : Elm, 1995. 2nd ed."}}),
        # Series and volumes
        ({"Series": "Fen Tales #3"}, {"series": "Fen Tales", "seriesIndex": 3, "extra": {}}),
        ({"Series": "Area 51"}, {"series": "Area 51", "seriesIndex": None}),
        ({"Series": "Fen Tales (3)", "Series #": "3"}, {"series": "Fen Tales", "seriesIndex": 3}),
        ({"Series": "Gate No. 5", "Series #": "2"}, {"series": "Gate No. 5", "seriesIndex": 2}),
        ({"Vol.": "2", "Auflage": "3"}, {"extra": {"Volume": "2"}, "edition": "3"}),
        ({"Volume": "", "Tome": "2.0"}, {"extra": {"Volume": "2"}}),
        # An empty column hides nothing
        ({"Pages": "", "Num Pages": "190"}, {"pages": 190, "extra": {}}),
        ({"Pages": "0", "Page Count": "190"}, {"pages": 190, "extra": {}}),
        ({"Publisher": "n/a", "Publishers": "Elm"}, {"publisher": "Elm", "extra": {}}),
        ({"Title": "", "Book Title": "Elm"}, {"title": "Elm"}),
        ({"Date Published": "", "Year": "1995"}, {"published": "1995"}),
        ({"Tags": "", "Keywords": "clay"}, {"tags": ["clay"]}),
        ({"Date Read": "", "Finished": "no"}, {"readings": [], "extra": {"Finished": "no"}}),
        ({"Pages": "190", "Num Pages": "192"}, {"pages": 190, "extra": {"Num Pages": "192"}}),
        # Other programs
        (ZOTERO | {"Pages": "", "Num Pages": "190", "Manual Tags": "clay; kilns, old",
                   "Automatic Tags": "Pottery", "Editor": "Vale Moss, Tom Lee", "Date": "1995-03",
                   "Notes": "<p>Good.</p>", "Abstract Note": "Pots.",
                   "File Attachments": "/papers/ash.html; /papers/ash.pdf"},
         {"pages": 190, "tags": ["clay", "kilns, old"], "subjects": ["Pottery"], "notes": ["Good."],
          "contributors": [person("Tom Lee Vale Moss", "editor")], "published": "1995-03",
          "description": "Pots.", "fileUrl": "/papers/ash.pdf", "importIds": {"zotero": "K1"}}),
        (LIBIB | {"first_name": "Ana", "last_name": "Ruiz", "length": "210", "status": "Not begun"},
         {"authors": ["Ana Ruiz"], "pages": 210, "status": "toRead"}),
        ({"Uploaded Image URL": "https://books.example/ash.jpg", "Google VolumeID": "abc",
          "Length": "210", "Favorites": "1", "Rating": "4.000000"},
         {"coverUrl": "https://books.example/ash.jpg", "identifiers": {"google": "abc"},
          "pages": 210, "favorite": True, "rating": 4}),
        ({"author_details": "Ruiz, Ana", "series_details": "Fen Tales (3)", "book_uuid": "u1",
          "bookshelf": "Default,Hall,", "read_start": "2020-01-02", "read_end": "2020-02-03",
          "goodreads_book_id": "0"},
         {"series": "Fen Tales", "seriesIndex": 3, "tags": ["Hall"], "identifiers": {},
          "readings": [("2020-01-02", "2020-02-03")], "status": "read"}),
    ],
)  # fmt: skip
def test_fields(cells, fields, read):
    assert_has(read(cells), **fields)


def test_what_is_no_book_is_skipped(almanac, file):
    kind = "videogame"
    report = imported(almanac, file(f"creators,item_type,Title\nA,book,Ash\nB,{kind},Elm\n"))
    assert (counts(report), problems(report)) == ((1, 0, 1), [(2, True)])
    assert kind in report["problems"][0]["message"]


def test_calibre_sort_names_leave_the_authors_alone(almanac, tmp_path):
    sorts = (
        "ALTER TABLE authors ADD sort; UPDATE authors SET sort = 'Le Guin, Ursula K.' WHERE id = 2"
    )
    imported(almanac, make_library(tmp_path / "calibre", more_sql=sorts))
    wizard, untitled = exported(almanac)
    assert wizard["authors"] == ["Ursula K. Le Guin", "Example & Sons, Ltd"]
    assert (untitled["authors"], "author_sort" in wizard["extra"]) == ([], False)


BACKWARDS = {"started": "2021-05-01", "finished": "2020-02-03"}


@pytest.mark.parametrize(
    ("content", "column"),
    [
        ("Title,Started,Finished\nAsh,2021-05-01,2020-02-03", "Started"),
        ("Title,Read Status,Moods,Dates Read\nAsh,read,,2021/05/01-2020/02/03", "Dates Read"),
        ("title,olid,book_format,readings\nAsh,,,2021-05-01|2020-02-03|", "readings"),
        (json.dumps([{"title": "Ash", "readings": [BACKWARDS]}]), "readings"),
    ],
)
def test_a_reading_that_finishes_first_loses_its_start(content, column, almanac, file):
    assert problems(imported(almanac, file(content))) == [(1, False)]
    [book] = exported(almanac)
    assert_has(book, readings=[(None, "2020-02-03")])
    assert "2021" in book["extra"][column]


@pytest.mark.parametrize("format", ["json", "csv"])
def test_our_own_exports_are_not_corrected(format, almanac, file):
    stored = {"title": "Ash", "citationKey": "ash", "fileUrl": "~/ash.pdf", "status": "abandoned"}
    stored |= {"readings": [BACKWARDS | {"abandoned": False}]}
    stored |= {"authors": ["Ruiz, Ana"], "series": "Fen Tales #3"}
    imported(almanac, file(json.dumps([stored])))
    path = file(almanac.call("exportBooks", format=format)["text"])
    almanac.call("removeBook", id=1)
    assert imported(almanac, path)["problems"] == []
    [book] = exported(almanac)
    assert {name: book[name] for name in stored} == stored


@pytest.mark.parametrize(
    "content", ["Title,File\nAsh,~/ash.pdf", '[{"title": "Ash", "fileUrl": "~/ash.pdf"}]']
)
def test_a_link_from_the_home_folder_is_resolved(content, almanac, file, environment):
    imported(almanac, file(content))
    assert exported(almanac)[0]["fileUrl"] == environment["HOME"] + "/ash.pdf"


def assert_refused(almanac, path, name):
    before = exported(almanac)
    error = almanac.error("importBooks", path=str(path))
    assert (error["code"], exported(almanac)) == (1005, before)
    assert name in error["message"].partition(": it is ")[2].partition(". ")[0]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ('[{"itemType": "book", "title": "Ash", "creators": []}]', "Zotero"),
        ('<?xml version="1.0"?>\n<books>\n<book>\n<title>\nAsh</title></book></books>', "XML"),
        ("<!DOCTYPE html>\n<title>\nAsh\n</title>", "HTML"),
        ('<package xmlns="http://www.idpf.org/2007/opf"></package>', "OPF"),
        ('<collection xmlns="http://www.loc.gov/MARC21/slim"/>', "MARCXML"),
        ("00714cam a2200205 a 4500001000900000\x1e", "MARC"),
        ("=LDR  00714cam\n=245  10$aAsh\n", "MARC"),
        ("%0 Book\n%T Ash\n", "EndNote"),
        (bytes(60) + b"BOOKMOBI", "Kindle"),
    ],
)
def test_a_format_with_no_reader_is_refused_by_name(content, name, almanac, file):
    assert_refused(almanac, file(content), name)


def test_an_archive_and_another_programs_database_are_refused_by_name(almanac, tmp_path):
    with zipfile.ZipFile(tmp_path / "book", "w") as archive:
        archive.writestr("books.csv", "Title\nAsh\n")
    assert_refused(almanac, tmp_path / "book", "ZIP")
    with closing(sqlite3.connect(tmp_path / "reader")) as db:
        db.executescript("CREATE TABLE items (id); CREATE TABLE itemData (id)")
    assert_refused(almanac, tmp_path / "reader", "Zotero")


@pytest.mark.parametrize(
    "content",
    [
        'Title,Notes\nAsh,"Cite as\n@book{ash,\n}\nTY  - BOOK\nreturn {\n- a\n=========="\n',
        "Title,Highlight\nAsh,A line\n",
        "<Title>,<Author>\nAsh,Ana Ruiz\n",
        '[{"id": "a", "type": "book", "title": "Ash", "authors": ["Ana Ruiz"]}]',
    ],
)
def test_a_list_of_books_that_resembles_another_format_is_read(content, almanac, file):
    assert counts(imported(almanac, file(content))) == (1, 0, 0)
