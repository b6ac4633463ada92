"""The history, undo, removed books and purging."""

import json
import shutil
from pathlib import Path

import pytest
from exchange import FIXTURES, assert_has, exported, imported
from fake_books import MONTE_CRISTO, png

GOODREADS = FIXTURES / "goodreads.csv"
EMMA = {"title": "Emma", "authors": ["Jane Austen"], "review": "Sly.", "notes": [{"text": "One"}]}
HOME = {"name": "Home", "latitude": 1, "longitude": 2}


@pytest.fixture
def emma(almanac):
    return almanac.call("addBook", **EMMA)["book"]


def summaries(almanac, **params):
    return [change["summary"] for change in almanac.call("listChanges", **params)["changes"]]


def test_each_write_is_one_change_and_says_what_it_did(almanac, emma):
    writes = [
        ("updateBook", {"id": 1, "rating": 4, "addTags": ["a"]}),
        ("addNote", {"bookId": 1, "kind": "quote", "text": "Two"}),
        ("updateNote", {"id": 2, "page": 3}),
        ("removeNote", {"id": 2}),
        ("importBooks", {"path": str(GOODREADS)}),
        ("addCity", HOME),
        ("removeCity", {"city": 1}),
        ("removeBook", {"id": 1}),
        ("restoreBook", {"id": 1}),
        ("undo", {}),
        ("undo", {"change": 11}),
    ]
    assert [almanac.call(name, **params)["change"] for name, params in writes] == [*range(2, 13)]
    assert summaries(almanac)[::-1] == [
        'Added "Emma"', 'Changed tags, rating of "Emma"', 'Added a quote to "Emma"',
        'Changed a quote in "Emma"', 'Removed a quote from "Emma"', "Added 5 books", "Added Home",
        "Removed Home", 'Removed "Emma"', 'Restored "Emma"', 'Undid change 10: Removed "Emma"',
        'Redid change 10: Restored "Emma"',
    ]  # fmt: skip
    page = almanac.call("listChanges", limit=2, offset=1)
    assert page["total"] == 12
    assert [(c["method"], c["undone"]) for c in page["changes"]] == [
        ("undo", True),
        ("restoreBook", False),
    ]


def test_a_books_history_shows_each_field_and_note(almanac, emma):
    almanac.call("addBook", title="Other")
    almanac.call("updateBook", id=1, rating=4, review=None)
    first = almanac.call("addNote", bookId=1, text="Two")["note"]
    second = almanac.call("updateNote", id=2, text="Three")["note"]
    almanac.call("removeNote", id=2)
    almanac.call("removeBook", id=1)
    changes = almanac.call("listChanges", bookId=1)["changes"][::-1]
    assert [[tuple(edit.values()) for edit in change["edits"]] for change in changes] == [
        [],
        [("rating", None, 4), ("review", "Sly.", None)],
        [("notes", None, first)],
        [("notes", first, second)],
        [("notes", second, None)],
        [],
    ]
    assert almanac.error("listChanges", bookId=9)["code"] == 1002


def test_a_write_that_changes_nothing_is_no_change(start):
    almanac = start("--now", "2026-01-01")
    for title in "AB":
        book = almanac.call("addBook", title=title, tags=["scifi"], notes=[{"text": "x"}])["book"]
    almanac = start("--now", "2026-02-02")
    for params in ({"id": 2, "tags": ["SciFi"]}, {"id": 2, "addTags": ["SCIFI"]}, book):
        assert almanac.call("updateBook", **params) == {"book": book, "change": None}
    assert almanac.call("updateNote", id=1, text="x")["change"] is None
    assert almanac.call("addBook", title="A")["change"] is None
    assert almanac.call("listChanges")["total"] == 2


def test_undo_goes_back_step_by_step_and_can_be_undone(almanac, emma):
    almanac.call("updateBook", id=1, rating=1)
    almanac.call("updateBook", id=1, rating=2)
    assert almanac.call("undo") == {"change": 4, "undone": 3, "conflicts": []}
    assert almanac.error("undo", change=3)["code"] == 1004
    assert almanac.call("undo")["undone"] == 2
    almanac.call("undo", change=5)
    assert almanac.call("getBook", id=1)["book"]["rating"] == 1
    assert [almanac.call("undo")["undone"] for _ in range(2)] == [2, 1]
    assert [almanac.error("undo", **params)["code"] for params in ({}, {"change": 99})] == [
        1002
    ] * 2


def test_a_field_edited_since_is_left_alone(almanac, emma):
    change = almanac.call("updateBook", id=1, rating=1, pages=5)["change"]
    almanac.call("updateBook", id=1, rating=2)
    assert almanac.call("undo", change=change)["conflicts"] == [
        {"uid": emma["uid"], "field": "rating"}
    ]
    assert_has(exported(almanac)[0], rating=2, pages=None)


def test_an_old_value_that_another_book_has_taken_is_not_put_back(almanac, emma):
    change = almanac.call("updateBook", id=1, citationKey="new", pages=5)["change"]
    almanac.call("addBook", title="Other", citationKey=emma["citationKey"])
    assert almanac.call("undo", change=change)["conflicts"] == [
        {"uid": emma["uid"], "field": "citationKey"}
    ]
    assert_has(exported(almanac)[0], citationKey="new", pages=None)


def test_undoing_an_import_spares_the_books_annotated_since(almanac):
    change = imported(almanac, GOODREADS)["change"]
    almanac.call("updateNote", id=1, page=2)
    almanac.call("addNote", bookId=2, text="Mine")
    almanac.call("updateBook", id=3, review="Mine")
    almanac.call("updateBook", id=4, review="Taken back")
    almanac.call("undo")
    before = exported(almanac)
    conflicts = almanac.call("undo", change=change)["conflicts"]
    assert exported(almanac) == before[:3]
    assert conflicts == [
        {"uid": book["uid"], "field": field}
        for book, field in zip(before, ["notes", "notes", "review"], strict=False)
    ]


def test_an_undone_import_can_be_made_again_with_the_same_keys(almanac):
    imported(almanac, GOODREADS)
    keys = [book["citationKey"] for book in exported(almanac)]
    almanac.call("undo")
    assert imported(almanac, GOODREADS)["added"] == 5
    assert [book["citationKey"] for book in exported(almanac)] == keys


@pytest.mark.parametrize(
    ("method", "params"), [("undo", {"change": 2}), ("restoreBook", {"id": 1})]
)
def test_a_removed_book_comes_back_whole_beside_a_namesake(start, services, method, params):
    services.routes["/cover"] = png(120, 180)
    almanac = start("--now", "2026-01-01")
    book = almanac.call("addBook", **EMMA, coverUrl=services.url + "/cover")["book"]
    cover, notes = almanac.call("getCover", id=1), almanac.call("listNotes")
    almanac.call("removeBook", id=1)
    namesake = almanac.call("addBook", title="Emma", authors=["Jane Austen"])["book"]
    assert namesake["citationKey"] != book["citationKey"]

    almanac = start("--offline")
    assert almanac.call("listRemovedBooks") == {"books": [book], "total": 1}
    assert almanac.call(method, **params)["conflicts"] == []
    assert almanac.call("getBook", id=1)["book"] == book
    assert (almanac.call("getCover", id=1), almanac.call("listNotes")) == (cover, notes)
    assert almanac.call("listRemovedBooks")["total"] == 0
    assert almanac.error("restoreBook", id=1)["code"] == 1002


def test_a_restored_book_gives_up_only_what_is_taken(almanac):
    unique = {"isbn": MONTE_CRISTO.isbn, "citationKey": "key", "importIds": {"a": "1"}}
    almanac.call("addBook", **EMMA, **unique)
    almanac.call("removeBook", id=1)
    almanac.call("addBook", title="Other", **unique)
    restored = almanac.call("restoreBook", id=1)
    assert [conflict["field"] for conflict in restored["conflicts"]] == [*unique]
    assert_has(
        exported(almanac)[0], review="Sly.", notes=["One"], isbn=None, citationKey="austenemma",
        identifiers={"isbn": MONTE_CRISTO.isbn},
    )  # fmt: skip


@pytest.mark.parametrize("sends_notes", [True, False])
def test_adding_a_removed_book_again_drops_nothing(almanac, emma, sends_notes):
    removed = almanac.call("removeBook", id=1)
    almanac.call("addBook", title="Emma", authors=["Jane Austen"], citationKey=emma["citationKey"])
    again = almanac.call(
        "addBook", **removed["book"], notes=removed["notes"] if sends_notes else None
    )
    assert (again["created"], again["book"]["id"]) == (True, 1)
    assert_has(exported(almanac)[0], uid=emma["uid"], review="Sly.", notes=["One"])
    assert almanac.call("listNotes")["notes"] == removed["notes"]


def test_a_removed_books_uid_is_enough_to_restore_it(almanac, emma):
    almanac.call("removeBook", id=1)
    assert almanac.call("addBook", uid=emma["uid"])["book"] == emma
    assert almanac.error("addBook", uid=emma["uid"])["code"] == -32602


def test_a_live_books_uid_is_ignored(almanac, emma):
    copy = almanac.call("addBook", title="Another", uid=emma["uid"])
    assert copy["created"] and copy["book"]["uid"] != emma["uid"]


def test_more_notes_than_a_message_holds_come_back(almanac, emma):
    for number in range(18):
        almanac.call("addNote", bookId=1, text=f"{number} " + "x" * 1_000_000)
    before = exported(almanac)
    almanac.call("removeBook", id=1)
    almanac.call("undo")
    assert exported(almanac) == before


def test_a_note_waits_for_its_book(almanac, emma):
    removed = almanac.call("removeNote", id=1)
    almanac.call("removeBook", id=1)
    conflicts = almanac.call("undo", change=removed["change"])["conflicts"]
    assert conflicts == [{"uid": removed["note"]["uid"], "field": "bookId"}]


def test_a_city_comes_back_in_its_place_and_under_its_typed_name(start, tmp_path):
    almanac = start()
    cities = [almanac.call("addCity", name=name)["city"] for name in ("paris tx", "London")]
    almanac.call("removeCity", city=1)
    almanac = start("--offline", "--cache-dir", tmp_path / "empty")
    almanac.call("undo")
    assert almanac.call("listCities")["cities"] == cities
    assert almanac.call("addCity", name="paris tx")["city"] == cities[0]


def test_if_revision_refuses_a_stale_edit(almanac, start, emma):
    start().call("updateBook", id=1, rating=2, ifRevision=1)
    error = almanac.error("updateBook", **emma | {"review": "Mine", "ifRevision": 1})
    assert (error["code"], error["revision"]) == (1004, 2)
    almanac.call("undo")
    assert almanac.call("getBook", id=1)["book"] == emma | {"revision": 3}


def test_a_retitled_book_is_still_itself(almanac, emma, tmp_path):
    almanac.call("exportBooks", format="json", path=str(tmp_path / "books.json"))
    almanac.call("updateBook", id=1, title="Sanditon", citationKey="other")
    assert imported(almanac, tmp_path / "books.json")["existing"] == 1
    assert [book["title"] for book in exported(almanac)] == ["Sanditon"]


def test_subscribers_hear_of_an_undo(almanac, emma):
    almanac.call("subscribe")
    almanac.call("undo")
    assert almanac.notifications("changed") == [
        {"topic": "books", "ids": [1]},
        {"topic": "notes", "ids": [1]},
    ]


def files_holding(data_dir, *words):
    files = [path for path in data_dir.rglob("*") if path.is_file()]
    return [
        (path.name, word) for path in files for word in words
        if word.lower().encode() in path.read_bytes().lower()
    ]  # fmt: skip


def test_what_is_purged_is_gone_from_the_data_folder(almanac, start, data_dir, emma):
    secrets = ["Monte Cristo", "Dumas", "zebrawood", "quagmire", "xylophone", "yodel", "Bogot"]
    almanac.call(
        "addBook", isbn=MONTE_CRISTO.isbn, tags=["zebrawood"], notes=[{"text": "quagmire"}]
    )
    cover = Path(almanac.call("getCover", id=2)["path"]).read_bytes()
    almanac.call("updateBook", id=1, review="xylophone")
    almanac.call("updateBook", id=1, review="Fine.")
    almanac.call("removeNote", id=almanac.call("addNote", bookId=1, text="yodel")["note"]["id"])
    almanac.call("addCity", name="Bogotá")
    almanac.call("removeCity", city=1)
    almanac.call("removeBook", id=2)
    other, before = start(), exported(almanac)
    other.call("listBooks")

    counts = {"changes": 9, "books": 1, "notes": 2, "backups": 1}
    counts["warning"] = None
    assert almanac.call("purgeHistory", dryRun=True) == counts
    assert {word for _, word in files_holding(data_dir, *secrets)} == set(secrets)
    assert almanac.call("purgeHistory") == counts
    assert files_holding(data_dir, *secrets) == []
    assert cover not in [path.read_bytes() for path in data_dir.rglob("*.*") if path.is_file()]
    assert exported(other) == before
    assert other.call("listNotes", query="on")["total"] == 1
    assert other.call("updateBook", id=1, rating=1)["change"] == 10


def test_purging_spares_what_is_newer_and_files_that_are_not_ours(start, data_dir):
    for month, title in [("01", "Old"), ("03", "New")]:
        almanac = start("--now", f"2026-{month}-01")
        almanac.call("removeBook", id=almanac.call("addBook", title=title)["book"]["id"])
        almanac.call("listBackups")
    (data_dir / "covers").mkdir()
    (data_dir / "covers/mine.png").write_bytes(png(2, 2))
    counts = almanac.call("purgeHistory", before="2026-03-01T00:00:00Z")
    assert counts == {"changes": 2, "books": 1, "notes": 0, "backups": 2, "warning": None}
    assert almanac.call("restoreBook", id=2)["book"]["title"] == "New"
    assert (data_dir / "covers/mine.png").exists()


def test_uids_are_random_unless_replayed(start, tmp_path):
    recording = tmp_path / "recording.jsonl"
    recording.write_text(json.dumps({"almanacRecording": 1, "now": "2026-01-01T00:00:00Z"}))

    def uids(*flags):
        shutil.rmtree(tmp_path / "scratch", ignore_errors=True)
        server = start("--data-dir", tmp_path / "scratch", "--now", "2026-01-01", *flags)
        book, city = server.call("addBook", **EMMA)["book"], server.call("addCity", **HOME)["city"]
        [note] = server.call("listNotes")["notes"]
        server.close()
        return {book["uid"], city["uid"], note["uid"]}

    assert len(uids() | uids()) == 6
    assert len(uids("--replay", recording) | uids("--replay", recording)) == 3
