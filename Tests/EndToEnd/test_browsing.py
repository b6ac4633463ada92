"""Searching, sorting and sections."""

import itertools
import random

import pytest
from fake_books import MONTE_CRISTO

SHELF = [
    {
        "title": "Cien años de soledad",
        "authors": ["Gabriel García Márquez"],
        "publisher": "Cátedra",
    },
    {"title": "Snømannen", "authors": ["Jo Nesbø"], "series": "Harry Hole"},
    {"title": "Solaris", "authors": ["Stanisław Lem"], "tags": ["Science fiction"]},
    {"title": "Die Straße", "subtitle": "Roman"},
    {"title": "ノルウェイの森", "authors": ["村上春樹"]},
    {"title": "채식주의자"},
    {"title": "Война и мир"},
    {"title": "The Handmaid’s Tale"},
    {"title": "L'Étranger"},
    {"title": "The C++ Programming Language"},
    {"title": "1984", "isbn": "9781984801258"},
    {"title": "Monte Cristo", "isbn": MONTE_CRISTO.isbn},
    {"title": "?"},
    {"title": "गोदान"},
]


def add_all(almanac, books):
    for id in [almanac.send("addBook", **book) for book in books]:
        almanac.result(id)


def listed(almanac, key="title", **params):
    return [book[key] for book in almanac.call("listBooks", **params)["books"]]


def test_search_as_you_type(almanac):
    add_all(almanac, SHELF)
    expected = {
        "ANOS garc": [1], "catedra": [1], "sol": [1, 3], "oledad": [], "sol lem": [3],
        "nesbo": [2], "snø hole": [2], "stanislaw": [3], "fict": [3], "strasse": [4], "rom": [4],
        "の森": [5], "春": [5], "ｳｪｲ": [5], "森の": [], "주의": [6], "ВОЙН": [7], "ＳＯＬＡＲ": [3],
        "handmaids": [8], "handmaid's": [8], "etran": [9], "l'etr": [9], "c++": [10], "1984": [11],
        "0-14-044926-4": [12], "ISBN 978 0140449266": [12], "978-0-14": [12], "014044": [12],
        "?": [13], "गोद": [14], '"sol': [1, 3], "sol OR mir": [], "title:sol": [], "-lem*": [3],
        "NEAR(a b)": [], "*": [], "%": [], "'; --": [], "\0sol": [1, 3],
    }  # fmt: skip
    assert {query: sorted(listed(almanac, "id", query=query)) for query in expected} == expected
    assert len(listed(almanac, query=" ")) == len(SHELF)


def test_search_in_one_field(almanac):
    add_all(almanac, SHELF)
    assert listed(almanac, query="s", field="author") == ["Solaris"]
    assert listed(almanac, query="lem", field="title") == []
    assert listed(almanac, query="roman", field="title") == ["Die Straße"]
    assert listed(almanac, query="014", field="isbn") == ["Monte Cristo"]
    assert listed(almanac, query="monte", field="isbn") == []


def test_search_follows_edits(almanac):
    add_all(almanac, [{"title": "Before", "tags": ["old"]}])
    almanac.call("updateBook", id=1, title="After", tags=["new"])
    assert [len(listed(almanac, query=word)) for word in ("before", "old", "after new")] == [
        0,
        0,
        1,
    ]
    almanac.call("removeBook", id=1)
    assert almanac.call("listBooks", query="after")["total"] == 0


def test_titles_sort_as_people_expect(almanac):
    titles = ["apple", "Book 2", "book 10", "Émile", "Ender", "Øst", "¿Qué?", "Zebra"]
    add_all(almanac, [{"title": title} for title in reversed(titles)])
    assert listed(almanac) == titles


def test_authors_sort_by_family_name_and_the_choice_is_remembered(start):
    names = [
        "Ludwig van Beethoven", "García Márquez, Gabriel", "Homer", "Martin Luther King Jr.",
        "Ursula K. Le Guin", "Van Morrison", "World Health Organization", "Émile Zola",
    ]  # fmt: skip
    almanac = start()
    add_all(
        almanac, [{"title": "T"}] + [{"title": "T", "authors": [name]} for name in reversed(names)]
    )
    almanac.call("updateSettings", sort="author")
    assert listed(start(), "authors") == [[name] for name in names] + [[]]
    assert [author["name"] for author in almanac.call("listAuthors")["authors"]] == names


def test_spellings_of_an_author_are_one_author(almanac):
    spellings = ["J. K. Rowling", "J.K. ROWLING", "Rowling, J. K."]
    add_all(
        almanac, [{"title": str(n), "authors": ["Other", name]} for n, name in enumerate(spellings)]
    )
    found = almanac.call("listAuthors", query="rowl j")
    assert found == {"authors": [{"name": "J. K. Rowling", "total": 3}], "total": 1}
    assert [authors[1] for authors in listed(almanac, "authors", author="j k rowling")] == spellings
    assert listed(almanac, author="Rowling") == []


def test_sections(almanac):
    add_all(
        almanac,
        [
            {"title": "A", "tags": ["zoo", "Éte"], "favorite": True},
            {"title": "B", "tags": ["ZOO", "art"]},
            {"title": "C"},
        ],
    )
    sections = [tuple(section.values()) for section in almanac.call("listSections")["sections"]]
    assert sections == [
        ("favorites", "Favorites", 1),
        ("tag", "art", 1),
        ("tag", "Éte", 1),
        ("tag", "zoo", 2),
        ("untagged", "Untagged", 1),
    ]
    assert listed(almanac, tag="Zoo") == ["A", "B"]
    assert listed(almanac, tag="zo") == []


@pytest.mark.parametrize("seed", [1, 2])
def test_every_filter_order_and_page_agrees_with_a_plain_sort(almanac, seed):
    """Rare, common and bunched matches each take another path through the indexes."""
    dice = random.Random(seed)
    books = [
        {
            "title": dice.choices(["aa", "mm", "rare", "zz"], [20, 10, 1, 2])[0],
            "seriesIndex": id,
            "authors": [dice.choice(["Austen", "Eliot", "Woolf"])],
            "tags": dice.choice([[], ["x"], ["x", "y"]]),
            "favorite": dice.random() < 0.2,
            "status": dice.choice([None, "read"]),
            "addedAt": f"202{dice.randrange(5)}-01-01T00:00:00Z",
        }
        for id in range(1, 301)
    ]
    add_all(almanac, books)
    filters = [
        ({}, lambda book: True),
        ({"favorite": False}, lambda book: not book["favorite"]),
        ({"query": "a"}, lambda book: book["title"] == "aa" or book["authors"] == ["Austen"]),
        ({"query": "rare"}, lambda book: book["title"] == "rare"),
        ({"query": "zz"}, lambda book: book["title"] == "zz"),
        ({"untagged": True, "favorite": True}, lambda book: not book["tags"] and book["favorite"]),
        ({"untagged": False, "author": "eliot"}, lambda b: b["tags"] and b["authors"] == ["Eliot"]),
        ({"tag": "y", "status": "read"}, lambda book: "y" in book["tags"] and book["status"]),
    ]
    keys = {"title": "title", "author": "authors", "added": "addedAt"}
    for (params, passes), sort, descending, first in itertools.product(
        filters, keys, *[[False, True]] * 2
    ):
        expected = sorted(filter(passes, books), key=lambda book: book[keys[sort]])  # noqa: B023
        expected = expected[::-1] if descending else expected
        expected.sort(key=lambda book: first and not book["favorite"])
        limit, offset = dice.choice([(1, 0), (3, 2), (8, 55), (0, 0), (5, 2**63 - 1)])
        order = {"sort": sort, "descending": descending, "favoritesFirst": first}
        page = almanac.call("listBooks", **params, **order, limit=limit, offset=offset)
        ids = [book["seriesIndex"] for book in expected]
        assert ([book["id"] for book in page["books"]], page["total"]) == (
            ids[offset:][:limit],
            len(ids),
        )
