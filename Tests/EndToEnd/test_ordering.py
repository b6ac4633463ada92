"""What waits for what, and cancellation."""

import pytest
from fake_books import BOOKS_PATH, MONTE_CRISTO, SEARCH_PATH, SICP, VOLUMES_PATH
from session import line, pipe, request


@pytest.fixture
def gate(services):
    return services.gate(BOOKS_PATH)


def titles(result):
    return [book["title"] for book in result["books"]]


def test_lookups_and_searches_delay_nothing(almanac, services, gate):
    search_gate = services.gate(SEARCH_PATH)
    lookup = almanac.send("lookupISBN", isbn=MONTE_CRISTO.isbn)
    search = almanac.send("searchBooks", query="earthsea")
    gate.wait()
    search_gate.wait()
    assert almanac.call("addBook", title="Mine", isbn=MONTE_CRISTO.isbn)["created"]
    assert almanac.call("updateSettings", sort="added")["settings"]["sort"] == "added"
    gate.open()
    search_gate.open()
    assert almanac.result(lookup)["savedId"] is None
    assert almanac.result(search)["total"] == 1


def test_slow_add_holds_later_book_requests_and_nothing_else(almanac, gate):
    adding = almanac.send("addBook", isbn=MONTE_CRISTO.isbn)
    listing = almanac.send("listBooks")
    gate.wait()
    assert almanac.call("addCity", name="London")["created"]
    almanac.call("getSettings")
    assert not almanac.is_answered(listing)
    gate.open()
    assert almanac.result(listing)["books"] == [almanac.result(adding)["book"]]


def test_add_starts_its_lookup_on_arrival_and_commits_in_turn(almanac, services, gate):
    first = almanac.send("addBook", isbn=MONTE_CRISTO.isbn)
    gate.wait()
    second_gate = services.gate()
    services.routes[BOOKS_PATH] = lambda request: second_gate.reached.set() or gate.answer
    second = almanac.send("addBook", isbn=SICP.isbn)
    second_gate.wait()
    gate.open()
    assert [almanac.result(id)["book"]["id"] for id in (first, second)] == [1, 2]


def test_update_settings_waits_for_and_holds_both_lists(almanac, gate):
    almanac.send("addBook", isbn=MONTE_CRISTO.isbn)
    update = almanac.send("updateSettings", units="imperial")
    cities = almanac.send("listCities")
    gate.wait()
    almanac.call("serverInfo")
    assert not almanac.is_answered(update)
    assert not almanac.is_answered(cities)
    gate.open()
    almanac.result(cities)
    assert almanac.is_answered(update)


def test_piped_lookup_uses_the_setting_sent_just_before(environment, services):
    stdin = line(request("updateSettings", 1, bookSource="googleBooks"))
    stdin += line(request("addBook", 2, isbn=MONTE_CRISTO.isbn))
    pipe(environment | {"GOOGLE_BOOKS_API_KEY": "a-key-for-tests"}, stdin)
    assert [call.path for call in services.requests] == [VOLUMES_PATH]


def test_adding_again_right_after_a_removal_looks_the_book_up(almanac):
    almanac.call("addBook", title="Mine", isbn=MONTE_CRISTO.isbn)
    almanac.write(
        line(request("removeBook", "remove", id=1))
        + line(request("addBook", "add", isbn=MONTE_CRISTO.isbn))
    )
    assert titles(almanac.call("listBooks")) == [MONTE_CRISTO.title]


def test_queued_reads_see_exactly_the_writes_before_them(environment):
    """The reads between two writes share a transaction, unless they are few."""
    calls, expected = [("addBook", {"title": "Ash"})], {}
    for pages, reads in enumerate([200, 1, 5, 130], 1):
        calls.append(("updateBook", {"id": 1, "pages": pages}))
        for number in range(reads):
            is_there = number % 7 != 3
            expected[len(calls)] = pages if is_there else 1002
            calls.append(("getBook", {"id": 1 if is_there else 2}))
    stdin = b"".join(line(request(name, id, **params)) for id, (name, params) in enumerate(calls))
    replies = [reply for reply in pipe(environment, stdin) if reply["id"] in expected]
    assert [
        (
            reply["id"],
            reply["error"]["code"] if "error" in reply else reply["result"]["book"]["pages"],
        )
        for reply in replies
    ] == list(expected.items())


def test_sequential_replies_come_in_request_order(environment):
    stdin = line(request("lookupISBN", 1, isbn=SICP.isbn)) + line(request("serverInfo", 2))
    assert [reply["id"] for reply in pipe(environment, stdin, "--sequential")] == [1, 2]


def test_cancelled_add_has_no_effect_and_frees_the_lane(almanac, gate):
    adding = almanac.send("addBook", isbn=MONTE_CRISTO.isbn)
    listing = almanac.send("listBooks")
    gate.wait()
    almanac.cancel(adding)
    assert almanac.failure(adding)["code"] == -32800
    assert almanac.result(listing)["total"] == 0


@pytest.mark.parametrize(
    ("method", "params"),
    [("addBook", {"title": "Emma"}), ("updateSettings", {"sort": "added"}), ("listBooks", {})],
)
def test_cancelling_overtakes_the_queue(almanac, gate, method, params):
    almanac.send("addBook", isbn=MONTE_CRISTO.isbn)
    queued = almanac.send(method, **params)
    gate.wait()
    almanac.cancel(queued)
    assert almanac.failure(queued)["kind"] == "cancelled"
    gate.open()
    assert titles(almanac.call("listBooks")) == [MONTE_CRISTO.title]
    assert almanac.call("getSettings")["settings"]["sort"] == "title"


def test_shared_call_goes_on_for_the_request_that_is_left(almanac, services, gate):
    first = almanac.send("lookupISBN", isbn=MONTE_CRISTO.isbn)
    second = almanac.send("lookupISBN", isbn=MONTE_CRISTO.isbn)
    gate.wait()
    almanac.call("listBooks")
    almanac.cancel(first)
    assert almanac.failure(first)["kind"] == "cancelled"
    gate.open()
    assert almanac.result(second)["book"]["title"] == MONTE_CRISTO.title
    assert [call.query["jscmd"] for call in services.calls(BOOKS_PATH)] == ["data", "details"]


def test_progress_comes_at_once_and_only_when_asked_for(almanac, gate):
    lookup = almanac.send("lookupISBN", isbn=MONTE_CRISTO.isbn, progressToken=7)
    [first] = almanac.notifications("$/progress", at_least=1)
    assert first["token"] == 7
    assert first["value"] == {"message": "Looking up the ISBN", "done": 0, "total": None}
    gate.open()
    almanac.result(lookup)
    almanac.call("lookupISBN", isbn=SICP.isbn)
    assert len(almanac.messages) == 3
