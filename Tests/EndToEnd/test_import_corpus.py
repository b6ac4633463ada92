"""Files that other programs really wrote."""

import json
import shutil

import pytest
from exchange import assert_has, counts, exported, imported, problems
from fake_books import Edition

# By file: its format, the rows that get a warning, and values of some of its books by row.
SAMPLES = {
    "goodreads-31col-basic.csv": ("goodreads", [], {
        1: {"title": "Gideon the Ninth", "series": "The Locked Tomb", "seriesIndex": 1,
            "isbn": "9781250313195", "rating": 3, "readings": [(None, "2020-10-25")]},
        2: {"isbn": None, "rating": None, "publisher": None},
        3: {"authors": ["Mélanie Dupuis", "Anne Cazor"], "readings": [], "status": "read"},
    }),
    "goodreads-31col-bad-isbn.csv": ("goodreads", [2, 6], {
        2: {"title": "Peter Pan #1 : Londres", "series": None, "isbn": "9782869675773"},
        6: {"series": "The Way of the Shaman", "seriesIndex": 5, "isbn": None},
    }),
    "goodreads-24col-french.csv": ("goodreads", [], {
        1: {"isbn": "9782363071200", "published": "2011"},
        2: {"authors": ["Thomas Day"]},
        4: {"status": "toRead", "tags": ["test-aad", "avec-espace"]},
        8: {"authors": ["Jirō Taniguchi", "谷口 ジロー"], "status": None, "tags": ["waiting"]},
    }),
    "goodreads-24col-html-reviews.csv": ("goodreads", [], {
        3: {"tags": ["owned-physical", "dystopia", "feminism"], "isbn": None, "rating": 5},
        4: {"title": "Povídky I", "addedAt": "2022-02-03T00:00:00Z"},
    }),
    "goodreads-24col-handmade-edge-cases.csv": ("goodreads", [], {
        1: {"review": "bold\nplain text", "isbn": None},
        6: {"status": "abandoned", "tags": []},
        8: {"isbn": "9780152023980"},
        9: {"rating": 5},
        10: {"pages": None},
    }),
    "goodreads-import-template-lost-zeros.csv": ("goodreads", [], {
        1: {"isbn": "9780099498186", "status": "toRead", "addedAt": "2007-02-14T00:00:00Z"},
        2: {"isbn": "9780316172325", "tags": ["nonfiction", "marketing"], "status": None},
        4: {"title": "Dune (Dune Chronicles Book 1)", "isbn": "9780441172719"},
    }),
    "storygraph-basic.csv": ("storygraph", [], {
        1: {"authors": ["Ursula K. Le Guin", "Todd Barton", "Margaret Chodos-Irvine"]},
        2: {"isbn": "9780374538651", "rating": 5, "status": "read", "readings": []},
    }),
    "storygraph-rereads.csv": ("storygraph", [4, 5, 6, 7, 9], {
        1: {"rating": 4.5, "readings": [("2021-01-20", "2021-02-09")]},
        2: {"identifiers": {"amazon": "B0851JCZYV"}},
        4: {"readings": [(None, "2021-09-14"), ("2022-10-29", "2022-11-28")]},
        8: {"status": None, "tags": ["management", "spanish"]},
    }),
    "librarything-mixed-encoding.tsv": ("librarything", [1], {
        1: {"authors": ["Julio Cortazar"], "publisher": "Gallimard", "pages": 590, "rating": 4.5,
            "readings": [("2007-04-16", "2007-05-08")], "language": "fr", "description": None},
        3: {"title": "Le Maître et Marguerite", "isbn": "9782266062329", "status": None},
    }),
    "librarything-irregular-types.json": ("librarything", [], {
        1: {"authors": ["J. K. Rowling"], "isbn": "9780439358071", "series": "Harry Potter",
            "contributors": [{"name": "Mary GrandPré", "role": "illustrator"}],
            "notes": ["comment", "private notes"]},
        2: {"authors": [], "published": None, "isbn": "9782869671157"},
    }),
    "calibre-catalogue-custom-columns.csv": ("calibre", [], {
        1: {"published": "2005-06-26", "seriesIndex": None, "rating": 5, "language": "en"},
        4: {"published": "1950-01-01"},
        5: {"status": "read"},
        10: {"authors": ["J. R. R. Tolkien", "Carl F. Hostetter"], "seriesIndex": 14},
        12: {"authors": ['E. E. "doc" Smith']},
        14: {"published": None},
    }),
    "calibre-metadata-v27-custom-columns.db": ("calibre", [], {
        1: {"authors": ["Author Two", "Author One"], "rating": 3, "language": "de",
            "description": "Comments Two", "series": "A Series One", "seriesIndex": 2},
        3: {"title": "Unknown", "authors": []},
    }),
    "calibre-metadata-v21-one-book.db": ("calibre", [], {
        1: {"authors": ["Sun Tzu"], "published": "1772-10-24", "language": "fr", "fileUrl": None},
    }),
    "openreads-export.csv": ("csv", [], {
        1: {"tags": ["1", "Solarpunk"], "status": "toRead"},
        2: {"favorite": True, "readings": [("2023-10-27", "2023-11-28")]},
        3: {"rating": 4.5, "readings": [(None, "2023-12-10")]},
        4: {"authors": ["Mark Smith"]},
    }),
    "bookwyrm-export.csv": ("csv", [], {
        1: {"title": "我穿我自己", "authors": ["琅俨"], "status": "toRead"},
        2: {"tags": ["Cooking"], "review": "...in his hummus", "isbn": "9780449017036"},
    }),
}  # fmt: skip


@pytest.mark.parametrize("name", SAMPLES)
def test_sample(name, corpus, almanac, tmp_path):
    format, warned, expected = SAMPLES[name]
    index = json.loads((corpus / "samples/index.json").read_text())
    [rows] = [entry["rows"] for entry in index if entry["file"] == name]
    path = shutil.copy(corpus / "samples" / name, tmp_path)

    report = imported(almanac, path)

    assert (report["format"], counts(report)) == (format, (rows, 0, 0))
    assert problems(report) == [(row, False) for row in warned]
    books = exported(almanac)
    for row, fields in expected.items():
        assert_has(books[row - 1], **fields)
    assert (counts(imported(almanac, path)), exported(almanac)) == ((0, rows, 0), books)


def test_isbn_list(corpus, almanac, services):
    isbns = ["9782381630472", "9780153527692"]
    for isbn in isbns:
        services.books.add(Edition(isbn, "A book"))
    assert problems(imported(almanac, corpus / "samples/isbn-list.txt")) == [(3, True)]
    assert [book["isbn"] for book in exported(almanac)] == isbns


def test_hackerbooks_catalogue(corpus, almanac, services):
    services.routes["/books"] = (corpus / "recordings/hackerbooks/books_readable.json").read_bytes()
    report = almanac.call("loadCatalog", url=services.url + "/books")
    assert (counts(report), report["problems"]) == ((30, 0, 0), [])
    books = exported(almanac)
    assert len({tag for book in books for tag in book["tags"]}) == 62
    assert all(book["fileUrl"] and book["coverUrl"] for book in books)
    assert_has(books[1], title="Eloquent JavaScript", authors=["Marijn Haverbeke"])
