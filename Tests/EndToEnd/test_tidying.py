"""Finding and merging duplicates, and renaming what books share."""

import pytest
from exchange import assert_has, exported, imported, links
from fake_books import numbered_isbn

ONE, TWO = numbered_isbn(1), numbered_isbn(2)


def add(almanac, title="Ash", **fields):
    fields = {"authors": ["Ana Ruiz"], "allowDuplicate": True} | fields
    return almanac.call("addBook", title=title, **fields)["book"]


def groups(almanac, **params):
    found = almanac.call("findDuplicates", **params)["groups"]
    return [([book["id"] for book in group["books"]], group["kind"]) for group in found]


def without_revisions(almanac):
    return [book | {"revision": 0} for book in exported(almanac)]


def test_add_book_keeps_its_rule_unless_a_duplicate_is_allowed(almanac):
    add(almanac, isbn=ONE)
    add(almanac)
    assert add(almanac, allowDuplicate=False)["id"] == 2
    assert add(almanac, isbn=ONE)["id"] == 1
    assert add(almanac)["id"] == 3


def test_duplicates_are_grouped_by_kind_and_paged(almanac):
    add(almanac, isbn=ONE), add(almanac, isbn=TWO), add(almanac, authors=["Bo Moss"])
    add(almanac, "Birch"), add(almanac, "BIRCH: A Novel", authors=["Ruiz, Ana"])
    add(almanac, "Rivers vol. 1"), add(almanac, "Rivers vol. 2")
    add(almanac, "Cedar", importIds={"goodreads": "7"})
    add(almanac, "Zeder", identifiers={"goodreads": "7"})

    assert groups(almanac) == [
        ([4, 5], "sameEdition"),
        ([8, 9], "sameEdition"),
        ([1, 2], "sameWork"),
    ]
    page = almanac.call("findDuplicates", limit=1, offset=1)
    assert (page["total"], page["groups"][0]["reason"]) == (3, "The same goodreads id")


def test_distinct_books_are_not_offered_or_matched_again(almanac, tmp_path):
    add(almanac), add(almanac), add(almanac)
    change = almanac.call("markDistinct", ids=[1, 2])["change"]
    assert groups(almanac) == [([1, 3], "sameEdition")]
    assert almanac.call("markDistinct", ids=[2, 1]) == {"change": None}
    almanac.call("mergeBooks", ids=[3, 1])
    assert groups(almanac) == []

    (tmp_path / "books.csv").write_text("Title,Author,Rating\nAsh,Ana Ruiz,5\n")
    assert imported(almanac, tmp_path / "books.csv", match="work", dryRun=True)["added"] == 1

    almanac.call("undo")
    almanac.call("undo", change=change)
    assert groups(almanac) == [([1, 2, 3], "sameEdition")]


def test_a_merge_keeps_everything_and_can_be_undone(almanac):
    add(
        almanac, isbn=ONE, review="Good", tags=["a"], importIds={"goodreads": "1"},
        readings=[{"finished": "2020"}], notes=[{"text": "First"}], extra={"Room": "attic"},
        fileUrl="/a.pdf",
    )  # fmt: skip
    add(
        almanac, isbn=TWO, review="Bad", tags=["b"], importIds={"goodreads": "2"}, fileUrl="/b.pdf",
        readings=[{"finished": "2021"}], notes=[{"text": "Second"}], extra={"Room": "hall"},
        citationKey="other", pages=100, favorite=True,
    )  # fmt: skip
    before = without_revisions(almanac)

    merged = almanac.call("mergeBooks", ids=[1, 2])

    [book] = exported(almanac)
    assert_has(
        book, isbn=ONE, review="Good", tags=["a", "b"], pages=None, favorite=True,
        readings=[(None, "2020"), (None, "2021")], notes=["First", "Second", "Bad"],
        importIds={"goodreads": "1", "goodreads#2": "2"},
        extra={"Room": "attic", "Room#2": "hall"}, identifiers={},
    )  # fmt: skip
    [edition] = book["editions"]
    assert (edition["isbn"], edition["pages"], edition["citationKey"]) == (TWO, 100, "other")
    assert links(book) == ["/a.pdf", "/b.pdf"]
    assert almanac.call("getBook", isbn=TWO)["book"] == merged["book"]
    assert almanac.call("listBooks", query=TWO)["books"] == [merged["book"]]
    assert (
        add(almanac, "Any", isbn=TWO)["id"] == add(almanac, importIds={"goodreads": "2"})["id"] == 1
    )
    assert almanac.call("listRemovedBooks")["total"] == 0

    assert almanac.call("undo", change=merged["change"])["conflicts"] == []
    assert without_revisions(almanac) == before


def test_a_note_removed_before_a_merge_comes_back_to_the_book_that_remains(almanac):
    add(almanac), add(almanac, notes=[{"text": "Mine"}])
    removal = almanac.call("removeNote", id=1)["change"]
    almanac.call("mergeBooks", ids=[1, 2])
    almanac.call("undo", change=removal)
    assert_has(exported(almanac)[0], notes=["Mine"])


@pytest.mark.parametrize("method", ["mergeBooks", "markDistinct"])
@pytest.mark.parametrize(("ids", "code"), [([1], -32602), ([1, 1], -32602), ([1, 2, 9], 1002)])
def test_bad_ids_change_nothing(method, ids, code, almanac):
    add(almanac), add(almanac)
    assert almanac.error(method, ids=ids)["code"] == code
    assert groups(almanac) == [([1, 2], "sameEdition")]


@pytest.mark.parametrize(
    ("method", "field", "values", "name", "new", "expected"),
    [
        ("renameTag", "tags", [["sf", "x"], ["sf", "f"]], "SF", "f", [["f", "x"], ["f"]]),
        ("renameTag", "tags", [["sf"], ["x", "sf"]], "sf", "SF", [["SF"], ["x", "SF"]]),
        ("renameSeries", "series", ["fen", "Fen"], "FEN", "The Fen", ["The Fen", "The Fen"]),
        ("renameSeries", "series", ["fen", "fen"], "fen", "Fen", ["Fen", "Fen"]),
        (
            "renameAuthor", "authors", [["TR Vale", "Bo Moss"], ["Vale, T. R.", "Tom Vale"]],
            "t.r. vale", "Tom Vale", [["Tom Vale", "Bo Moss"], ["Tom Vale"]],
        ),
        ("renameAuthor", "authors", [["bo moss"]] * 2, "bo moss", "Bo Moss", [["Bo Moss"]] * 2),
    ],
)  # fmt: skip
def test_renaming(method, field, values, name, new, expected, almanac):
    for value in values:
        add(almanac, **{field: value})
    before = without_revisions(almanac)

    assert almanac.call(method, name=name, newName=new) == {"count": 2, "change": 3}
    assert [book[field] for book in exported(almanac)] == expected
    assert almanac.call(method, name=new, newName=new)["change"] is None
    assert almanac.error(method, name="nothing", newName=new)["code"] == 1002

    undo = almanac.call("undo")["change"]
    assert without_revisions(almanac) == before
    almanac.call("undo", change=undo)
    assert [book[field] for book in exported(almanac)] == expected


def test_a_purge_forgets_the_names_of_purged_books(almanac, data_dir):
    add(almanac, authors=["Zqxv Wkjh, Ana"], tags=["a"])
    almanac.call("renameTag", name="a", newName="zqxvtag")
    almanac.call("removeBook", id=1)
    almanac.call("purgeHistory")
    for path in data_dir.glob("almanac.db*"):
        assert b"zqxv" not in path.read_bytes().lower()


@pytest.mark.parametrize("is_removed", [False, True])
def test_a_purge_keeps_the_family_name_of_an_editor(is_removed, almanac, tmp_path):
    path = tmp_path / "books.bib"
    path.write_text("@book{ash, title = {Ash}, editor = {Vargas Luna, Ana}}")
    imported(almanac, path)
    if is_removed:
        almanac.call("removeBook", id=1)
    almanac.call("purgeHistory", before="2000-01-01T00:00:00Z")
    if is_removed:
        almanac.call("restoreBook", id=1)
    assert "Vargas Luna, Ana" in almanac.call("exportBooks", format="bibtex")["text"]
