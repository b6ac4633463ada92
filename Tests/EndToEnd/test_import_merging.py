"""An import adds, and replaces only what the same record gave."""

import os
import sqlite3
from contextlib import closing

import pytest
from exchange import assert_has, counts, exported, imported, links
from fake_books import numbered_isbn
from session import ROOT

SHEET = "Title,Author,Rating,Review,Tags\n"
GOODREADS = "Book Id,Title,Author,My Rating,Date Read,Bookshelves,Exclusive Shelf,My Review\n"
READWISE = "Highlight,Book Title,Book Author,Note,Location Type,Location\n"
ENTRY = "@book{{{}, title = {{Rivers}}, author = {{Vale, Tom}}, keywords = {{{}}}}}".format


@pytest.fixture
def load(almanac, tmp_path):
    def load(text, name="books.csv", **params):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return imported(almanac, tmp_path / name, **params)

    return load


def first(almanac):
    return exported(almanac)[0]


def conflicts(result):
    return [(each["field"], each["kept"], each["offered"]) for each in result["conflicts"]]


def filler(numbers, row="{n},Book {n}x,Bo Moss,0,,,read,\n"):
    return "".join(row.format(n=n) for n in numbers)


def test_a_second_bibliography_keeps_the_key_and_the_tags(almanac, load):
    load(ENTRY("vale99", "thesis"), "a.bib")
    report = load(ENTRY("Vale_1999", "hydrology"), "a.bib")
    assert conflicts(report) == [("citationKey", "vale99", "Vale_1999")]
    assert_has(first(almanac), citationKey="vale99", tags=["thesis", "hydrology"])
    assert almanac.call("getBook", citationKey="Vale_1999")["book"]["id"] == 1


def test_another_file_at_the_same_path_only_adds_and_only_once(almanac, load):
    load(SHEET + "Emma,T Vale,3,First view,y2021\nMoor,A Lee,,,\n")
    later = SHEET + "Emma,T Vale,5,Second view,y2024\nFen,B Ray,,,\n"
    report = load(later)

    emma = first(almanac)
    assert_has(emma, rating=3, review="First view", tags=["y2021", "y2024"], notes=["Second view"])
    assert emma["notes"][0]["comment"] == "A review, from books.csv (csv)."
    assert conflicts(report) == [("rating", 3, 5), ("review", "First view", "Second view")]
    assert {(each["uid"], each["title"]) for each in report["conflicts"]} == {(emma["uid"], "Emma")}
    assert [(book["action"], book["title"], book["fields"]) for book in report["books"]] == [
        ("updated", "Emma", ["tags", "notes"]),
        ("added", "Fen", ["title", "authors"]),
    ]
    assert load(later + "Ash,C Roe,,,\n", "copy.csv")["updated"] == 0
    almanac.call("removeNote", id=1)
    assert load(later.replace("y2024", "y2025"))["notesAdded"] == 0


def test_a_later_version_with_no_ids_keeps_the_review_that_it_replaces(almanac, load):
    load(SHEET + "Emma,T Vale,3,Dull.,a\n")
    load(SHEET + "Emma,T Vale,4,Dull. At first.,b\n", "renamed.csv")
    assert_has(first(almanac), rating=4, review="Dull. At first.", tags=["b"], notes=[])
    load(SHEET + "Emma,T Vale,4,Sly.,b\n")
    assert_has(first(almanac), review="Sly.", notes=["Dull. At first."])


@pytest.mark.parametrize(("kept", "rating"), [(range(3, 11), 5), (range(6, 20), 2)])
def test_a_later_version_holds_nearly_all_of_the_earlier_records(kept, rating, almanac, load):
    load(GOODREADS + "1,Ash,Ana Ruiz,2,,,read,\n" + filler(range(2, 11)))
    load(GOODREADS + "1,Ash,Ana Ruiz,5,,,read,\n" + filler(kept), "download (1).csv")
    assert_has(first(almanac), rating=rating)


def test_a_large_file_is_known_by_a_sample_of_its_records(almanac, load):
    load(GOODREADS + "1,Ash,Ana Ruiz,2,,,read,\n" + filler(range(2, 1000)))
    load(GOODREADS + "1,Ash,Ana Ruiz,3,,,read,\n" + filler(range(50, 1100)), "new.csv")
    load(GOODREADS + "1,Ash,Ana Ruiz,4,,,read,\n" + filler(range(550, 1100)), "half.csv")
    assert_has(first(almanac), rating=3)


def test_an_older_download_replaces_nothing_and_a_newer_one_still_updates(almanac, load):
    load(GOODREADS + "1,Ash,Ana Ruiz,4,2025/06/01,,read,Long.\n", "june.csv")
    report = load(GOODREADS + "1,Ash,Ana Ruiz,1,,stale,to-read,\n", "january.csv")
    assert conflicts(report) == [("status", "read", "toRead"), ("rating", 4, 1)]
    load(GOODREADS + "1,Ash,Ana Ruiz,5,2025/06/01,kept,read,Long.\n", "july.csv")
    assert_has(first(almanac), status="read", rating=5, tags=["kept"])


def test_a_file_that_was_written_earlier_is_older(almanac, load, tmp_path):
    load(GOODREADS + "1,Ash,Ana Ruiz,4,,,read,\n")
    (tmp_path / "old.csv").write_text(GOODREADS + "1,Ash,Ana Ruiz,1,,,read,\n")
    os.utime(tmp_path / "old.csv", (1e9, 1e9))
    assert conflicts(imported(almanac, tmp_path / "old.csv")) == [("rating", 4, 1)]


def test_a_remark_is_never_lost_to_another_readers_or_its_own(almanac, load):
    load(READWISE + "The tide.,Salt,Tom Vale,Mostly true,location,40\n")
    kindle = (
        "Salt (Tom Vale)\n- Your {} on Location 40 | Added on Thursday, August 24, 2017 10:31:50 PM"
        "\n\n{}\n==========\n"
    )
    load(kindle.format("Highlight", "The tide.") + kindle.format("Note", "M"), "My Clippings.txt")
    load(READWISE + "The tide.,Salt,Tom Vale,False,location,40\n")
    assert [(note["text"], note["comment"]) for note in first(almanac)["notes"]] == [
        ("The tide.", "False"),
        ("M", 'A remark on "The tide.", from My Clippings.txt (kindle).'),
        ("Mostly true", 'A remark on "The tide.", replaced by books.csv (readwise).'),
    ]


def test_the_report_is_capped_and_counts_all(load):
    load(
        SHEET
        + filler(range(1100), "Book {n}x,Bo Moss,1,,\n")
        + filler(range(400), "Own {n}x,Bo,,,\n")
    )
    report = load(SHEET + filler(range(1100), "Book {n}x,Bo Moss,2,,new\n"), dryRun=True)
    assert (len(report["conflicts"]), report["conflictsTotal"]) == (1000, 1100)
    assert (len(report["books"]), report["booksTotal"]) == (1000, 1100)


def test_the_command_line_shows_what_a_dry_run_would_do(command, tmp_path):
    command("add", "--title", "Emma", "--author", "T Vale", "--rating", "3")
    (tmp_path / "a.csv").write_text(SHEET + "Emma,T Vale,5,,attic\n")
    done = command("import", tmp_path / "a.csv", "--dry-run")
    assert ["book", "updated 1 Emma: tags"] in done.rows
    assert '"Emma" keeps its rating 3, and not 5.' in done.stderr


def test_a_sequel_is_added_and_offered_as_a_duplicate(almanac, load):
    almanac.call("addBook", title="Sand", authors=["Tom Vale"], published="1965", publisher="Elm")
    report = load("Title,Author,Year,Publisher\nSand: Prophet,Tom Vale,1969,Elm\n")
    assert (counts(report), report["possibleDuplicates"]) == ((1, 0, 0), 1)


def test_rows_with_no_author_stay_apart_through_later_versions(almanac, load):
    rows = "Title,Who,Room\nMemoirs,Tom,{}\nMemoirs,Ana,{}\nMEMOIRS,Ana,{}\n".format
    assert counts(load(rows("attic", "hall", "hall"))) == (2, 1, 0)
    assert counts(load("Title,Who,Room\nMemoirs,Ana,shed\nMemoirs,Tom,attic\n")) == (0, 2, 0)
    assert counts(load("Title,Who\nMemoirs,Eva\nAsh,Eva\n", "other.csv")) == (2, 0, 0)
    assert [book["extra"] for book in exported(almanac)[:3]] == [
        {"Who": "Tom", "Room": "attic"},
        {"Who": "Ana", "Room": "shed"},
        {"Who": "Eva"},
    ]


@pytest.mark.parametrize(
    "name", ["goodreads.csv", "references.bib", "kindle.txt", "spreadsheet.csv"]
)
def test_import_undo_and_import_again_gives_what_the_first_gave(name, start):
    almanac, path = start("--now", "2026-01-01"), ROOT / "Tests/Fixtures/imports" / name
    report, books, notes = imported(almanac, path), exported(almanac), almanac.call("listNotes")
    almanac.call("undo")
    assert imported(almanac, path) | {"change": 1} == report
    assert (exported(almanac), almanac.call("listNotes")) == (books, notes)
    assert almanac.call("listRemovedBooks")["total"] == 0


def test_an_undone_import_leaves_nothing_in_the_next(almanac, load):
    load("Title,Author,Rating,Notes\nAsh,Ana Ruiz,1,Theirs\n")
    almanac.call("undo")
    load("Title,Author,Pages\nAsh,Ana Ruiz,90\n", "mine.csv")
    assert_has(first(almanac), rating=None, pages=90, notes=[])


def test_a_known_book_that_is_added_again_gains_the_personal_values(almanac):
    isbn = numbered_isbn(1)
    almanac.call("addBook", title="Ash", isbn=isbn, rating=3, review="Dry.", fileUrl="/a.pdf")
    given = {
        "isbn": isbn, "pages": 90, "tags": ["attic"], "status": "read", "rating": 5,
        "review": "Sly.", "readings": [{"finished": "2020"}],
        "notes": [{"text": "One"}], "fileUrl": "/a.epub",
    }  # fmt: skip
    result = almanac.call("addBook", **given)
    assert not result["created"] and [field for field, *_ in conflicts(result)] == [
        "rating",
        "review",
    ]
    assert_has(
        first(almanac), pages=None, tags=["attic"], status="read", rating=3, review="Dry.",
        readings=[(None, "2020")], notes=["One", "Sly."],
    )  # fmt: skip
    assert links(first(almanac)) == ["/a.pdf", "/a.epub"]
    assert almanac.call("addBook", title="Any", **given)["change"] is None
    almanac.call("undo")
    assert_has(first(almanac), tags=[], notes=[])


def test_a_merge_keeps_the_earliest_time_the_furthest_status_and_every_text(almanac):
    for status, year, name in [("toRead", 2020, "Ann"), ("read", 2010, "Bo")]:
        almanac.call(
            "addBook", title="Ash", allowDuplicate=True, status=status,
            addedAt=f"{year}-01-01T00:00:00Z", description=f"By {name}.", loan={"to": name},
        )  # fmt: skip
    result = almanac.call("mergeBooks", ids=[1, 2])
    assert [field for field, *_ in conflicts(result)] == ["description", "loan"]
    assert_has(
        first(almanac),
        status="read",
        addedAt="2010-01-01T00:00:00Z",
        notes=["By Bo.", "Lent to Bo"],
    )
    almanac.call("undo")
    assert_has(first(almanac), status="toRead", addedAt="2020-01-01T00:00:00Z", notes=[])


@pytest.mark.parametrize(
    "order",
    [
        "remove merge restore unmerge",
        "merge remove unmerge restore",
        "merge remove restore unmerge",
    ],
)
def test_a_restored_note_ends_in_its_own_book(order, almanac):
    almanac.call("addBook", title="Ash")
    almanac.call("addBook", title="Birch", notes=[{"text": "Of Birch."}])
    changes = {}
    steps = {
        "remove": lambda: almanac.call("removeNote", id=1),
        "merge": lambda: almanac.call("mergeBooks", ids=[1, 2]),
        "restore": lambda: almanac.call("undo", change=changes["remove"]),
        "unmerge": lambda: almanac.call("undo", change=changes["merge"]),
    }
    for step in order.split():
        changes[step] = steps[step]()["change"]
    assert [note["bookId"] for note in almanac.call("listNotes")["notes"]] == [2]


def test_baselines_of_1_1_0_still_update_and_lose_nothing(start, data_dir, tmp_path):
    dump = ROOT / "Tests/Fixtures/imported-by-1.1.0.sql"
    data_dir.mkdir(exist_ok=True)
    with closing(sqlite3.connect(data_dir / "almanac.db")) as db:
        db.executescript(dump.read_text(encoding="utf-8"))
    almanac, path = start(), tmp_path / "books.csv"

    def load(text):
        path.write_text(text, encoding="utf-8")
        return imported(almanac, path)

    load(GOODREADS + "1,Ash,Ana Ruiz,5,,new,read,Final.\n")
    load(SHEET + "Emma,T Vale,5,Second view,y2024\nFen,B Ray,,,\n")
    load(ENTRY("Vale_1999", "hydrology"))
    load(READWISE + "The tide.,Salt,Tom Vale,False,location,40\n")
    ash, emma, _, rivers, salt, _ = exported(almanac)
    assert_has(ash, rating=5, review="Final.", tags=["new"], notes=["Draft."])
    assert_has(emma, rating=3, review="First view", tags=["y2021", "y2024"], notes=["Second view"])
    assert_has(rivers, citationKey="vale99", tags=["thesis", "hydrology"])
    assert_has(salt, notes=["The tide.", "Mostly true"])


def test_the_only_row_of_its_title_may_change_in_anything(almanac, load):
    load("Title,Publisher,Room\nAsh,Elm,attic\n")
    assert counts(load("Title,Publisher,Room\nAsh,Oak,hall\n")) == (0, 1, 0)
    assert_has(first(almanac), publisher="Oak", extra={"Room": "hall"})
