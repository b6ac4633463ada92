"""lookupISBN: sources, kept answers and batches."""

import json

import pytest
from fake_books import (
    BOOKS_PATH,
    HOBBIT,
    MONTE_CRISTO,
    SICP,
    SOLITUDE,
    UNKNOWN_ISBN,
    VOLUMES_PATH,
    Edition,
    cover_url,
    numbered_isbn,
)
from session import line, pipe, request
from standin import Reply

KEY = {"GOOGLE_BOOKS_API_KEY": "a-key-for-tests"}
NOW = "2026-03-14T12:00:00Z"
DOWN = Reply(status=403)


def test_lookup_gives_the_book_and_saves_nothing(almanac):
    found = almanac.call("lookupISBN", isbn="ISBN-10: 0-262-51087-1")
    book = found["book"]
    assert (book["title"], book["authors"]) == (SICP.title, list(SICP.authors))
    assert (book["isbn"], book["published"], book["pages"]) == (SICP.isbn, "1996-07", 657)
    assert book["coverUrl"] == cover_url(SICP)
    assert (found["savedId"], found["stale"], found["raw"]) == (None, False, None)
    assert almanac.call("listBooks")["total"] == 0
    saved = almanac.call("addBook", **book)["book"]
    assert almanac.call("lookupISBN", isbn=int(SICP.isbn))["savedId"] == saved["id"]


def test_accents_are_composed(almanac):
    assert (
        almanac.call("lookupISBN", isbn=SOLITUDE.isbn)["book"]["title"] == "Cien a\xf1os de soledad"
    )


def test_raw_is_the_body_as_sent_also_for_a_miss(almanac, services):
    almanac.call("lookupISBN", isbn=SICP.isbn)
    body = f' {{ "ISBN:{SICP.isbn}" : {{"title": "caf\\u00e9"}} }}\n'
    services.first(BOOKS_PATH, body, "{ }")
    assert almanac.call("lookupISBN", isbn=SICP.isbn, raw=True)["raw"] == body
    miss = almanac.error("lookupISBN", isbn=UNKNOWN_ISBN, raw=True)
    assert (miss["code"], miss["raw"]) == (1003, "{ }")


@pytest.mark.parametrize(
    "cover", ["file:///etc/passwd", "/etc/passwd", "https://covers.openlibrary.org/b/id/-1-L.jpg"]
)
def test_service_cannot_name_a_local_or_missing_cover(almanac, services, cover):
    record = {"title": "T", "cover": {"large": cover}, "authors": [{"name": ""}], "subjects": [{}]}
    services.first(BOOKS_PATH, {f"ISBN:{SICP.isbn}": record})
    book = almanac.call("lookupISBN", isbn=SICP.isbn)["book"]
    assert (book["coverUrl"], book["authors"], book["subjects"]) == (None, [], [])


@pytest.mark.parametrize(
    ("isbn", "later", "calls"),
    [
        (SICP.isbn, "2026-04-13T11:59:59Z", 1),
        (SICP.isbn, "2026-04-13T12:00:00Z", 2),
        (SICP.isbn, "2026-03-14T11:59:59Z", 2),
        (UNKNOWN_ISBN, "2026-03-14T12:04:00Z", 1),
        (UNKNOWN_ISBN, "2026-03-14T12:05:00Z", 2),
    ],
)
def test_finds_are_kept_30_days_and_misses_minutes(start, services, isbn, later, calls):
    for now in (NOW, later):
        almanac = start("--now", now)
        almanac.reply(almanac.send("lookupISBN", isbn=isbn))
    assert len(services.requests) == calls


@pytest.mark.parametrize("fault", [DOWN, {}])
def test_failed_refresh_gives_the_kept_answer_as_stale(start, services, fault):
    start("--now", NOW).call("lookupISBN", isbn=SICP.isbn)
    services.routes[BOOKS_PATH] = fault
    found = start("--now", "2026-03-15T00:00:00Z").call("lookupISBN", isbn=SICP.isbn, refresh=True)
    assert (found["stale"], found["fetchedAt"], len(services.requests)) == (True, NOW, 2)
    assert start("--offline", "--now", "2026-09-01").call("lookupISBN", isbn=SICP.isbn)["stale"]


def test_old_miss_is_not_served_in_an_outage(start, services):
    assert start("--now", NOW).error("lookupISBN", isbn=UNKNOWN_ISBN)["code"] == 1003
    services.routes[BOOKS_PATH] = DOWN
    assert start("--now", "2026-03-15").error("lookupISBN", isbn=UNKNOWN_ISBN)["code"] == 2002


def test_auto_asks_google_only_with_a_key(start, services):
    assert start().error("lookupISBN", isbn=HOBBIT.isbn)["kind"] == "noMatch"
    assert services.calls(VOLUMES_PATH) == []
    found = start(**KEY).call("lookupISBN", isbn=HOBBIT.isbn)
    assert (found["source"], found["book"]["language"]) == ("googleBooks", "en")
    assert found["book"]["description"] == "The Hobbit in one volume.\n\nNotes & maps."


def test_auto_turns_to_google_in_an_outage(start, services):
    services.routes[BOOKS_PATH] = DOWN
    assert start(**KEY).call("lookupISBN", isbn=MONTE_CRISTO.isbn)["source"] == "googleBooks"


@pytest.mark.parametrize(
    ("path", "service"), [(BOOKS_PATH, "openLibrary"), (VOLUMES_PATH, "googleBooks")]
)
def test_one_failure_and_one_miss_is_the_failure(start, services, path, service):
    services.routes[path] = DOWN
    error = start(**KEY).error("lookupISBN", isbn=UNKNOWN_ISBN)
    assert (error["code"], error["service"]) == (2002, service)


def test_keyless_google_is_tried_once_and_says_how_to_set_a_key(almanac, services):
    error = almanac.error("lookupISBN", isbn=HOBBIT.isbn, source="googleBooks")
    assert (error["code"], error["retryable"], len(services.requests)) == (2004, False, 1)
    assert "set GOOGLE_BOOKS_API_KEY" in error["message"]


def test_googles_hit_for_another_isbn_is_rejected(start, services):
    other = {
        "title": "Other",
        "industryIdentifiers": [{"type": "ISBN_13", "identifier": SICP.isbn}],
    }
    services.routes[VOLUMES_PATH] = {"totalItems": 1, "items": [{"id": "a", "volumeInfo": other}]}
    almanac = start(**KEY)
    assert almanac.error("lookupISBN", isbn=HOBBIT.isbn, source="googleBooks")["code"] == 1003
    found = almanac.call("searchBooks", isbn=HOBBIT.isbn, source="googleBooks")
    assert (found["results"], found["total"]) == ([], 0)


def test_google_is_given_a_country_when_it_cannot_place_the_caller(start, services):
    services.first(VOLUMES_PATH, Reply({"error": {"errors": [{"reason": "unknownLocation"}]}}, 403))
    start(**KEY).call("lookupISBN", isbn=HOBBIT.isbn, source="googleBooks")
    assert [call.query.get("country") for call in services.requests] == [None, "US"]


def test_200_scans_take_few_calls_within_the_rate_limit_and_commit_in_order(environment, services):
    isbns = [numbered_isbn(number) for number in range(200)]
    for isbn in isbns:
        services.books.add(Edition(isbn, f"Book {isbn}"))
    stdin = b"".join(line(request("addBook", id, isbn=isbn)) for id, isbn in enumerate(isbns))
    books = [reply["result"]["book"] for reply in pipe(environment, stdin)]
    assert sorted((book["id"], book["isbn"]) for book in books) == list(enumerate(isbns, 1))
    calls = services.requests
    assert len(calls) <= 12
    assert max(len(call.query["bibkeys"].split(",")) for call in calls) == 25
    # Three a second, less one interval for the first call's late arrival.
    assert calls[-1].time - calls[0].time >= (len(calls) - 2) / 3


def test_empty_reply_to_a_batch_is_retried_once_and_not_kept(start, services):
    almanac = start(ALMANAC_CONTACT="")
    almanac.call("lookupISBN", isbn=SOLITUDE.isbn)
    services.first(BOOKS_PATH, {}, {})
    both = [
        request("lookupISBN", id, isbn=book.isbn)
        for id, book in enumerate([SICP, MONTE_CRISTO], 10)
    ]
    almanac.write(b"".join(map(line, both)))
    almanac.wait_for(lambda: almanac.is_answered(10) and almanac.is_answered(11))
    assert json.dumps(almanac.messages).count("noMatch") == 2
    assert [len(call.query["bibkeys"].split(",")) for call in services.requests] == [1, 2, 2]
    assert almanac.call("lookupISBN", isbn=SICP.isbn)["book"]["title"] == SICP.title
