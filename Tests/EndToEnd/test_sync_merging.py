"""What becomes of two machines' edits. The second machine's clock is the later one."""

import pytest

DUNE, EMMA, ODYSSEY = "9780441172719", "9780141439587", "9780140449112"
GOODREADS = """Book Id,Title,Author,ISBN13,My Rating,Bookshelves,Exclusive Shelf,My Review
1,Dune,Frank Herbert,9780441172719,5,sf,read,Sand
2,Emma,Jane Austen,,0,,to-read,
"""
KINDLE = """Dune (Herbert, Frank)
- Your Highlight on page 8 | Location 100-101 | Added on Monday, March 2, 2020 9:00:00 AM

A quote about sand.
==========
Ash (Moss, Bo)
- Your Highlight at location 7-8 | Added on Monday, March 2, 2020 9:05:00 AM

Ash before oak.
==========
"""


@pytest.fixture(params=["first", "second"])
def settle(request, fleet):
    """Each test runs with either machine syncing first."""
    return lambda: fleet.settle(*fleet.machines[:: 1 if request.param == "first" else -1])


def lost(conflicts):
    return sorted((each["field"], each["kept"], each["offered"]) for each in conflicts)


def test_different_fields_are_both_kept(fleet, settle):
    a, b = fleet.pair({"title": "Ash", "subtitle": "Old", "rating": 2, "shelfMark": "Hall"})
    a.edit("Ash", title="Ashes", rating=None, review=" Two  spaces\n")
    b.edit("Ash", subtitle="New", pages=90)
    assert settle() == []
    book = a.book("Ashes")
    assert [book[key] for key in ("subtitle", "rating", "pages")] == ["New", None, 90]
    assert (book["review"], book["updatedAt"]) == (" Two  spaces\n", "2026-03-01T12:00:00Z")


def test_the_later_edit_wins_and_the_other_text_becomes_a_note(fleet, settle):
    a, b = fleet.pair({"title": "Ash", "notes": [{"text": "Draft"}]})
    for machine, word, stars in ((a, "Early", 1), (b, "Late", 5)):
        machine.edit("Ash", rating=stars, review=f"{word} review", description=f"{word} blurb")
        machine.call("updateNote", id=machine.notes()[0]["id"], text=f"{word} note")
    assert lost(settle()) == [
        ("description", "Late blurb", "Early blurb"), ("rating", 5, 1),
        ("review", "Late review", "Early review"), ("text", "Late note", "Early note"),
    ]  # fmt: skip
    assert a.texts() == ["Early blurb", "Early note", "Early review", "Late note"]
    assert "A review, from another machine." in [note["comment"] for note in a.notes()]


def test_an_edit_by_hand_beats_a_later_import(fleet, settle):
    a, b = fleet.pair()
    a.load("goodreads.csv", GOODREADS)
    fleet.settle()
    a.edit("Dune", rating=3)
    b.load("goodreads.csv", GOODREADS.replace(",5,", ",4,"))
    assert lost(settle()) == [("rating", 3, 4)]


def test_sets_and_maps_merge_by_member(fleet, settle):
    first, second = ({"started": None, "finished": year} for year in ("2019", "2021"))
    a, b = fleet.pair({"title": "Ash", "tags": ["x", "y"], "extra": {"k": "1", "l": "1"}})
    a.edit("Ash", tags=["y", "a"], extra={"l": "1", "m": "2"}, readings=[first])
    b.edit("Ash", tags=["x", "y", "b"], extra={"k": "1", "l": "3"}, readings=[second])
    assert settle() == []
    book = a.book("Ash")
    assert (sorted(book["tags"]), book["extra"]) == (["a", "b", "y"], {"l": "3", "m": "2"})
    assert sorted(reading["finished"] for reading in book["readings"]) == ["2019", "2021"]


def test_fields_that_belong_together_are_one_value(fleet, settle):
    a, b = fleet.pair({"title": "Ash", "series": "Trees", "seriesIndex": 1, "isbn": DUNE})
    a.edit("Ash", seriesIndex=2, pages=300)
    b.edit("Ash", series="Woods", isbn=EMMA, publisher="Elm")
    settle()
    book = a.book("Ash")
    assert (book["series"], book["seriesIndex"]) == ("Woods", 1)
    assert (book["isbn"], book["publisher"], book["pages"]) == (EMMA, "Elm", None)
    assert [(each["isbn"], each["pages"]) for each in book["editions"]] == [(DUNE, 300)]


def test_the_later_progress_wins_quietly(fleet, settle):
    a, b = fleet.pair("Ash")
    a.call("logReading", id=a.id("Ash"), page=5)
    fleet.settle()
    a.call("logReading", id=a.id("Ash"), page=80)
    b.call("logReading", id=b.id("Ash"), page=40)
    assert (settle(), a.book("Ash")["progress"]["page"]) == ([], 40)


@pytest.mark.parametrize("purges", [False, True])
@pytest.mark.parametrize("work", ["edit", "note", "edit a note"])
def test_work_by_hand_brings_a_removed_book_back(fleet, settle, work, purges):
    a, b = fleet.pair({"title": "Ash", "notes": [{"text": "One"}, {"text": "Two"}]})
    b.remove("Ash")
    if purges:
        b.call("purgeHistory")
    if work == "edit":
        a.edit("Ash", rating=4)
    elif work == "note":
        a.note("Ash", "Three")
    else:
        a.call("updateNote", id=a.notes()[0]["id"], comment="Yes")
    assert ("removed", False, True) in lost(settle())
    assert b.texts("Ash") == (["One", "Three", "Two"] if work == "note" else ["One", "Two"])


def test_an_import_does_not_bring_it_back(fleet, settle):
    a, b = fleet.pair()
    a.load("goodreads.csv", GOODREADS)
    fleet.settle()
    a.remove("Dune")
    b.load("goodreads.csv", GOODREADS.replace(",5,", ",4,"))
    assert (settle(), b.titles()) == ([], ["Emma"])
    [removed] = b.call("listRemovedBooks")["books"]
    b.call("restoreBook", id=removed["id"])
    fleet.settle()
    assert a.book("Dune")["rating"] == 4


def test_a_removed_note_comes_back_only_if_it_was_edited(fleet, settle):
    a, b = fleet.pair({"title": "Ash", "notes": [{"text": "One"}, {"text": "Two"}]})
    for note in b.notes():
        b.call("removeNote", id=note["id"])
    a.call("updateNote", id=a.notes()[0]["id"], text="One more")
    settle()
    assert b.texts() == ["One more"]


def test_the_same_book_added_on_both_is_one(fleet, settle):
    a, b = fleet.pair()
    a.add("Dune", isbn=DUNE, tags=["SF"], notes=[{"text": "Both"}, {"text": "A"}], citationKey="a")
    b.add("Dune", isbn=DUNE, tags=["sf"], notes=[{"text": "Both"}], rating=5, citationKey="b")
    uids = [machine.book("Dune")["uid"] for machine in (a, b)]
    assert settle() == []
    book = a.book("Dune")
    assert (book["rating"], len(book["tags"]), a.texts()) == (5, 1, ["A", "Both"])
    for machine in (a, b):
        found = [machine.call("getBook", citationKey=key)["book"]["uid"] for key in "ab"]
        assert found == [book["uid"]] * 2
    [other] = set(uids) - {book["uid"]}
    assert fleet.file({"uid": other})["mergedInto"] == book["uid"]


def test_a_book_that_fits_two_is_kept_apart(fleet, settle):
    a, b = fleet.pair()
    for machine in (a, a, b):
        machine.add("Poems", authors=["Bo Moss"])
    settle()
    assert (a.titles(), a.call("findDuplicates")["total"]) == (["Poems"] * 3, 1)


def test_files_imported_on_both_give_one_copy(fleet, settle):
    a, b = fleet.pair()
    files = [("goodreads.csv", GOODREADS), ("My Clippings.txt", KINDLE)]
    for machine, order in ((a, files), (b, files[::-1])):
        for name, text in order:
            machine.load(name, text)
    settle()
    assert (a.titles(), len(a.texts())) == (["Ash", "Dune", "Emma"], 2)
    for machine in (a, b):
        assert [machine.load(*file)["change"] for file in files] == [None, None]


def test_an_import_elsewhere_does_not_undo_a_clean_up(fleet):
    a, b = fleet.pair()
    a.load("goodreads.csv", GOODREADS)
    a.load("My Clippings.txt", KINDLE)
    a.edit("Dune", rating=None, review="Mine")
    a.call("renameTag", name="sf", newName="science fiction")
    a.call("removeNote", id=a.notes("Ash")[0]["id"])
    a.remove("Emma")
    fleet.settle()
    b.load("goodreads.csv", GOODREADS + "3,Solaris,Stanisław Lem,,0,sf,to-read,\n")
    b.load("My Clippings.txt", KINDLE)
    assert (b.titles(), b.texts("Ash")) == (["Ash", "Dune", "Solaris"], [])
    assert (b.book("Dune")["rating"], b.book("Dune")["review"]) == (None, "Mine")
    assert b.book("Solaris")["tags"] == ["science fiction"]


def test_edits_follow_a_merged_book(fleet, settle):
    a, b = fleet.pair(
        {"title": "Ash", "isbn": DUNE}, {"title": "Ash 2", "isbn": EMMA, "review": "Old"}, "Ash 3"
    )
    a.merge("Ash", "Ash 2")
    a.merge("Ash 3", "Ash")
    b.edit("Ash 2", rating=4, review="New", addTags=["t"], pages=77)
    b.note("Ash 2", "Follows")
    settle()
    book = b.book("Ash 3")
    assert (b.titles(), b.texts("Ash 3")) == (["Ash 3"], ["Follows"])
    assert (book["rating"], book["review"], book["tags"]) == (4, "New", ["t"])
    assert (book["pages"], [each["pages"] for each in book["editions"]]) == (None, [77])


def test_opposite_merges_leave_one_book(fleet, settle):
    a, b = fleet.pair(*({"title": t, "tags": [t], "notes": [{"text": t}]} for t in ("X", "Y")))
    a.merge("X", "Y")
    b.merge("Y", "X")
    b.edit("Y", rating=3)
    settle()
    [book] = a.books()
    assert (sorted(book["tags"]), book["rating"], a.texts()) == (["X", "Y"], 3, ["X", "Y"])


def test_a_note_follows_its_file_into_a_split(fleet, settle):
    files = [{"url": f"https://books.example/{name}.pdf"} for name in ("one", "two")]
    a, b = fleet.pair({"title": "Ash", "files": files})
    second = a.book("Ash")["files"][1]["uid"]
    b.note("Ash", "In the second", file=second, filePage=3)
    split = a.call("splitBook", id=a.id("Ash"), files=[second])["book"]
    settle()
    assert [note["bookId"] for note in a.notes()] == [split["id"]]
    assert b.call("findDuplicates")["total"] == 0


def test_the_published_book_keeps_a_unique_value(fleet):
    a, b = fleet.pair("Ash", "Elm")
    a.edit("Ash", isbn=DUNE, citationKey="tree")
    b.edit("Elm", isbn=DUNE, citationKey="tree")
    assert lost(fleet.settle()) == [("citationKey", "elm", "tree"), ("isbn", None, DUNE)]
    assert (b.book("Ash")["isbn"], b.book("Elm")["identifiers"]) == (DUNE, {"isbn": DUNE})


def test_two_books_can_swap_unique_values(fleet):
    a, b = fleet.pair({"title": "Ash", "isbn": DUNE}, {"title": "Elm", "isbn": EMMA})
    a.edit("Ash", isbn=ODYSSEY, citationKey="x")
    a.edit("Elm", isbn=DUNE, citationKey="ash")
    a.edit("Ash", isbn=EMMA, citationKey="elm")
    before = b.state()
    a.sync()
    report = b.sync()
    assert (report["conflicts"], report["received"]["books"], b.state()) == ([], 2, a.state())
    assert b.call("undo", change=report["change"])["conflicts"] == []
    assert b.state() == before


def test_a_rename_reaches_the_other_machines_new_books(fleet, settle):
    names = {"tags": ["sf"], "authors": ["U. Le Guin"], "series": "Hain"}
    a, b = fleet.pair({"title": "Ash", **names})
    a.call("renameTag", name="sf", newName="science fiction")
    a.call("renameAuthor", name="U. Le Guin", newName="Ursula Le Guin", sortName="Guin, Ursula Le")
    a.call("renameSeries", name="Hain", newName="Hainish")
    b.add("Elm", **names)
    settle()
    assert [a.book("Elm")[key] for key in names] == [
        ["science fiction"], ["Ursula Le Guin"], "Hainish",
    ]  # fmt: skip
    assert a.call("listAuthors") == b.call("listAuthors")


def test_of_two_renames_the_published_wins(fleet):
    a, b = fleet.pair({"title": "Ash", "tags": ["sf"]})
    a.call("renameTag", name="sf", newName="science fiction")
    b.call("renameTag", name="sf", newName="scifi")
    assert lost(fleet.settle()) == [("name", "science fiction", "scifi")]
    assert b.book("Ash")["tags"] == ["science fiction"]


def test_a_tag_has_one_spelling_everywhere(fleet, settle):
    a, b = fleet.pair({"title": "Ash", "tags": ["sf"]})
    a.call("renameTag", name="sf", newName="SF")
    b.add("Elm", tags=["sf"])
    settle()
    assert [book["tags"] for book in b.books()] == [["SF"], ["SF"]]


def test_cities(fleet, settle):
    a, b = fleet.pair()
    a.call("addCity", name="Oslo", latitude=59.91, longitude=10.75)
    a.call("addCity", name="Lima", latitude=-12.04, longitude=-77.03, label="Work")
    b.call("addCity", name="Oslo", latitude=59.95, longitude=10.8, label="Home")
    b.call("addCity", name="Kyiv", latitude=50.45, longitude=30.52, label="work")
    assert [each["field"] for each in settle()] == ["label"]
    assert sorted(name for name, _ in a.cities()) == ["Kyiv", "Lima", "Oslo"]
    assert sorted(label.lower() for _, label in a.cities() if label) == ["home", "work"]
    a.call("updateCity", city="Kyiv", position=1)
    a.call("removeCity", city="Lima")
    a.call("removeCity", city="Oslo")
    b.call("updateCity", city="Oslo", label="Cabin")
    settle()
    assert ([name for name, _ in b.cities()], b.cities()[1][1]) == (["Kyiv", "Oslo"], "Cabin")


def test_only_the_librarys_settings_travel(fleet, settle):
    a, b = fleet.pair("The Ash", "Elm")
    a.call("updateSettings", ignoreArticles=True, units="imperial", readingGoals={"2025": 5})
    b.call("updateSettings", readingGoal=20)
    assert settle() == []
    settings = b.call("getSettings")["settings"]
    assert (settings["readingGoals"], settings["units"]) == ({"2025": 5, "2026": 20}, "metric")
    assert [book["title"] for book in b.books()] == ["The Ash", "Elm"]


def test_a_wrong_clock_changes_only_true_conflicts(fleet):
    a, b = fleet.pair("Ash")
    a.at("2031-01-01").edit("Ash", rating=1, review="From the future")
    fleet.settle()
    b.at("1999-01-01").edit("Ash", rating=2, review="Seen, and replaced")
    assert (fleet.settle(), a.book("Ash")["rating"], a.texts()) == ([], 2, [])
