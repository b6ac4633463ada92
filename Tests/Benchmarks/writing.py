"""Adding, importing and migrating books, and reading while that goes on."""

import json
import os
import random
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import libraries
import plain_sqlite
from measuring import seconds, side_by_side
from peers import FIRST_RELEASE, MEDIUM, SMALL
from reporting import report_rate, report_time
from session import BINARY, line, request


def adding_books(bench):
    rows = libraries.read_file(bench.files(MEDIUM)[0])[:1000]
    messages = [
        line(request("addBook", id, title=title, authors=[author]))
        for id, (title, author, *_) in enumerate(rows)
    ]

    def rate(binary):
        with (
            bench.scratch(SMALL, binary) as data_dir,
            bench.serve(data_dir, binary=binary) as server,
        ):
            server.call("getBook", id=1)
            taken = seconds(lambda: server.pipe(messages))
            assert server.call("listBooks")["total"] == SMALL + len(rows)
            return len(rows) / taken

    rates = side_by_side(lambda: rate(BINARY), lambda: rate(FIRST_RELEASE), rounds=5)
    report_rate(f"{len(rows):,} piped `addBook` with titles, at {SMALL:,}", *rates, "1.0.0", 3)


def importing_and_migrating(bench):
    [path] = bench.files(MEDIUM)
    rows = libraries.read_file(path)

    def importing(binary):
        with bench.scratch() as data_dir, bench.serve(data_dir, binary=binary) as server:
            return seconds(server.asking("importBooks", path=str(path)))

    def migrating():
        with bench.scratch(MEDIUM, FIRST_RELEASE) as data_dir, bench.serve(data_dir) as server:
            return seconds(server.asking("getBook", id=MEDIUM))

    ours, plain, first, migration = side_by_side(
        lambda: importing(BINARY),
        lambda: plain_sqlite.load(bench.folder / "bare.db", rows),
        lambda: importing(FIRST_RELEASE),
        migrating,
        rounds=3,
        warm_ups=0,
    )
    report_time(f"Import {MEDIUM:,} CSV rows", ours, plain, "SQLite", 3.7, first)
    report_time(f"Migrate {MEDIUM:,} books from format 1", migration, ours, "the import", 1)


def snapshot_times(server, is_over):
    """The 99th percentile of each kind of read, asked 100 times a second until `is_over`.

    `is_over` is given each reply that comes meanwhile and is not to a read, and None after a read.
    """
    dice, times, has_ended = random.Random(1), {"getBook": [], "listBooks": []}, False
    while not has_ended:
        for method, params in [("getBook", {"id": dice.randint(1, SMALL)}), ("listBooks", {})]:
            time.sleep(0.005)
            message = line(request(method, "read", snapshot=True, **params))
            start = time.perf_counter()
            server.write(message)
            while b'"id":"read","result"' not in (reply := server.process.stdout.readline())[:60]:
                has_ended = is_over(json.loads(reply))
            times[method].append(time.perf_counter() - start)
        has_ended = has_ended or is_over(None)
    return {method: statistics.quantiles(each, n=100)[98] for method, each in times.items()}


def for_some_seconds(server):
    end = time.monotonic() + 8
    return snapshot_times(server, lambda _: time.monotonic() > end)


def beside_empty_loops(server):
    """Shows how much of a read's delay is only the wait for a core."""
    loops = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(os.cpu_count())]
    try:
        return for_some_seconds(server)
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


def reading_during_an_import(bench):
    size = 2 * MEDIUM
    path = str(bench.files(size)[0])

    def in_this_process(server, _):
        server.write(line(request("importBooks", path=path)))
        return snapshot_times(server, lambda reply: reply and reply["result"]["rows"] == size)

    def in_another(server, data_dir):
        with bench.serve(data_dir) as other, ThreadPoolExecutor() as threads:
            imported = threads.submit(other.call, "importBooks", path=path)
            times = snapshot_times(server, lambda _: imported.done())
            assert imported.result()["rows"] == size
            return times

    for meanwhile, measure, at_most in [
        (f"this process imports {size:,}", in_this_process, 5),
        (f"another imports {size:,}", in_another, 5),
        ("empty loops use every core", lambda server, _: beside_empty_loops(server), None),
    ]:
        with bench.scratch(SMALL) as data_dir, bench.serve(data_dir) as server:
            idle = for_some_seconds(server)
            busy = measure(server, data_dir)
        worst = max(busy, key=lambda method: busy[method] / idle[method])
        work = f"A snapshot read while {meanwhile}, 99th percentile, worse of 2 (`{worst}`)"
        report_time(work, busy[worst], idle[worst], "idle", at_most)
