"""Seeded random books, and the plainest possible filters, sorts and statistics over them."""

from collections import Counter

STATUSES = [None, "toRead", "reading", "paused", "read", "abandoned"]
TAGS = ["a", "b", "c", "d"]
AUTHORS = ["Ana Ruiz", "Bo Moss", "Tom Vale"]
SERIES = ["Fen", "Marsh"]
PUBLISHERS = ["Elm", "Elm Books", "Oak"]
FORMATS = ["hardcover", "paperback", "ebook", "audiobook"]
SHELVES = ["Hall", "Attic"]
YEARS = [-700, -44, 8, 1605, 1968]
LANGUAGES = ["en", "en-GB", "es"]


def date(rng):
    whole = f"{rng.randrange(2022, 2026)}-{rng.randrange(1, 4):02}-{rng.randrange(27, 29)}"
    return whole[: rng.choice([4, 7, 10, 10])]


def book(rng, number):
    def maybe(value):
        return rng.choice([None, value, value])

    return {
        "title": f"Book {number}",
        "authors": rng.sample(AUTHORS, rng.randrange(3)),
        "tags": rng.sample(TAGS, rng.randrange(4)),
        "status": rng.choice(STATUSES),
        "favorite": rng.random() < 0.3,
        "series": maybe(rng.choice(SERIES)),
        "seriesIndex": maybe(rng.choice([0, 1, 1.5, 2, 10])),
        "language": maybe(rng.choice(LANGUAGES)),
        "publisher": maybe(rng.choice(PUBLISHERS)),
        "rating": maybe(rng.randrange(11) / 2),
        "format": maybe(rng.choice(FORMATS)),
        "owned": rng.random() < 0.4,
        "shelfMark": maybe(rng.choice(SHELVES)),
        "firstPublished": maybe(rng.choice(YEARS)),
        "pages": maybe(rng.randrange(5) * 100),
        "published": maybe(date(rng)),
        "readings": [{"finished": maybe(date(rng))} for _ in range(rng.randrange(4))],
        "loan": rng.choice([None, None, {"to": "A neighbour"}]),
        "addedAt": (date(rng) + "-01-01")[:10] + rng.choice(["T00:00:00Z", "T23:59:59Z"]),
        "updatedAt": (date(rng) + "-01-01")[:10] + "T12:00:00Z",
    }


def filters(rng):
    """One value for every filter."""
    every = {
        "ids": rng.sample(range(1, 200), 80),
        "statuses": rng.sample(STATUSES, 2),
        "status": rng.choice(STATUSES[1:]),
        "author": rng.choice(AUTHORS),
        "tag": rng.choice(TAGS),
        "series": rng.choice(SERIES).upper(),
        "language": rng.choice(LANGUAGES),
        "publisher": rng.choice(PUBLISHERS).lower(),
        "formats": rng.sample(FORMATS, 2),
        "shelfMark": rng.choice(SHELVES).lower(),
        "firstPublishedFrom": rng.choice(YEARS),
        "firstPublishedTo": rng.choice(YEARS),
        "missing": rng.sample(["pages", "tags", "rating", "series", "readings", "isbn"], 2),
    }
    every |= {name: rng.sample(TAGS, 2) for name in ("allTags", "anyTags", "notTags")}
    every |= {name: rng.random() < 0.5 for name in ("lent", "favorite", "untagged", "owned")}
    every |= {name: rng.randrange(11) / 2 for name in ("minRating", "maxRating")}
    every |= {name: rng.randrange(5) * 100 for name in ("minPages", "maxPages")}
    for name in ("published", "finished", "added"):
        every |= {name + "From": date(rng), name + "To": date(rng)}
    return every


def finishes(book):
    return [
        each["finished"] for each in book["readings"] if each["finished"] and not each["abandoned"]
    ]


def within(day, where, name):
    """Dates are compared as far as both go."""
    first, last = where.get(name + "From", ""), where.get(name + "To", "")
    return day[: len(first)] >= first[: len(day)] and day[: len(last)] <= last[: len(day)]


def passes(book, where):
    tags, rating, pages = set(book["tags"]), book["rating"], book["pages"]
    first = book["firstPublished"]
    tests = {
        "formats": lambda formats: book["format"] in formats,
        "owned": lambda wanted: wanted == book["owned"],
        "shelfMark": lambda name: (book["shelfMark"] or "").lower() == name,
        "firstPublishedFrom": lambda year: first is not None and first >= year,
        "firstPublishedTo": lambda year: first is not None and first <= year,
        "ids": lambda ids: book["id"] in ids,
        "statuses": lambda statuses: book["status"] in statuses,
        "status": lambda status: book["status"] == status,
        "author": lambda name: name in book["authors"],
        "tag": lambda tag: tag in tags,
        "allTags": tags.issuperset,
        "anyTags": tags.intersection,
        "notTags": tags.isdisjoint,
        "untagged": lambda wanted: wanted == (not tags),
        "favorite": lambda wanted: wanted == book["favorite"],
        "lent": lambda wanted: wanted == bool(book["loan"]),
        "series": lambda name: (book["series"] or "").upper() == name,
        "publisher": lambda name: (book["publisher"] or "").lower() == name,
        "language": lambda tag: f"{book['language']}-".startswith(tag + "-"),
        "minRating": lambda least: rating is not None and rating >= least,
        "maxRating": lambda most: rating is not None and rating <= most,
        "minPages": lambda least: pages is not None and pages >= least,
        "maxPages": lambda most: pages is not None and pages <= most,
        "missing": lambda names: all(book[name] in (None, []) for name in names),
    }
    dates = {
        "published": [book["published"]] if book["published"] else [],
        "finished": finishes(book),
        "added": [book["addedAt"][:10]],
    }
    return all(test(where[name]) for name, test in tests.items() if name in where) and all(
        any(within(day, where, name) for day in days)
        for name, days in dates.items()
        if {name + "From", name + "To"} & set(where)
    )


def ordered(books, sort, descending):
    keys = {
        "finished": [lambda book: max(finishes(book), default=None)],
        "updated": [lambda book: book["updatedAt"]],
        "series": [
            lambda book: book["series"] and book["seriesIndex"],
            lambda book: book["series"],
        ],
    }.get(sort, [lambda book: book[sort]])
    books = sorted(books, key=lambda book: book["id"], reverse=descending)
    for key in keys:
        filled = sorted(
            (book for book in books if key(book) is not None), key=key, reverse=descending
        )
        books = filled + [book for book in books if key(book) is None]
    return books


def stats(books, where, year):
    books = [book for book in books if passes(book, where)]
    undated = [book for book in books if book["status"] == "read" and not finishes(book)]
    read = [
        (book, day)
        for book in books
        for day in finishes(book)
        if within(day, where, "finished") and year in (None, int(day[:4]))
    ] + [(book, "") for book in undated if year is None]

    def pages(pairs):
        return sum(book["pages"] or 0 for book, _ in pairs)

    def periods(name, length, kind):
        keys = sorted({day[:length] for _, day in read if len(day) >= length})
        groups = {key: [pair for pair in read if pair[1].startswith(key)] for key in keys}
        return [
            {name: kind(key), "books": len(got), "pages": pages(got)} for key, got in groups.items()
        ]

    def names(of):
        counts = Counter(name for book, _ in read for name in of(book) if name)
        ranked = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
        return [{"name": name, "books": count} for name, count in ranked]

    def highest(field):
        return max((book[field] for book, _ in read if book[field] is not None), default=None)

    ratings = [book["rating"] for book, _ in read if book["rating"] is not None]
    return {
        "books": len(read),
        "pages": pages(read),
        "averageRating": int(100 * sum(ratings) / len(ratings) + 0.5) / 100 if ratings else None,
        "byYear": periods("year", 4, int),
        "byMonth": periods("month", 7, str),
        "byRating": [{"rating": key, "books": n} for key, n in sorted(Counter(ratings).items())],
        "byAuthor": names(lambda book: book["authors"]),
        "byTag": names(lambda book: book["tags"]),
        "byLanguage": names(lambda book: [book["language"]]),
        "undated": len(undated),
        "withoutPages": sum(book["pages"] is None for book, _ in read),
        "goal": None,
        "finished": sorted((day, book["id"]) for book, day in read if day)[0 if year else -30 :],
        "longest": highest("pages"),
        "best": highest("rating"),
    }
