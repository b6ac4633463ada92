"""Filters, sorts and statistics agree with a plain reference on random libraries."""

import json
import random
from collections import Counter

import pytest
import reference_library as reference
from exchange import imported


@pytest.fixture(params=range(3))
def rng(request):
    return random.Random(request.param)


@pytest.fixture
def books(almanac, rng, tmp_path):
    """Imported, then edited and thinned out, so that what is derived has had to follow."""
    path = tmp_path / "books.json"
    path.write_text(json.dumps([reference.book(rng, number) for number in range(150)]))
    assert imported(almanac, path)["added"] == 150
    for id in rng.sample(range(1, 151), 20):
        if id % 3:
            almanac.call("updateBook", id=id, **reference.book(rng, id - 1))
        else:
            almanac.call("removeBook", id=id)
    return sorted(almanac.call("listBooks", limit=1000)["books"], key=lambda book: book["id"])


def wheres(rng):
    """Each filter alone, and then random sets of them."""
    yield {}
    for _ in range(2):
        yield from ({name: value} for name, value in reference.filters(rng).items())
    for _ in range(40):
        yield dict(rng.sample(sorted(reference.filters(rng).items()), rng.randrange(2, 5)))


def test_filters_and_sorts(almanac, books, rng):
    for where in wheres(rng):
        sort = rng.choice(
            ["published", "rating", "pages", "finished", "series", "updated", "firstPublished"]
        )
        descending, favorites_first, offset = (
            rng.random() < 0.5,
            rng.random() < 0.3,
            rng.randrange(4),
        )
        expected = reference.ordered(
            [b for b in books if reference.passes(b, where)], sort, descending
        )
        if favorites_first:
            expected.sort(key=lambda book: not book["favorite"])
        order = {"sort": sort, "descending": descending, "favoritesFirst": favorites_first}
        page = almanac.call("listBooks", **where, **order, select=[], offset=offset, limit=60)
        ids = [{"id": book["id"]} for book in expected]
        assert page == {"books": ids[offset : offset + 60], "total": len(ids)}, (where, order)
        assert almanac.call("exportBooks", format="bibtex", where=where)["count"] == len(ids)
        assert almanac.call("searchLibrary", query="book", where=where, limit=0)["total"] == len(
            ids
        )


def test_statistics(almanac, books, rng):
    for where in wheres(rng):
        year = rng.choice([None, None, 2023, 2025, 1999])
        expected = reference.stats(books, where, year)
        stats = almanac.call("readingStats", where=where, year=year)
        stats["finished"] = [(each["finished"], each["id"]) for each in stats["finished"]]
        for name, field in [("longest", "pages"), ("best", "rating")]:
            stats[name] = stats[name] and stats[name][field]
        assert stats == expected, (where, year)


def test_series_and_sections(almanac, books):
    expected = []
    for name in reference.SERIES:
        members = reference.ordered([b for b in books if b["series"] == name], "series", False)
        unread = [book for book in members if book["status"] != "read"]
        counts = {"total": len(members), "read": len(members) - len(unread)}
        expected.append({"name": name, **counts, "next": unread[0]})
    assert almanac.call("listSeries") == {"series": expected, "total": 2}
    assert almanac.call("listSeries", query="mar") == {"series": expected[1:], "total": 1}
    assert almanac.call("listSeries", where={"status": "read"})["series"][0]["next"] is None

    def sections(grouping):
        found = almanac.call("listSections", groupBy=grouping)["sections"]
        return {
            None if each["kind"] == "missing" else each["name"]: each["total"] for each in found
        }

    for field in ("status", "series"):
        assert sections(field) == Counter(book[field] for book in books)
    years = Counter(
        year for book in books for year in {day[:4] for day in reference.finishes(book)}
    )
    assert list(sections("yearRead").items()) == sorted(years.items(), reverse=True)
