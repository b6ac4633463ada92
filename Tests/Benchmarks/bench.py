"""Measures the release binary beside its peers, and prints a table of ratios from this one run."""

import argparse
import json
import random
import sqlite3
import string
import subprocess
import tempfile
import time
from pathlib import Path

import libraries
import plain_sqlite
from comparing import beside_another_build
from fake_books import MONTE_CRISTO
from fake_services import FakeServices
from growth import every_method
from measuring import seconds, side_by_side, timed_side_by_side
from other_programs import beside_calibre, beside_papis
from peers import LARGE, MEDIUM, SMALL, Bench
from questions import asking_the_library, completing_citations, finding_duplicates
from reading_files import finding_a_phrase, indexing_files
from reporting import report, report_header, report_rate, report_time
from session import BINARY, isolated_environment, line, request
from syncing import syncing
from writing import (
    adding_books,
    editing_in_bulk,
    importing,
    reading_during_an_import,
    repeating_one_thing,
)


def first_reply(start, size=SMALL):
    began = time.perf_counter()
    with start(size) as server:
        server.call("getBook", id=1)
        return time.perf_counter() - began


def start_up(bench, size=SMALL):
    starts = [bench.almanac, bench.baseline]
    ours, theirs = side_by_side(
        *[lambda start=start: first_reply(start, size) for start in starts], rounds=60
    )
    report_time(f"Start to first reply, {size:,} books", ours, theirs, "Python", 0.3)


def status_line(bench):
    with bench.scratch(SMALL) as data_dir:
        environment = isolated_environment(bench.services.url, data_dir)

        def run(*words):
            return subprocess.check_output([BINARY, *words], env=environment)

        run("city", "add", "London")
        assert "London" in run("weather", "--format", "line").decode()
        fetched = len(bench.services.requests)
        times = side_by_side(
            lambda: seconds(lambda: run("weather", "--format", "line")),
            lambda: first_reply(bench.baseline),
            rounds=60,
        )
        assert len(bench.services.requests) == fetched, "the forecast must come from the cache"
    report_time("`almanac weather --format line`, cached, start to exit", *times, "Python", 0.6)


def throughput(bench):
    dice = random.Random(1)
    messages = [line(request("getBook", id, id=dice.randint(1, MEDIUM))) for id in range(20_000)]
    with (
        bench.almanac(MEDIUM) as almanac,
        bench.baseline(MEDIUM) as baseline,
        bench.ready_made(MEDIUM) as ready_made,
    ):
        servers = [almanac, baseline, ready_made]
        replies = [
            list(map(json.loads, b"".join(server.pipe(messages)).splitlines()))
            for server in servers
        ]
        assert replies[0] == replies[1] == replies[2], "the peers must give the same replies"
        times = timed_side_by_side(
            *[lambda server=server: server.pipe(messages) for server in servers], rounds=7
        )
    ours, plain, ready = (len(messages) / time for time in times)
    report_rate("20,000 piped `getBook`", ours, plain, "Python", 3.5)
    report_rate("The same", ours, ready, "Ready-made JSON", 1.5)


def worst_prefix(bench):
    plain_sqlite.load(bench.folder / "plain.db", libraries.read_file(bench.files(MEDIUM)[0]))
    db = sqlite3.connect(bench.folder / "plain.db")
    prefixes = [
        first + second for first in string.ascii_lowercase for second in string.ascii_lowercase
    ]
    with bench.almanac(MEDIUM) as server:
        times = {
            prefix: timed_side_by_side(server.asking("listBooks", query=prefix), rounds=3)
            for prefix in prefixes
        }
        worst = max(times, key=times.get)
        assert server.call("listBooks", query=worst)["total"] == plain_sqlite.total(db, worst)
        works = [
            server.asking("listBooks", query=worst),
            lambda: plain_sqlite.first_page(db, worst),
        ]
        work = (
            f"Search {MEDIUM:,} books, worst two letters ({plain_sqlite.total(db, worst):,} hits)"
        )
        report_time(work, *timed_side_by_side(*works, rounds=30), "SQLite", 0.5)


def a_million_books(bench):
    start_up(bench, LARGE)
    orders = [
        {"sort": sort, "descending": descending, "favoritesFirst": first}
        for sort in ("title", "author", "added")
        for descending in (False, True)
        for first in (False, True)
    ]
    dice = random.Random(1)
    with bench.almanac(LARGE) as large, bench.almanac(SMALL) as small:
        pages = [
            timed_side_by_side(
                large.asking("listBooks", **order), small.asking("listBooks", **order), rounds=50
            )
            for order in orders
        ]
        worst = max(pages, key=lambda times: times[0] / times[1])
        report_time(
            f"First page of {LARGE:,} books, worst of 12 orders", *worst, f"at {SMALL:,}:", 3
        )
        times = side_by_side(
            lambda: seconds(large.asking("getBook", id=dice.randint(1, LARGE))),
            lambda: seconds(small.asking("getBook", id=dice.randint(1, SMALL))),
            rounds=2000,
        )
        report_time(f"`getBook` at random among {LARGE:,}", *times, f"at {SMALL:,}:", 3)


def memory_and_idling(bench):
    def report_memory(work, server, at_most):
        peak = server.mebibytes("VmHWM")
        ours = f"{peak:.1f} MiB ({server.mebibytes('RssFile'):.0f} of it shared files)"
        report(f"Peak memory, {work}", ours, "", "", f"≤ {at_most} MiB", peak <= at_most)

    with bench.scratch() as data_dir, bench.serve(data_dir) as server:
        server.call("importBooks", path=str(bench.files(MEDIUM)[0]))
        for letter in string.ascii_lowercase:
            server.call("listBooks", query=letter)
        for format in ("json", "csv", "bibtex"):
            server.call("exportBooks", format=format, path=f"{data_dir}/export.{format}")
        report_memory(f"importing, searching and exporting {MEDIUM:,}", server, 80)

    with bench.scratch(SMALL) as data_dir, bench.serve(data_dir) as server:
        server.call("lookupISBN", isbn=MONTE_CRISTO.isbn)
        server.call("addBook", isbn=MONTE_CRISTO.isbn)
        for query in ["", *bench.queries()]:
            server.call("listBooks", query=query)
        report_memory(f"looking up, adding and searching at {SMALL:,}", server, 30)
        server.call("addCity", name="London")
        server.call("forecast")
        report_memory("after a city and its forecast as well", server, 30)
        # Dispatch retires its spare threads five seconds after their last work.
        time.sleep(7)
        before = server.wake_ups()
        time.sleep(10)
        count = sum(after - before.get(thread, 0) for thread, after in server.wake_ups().items())
        report("Wake-ups in 10 idle seconds after that", count, "", "", 0, count == 0)


PARTS = [
    start_up,
    status_line,
    throughput,
    adding_books,
    importing,
    repeating_one_thing,
    editing_in_bulk,
    reading_during_an_import,
    worst_prefix,
    asking_the_library,
    completing_citations,
    finding_duplicates,
    syncing,
    every_method,
    memory_and_idling,
]
LONG_PARTS = [indexing_files, finding_a_phrase, a_million_books, beside_calibre, beside_papis]


def main():
    parts = {part.__name__: part for part in PARTS + LONG_PARTS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts)
    parser.add_argument("--all", action="store_true", help="run the long parts too")
    parser.add_argument("--folder", type=Path, help="keep the libraries here, and use them again")
    parser.add_argument("--against", type=Path, help="only compare with this other build")
    arguments = parser.parse_args()
    chosen = [parts[name] for name in arguments.only or []]
    # Beside the binary, because the system's temporary folder may be in memory.
    with (
        tempfile.TemporaryDirectory(dir=Path(BINARY).parent) as scratch,
        FakeServices() as services,
    ):
        folder = (arguments.folder or Path(scratch)).resolve()
        folder.mkdir(exist_ok=True)
        bench = Bench(folder, services)
        report_header()
        if arguments.against:
            return beside_another_build(bench, arguments.against.resolve())
        for part in chosen or PARTS + (LONG_PARTS if arguments.all else []):
            part(bench)


if __name__ == "__main__":
    main()
