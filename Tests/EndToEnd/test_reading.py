"""Logging what is read, loans, and edits of many books at once."""

import pytest
from exchange import NOW, exported


@pytest.fixture
def almanac(start):
    almanac = start("--now", NOW)
    almanac.call("addBook", title="Ash", pages=200, tags=["old"], notes=[{"text": "Mine"}])
    return almanac


def log(almanac, **params):
    book = almanac.call("logReading", id=1, **params)["book"]
    readings = [(each["started"], each["finished"]) for each in book["readings"]]
    return book["status"], readings, book["progress"]


def test_a_reading_is_opened_continued_closed_and_begun_again(almanac):
    progress = {
        "page": 50,
        "percent": 25,
        "at": "2026-03-01T00:00:00Z",
        "filePage": None,
        "fileOffset": None,
        "file": None,
    }
    assert log(almanac, page=50, date="2026-03-01") == ("reading", [("2026-03-01", None)], progress)
    almanac.call("updateBook", id=1, status="paused")
    progress = {
        "page": 101,
        "percent": 50.5,
        "at": NOW,
        "filePage": None,
        "file": None,
        "fileOffset": None,
    }
    assert log(almanac, percent=50.5) == ("reading", [("2026-03-01", None)], progress)
    assert almanac.call("logReading", id=1, percent=50.5)["change"] is None
    assert almanac.error("logReading", id=1, finished=True, date="2026-02-01")["code"] == -32602

    first = ("2026-03-01", "2026-03-14")
    assert log(almanac, finished=True) == log(almanac, finished=True) == ("read", [first], None)
    assert log(almanac, page=999)[1] == [first, ("2026-03-14", None)]
    assert almanac.call("getBook", id=1)["book"]["progress"]["percent"] == 100
    almanac.call("undo")
    assert almanac.call("getBook", id=1)["book"]["status"] == "read"


def test_an_abandoned_reading_is_not_taken_up_again(almanac):
    almanac.call("updateBook", id=1, status="abandoned", readings=[{"started": "2020"}])
    log(almanac, page=1)
    assert log(almanac, finished=True)[1] == [("2020", None), ("2026-03-14", "2026-03-14")]


def test_today_is_the_users(start, environment):
    environment["TZ"] = "Pacific/Kiritimati"
    almanac = start("--now", NOW)
    almanac.call("addBook", title="Ash")
    assert log(almanac, finished=True)[1] == [(None, "2026-03-15")]


@pytest.mark.parametrize(
    "params", [{}, {"finished": False}, {"page": 1, "percent": 1}, {"percent": 101}]
)
def test_a_log_needs_one_milestone(params, almanac):
    assert almanac.error("logReading", id=1, **params)["code"] == -32602


def test_the_goal_is_a_setting(almanac):
    almanac.call("updateSettings", readingGoal=12)
    assert almanac.call("readingStats", year=2026)["goal"] == 12


def test_a_listed_note_names_its_book_and_can_be_passed_back(almanac):
    almanac.call("updateBook", id=1, title="Elm")
    notes = almanac.call("listNotes")["notes"]
    almanac.call("addBook", title="Oak", notes=notes)
    assert [note["bookTitle"] for note in almanac.call("listNotes")["notes"]] == ["Elm", "Oak"]


def test_bulk_edits_are_one_change(almanac):
    almanac.call("addBook", title="Birch", tags=["new"], status="read")
    almanac.call("addBook", title="Cedar", pages=5)
    before = exported(almanac)
    edit = {
        "where": {"anyTags": ["old", "new"]}, "set": {"status": "read", "pages": None},
        "addTags": ["new"], "removeTags": ["old"],
    }  # fmt: skip
    result = {"count": 1, "matched": 2, "change": None}
    assert almanac.call("updateBooks", **edit, dryRun=True) == result
    assert almanac.call("removeBooks", where={"minPages": 1}, dryRun=True)["count"] == 2
    assert exported(almanac) == before

    assert almanac.call("updateBooks", **edit) == result | {"change": 4}
    assert almanac.call("listBooks", tag="new", status="read", missing=["pages"])["total"] == 2
    assert almanac.call("removeBooks", where={"tag": "new"}) == {"count": 2, "change": 5}
    assert [book["title"] for book in exported(almanac)] == ["Cedar"]
    almanac.call("undo"), almanac.call("undo")
    assert [book | {"revision": 1} for book in exported(almanac)] == before


def test_a_bulk_edit_that_fails_on_one_book_changes_none(almanac):
    almanac.call("addBook", title="Birch")
    before = exported(almanac)
    assert (
        almanac.error("updateBooks", where={"ids": [1, 2]}, set={"citationKey": "k"})["code"]
        == 1004
    )
    assert (
        almanac.error("updateBooks", where={"ids": [1]}, set={"titel": "A"})["param"] == "set.titel"
    )
    assert exported(almanac) == before


@pytest.mark.parametrize("method", ["updateBooks", "removeBooks"])
@pytest.mark.parametrize(
    "where",
    [{}, [], None, {"ids": []}, {"notTags": []}, {"query": " "}, {"field": "title"}, {"tag": None}],
)
def test_a_bulk_edit_needs_a_filter_that_narrows(method, where, almanac):
    assert almanac.error(method, where=where)["code"] == -32602


def test_a_years_books_are_listed_and_an_abandoned_one_does_not_count(start):
    almanac = start()
    for title, pages, rating, reading in [
        ("Ash", 300, 3, {"started": "2025-01-02", "finished": "2025-03-01"}),
        ("Birch", 100, 5, {"finished": "2025-02-01"}),
        ("Cedar", 900, 1, {"finished": "2025-04-01", "abandoned": True}),
    ]:
        almanac.call("addBook", title=title, pages=pages, rating=rating, readings=[reading])
    stats = almanac.call("readingStats", year=2025)
    assert (stats["books"], stats["pages"]) == (2, 400)
    assert [(each["title"], each["started"], each["finished"]) for each in stats["finished"]] == [
        ("Birch", None, "2025-02-01"),
        ("Ash", "2025-01-02", "2025-03-01"),
    ]
    assert (stats["longest"]["title"], stats["best"]["title"]) == ("Ash", "Birch")


def test_a_goal_belongs_to_its_year(start):
    start("--now", "2025-06-01").call("updateSettings", readingGoal=20)
    almanac = start("--now", "2026-06-01")
    assert almanac.call("getSettings")["settings"]["readingGoal"] is None
    almanac.call("updateSettings", readingGoal=30)
    assert [almanac.call("readingStats", year=y)["goal"] for y in (2024, 2025, 2026)] == [
        None,
        20,
        30,
    ]
