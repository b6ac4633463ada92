"""Which records are one book, and what a later export changes in it."""

import json
import sqlite3
from contextlib import closing

import pytest
from exchange import FIXTURES, assert_has, counts, exported, imported
from fake_books import numbered_isbn
from session import ROOT

ONE, TWO = numbered_isbn(1), numbered_isbn(2)
GOODREADS = (
    "Book Id,Title,Author,ISBN13,My Rating,Date Read,Bookshelves,Exclusive Shelf,Private Notes\n"
)
STORYGRAPH = "Title,Authors,ISBN/UID,Read Status,Dates Read,Star Rating,Tags,Moods\n"


@pytest.fixture
def load(almanac, tmp_path):
    def load(text, name="books.csv", **params):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return imported(almanac, tmp_path / name, **params)

    return load


def only(almanac):
    [book] = exported(almanac)
    return book


def test_sites_that_spell_a_title_differently_give_one_book(almanac, load):
    load(GOODREADS + f'1,"Dune Messiah (Dune, #2)",Frank Herbert,{ONE},4,,,read,\n')
    almanac.call("addBook", title="Sapiens", subtitle="A Brief History", authors=["Y. N. Harari"])
    report = load(
        STORYGRAPH + "Dune Messiah,Frank Herbert,,read,,,sf,\n"
        f"Sapiens: A Brief History,Yuval Noah Harari,{TWO},read,,,,\n"
    )
    assert (counts(report), report["updated"], report["possibleDuplicates"]) == ((0, 2, 0), 2, 0)
    dune, sapiens = exported(almanac)
    assert_has(dune, title="Dune Messiah", series="Dune", tags=["sf"], isbn=ONE)
    assert_has(sapiens, title="Sapiens", subtitle="A Brief History", isbn=TWO)


def test_a_similar_title_yields_to_a_later_row_that_is_exact(almanac, load):
    almanac.call("addBook", title="Fen", authors=["Ana Ruiz"])
    load("Title,Author,Rating\nFen: A Secret History,Ana Ruiz,1\nFen,Ana Ruiz,5\n")
    assert [(book["title"], book["subtitle"], book["rating"]) for book in exported(almanac)] == [
        ("Fen", None, 5),
        ("Fen: A Secret History", None, 1),
    ]


def test_a_record_that_fits_two_different_books_joins_neither(almanac, load):
    load("Title,Author,Volume\nRivers,Ana Ruiz,1\nRivers,Ana Ruiz,2\n")
    report = load("Title,Author,Rating\nRivers,Ana Ruiz,5\n", "other.csv")
    assert counts(report) == (1, 0, 0)
    assert "1 or 2" in report["problems"][0]["message"]


def test_an_asin_finds_a_book_under_another_title(almanac, load):
    almanac.call("addBook", title="Mine", authors=["Ana Ruiz"], identifiers={"asin": "B00ABCDEFG"})
    assert counts(load(STORYGRAPH + "Ash,Ana Ruiz,B00ABCDEFG,read,,,,\n")) == (0, 1, 0)


def test_a_few_rows_in_a_large_library_find_their_duplicates(almanac, load):
    rows = "".join(f"Tide {n}x,Ana Ruiz,{numbered_isbn(n)}\n" for n in range(300))
    assert counts(load(f"Title,Author,ISBN\n{rows}{rows}")) == (300, 300, 0)
    almanac.call("addBook", title="Tide 9x", authors=["Ana Ruiz"], isbn=numbered_isbn(900))
    text = f"Title,Author,ISBN\nTide 7x,Ana Ruiz,{numbered_isbn(700)}\nAsh,Ana Ruiz,\n"
    report = load(text, "other.csv", match="edition")
    assert (counts(report), report["possibleDuplicates"]) == ((2, 0, 0), 1)


def test_editions_stay_apart_unless_matched_by_work(almanac, load):
    text = f"Title,Author,ISBN\nAsh,Ana Ruiz,{ONE}\nAsh,Ana Ruiz,{TWO}\n"
    report = load(text)
    assert (counts(report), report["possibleDuplicates"]) == ((2, 0, 0), 1)
    almanac.call("undo")

    assert counts(load(text, match="work")) == (1, 1, 0)
    assert almanac.call("getBook", isbn=TWO)["book"]["isbn"] == ONE


@pytest.mark.parametrize("match", ["edition", "work"])
@pytest.mark.parametrize("titles", [("Rivers vol. 1", "Rivers vol. 2"), ("North", "South")])
def test_two_volumes_that_share_an_isbn_are_both_saved(titles, match, almanac, load):
    text = "Title,Author,ISBN\n" + "".join(f"{title},Ana Ruiz,{ONE}\n" for title in titles)
    [warning] = load(text, match=match)["problems"]
    assert (warning["row"], warning["skipped"]) == (2, False) and ONE in warning["message"]
    assert_has(exported(almanac)[1], isbn=None, identifiers={"isbn": ONE})
    assert load(text, match=match)["change"] is None


def test_a_removed_book_stays_away_unless_asked_for(almanac, load):
    almanac.call("addBook", title="Birch", authors=["Bo Moss"])
    load(STORYGRAPH + "Ash,Ana Ruiz,,read,,,,\n")
    almanac.call("updateBook", id=2, title="Mine")
    for id in (1, 2):
        almanac.call("removeBook", id=id)
    text = STORYGRAPH + "Ash,Ana Ruiz,,read,,4,,\nBirch,Bo Moss,,read,,,,\n"

    report = load(text)
    assert (counts(report), report["removed"], report["change"]) == ((0, 0, 2), 2, None)
    assert all("removed" in problem["message"] for problem in report["problems"])
    assert counts(load(text, skipRemoved=False)) == (2, 0, 0)
    assert [almanac.call("getBook", id=id)["book"]["title"] for id in (1, 2)] == ["Birch", "Mine"]
    assert almanac.call("listRemovedBooks")["total"] == 0
    assert counts(load(text)) == (0, 2, 0)


def test_an_import_that_was_undone_can_be_made_again(almanac, load):
    text = GOODREADS + "1,Ash,Ana Ruiz,,4,,,read,\n"
    load(text)
    almanac.call("undo")
    assert counts(load(text, skipRemoved=True)) == (1, 0, 0)


def test_a_later_export_is_news_except_where_the_user_has_edited(almanac, load):
    load(GOODREADS + '1,Ash,Ana Ruiz,,2,,"old, kept",to-read,Draft\n')
    almanac.call("updateBook", id=1, rating=5, readings=[{"started": "2024-01-02"}])

    report = load(GOODREADS + '1,Ash: A Life,Ana Ruiz,,3,2024/02/01,"new, kept",read,Final\n')

    assert (counts(report), report["updated"]) == ((0, 1, 0), 1)
    assert_has(
        only(almanac), title="Ash", subtitle="A Life", rating=5, status="read",
        tags=["kept", "new"], readings=[("2024-01-02", "2024-02-01")], notes=["Final"],
    )  # fmt: skip
    almanac.call("undo")
    assert_has(only(almanac), status="toRead", tags=["old", "kept"], notes=["Draft"])
    assert load(GOODREADS + "1,Ash,Ana Ruiz,,3,,,read,\n")["updated"] == 1


def test_news_empties_no_field_and_refills_none_that_the_user_emptied(almanac, load):
    load("Title,Author,Publisher,Pages,Tags,Notes\nAsh,Ana Ruiz,Elm,100,a,Mine\n")
    almanac.call("updateBook", id=1, pages=None, tags=[])
    almanac.call("removeNote", id=1)
    load("Title,Author,Publisher,Pages,Tags,Notes\nAsh,Ana Ruiz,,200,a;b,Mine\n")
    assert_has(only(almanac), publisher="Elm", pages=None, tags=["b"], notes=[])


def test_a_reading_from_a_second_source_moves_the_status(almanac, load):
    load(GOODREADS + "1,Ash,Ana Ruiz,,0,,,to-read,\n")
    load(STORYGRAPH + "Ash,Ana Ruiz,,currently-reading,2024/01/02-,,,\n", "story.csv")
    assert_has(only(almanac), status="reading")
    load(STORYGRAPH + "Ash,Ana Ruiz,,read,2024/01/02-2024/01/31,,,\n", "story.csv")
    load(GOODREADS + "1,Ash,Ana Ruiz,,0,,,to-read,\n")
    assert_has(only(almanac), status="read", readings=[("2024-01-02", "2024-01-31")])


def test_an_old_file_is_no_news_but_a_new_one_may_go_back(almanac, load, tmp_path):
    load(GOODREADS + "1,Ash,Ana Ruiz,,2,,,read,\n", "old.csv")
    load(GOODREADS + "1,Ash,Ana Ruiz,,3,,,read,\n", "new.csv")
    assert imported(almanac, tmp_path / "old.csv")["change"] is None
    load(GOODREADS + "1,Ash,Ana Ruiz,,2,,,read,\n", "newest.csv")
    assert_has(only(almanac), rating=2)


@pytest.mark.parametrize(
    ("date", "finishes"),
    [("2024/01/06", ["2024-01-06"]), ("2025/06/01", ["2024-01-05", "2025-06-01"])],
)
def test_a_moved_date_is_a_correction_or_a_rereading(date, finishes, almanac, load):
    for day in ("2024/01/05", date):
        load(GOODREADS + f"1,Ash,Ana Ruiz,,2,{day},,read,\n")
    assert_has(only(almanac), readings=[(None, day) for day in finishes])


@pytest.mark.parametrize("params", [{}, {"preferFile": True}])
def test_a_series_and_its_number_change_together(params, almanac, load):
    load("Title,Author,Series,Series Number\nMort,Ana Ruiz,Discworld,4\n")
    load("Title,Author,Series,Series Number\nMort,Ana Ruiz,Death,\n", **params)
    assert_has(only(almanac), series="Death", seriesIndex=None)


def test_new_books_take_the_names_that_the_user_chose(almanac, load):
    load("Title,Author,Series,Tags\nAsh,A. Ruiz,Fen,sf\n")
    almanac.call("renameTag", name="sf", newName="scifi")
    almanac.call("renameTag", name="scifi", newName="Science fiction")
    almanac.call("renameAuthor", name="A. Ruiz", newName="Ana Mata")
    almanac.call("renameSeries", name="Fen", newName="Marsh")
    load("Title,Author,Series,Tags\nAsh,A. Ruiz,Fen,sf\nBirch,A. Ruiz,Fen,SF\n")
    assert len(exported(almanac)) == 2
    for book in exported(almanac):
        assert_has(book, authors=["Ana Mata"], series="Marsh", tags=["Science fiction"])


def test_no_cell_of_a_second_row_is_dropped_in_silence(almanac, load):
    text = "Title,Author,Room,Rating,Review,Tags\nAsh,Bo,attic,4,Good,a\nAsh,Bo,hall,2,Bad,b\n"
    report = load(text)
    assert report["unusedColumns"] == ["Room"]
    assert "rating 2" in report["problems"][1]["message"]
    assert_has(
        only(almanac), extra={"Room": "attic", "Room#2": "hall"}, notes=["Bad"], tags=["a", "b"]
    )
    assert load(text)["change"] is None


def test_thousands_of_rows_about_one_book(almanac, load):
    text = "Title,Quotes,Tags,Place\n" + "".join(f"Ash,Quote {n},t{n},p{n}\n" for n in range(3000))
    assert counts(load(text)) == (1, 2999, 0)
    book = only(almanac)
    assert (len(book["notes"]), len(book["tags"]), len(book["extra"])) == (3000, 3000, 20)
    assert load(text)["change"] is None


@pytest.mark.parametrize("params", [{}, {"preferFile": True}, {"match": "work"}])
@pytest.mark.parametrize("format", ["json", "csv", "goodreads"])
def test_importing_our_own_export_changes_nothing(format, params, almanac, tmp_path):
    imported(almanac, FIXTURES / "goodreads.csv")
    almanac.call("updateBook", id=1, subtitle="Mine", rating=2.5, addTags=["a, b", "read"])
    almanac.call(
        "addBook", title="Ash", subtitle="A Life (abridged)", published="1999-05",
        authors=["Vargas Luna, Ana", "Bo Moss"], series="Fen", seriesIndex=1.5,
        review=" One\n\n<two> ", status="paused",
        readings=[{"started": "2020-01-01", "finished": "2020-02-02"}, {"started": "2021"}],
        notes=[{"text": "One  & <b>\ntwo"}, {"kind": "quote", "text": "Three", "page": 3}],
    )  # fmt: skip
    for volume in ("1", "2"):
        almanac.call("addBook", title="Rivers", extra={"Volume": volume}, allowDuplicate=True)
    almanac.call("exportBooks", format=format, path=str(tmp_path / "export"))
    before = exported(almanac)
    for _ in range(2):
        report = imported(almanac, tmp_path / "export", **params)
        assert exported(almanac) == before
        assert (report["existing"], report["change"]) == (len(before), None)


def test_an_export_made_before_a_clean_up_does_not_undo_it(almanac, tmp_path):
    for title in ("Ash", "Ash: A Life", "Birch"):
        almanac.call("addBook", title=title, tags=["old"], notes=[{"text": title}])
    almanac.call("exportBooks", format="json", path=str(tmp_path / "export"))
    almanac.call("mergeBooks", ids=[1, 2])
    almanac.call("renameTag", name="old", newName="new")
    almanac.call("updateNote", id=1, text="Edited")
    almanac.call("removeNote", id=2)
    almanac.call("removeBook", id=3)
    before = exported(almanac)
    imported(almanac, tmp_path / "export", skipRemoved=True)
    assert exported(almanac) == before


def test_a_book_from_format_1_only_has_its_empty_fields_filled_at_first(start, data_dir, tmp_path):
    data_dir.mkdir(exist_ok=True)
    script = ROOT / "Tests/Compatibility/1.0.0/Transcripts/database/almanac.sql"
    with closing(sqlite3.connect(data_dir / "almanac.db")) as db:
        db.executescript(script.read_text(encoding="utf-8"))
    almanac, path = start(), tmp_path / "books.json"

    def load(**fields):
        path.write_text(
            json.dumps([{"title": "L'Étranger", "importIds": {"goodreads": "1"}} | fields])
        )
        return imported(almanac, path)

    report = load(rating=1, pages=185, tags=["gone"], isbn=ONE)
    assert "gone" in report["problems"][0]["message"]
    assert_has(exported(almanac)[0], rating=4.5, isbn=ONE, tags=["Classics", "français"])
    load(rating=2, pages=190, tags=["gone", "new"], isbn=ONE)
    assert_has(exported(almanac)[0], rating=4.5, pages=190, tags=["Classics", "français", "new"])
