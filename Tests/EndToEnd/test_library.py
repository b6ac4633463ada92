"""Adding, editing and removing books and notes."""

from unittest.mock import ANY

import pytest
from fake_books import MONTE_CRISTO, SICP

FILE = "00000000-0000-7000-8000-000000000001"
WHOLE = {
    "title": "Rayuela",
    "subtitle": "Novela",
    "authors": ["Julio Cortázar", "Second Author"],
    "contributors": [{"name": "Gregory Rabassa", "role": "translator"}],
    "isbn": "9780394752846",
    "publisher": "Pantheon",
    "publisherPlace": "New York",
    "edition": "2nd ed.",
    "published": "1987-02",
    "pages": 564,
    "language": "es-AR",
    "description": "Two\n\tlines",
    "subjects": ["Paris", "Buenos Aires"],
    "series": "Classics",
    "seriesIndex": 1.5,
    "coverUrl": "/covers/rayuela.png",
    "fileUrl": "file:///books/rayuela.pdf",
    "files": [{"uid": FILE, "url": "file:///books/rayuela.pdf", "mimeType": "application/pdf"}],
    "format": "paperback",
    "firstPublished": 1963,
    "owned": True,
    "shelfMark": "Hall, 3",
    "editions": [],
    "type": "book",
    "csl": {"volume": "2"},
    "bibEntry": "@book{,}",
    "identifiers": {"b": "2", "a": "1"},
    "tags": ["zebra", "Apple"],
    "favorite": True,
    "status": "paused",
    "rating": 4.25,
    "progress": {
        "page": 56,
        "percent": 9.9,
        "at": "2025-12-31T20:00:00Z",
        "filePage": 60,
        "fileOffset": 7,
        "file": FILE,
    },
    "loan": {"to": "A neighbour", "since": "2025-12"},
    "readings": [
        {"started": "2020", "finished": None, "abandoned": True},
        {"started": None, "finished": "2021-03-14", "abandoned": False},
    ],
    "review": " Good.\n",
    "citationKey": "hopscotch",
    "extra": {"Binding": ""},
    "importIds": {"goodreads": "53413"},
    "addedAt": "2001-02-03T04:05:06Z",
}


def add(almanac, **fields):
    return almanac.call("addBook", **fields)["book"]


def test_every_field_is_stored_and_needs_no_network(start, services):
    book = add(start("--now", "2026-01-01"), **WHOLE, id=77, updatedAt="1999-01-01T00:00:00Z")
    assert book == WHOLE | {"id": 1, "updatedAt": "2026-01-01T00:00:00Z", "uid": ANY, "revision": 1}
    assert start().call("getBook", isbn="0-394-75284-8")["book"] == book
    assert services.requests == []


def test_given_fields_win_over_the_lookup(almanac):
    book = add(almanac, isbn=MONTE_CRISTO.isbn, pages=5, tags=["a"], publisher=None)
    assert (book["pages"], book["tags"], book["publisher"]) == (5, ["a"], "Penguin Classics")


def test_saved_isbn_comes_back_with_no_lookup(almanac, services):
    book = add(almanac, title="Mine", isbn="0140449264")
    again = almanac.call("addBook", isbn=MONTE_CRISTO.isbn, publisher="Elm")
    assert again == {"book": book, "created": False, "conflicts": [], "change": None}
    assert services.requests == []


@pytest.mark.parametrize(
    ("change", "created"),
    [
        ({"title": " EL  aleph", "authors": ["J.L. BORGÈS"]}, False),
        ({"publisher": "Other", "identifiers": {"goodreads": "2"}}, False),
        ({"title": "Renamed", "importIds": {"goodreads": "1"}}, False),
        ({"importIds": {"calibre": "2"}}, False),
        ({"importIds": {"goodreads": "2"}}, True),
        ({"subtitle": "Cuentos"}, True),
        ({"seriesIndex": 2}, True),
        ({"authors": []}, True),
        ({"isbn": SICP.isbn}, True),
    ],
)
def test_what_counts_as_the_same_book(almanac, change, created):
    book = {"title": "El Aleph", "authors": ["J. L. Borges"]}
    add(almanac, **book, importIds={"goodreads": "1"})
    assert almanac.call("addBook", **book | change)["created"] is created


def test_text_is_cleaned_and_lists_lose_repeats(almanac):
    add(almanac, title="First", tags=["Sci-Fi"])
    book = add(
        almanac,
        title=" Cafe\u0301\0\x1f\x85 '; DROP TABLE book; --",
        authors=["A  B", "", "A B"],
        tags=["sci-fi", "SCI-FI ", " "],
        review="a\r\nb\rc",
    )
    assert book["title"] == "Caf\xe9 '; DROP TABLE book; --"
    assert (book["authors"], book["tags"], book["review"]) == (["A B"], ["Sci-Fi"], "a\nb\nc")


def test_update_changes_what_is_given_and_null_clears(start):
    before = add(start("--now", "2026-01-01"), **WHOLE)
    almanac = start("--now", "2026-02-02")
    assert almanac.call("updateBook", id=1, rating=4.25)["book"] == before
    edit = {"rating": None, "authors": None, "favorite": None, "status": "read", "isbn": None}
    after = almanac.call("updateBook", id=1, **edit, addTags=["new"], removeTags=["ZEBRA"])["book"]
    changed = {"authors": [], "favorite": False, "tags": ["Apple", "new"], "progress": None}
    assert after == before | edit | changed | {"updatedAt": "2026-02-02T00:00:00Z", "revision": 2}
    assert almanac.error("updateBook", id=1, title=None)["param"] == "title"
    assert almanac.call("updateBook", id=1, addedAt="2020-01-01")["book"] == after


@pytest.mark.parametrize(
    "edit",
    [{"isbn": "0394752848"}, {"citationKey": "HOPSCOTCH"}, {"importIds": WHOLE["importIds"]}],
)
def test_edit_that_would_duplicate_is_a_conflict(almanac, edit):
    add(almanac, **WHOLE)
    other = add(almanac, title="Other")
    error = almanac.error("updateBook", id=2, title="Changed", **edit)
    assert (error["code"], error["bookId"], [error["param"]]) == (1004, 1, list(edit))
    assert almanac.call("getBook", id=2)["book"] == other


def test_citation_keys_are_readable_unique_and_stable(almanac):
    hobbit = {"title": "The Hobbit", "authors": ["J. R. R. Tolkien"], "published": "1937"}
    keys = [add(almanac, **hobbit, seriesIndex=index)["citationKey"] for index in range(8)]
    assert keys[:2] == ["tolkien1937hobbit", "tolkien1937hobbit-2"]
    assert len(set(keys)) == 8
    assert almanac.call("updateBook", id=1, title="Bilbo")["book"]["citationKey"] == keys[0]
    remade = almanac.call("updateBook", id=1, citationKey=None)["book"]
    assert remade["citationKey"] == "tolkien1937bilbo"
    assert (
        add(almanac, title="雪国", authors=["川端康成"], published="1948")["citationKey"]
        == "chuanduankang1948xue"
    )


def test_removal_is_undone_by_adding_what_it_returned(start):
    almanac = start("--now", "2026-01-01")
    add(almanac, **WHOLE, notes=[{"text": "One", "page": 3}, {"kind": "bookmark", "page": 9}])
    almanac = start("--now", "2026-02-02")
    removed = almanac.call("removeBook", id=1)
    assert almanac.error("getBook", id=1)["code"] == 1002
    assert almanac.call("listNotes")["total"] == almanac.call("listAuthors")["total"] == 0
    assert almanac.call("listSections")["sections"] == []

    book = add(almanac, **removed["book"], notes=removed["notes"])
    assert book == removed["book"]
    assert almanac.call("listNotes")["notes"] == removed["notes"]


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("getBook", {"id": 9}),
        ("getBook", {"isbn": SICP.isbn}),
        ("updateBook", {"id": -1}),
        ("removeBook", {"id": 2**63 - 1}),
        ("addNote", {"bookId": 9, "text": "x"}),
        ("listNotes", {"bookId": 9}),
        ("updateNote", {"id": 9}),
        ("removeNote", {"id": 9}),
        ("getCover", {"id": 9}),
        ("getFile", {"id": 9}),
    ],
)
def test_what_is_not_saved_is_not_found(almanac, method, params):
    assert almanac.error(method, **params)["code"] == 1002


def test_notes_are_listed_by_page_filtered_and_searched(almanac):
    def texts(**filters):
        return [note["text"] for note in almanac.call("listNotes", **filters)["notes"]]

    add(almanac, title="One")
    add(almanac, title="Two", notes=[{"text": "雪国の夜"}])
    almanac.call("addNote", bookId=1, text="  no page\n")
    almanac.call("addNote", bookId=1, kind="quote", text="Attendre et espérer", page=1243)
    almanac.call("addNote", bookId=1, kind="bookmark", page=20)
    assert texts(bookId=1) == [None, "Attendre et espérer", "  no page\n"]
    assert texts(kind="quote") == texts(query='"ESPER" att*') == ["Attendre et espérer"]
    assert texts(query="国の") == ["雪国の夜"]
    assert almanac.call("listNotes", limit=1, offset=3)["total"] == 4

    note = almanac.call("updateNote", id=3, text="Wait and hope", page=None)["note"]
    assert (note["kind"], note["page"]) == ("quote", None)
    assert (texts(query="esper"), texts(query="hop")) == ([], ["Wait and hope"])
    assert almanac.call("removeNote", id=3)["note"] == note
    assert texts(query="hop") == []


def test_empty_note_is_refused_and_takes_its_book_with_it(almanac):
    assert almanac.error("addBook", title="One", notes=[{"text": " "}])["code"] == -32602
    assert almanac.call("listBooks")["total"] == 0


def test_settings_are_stored_and_null_resets(start):
    defaults = start().call("getSettings")["settings"]
    assert {name: value for name, value in defaults.items() if value is not None} == {
        "sort": "title",
        "favoritesFirst": False,
        "units": "metric",
        "language": "en",
        "bookSource": "auto",
        "weatherSource": "auto",
        "ignoreArticles": False,
        "readingGoals": {},
        "disabledSources": [],
        "automaticBackups": True,
        "savedSearches": {},
    }
    start().call("updateSettings", sort="author", language="pt_BR")
    settings = start().call("updateSettings", sort=None)["settings"]
    assert settings == defaults | {"language": "pt-BR"}
