"""Each program's file gives the right books."""

import sqlite3
from contextlib import closing

import pytest
from calibre_library import make_library
from exchange import (
    FIXTURES,
    assert_has,
    counts,
    exported,
    imported,
    problems,
    table,
    table_text,
)

FORMATS = {
    "bookwyrm.csv": "csv",
    "calibre.csv": "calibre",
    "goodreads.csv": "goodreads",
    "hackerbooks.json": "hackerbooks",
    "isbns.txt": "isbn-list",
    "librarything.json": "librarything",
    "librarything.tsv": "librarything",
    "openreads.csv": "csv",
    "spreadsheet.csv": "csv",
    "storygraph.csv": "storygraph",
}


def books_of(almanac, path):
    found = imported(almanac, path)["problems"]
    assert [each for each in found if not each["message"].startswith("No column gives")] == []
    return exported(almanac)


@pytest.mark.parametrize("name", FORMATS)
def test_format_is_detected_and_importing_twice_changes_nothing(name, start, services, tmp_path):
    nameless = tmp_path / "file"
    nameless.write_bytes((FIXTURES / name).read_bytes())
    almanac = start("--now", "2026-01-01T00:00:00Z")
    first = imported(almanac, nameless)
    books = exported(almanac)
    assert (first["format"], first["added"]) == (FORMATS[name], len(books))
    assert bool(services.requests) == (name == "isbns.txt")

    services.requests.clear()
    later = start()
    for prefer_file in (False, True):
        again = imported(later, nameless, format=FORMATS[name], preferFile=prefer_file)
        assert counts(again) == (0, first["added"], first["skipped"])
    assert (exported(later), services.requests) == (books, [])


@pytest.mark.parametrize("width", [23, 24, 31])
def test_goodreads(width, almanac, tmp_path):
    header, *rows = table((FIXTURES / "goodreads.csv").read_text())
    older = ["Recommended For", "Recommended By", "Original Purchase Date", "Condition", "BCID"]
    older += ["Original Purchase Location", "Condition Description"]
    if width == 23:
        header, *rows = [row[:8] + row[9:] for row in [header, *rows]]
    if width == 31:
        header, rows = header + older, [row + ["", "A friend"] + [""] * 5 for row in rows]
    (tmp_path / "export.csv").write_text(table_text([header, *rows]))

    wizard, solitude, count, mort, miserables = books_of(almanac, tmp_path / "export.csv")

    assert_has(
        wizard, title="A Wizard of Earthsea", authors=["Ursula K. Le Guin"], isbn="9780547773742",
        series="Earthsea Cycle", seriesIndex=1, publisher="Houghton Mifflin Harcourt", pages=251,
        published="2012", rating=5, status="read", tags=["fantasy"], favorite=True,
        readings=[(None, "2024-01-31")], addedAt="2023-12-02T00:00:00Z",
        review='Names have power.\n\nA "quiet" book, short & deep.',
        notes=["Lent to a neighbour; ask for it back."], importIds={"goodreads": "101"},
    )  # fmt: skip
    assert (wizard["format"], wizard["extra"]["Read Count"]) == ("paperback", "2")
    assert wizard["extra"].get("Recommended By") == ("A friend" if width == 31 else None)
    assert_has(solitude, status="reading", rating=None, tags=["español"], readings=[])
    assert_has(count, authors=["Alexandre Dumas", "Robin Buss"])
    assert_has(mort, title="Mort", authors=["Terry Pratchett"], seriesIndex=4, published=None)
    assert mort["extra"]["Series"] == "Discworld, #4; Death, #1"
    assert_has(
        miserables, title="Les Misérables (French Edition)", series=None, pages=None, status=None,
        tags=["someday"], isbn=None,
    )  # fmt: skip


def test_goodreads_shelf_that_sounds_like_a_status_stays_a_tag(almanac, tmp_path):
    (tmp_path / "export.csv").write_text('Title,Exclusive Shelf,Bookshelves\nA,dnf,"dnf, dropped"')
    [book] = books_of(almanac, tmp_path / "export.csv")
    assert_has(book, status="abandoned", tags=["dropped"], extra={})


def test_storygraph(almanac):
    count, omens, wait = books_of(almanac, FIXTURES / "storygraph.csv")
    assert_has(
        count, isbn="9780140449266", contributors=[{"name": "Robin Buss", "role": "translator"}],
        readings=[(None, "2019-10-30"), ("2023-01-02", "2023-02-25")], rating=4.25, status="read",
        review="Better the second time.", tags=["classics", "relectures d'été"],
    )  # fmt: skip
    assert count["extra"]["Moods"] == "adventurous, dark"
    assert_has(
        omens, authors=["Terry Pratchett", "Neil Gaiman"], identifiers={"amazon": "B000000001"},
        isbn=None, status="paused", readings=[("2024-04-06", None)],
    )  # fmt: skip
    assert_has(wait, authors=["Martin Luther King, Jr."], status="abandoned")


@pytest.mark.parametrize("name", ["librarything.tsv", "librarything.json"])
def test_librarything(name, almanac):
    count, miserables = books_of(almanac, FIXTURES / name)
    assert_has(
        count, authors=["Alexandre Dumas", "Auguste Maquet"], isbn="9780140449266", pages=1276,
        contributors=[{"name": "Robin Buss", "role": "translator"}], publisher="Penguin Classics",
        published="2003", language="en", subjects=["France > Fiction", "Revenge > Fiction"],
        tags=["classics", "revenge"], favorite=True, status="read", rating=4.5, description=None,
        readings=[("2022-03-20", "2022-05-06")], review="Long.\n\nWorth it.",
        notes=["Spine is cracked.", "A gift."], importIds={"librarything": "201"},
    )  # fmt: skip
    assert_has(
        miserables, title="Les Misérables", authors=["Victor Hugo"], publisher="Lacroix",
        language="fr", status="toRead", tags=["Wishlist"], isbn=None,
    )  # fmt: skip


def test_calibre_catalogue(almanac):
    wizard, omens = books_of(almanac, FIXTURES / "calibre.csv")
    assert_has(
        wizard, isbn="9780547773742", published="2012-09-11", language="en", rating=4.5,
        description="A boy’s shadow follows him.", coverUrl="/books/earthsea/cover.jpg",
        identifiers={"uri": "urn:uuid:0001"}, series="Earthsea Cycle", seriesIndex=1, notes=[],
        status="read", extra={"#shelf": "Hall"}, addedAt="2023-12-02T09:30:00Z",
    )  # fmt: skip
    assert_has(
        omens, authors=["Terry Pratchett", "Neil Gaiman", "Example & Sons"], published=None,
        seriesIndex=None,
    )  # fmt: skip


@pytest.mark.parametrize("journal_mode", ["DELETE", "WAL"])
@pytest.mark.parametrize("suffix", ["", "/metadata.db"])
def test_calibre_library_is_linked_in_place_and_untouched(journal_mode, suffix, almanac, tmp_path):
    folder = make_library(tmp_path / "100% calibre? #1", journal_mode)
    (tmp_path / "cover.jpg").write_text("outside the library")

    def state():
        return {path: path.stat().st_mtime_ns for path in [folder, *folder.rglob("*")]}

    before = state()
    wizard, untitled = books_of(almanac, f"{folder}{suffix}")

    assert state() == before
    assert_has(
        wizard, authors=["Ursula K. Le Guin", "Example & Sons, Ltd"], isbn="9780547773742",
        published="2012-09-11", description="A shadow.\n\nA name.", rating=4.5, tags=["Fantasy"],
        series="Earthsea Cycle", status="read", importIds={"calibre": "uuid-1"},
        notes=["Only in silence the word"], identifiers={"uri": "urn:uuid:1"},
    )  # fmt: skip
    assert wizard["notes"][0]["comment"] == "The epigraph."
    assert_has(untitled, title="=Untitled", authors=[], published=None, coverUrl=None)
    assert almanac.call("getFile", id=1)["path"] == f"{folder}/Le Guin/Earthsea (1)/Earthsea.pdf"
    assert almanac.call("getCover", id=1)["path"] == f"{folder}/Le Guin/Earthsea (1)/cover.jpg"


def test_calibre_library_with_unsaved_changes_is_refused(almanac, tmp_path):
    folder = make_library(tmp_path / "calibre", "WAL")
    with closing(sqlite3.connect(folder / "metadata.db")) as db:
        db.executescript("UPDATE books SET title = 'Changed'")
        assert "Close calibre" in almanac.error("importBooks", path=str(folder))["message"]


@pytest.mark.parametrize("size", [2 << 20, 8 << 20])
def test_calibre_book_with_an_overlong_text_is_skipped(size, almanac, tmp_path):
    comment = f"INSERT INTO comments VALUES (2, hex(zeroblob({size // 2})))"
    report = imported(almanac, make_library(tmp_path / "calibre", more_sql=comment))
    assert (counts(report), problems(report)) == ((1, 0, 1), [(2, True)])
    assert "1 MiB" in report["problems"][0]["message"]


def test_openreads(almanac):
    report = imported(almanac, FIXTURES / "openreads.csv")
    assert report["problems"] == [
        {"row": 2, "message": "It is marked as deleted.", "skipped": True, "count": 1, "rows": [2]}
    ]
    [book] = exported(almanac)
    assert_has(
        book, subtitle="An Ambiguous Utopia", authors=["Ursula K. Le Guin"], favorite=True,
        description="Two worlds.\n\nOne wall.", rating=4.7, tags=["utopia", "love, politics"],
        readings=[("2020-01-15", "2020-02-20"), (None, "2024-03-30")], status="read",
        notes=["Reread chapter 5."], review="Still true.", identifiers={"openlibrary": "OL1M"},
    )  # fmt: skip


def test_bookwyrm(almanac):
    solitude, middlemarch = books_of(almanac, FIXTURES / "bookwyrm.csv")
    assert_has(
        solitude, authors=["Gabriel García Márquez"], isbn="9788437604947", tags=["El boom"],
        status="read", readings=[("2024-02-03", "2024-03-29")], review="Keep a family tree.",
    )  # fmt: skip
    assert_has(middlemarch, status="abandoned", extra={"stopped_date": "2024-06-22"})


def test_hackerbooks(almanac):
    git, sicp = books_of(almanac, FIXTURES / "hackerbooks.json")
    assert_has(
        git, title="Pro Git", authors=["Scott Chacon", "Ben Straub"],
        tags=["git", "version control"], coverUrl="https://books.example/pro-git.png",
    )  # fmt: skip
    assert sicp["fileUrl"] == "https://books.example/sicp%202.pdf"


def test_own_spreadsheet(almanac):
    count, omens, solitude = books_of(almanac, FIXTURES / "spreadsheet.csv")
    assert_has(
        count, authors=["Alexandre Dumas"], isbn="9780140449266", published="2003", pages=1276,
        rating=4.5, status="read", readings=[(None, "2022-05-06")], tags=["classics", "revenge"],
        notes=["Skip nothing."], extra={"Where": "Hall"},
    )  # fmt: skip
    assert_has(omens, authors=["Terry Pratchett", "Neil Gaiman"], status="toRead")
    assert_has(solitude, notes=["Aureliano’s fish\nare gold."])


@pytest.mark.parametrize(
    ("column", "cell", "fields"),
    [
        ("Author", "Scott Chacon, Ben Straub", {"authors": ["Scott Chacon", "Ben Straub"]}),
        ("Author", "García Márquez, Gabriel", {"authors": ["Gabriel García Márquez"]}),
        ("Author", "Tolkien, J. R. R.; Homer", {"authors": ["J. R. R. Tolkien", "Homer"]}),
        ("Author", "Simon & Schuster", {"authors": ["Simon & Schuster"]}),
        ("Author(s)", "O'Reilly Media, Inc.", {"authors": ["O'Reilly Media, Inc."]}),
        ("Rating (1-5)", "★★★½", {"rating": 3.5}),
        ("Rating", "8/10", {"rating": 4}),
        ("Rating (out of 10)", "4", {"rating": 2, "extra": {}}),
        ("Páginas", "1.276", {"pages": 1276}),
        ("Pages", "xii; 320 p.", {"pages": 320}),
        ("Idioma", "Español", {"language": "es"}),
        ("Read?", "Yes", {"status": "read"}),
        ("Read", "March 2021", {"status": "read", "readings": [(None, "2021-03")]}),
        ("Added", "1/31/2024 6:30 PM", {"addedAt": "2024-01-31T18:30:00Z"}),
        ("Cover", "hardback", {"coverUrl": None, "extra": {"Cover": "hardback"}}),
        ("ISBN", "9.780140449266E+12", {"isbn": "9780140449266"}),
        ("ISBN", "9,780,140,449,266", {"isbn": "9780140449266"}),
        ("ISBN", "140449264.0", {"isbn": "9780140449266"}),
        ("ISBN", "61054887", {"isbn": "9780061054884"}),
        ("ISBN", "0140449264 (pbk.)", {"isbn": "9780140449266"}),
        ("ISBN", "n/a", {"isbn": None, "extra": {}}),
        ("Title", "Second", {"title": "Emma", "extra": {"Title 2": "Second"}}),
        ("", "unheaded", {"extra": {"Column 2": "unheaded"}}),
    ],
)
def test_what_people_type(column, cell, fields, almanac, tmp_path):
    (tmp_path / "mine.csv").write_text(table_text([["Title", column], ["Emma", cell]]))
    [book] = books_of(almanac, tmp_path / "mine.csv")
    assert_has(book, **fields)


@pytest.mark.parametrize("text", ["Title\nI, Robot", 'Name,Author\n"I, Robot",Isaac Asimov'])
def test_the_barest_tables(text, almanac, tmp_path):
    (tmp_path / "mine.csv").write_text(text)
    assert [book["title"] for book in books_of(almanac, tmp_path / "mine.csv")] == ["I, Robot"]
