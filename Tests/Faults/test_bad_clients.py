"""Clients that flood, stop reading, leave early or cancel at random."""

import json
import os
import select
import subprocess
import threading

import pytest
from effort import scaled, stress_only
from fake_books import BOOKS_PATH, MONTE_CRISTO, PDF, Edition, numbered_isbn
from fake_weather import SEARCH
from probes import MIB, capped, check_database, peak_memory, titles
from session import BINARY, PATIENCE, line, request
from standin import Reply


@pytest.fixture
def bare(environment):
    """A server whose output nobody reads until the test does."""
    with subprocess.Popen(
        [BINARY, "--timeout", "1000"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
    ) as process:
        yield capped(process)
        process.kill()


def send(process, message):
    process.stdin.write(line(message))
    process.stdin.flush()


def call(process, method, **params):
    send(process, request(method, **params))
    return json.loads(process.stdout.readline())["result"]


def send_until_refused(process, message, most):
    """How many copies fit before the server stops reading."""
    data = line(message)
    assert len(data) <= select.PIPE_BUF
    for count in range(most):
        if not select.select([], [process.stdin], [], 5)[1]:
            return count
        os.write(process.stdin.fileno(), data)
    pytest.fail(f"the server went on reading past {most} requests")


def test_flood_is_answered_in_order_and_in_bounded_memory(bare):
    count = scaled(2_000, 1_000_000)
    call(bare, "addBook", title="Emma")

    def flood():
        for id in range(count):
            bare.stdin.write(
                b'{"jsonrpc":"2.0","id":%d,"method":"getBook","params":{"id":1}}\n' % id
            )
        bare.stdin.flush()

    threading.Thread(target=flood, daemon=True).start()
    for id in range(count):
        assert bare.stdout.readline().startswith(b'{"jsonrpc":"2.0","id":%d,"result":' % id)
    assert peak_memory(bare) < 100 * MIB


def test_flood_of_forecasts_is_worked_off_a_few_at_a_time(bare):
    for number in range(20):
        call(bare, "addCity", name=f"Town {number}", latitude=number, longitude=number)
    call(bare, "forecastAll")
    count = scaled(40, 2000)
    flood = line(request("forecastAll", hours=0, days=1)) * count
    threading.Thread(target=lambda: (bare.stdin.write(flood), bare.stdin.flush())).start()
    assert all(b'"error":null' in bare.stdout.readline() for _ in range(count))
    assert peak_memory(bare) < 120 * MIB


@stress_only
@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("addBook", {"title": "Emma"}),
        ("addBook", {"isbn": MONTE_CRISTO.isbn}),
        ("getBook", {"id": 1, "snapshot": True}),
        ("forecast", {"city": "London", "hours": 400}),
        ("lookupISBN", {"isbn": MONTE_CRISTO.isbn, "raw": True}),
    ],
)
def test_replies_do_not_pile_up_for_a_client_that_stops_reading(bare, method, params):
    call(bare, "addBook", title="Emma", review="x" * 100_000)
    call(bare, method, **params)
    send_until_refused(bare, request(method, **params), most=200_000)
    assert peak_memory(bare) < 300 * MIB


@stress_only
def test_answers_do_not_pile_up_behind_a_slow_request(bare, services):
    record = {"title": "Large", "notes": "x" * 100_000}
    services.routes[BOOKS_PATH] = {f"ISBN:{MONTE_CRISTO.isbn}": record}
    call(bare, "lookupISBN", isbn=MONTE_CRISTO.isbn, raw=True)
    gate = services.gate("/catalog.json")
    send(bare, request("loadCatalog", url=services.url + "/catalog.json"))
    gate.wait()
    count, before = 2000, peak_memory(bare)
    for _ in range(count):
        send(bare, request("lookupISBN", isbn=MONTE_CRISTO.isbn, raw=True))
    # This one waits for no lane but that of the settings, so it ends after they have all started.
    assert call(bare, "searchCities", query="London")["places"]
    assert peak_memory(bare) - before < 100 * MIB
    gate.open()
    assert sum(b'"savedId"' in bare.stdout.readline() for _ in range(count + 1)) == count


@stress_only
def test_reading_pauses_at_ten_thousand_pending_requests(bare, services):
    gate = services.gate(SEARCH)
    send(bare, request("addCity", name="London"))
    gate.wait()
    # The pipe and the server's buffer hold some 2,000 more.
    count = send_until_refused(bare, request("listCities"), most=13_000)
    assert count >= 10_000
    gate.open()
    assert all(b'"London"' in bare.stdout.readline() for _ in range(count + 1))


@stress_only
def test_client_that_stops_reading_is_made_to_wait_and_loses_nothing(bare):
    call(bare, "addBook", title="Emma", review="x" * 20_000)
    count = send_until_refused(bare, request("getBook", id=1), most=20_000)
    assert count > 10_000
    assert peak_memory(bare) < 200 * MIB
    assert all(len(bare.stdout.readline()) > 20_000 for _ in range(count))


@stress_only
def test_unfinished_batches_cannot_pile_up_replies(almanac, services):
    almanac.call("addBook", title="Emma", review="x" * MIB)
    gate = services.gate(SEARCH)
    almanac.send("addCity", name="London")
    gate.wait()
    reads = [request("getBook", "read", id=1)] * 20
    batches = line([*reads, request("listCities", "held up")]) * 25
    almanac.write(batches + line(request("listSections", "last read")))
    almanac.wait_for(lambda: almanac.is_answered("last read"))
    assert peak_memory(almanac.process) < 250 * MIB


@pytest.mark.parametrize("closes_input", [True, False], ids=["both pipes", "only output"])
def test_server_does_not_outlive_its_client_for_a_download(bare, services, closes_input):
    stalled = threading.Event()
    reached = threading.Event()

    def never_ending():
        yield PDF
        reached.set()
        stalled.wait()

    services.routes["/file"] = Reply(never_ending())
    call(bare, "addBook", title="Emma", fileUrl=services.url + "/file")
    send(bare, request("getFile", id=1))
    assert reached.wait(PATIENCE)
    if closes_input:
        # Its reply shows that the server has seen the end of the input.
        bare.stdin.write(line(request("serverInfo")).rstrip())
        bare.stdin.close()
        bare.stdout.readline()
    bare.stdout.close()
    try:
        assert bare.wait(PATIENCE) == 0
    finally:
        stalled.set()


def test_client_that_leaves_in_mid_stream_keeps_what_was_answered(bare, start, data_dir):
    for number in range(200):
        send(bare, request("addBook", title=str(number)))
    answered = [json.loads(bare.stdout.readline())["result"]["book"]["title"] for _ in range(5)]
    bare.stdout.close()
    assert bare.wait(PATIENCE) == 0
    saved = titles(start())
    assert set(answered) <= set(saved) and saved == [str(n) for n in range(len(saved))]
    check_database(data_dir / "almanac.db")


def test_unread_log_holds_nothing_up(environment):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([BINARY, "--verbose"], env=environment, **pipes) as process:
        for _ in range(500):
            send(process, request("x" * 200))
            assert b"-32601" in process.stdout.readline()
        process.stdin.close()
        assert process.wait(PATIENCE) == 0


def test_random_cancelling_answers_each_request_once_and_truthfully(almanac, services, rng):
    services.routes["/file"] = PDF
    almanac.call("addBook", isbn=MONTE_CRISTO.isbn, fileUrl=services.url + "/file")
    almanac.call("addCity", name="London")
    adds, sent = {}, []
    for number in range(scaled(150, 5000)):
        title, isbn = f"Book {number}", numbered_isbn(number)
        method, params = rng.choice(
            [
                ("addBook", {"title": title}),
                ("addBook", {"isbn": isbn}),
                ("lookupISBN", {"isbn": MONTE_CRISTO.isbn}),
                ("getFile", {"id": 1}),
                ("getCover", {"id": 1}),
                ("forecast", {"hours": 0, "days": 0}),
                ("addCity", {"name": "London"}),
                ("updateSettings", {"favoritesFirst": number % 2 == 0}),
                ("subscribe", {}),
                ("listBooks", {"limit": 1}),
            ]
        )
        if params.get("isbn") == isbn:
            services.books.add(Edition(isbn, title))
        sent.append(almanac.send(method, **params))
        if method == "addBook":
            adds[sent[-1]] = title
        if rng.random() < 0.4:
            almanac.cancel(rng.choice(sent[-8:]))
        if rng.random() < 0.02:
            almanac.reply(rng.choice(sent[-30:]))

    codes = {almanac.reply(id).get("error", {}).get("code") for id in sent}
    assert codes == {None, -32800}
    added = [title for id, title in adds.items() if "result" in almanac.reply(id)]
    assert titles(almanac) == [MONTE_CRISTO.title, *added]
    assert almanac.close() == 0
    answered = [message["id"] for message in almanac.messages if "id" in message]
    assert len(answered) == len(set(answered))
