"""One book in several editions."""

import pytest
from exchange import assert_has, counts, exported, imported, table
from fake_books import numbered_isbn

ONE, TWO, THREE = (numbered_isbn(n) for n in (1, 2, 3))
GOODREADS = "Book Id,Title,Author,ISBN13,Publisher,Binding,Number of Pages,Exclusive Shelf\n"
SHEET = "Title,Author,ISBN,Publisher,Format,Language,Translator,Edition,Volume\n"
PAPER = f"1,Ash,Ana Ruiz,{ONE},Elm,Paperback,300,read\n"


@pytest.fixture
def load(almanac, tmp_path):
    def load(text, name="books.csv", **params):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return imported(almanac, tmp_path / name, **params)

    return load


def editions(almanac, id=1, keys=("isbn", "format", "publisher")):
    return [
        tuple(each[key] for key in keys)
        for each in almanac.call("getBook", id=id)["book"]["editions"]
    ]


def ids(almanac, **params):
    return [book["id"] for book in almanac.call("listBooks", **{"sort": "added"} | params)["books"]]


def test_another_sources_edition_joins_and_its_isbn_finds_the_book(almanac, load):
    load(GOODREADS + PAPER)
    report = load(SHEET + f"Ash,Ana Ruiz,{TWO},Oak,Kindle Edition,,,,\n")

    assert (counts(report), report["conflicts"]) == ((0, 1, 0), [])
    assert_has(exported(almanac)[0], isbn=ONE, format="paperback", publisher="Elm", identifiers={})
    assert editions(almanac) == [(TWO, "ebook", "Oak")]
    assert almanac.call("getBook", isbn=TWO)["book"]["id"] == 1
    assert ids(almanac, query=TWO) == ids(almanac, formats=["ebook"]) == [1]
    assert almanac.call("searchLibrary", query=TWO)["total"] == 1
    assert not almanac.call("addBook", title="Any", isbn=TWO)["created"]
    assert almanac.call("addBook", title="Ash", authors=["Ana Ruiz"], isbn=THREE)["created"]


def test_each_record_updates_its_own_edition(almanac, load):
    load(GOODREADS + PAPER)
    load(SHEET + f"Ash,Ana Ruiz,{TWO},Oak,ebook,,,,\n")
    uid = editions(almanac, keys=["uid"])
    for publisher in ("Fir", "Oak"):
        load(SHEET + f"Ash,Ana Ruiz,{TWO},{publisher},ebook,,,,\n")
        assert editions(almanac) == [(TWO, "ebook", publisher)]
    load(GOODREADS + PAPER.replace("Elm", "Yew"))
    assert (exported(almanac)[0]["publisher"], editions(almanac, keys=["uid"])) == ("Yew", uid)


@pytest.mark.parametrize(
    "cells",
    [",,es,,,", ",,,Eva Roe,,", ",,,,2nd ed.,", ",,,,,2"],
    ids=["language", "translator", "edition", "volume"],
)
def test_another_text_stays_apart(cells, almanac, load):
    translator = [{"name": "Bo Moss", "role": "translator"}]
    almanac.call(
        "addBook",
        title="Ash",
        authors=["Ana Ruiz"],
        isbn=ONE,
        language="en",
        contributors=translator,
    )
    assert counts(load(SHEET + f"Ash,Ana Ruiz,{TWO},{cells}\n")) == (1, 0, 0)
    assert almanac.call("mergeDuplicates")["total"] == 0


def test_two_records_of_one_file_stay_apart_in_any_order(almanac, load):
    load(GOODREADS + PAPER)
    assert counts(load(GOODREADS + f"2,Ash,Ana Ruiz,{TWO},,,,read\n" + PAPER)) == (1, 1, 0)
    assert almanac.call("mergeDuplicates")["doubtful"] == 1


def test_a_record_that_replaces_another_of_its_source_joins(almanac, load):
    load(GOODREADS + PAPER)
    assert counts(load(GOODREADS + f"2,Ash,Ana Ruiz,{TWO},Oak,Hardcover,310,read\n")) == (0, 1, 0)
    assert editions(almanac, keys=["isbn", "importIds"]) == [(TWO, {"goodreads": "2"})]


def test_a_bibliographys_entry_stays_apart_whichever_comes_first(almanac, load):
    load(GOODREADS + PAPER)
    entry = "@book{%s, title = {%s}, author = {Ruiz, Ana}, isbn = {%s}}\n"
    assert counts(load(entry % ("a", "Ash", TWO) + entry % ("b", "Birch", THREE), "a.bib")) == (
        2,
        0,
        0,
    )
    assert counts(load(SHEET + f"Birch,Ana Ruiz,{numbered_isbn(4)},,,,,,\n")) == (1, 0, 0)
    assert almanac.call("mergeDuplicates")["total"] == 0


def test_duplicates_that_an_import_would_join_are_merged_as_one_change(almanac, load, command):
    rows = range(10, 16)
    load(GOODREADS + "".join(f"{n},Book {n}x,Ana Ruiz,{numbered_isbn(n)},,,,read\n" for n in rows))
    text = SHEET + "".join(f"Book {n}x,Ana Ruiz,{numbered_isbn(n + 50)},,,,,,\n" for n in rows)
    assert counts(load(text, match="edition")) == (6, 0, 0)
    before = ids(almanac)

    assert command("duplicates", "merge", "--all", "--dry-run").rows[0] == [
        "mergeable",
        "1 7",
        "Book 10x",
    ]
    result = almanac.call("mergeDuplicates")

    assert (result["total"], result["merged"], len(ids(almanac))) == (6, 6, 6)
    assert load(text)["change"] is None
    almanac.call("undo")
    assert (ids(almanac), editions(almanac)) == (before, [])


def test_a_split_gives_the_record_back_and_lasts(almanac, load, command):
    almanac.call("addBook", title="Ash", authors=["Ana Ruiz"], isbn=TWO, rating=5)
    given = {"identifiers": {"doi": "10.1000/a"}, "citationKey": "cited"}
    load(GOODREADS + PAPER, match="edition")
    almanac.call("updateBook", id=2, **given)
    almanac.call("mergeBooks", ids=[1, 2])
    assert almanac.call("getBook", citationKey="cited")["book"]["id"] == 1
    merged = exported(almanac)

    assert command("split", "1", "--edition", ONE).rows == [["split", "3", ONE, "Ash"]]

    original, book = exported(almanac)
    assert_has(original, isbn=TWO, editions=[], importIds={}, rating=5)
    assert_has(
        book, **given, importIds={"goodreads": "1"}, pages=300, format="paperback", rating=None
    )
    assert almanac.call("findDuplicates")["total"] == 0
    assert [each["id"] for each in load(GOODREADS + PAPER.replace("300", "301"))["books"]] == [3]
    assert (exported(almanac)[1]["pages"], editions(almanac, 3)) == (301, [])
    almanac.call("undo"), almanac.call("undo")
    assert [book | {"revision": 0} for book in exported(almanac)] == [merged[0] | {"revision": 0}]
    assert almanac.error("splitBook", id=1)["kind"] == "invalidParams"


def test_the_new_fields_are_imported_filtered_sorted_and_exported(almanac, load):
    load(
        "Title,Author,Binding,Owned,Original Publication Year,Shelf Mark\n"
        "Ash,Bo,Mass Market Paperback,yes,1990,Attic 3\nIliad,Homer,Audible Audio,no,750 BC,\n"
        "Elm,Bo,Scroll,2,-40,attic-3\nFir,Bo,,,,\n"
    )
    assert [(b["format"], b["owned"], b["firstPublished"]) for b in exported(almanac)] == [
        ("paperback", True, 1990), ("audiobook", False, -750), (None, True, -40),
        (None, False, None),
    ]  # fmt: skip
    assert ids(almanac, formats=["audiobook", "paperback"]) == [1, 2]
    assert ids(almanac, owned=True) == ids(almanac, shelfMark="ATTIC 3") == [1, 3]
    assert ids(almanac, firstPublishedFrom=-100, firstPublishedTo=0) == [3]
    assert ids(almanac, sort="firstPublished") == [2, 3, 1, 4]
    header, *rows = table(almanac.call("exportBooks", format="goodreads", ids=[1, 2])["text"])
    places = [
        header.index(name) for name in ("Binding", "Original Publication Year", "Owned Copies")
    ]
    assert [[row[place] for place in places] for row in rows] == [
        ["Mass Market Paperback", "1990", "1"],
        ["Audible Audio", "-750", "0"],
    ]
