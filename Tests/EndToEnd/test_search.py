"""searchLibrary finds what people mean, and shows why."""

import json

import pytest
from exchange import imported

BOOKS = [
    {"title": "Bored of the Rings", "subtitle": "A Parody of The Lord of the Rings"},
    {"title": "Italian Food", "description": "It is all about it."},
    {"title": "The Lord of the Rings", "authors": ["J.R.R. Tolkien"]},
    {"title": "It", "authors": ["Stephen King"]},
    {"title": "The Dispossessed", "authors": ["Ursula K. Le Guin"], "citationKey": "anarres"},
    {"title": "Catch-22", "review": "Funnier the second time.", "extra": {"Room": "attic"}},
    {"title": "Night-Watch", "subjects": ["Policing"]},
    {"title": "Jonathan Strange & Mr Norrell", "contributors": [{"name": "Portia Rosenberg"}]},
    {
        "title": "Structure and Interpretation",
        "authors": ["Harold Abelson"],
        "published": "1996-07",
    },
    {"title": "Turtle Geometry", "authors": ["Harold Abelson"], "published": "1981"},
    {"title": "Moonfleet", "authors": ["Fyodor Dostoevsky"], "isbn": "9780140449266"},
    {"title": "L’Étranger 😀", "description": "😀 吾輩は猫である。名前はまだ無い。"},
    {"title": "?"},
]


def load(almanac, tmp_path, books):
    (tmp_path / "books.json").write_text(json.dumps(books))
    assert imported(almanac, tmp_path / "books.json")["added"] == len(books)


def search(almanac, query, **params):
    return almanac.call("searchLibrary", query=query, select=["title"], **params)


def marked(hit):
    return [hit["snippet"][match["start"] : match["end"]] for match in hit["matches"]]


@pytest.mark.parametrize("crowd", [0, 700])
def test_what_is_meant_comes_first(crowd, almanac, tmp_path):
    """A crowd of books that have the common words too takes the search down its other paths."""
    text = "It is the lord of the rings, strange to say, in 1996."
    load(
        almanac,
        tmp_path,
        [{"title": f"Of the {n}s", "description": text} for n in range(crowd)] + BOOKS,
    )
    for query, title, words, corrected in [
        ("it", "It", ["It"], None),
        ("lord of the rings", "The Lord of the Rings", ["The", "Lord", "of", "the", "Rings"], None),
        ("jrr tolkien", "The Lord of the Rings", ["J.R.R", "Tolkien"], None),
        ("leguin", "The Dispossessed", ["Le Guin"], None),
        ("catch22", "Catch-22", ["Catch-22"], None),
        ("nightwatch", "Night-Watch", ["Night-Watch"], None),
        ("moon fleet", "Moonfleet", ["Moonfleet"], None),
        ("strange and norrell", "Jonathan Strange & Mr Norrell", ["Strange", "Norrell"], None),
        ("abelson 1996", "Structure and Interpretation", ["1996"], None),
        ("anarres", "The Dispossessed", ["anarres"], None),
        ("funn", "Catch-22", ["Funnier"], None),
        ("attic", "Catch-22", ["attic"], None),
        ("policing", "Night-Watch", ["Policing"], None),
        ("rosenberg", "Jonathan Strange & Mr Norrell", ["Rosenberg"], None),
        ("etranger", "L’Étranger 😀", ["L’Étranger"], None),
        ("名前はまだ無", "L’Étranger 😀", ["名前はまだ無"], None),
        ("0-14-044926-4", "Moonfleet", [], None),
        ("?", "?", [], None),
        ("tolkein", "The Lord of the Rings", ["Tolkien"], "tolkien"),
        ("rolkien", "The Lord of the Rings", ["Tolkien"], "tolkien"),
        ("dostoyevski", "Moonfleet", ["Dostoevsky"], "dostoevsky"),
        ("tutrle geomtry", "Turtle Geometry", ["Turtle", "Geometry"], "turtle geometry"),
        ("stephen ring", "It", ["Stephen", "King"], "stephen king"),
    ]:
        found = search(almanac, query)
        hit = found["hits"][0]
        assert (hit["book"]["title"], marked(hit), found["correctedQuery"]) == (
            title,
            words,
            corrected,
        )
    for query in ("", "zzzzzz", "room", "前名", "abelson 1997"):
        assert search(almanac, query) == {
            "hits": [],
            "total": 0,
            "correctedQuery": None,
            "unindexed": 0,
        }
    assert almanac.call("listBooks", query="tolkein")["total"] == 0


def test_a_filter_that_hides_the_hits_is_no_reason_to_correct(almanac):
    almanac.call("addBook", title="Dune")
    almanac.call("addBook", title="June", favorite=True)
    assert search(almanac, "dune", where={"favorite": True})["total"] == 0


def test_notes_are_found_with_their_books(almanac):
    text = "Filler.\n" * 100 + "Wait and hope, always. " + "More. " * 100
    almanac.call("addBook", title="Monte", notes=[{"text": text, "page": 7}])
    almanac.call("addBook", title="Hope", favorite=True)
    book, note = search(almanac, "hope")["hits"]
    assert (book["kind"], book["note"], book["page"]) == ("book", None, None)
    assert (note["kind"], note["book"], note["page"]) == ("note", {"id": 1, "title": "Monte"}, 7)
    assert marked(note) == ["hope"] and note["note"]["text"] == text
    assert note["snippet"].startswith("…Filler. ") and len(note["snippet"]) < 200
    assert search(almanac, "hope", scope=["notes"])["hits"] == [note]
    assert search(almanac, "hope", where={"favorite": True})["hits"] == [book]
    assert search(almanac, "alwyas")["correctedQuery"] == "always"


def test_pages_add_up_to_the_whole_list_once(almanac, tmp_path):
    kinds = [
        {"title": "Ash"},
        {"title": "Ashes"},
        {"title": "Old ash"},
        {"title": "Elm", "review": "ash"},
    ]
    books = [
        kinds[n % 4] | {"authors": [f"A {n}"], "notes": [{"text": "ash"}] * (n % 3 == 0)}
        for n in range(700)
    ]
    load(almanac, tmp_path, books)
    whole = search(almanac, "ash", limit=1000)
    assert whole["total"] == len({json.dumps(hit) for hit in whole["hits"]}) == 934
    titles = [hit["book"]["title"] for hit in whole["hits"][:700]]
    assert titles == [title for title in ("Ash", "Old ash", "Ashes", "Elm") for _ in range(175)]
    pages = [
        search(almanac, "ash", limit=90, offset=offset)["hits"] for offset in range(0, 934, 90)
    ]
    assert [hit for page in pages for hit in page] == whole["hits"]


@pytest.mark.parametrize("query", ["ash", "ash elm"])
def test_pages_of_tiers_too_large_to_score_add_up_too(query, almanac, tmp_path):
    kinds = [
        {"title": "Oak", "review": "ash elm"},
        {"title": "Old ash", "review": "elm"},
        {"title": "Ash elm grove"},
    ]
    load(almanac, tmp_path, [kinds[n % 3] | {"authors": [f"A {n}"]} for n in range(1350)])
    pages = [search(almanac, query, limit=130, offset=at)["hits"] for at in range(0, 1350, 130)]
    ids = [hit["book"]["id"] for page in pages for hit in page]
    assert ids == [id for first in (3, 2, 1) for id in range(first, 1351, 3)]


def test_the_index_follows_edits(almanac):
    almanac.call("addBook", title="Ash", review="gloomy")
    almanac.call("updateBook", id=1, review="sunny")
    assert [search(almanac, word)["total"] for word in ("gloomy", "sunny")] == [0, 1]
    almanac.call("removeBook", id=1)
    assert search(almanac, "sunny")["total"] == 0


def test_an_exact_title_counts_in_any_language_while_articles_are_ignored(almanac):
    almanac.call("updateSettings", ignoreArticles=True)
    for author, language in [("Ana Ruiz", "de"), ("Bo Moss", None)]:
        almanac.call("addBook", title="Der Wald", authors=[author], language=language)
    hits = almanac.call("searchLibrary", query="der wald")["hits"]
    assert [hit["book"]["id"] for hit in hits] == [1, 2]
