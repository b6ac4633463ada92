"""Each limit, at its size and one past it, under a cap on memory."""

import filecmp
import itertools
import json
import zlib

import pytest
from effort import scaled, stress_only
from fake_books import BOOKS_PATH, MONTE_CRISTO, PDF, png
from probes import MIB, partial_files, peak_memory, saved_books, titles, write_books_csv
from session import line, request
from standin import Reply

LITTLE_MEMORY = 120 * MIB


def reply_to(almanac, data):
    seen = len(almanac.messages)
    almanac.write(data)
    return almanac.wait_for(lambda: almanac.messages[seen:])[0]


def assert_refused(almanac, error, limit):
    assert (error["code"], error["data"]["limit"]) == (1006, limit)
    almanac.call("listSections")


def padded(head, size, filler=b" "):
    yield head
    for start in range(len(head), size, MIB):
        yield filler * min(MIB, size - start)


def gzipped(pieces):
    packer = zlib.compressobj(wbits=31)
    yield from map(packer.compress, pieces)
    yield packer.flush()


@pytest.mark.parametrize("size", [16 * MIB + 1, pytest.param(2048 * MIB, marks=stress_only)])
def test_message_past_the_limit_is_skipped_without_being_kept(almanac, size):
    for piece in padded(b'{"jsonrpc":"2.0","id":"big","method":"listBooks"', size - 1):
        almanac.write(piece)
    reply = reply_to(almanac, b"}\n")
    assert reply["id"] == "big"
    assert_refused(almanac, reply["error"], 16 * MIB)
    assert peak_memory(almanac.process) < LITTLE_MEMORY


@stress_only
def test_message_at_the_limit(almanac):
    assert "result" in reply_to(
        almanac, line(request("listBooks")).rstrip().ljust(16 * MIB) + b"\n"
    )


@pytest.mark.parametrize("part", [b"0", b"[0]", b'{"":0}', b"[" * 60 + b"]" * 60], ids=len)
def test_message_of_millions_of_tiny_values(almanac, part):
    parts = b",".join([part] * (16 * MIB // (len(part) + 1) - 1))
    assert_refused(almanac, reply_to(almanac, b"[" + parts + b"]\n")["error"], 1_000_000)
    assert peak_memory(almanac.process) < 200 * MIB


def test_cities(almanac):
    places = [{"name": f"Place {n}", "latitude": n // 50, "longitude": n % 50} for n in range(1001)]
    ids = [almanac.send("addCity", **place) for place in places]
    assert almanac.result(ids[-2])["created"]
    assert_refused(almanac, almanac.failure(ids[-1]), 1000)
    assert not almanac.call("addCity", **places[0])["created"]


def test_nesting(almanac):
    def error_at(depth):
        value = b"[" * (depth - 2) + b"]" * (depth - 2)
        text = b'{"jsonrpc":"2.0","id":"deep","method":"listBooks","params":{"tag":%s}}\n' % value
        return reply_to(almanac, text)["error"]

    assert error_at(64)["code"] == -32602
    for depth in (65, 100_000):
        assert_refused(almanac, error_at(depth), 64)


def test_batch(almanac):
    assert len(reply_to(almanac, line([request("getSettings", "each")] * 1000))) == 1000
    error = reply_to(almanac, line([request("addBook", "each", title="Emma")] * 1001))["error"]
    assert_refused(almanac, error, 1000)
    assert titles(almanac) == []


def test_text(almanac):
    assert len(almanac.call("addBook", title="Emma", review="x" * MIB)["book"]["review"]) == MIB
    long = "x" * (MIB + 1)
    for params in [{"review": long}, {"tags": [long]}, {"extra": {long: ""}}]:
        assert_refused(almanac, almanac.error("updateBook", id=1, **params), MIB)


def test_text_that_composing_takes_past_the_limit(almanac):
    """Stored, it could be neither imported from an export nor put back after a removal."""
    doubling = "\N{DEVANAGARI LETTER QA}" * 100
    error = almanac.error("addBook", title="Emma", review="x" * (MIB - 300) + doubling)
    assert_refused(almanac, error, MIB)


@pytest.mark.parametrize("marks", ["\u0301\u0316", "\u0f72\u0f73", "\uff9e\u0f72\u0f71"], ids=ascii)
def test_endless_run_of_combining_marks_is_cut_up(almanac, marks):
    """Uncut, the longest takes hours to compose."""
    count = scaled(1000, 50_000)
    title = almanac.call("addBook", title="x" + marks * count)["book"]["title"]
    assert len(title) > len(marks) * count
    assert "\uff9e" in marks or max(map(len, title.split("\u034f"))) <= 60
    assert not almanac.call("addBook", title=title)["created"]


def fetch_reply(almanac, services, answer):
    services.routes[BOOKS_PATH] = answer
    return almanac.reply(almanac.send("lookupISBN", isbn=MONTE_CRISTO.isbn))


def fetch_cover(almanac, services, answer):
    services.routes["/cover"] = answer
    return almanac.reply(almanac.send("getCover", url=services.url + "/cover"))


def fetch_file(almanac, services, answer):
    services.routes["/file"] = answer
    almanac.call("addBook", title="Emma", fileUrl=services.url + "/file")
    return almanac.reply(almanac.send("getFile", id=1))


def fetch_catalog(almanac, services, answer):
    services.routes["/catalog"] = answer
    return almanac.reply(almanac.send("loadCatalog", url=services.url + "/catalog"))


RECORD = json.dumps({f"ISBN:{MONTE_CRISTO.isbn}": {"title": "A"}}).encode()
CATALOG = b'[{"title": "A", "pdf_url": null}]'
SERVICE_REPLY = pytest.param(fetch_reply, RECORD, 16 * MIB, id="reply")
COVER = pytest.param(fetch_cover, png(120, 180), 20 * MIB, id="cover")
LARGE_DOWNLOADS = [
    pytest.param(fetch_catalog, CATALOG, 256 * MIB, id="catalog", marks=stress_only),
    pytest.param(fetch_file, PDF, 1024 * MIB, id="file", marks=stress_only),
]
EXCESSES = {
    "one byte": lambda head, limit: Reply(padded(head, limit + 1)),
    "declared": lambda head, limit: Reply(iter([head]), headers={"Content-Length": limit + 1}),
    "endless": lambda head, _: Reply(itertools.chain([head], itertools.repeat(b" " * MIB))),
    "gzip bomb": lambda head, limit: Reply(
        gzipped(padded(head, 1000 * limit)), headers={"Content-Encoding": "gzip"}
    ),
}


@pytest.mark.parametrize("excess", EXCESSES)
@pytest.mark.parametrize(("fetch", "head", "limit"), [SERVICE_REPLY, COVER, *LARGE_DOWNLOADS])
def test_download_past_its_limit(almanac, services, data_dir, fetch, head, limit, excess):
    assert_refused(almanac, fetch(almanac, services, EXCESSES[excess](head, limit))["error"], limit)
    assert peak_memory(almanac.process) < LITTLE_MEMORY
    assert partial_files(data_dir) == []


@stress_only
@pytest.mark.parametrize(("fetch", "head", "limit"), [SERVICE_REPLY, COVER, *LARGE_DOWNLOADS])
def test_download_at_its_limit(almanac, services, fetch, head, limit):
    assert "result" in fetch(almanac, services, Reply(padded(head, limit)))
    assert peak_memory(almanac.process) < LITTLE_MEMORY


@pytest.mark.parametrize("size", [pytest.param(256 * MIB, marks=stress_only), 256 * MIB + 1])
def test_import_size(almanac, tmp_path, size):
    path = tmp_path / "books.json"
    with path.open("wb") as file:
        file.writelines(padded(CATALOG, size) if size == 256 * MIB else [CATALOG])
        file.truncate(size)
    reply = almanac.reply(almanac.send("importBooks", path=str(path)))
    path.unlink()
    if size == 256 * MIB:
        assert reply["result"]["added"] == 1
    else:
        assert_refused(almanac, reply["error"], 256 * MIB)
    assert peak_memory(almanac.process) < LITTLE_MEMORY


@stress_only
def test_import_records(almanac, tmp_path):
    path = tmp_path / "books.csv"
    assert_refused(
        almanac, almanac.error("importBooks", path=write_books_csv(path, 250_001)), 250_000
    )
    assert titles(almanac) == []
    assert almanac.call("importBooks", path=write_books_csv(path, 250_000))["added"] == 250_000
    assert peak_memory(almanac.process) < LITTLE_MEMORY


@stress_only
@pytest.mark.parametrize("shape", ["many books", "many bytes", "one large book"])
def test_export_past_the_import_limits_comes_back_whole(almanac, start, tmp_path, shape):
    if shape == "many books":
        almanac.call("importBooks", path=write_books_csv(tmp_path / "books.csv", 250_000))
    almanac.call("addBook", title="Emma")
    for number in range({"many books": 0, "many bytes": 270, "one large book": 100}[shape]):
        text = str(number).ljust(MIB, "x")
        if shape == "many bytes":
            almanac.call("addBook", title=str(number), review=text)
        else:
            almanac.call("addNote", bookId=1, text=text)
    first, second = tmp_path / "first.json", tmp_path / "second.json"
    count = almanac.call("exportBooks", format="json", path=str(first))["count"]

    other = start("--data-dir", tmp_path / "other")
    assert other.call("importBooks", path=str(first))["added"] == count
    other.call("exportBooks", format="json", path=str(second))
    assert filecmp.cmp(first, second, shallow=False)


@stress_only
def test_import_of_nothing_but_namesakes(almanac, tmp_path):
    """Each is compared with all those before it, which must not mean reading them."""
    records = [{"title": "Poems", "importIds": {"goodreads": str(n)}} for n in range(5000)]
    (tmp_path / "books.json").write_text(json.dumps(records))
    assert almanac.call("importBooks", path=str(tmp_path / "books.json"))["added"] == 5000


@stress_only
def test_reply(almanac, tmp_path):
    for number in range(64):
        almanac.call("addBook", title=str(number), review="x" * MIB)
    assert len(almanac.call("listBooks", limit=63)["books"]) == 63
    assert_refused(almanac, almanac.error("listBooks", limit=64), 64 * MIB)
    assert_refused(almanac, almanac.error("exportBooks", format="json"), 64 * MIB)
    assert almanac.call("exportBooks", format="json", path=str(tmp_path / "all"))["count"] == 64


@stress_only
def test_write_whose_result_does_not_fit_its_batch_says_that_it_was_done(almanac):
    almanac.call("addBook", title="Emma", review="x" * MIB)
    reads = [request("getBook", "read", id=1)] * 64
    replies = reply_to(almanac, line([*reads, request("updateBook", "write", id=1, rating=5)]))
    assert ["result" in reply for reply in replies] == [True] * 63 + [False] * 2
    assert [reply["error"]["data"].get("committed") for reply in replies[63:]] == [None, True]
    assert saved_books(almanac)[0]["rating"] == 5


@stress_only
def test_book_whose_notes_cannot_be_handed_back_is_not_removed(almanac):
    """Their text is half the limit, and escaping doubles it."""
    almanac.call("addBook", title="Emma")
    for _ in range(33):
        almanac.call("addNote", bookId=1, text='"' * MIB)
    assert_refused(almanac, almanac.error("removeBook", id=1), 64 * MIB)
    assert almanac.call("listNotes", limit=0)["total"] == 33
