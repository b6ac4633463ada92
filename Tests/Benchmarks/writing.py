"""Adding, importing and editing books, and reading while that goes on."""

import csv
import json
import os
import random
import sqlite3
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import libraries
import openpyxl
import plain_sqlite
from measuring import seconds, side_by_side
from peers import MEDIUM, SMALL
from reporting import report_time
from session import line, request


def adding_books(bench):
    rows = libraries.read_file(bench.files(MEDIUM)[0])[:1000]
    messages = [
        line(request("addBook", id, title=title, authors=[author]))
        for id, (title, author, *_) in enumerate(rows)
    ]

    def adding():
        with bench.scratch(SMALL) as data_dir, bench.serve(data_dir) as server:
            server.call("getBook", id=1)
            taken = seconds(lambda: server.pipe(messages))
            assert server.call("listBooks")["total"] == SMALL + len(rows)
            return taken

    def inserting():
        """A bare row for each book, each synced by itself."""
        with bench.scratch() as folder, closing(sqlite3.connect(f"{folder}/bare.db")) as db:
            db.isolation_level = None
            db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE book (title, author)")
            pairs = [row[:2] for row in rows]
            return seconds(lambda: db.executemany("INSERT INTO book VALUES (?, ?)", pairs))

    times = side_by_side(adding, inserting, rounds=5)
    report_time(f"{len(rows):,} piped `addBook` with titles, at {SMALL:,}", *times, "SQLite", None)


def importing(bench):
    [path] = bench.files(MEDIUM)
    rows = libraries.read_file(path)
    workbook, again = path.with_suffix(".xlsx"), []
    if not workbook.exists():
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.reader(file):
                sheet.append(row)
        book.save(workbook)

    def ours(source):
        with bench.scratch() as data_dir, bench.serve(data_dir) as server:
            asking = server.asking("importBooks", path=str(source))
            taken = seconds(asking)
            assert server.call("listBooks", limit=0)["total"] == MEDIUM
            if source == path:
                again.append(seconds(asking))
            return taken

    table, sheets, bare = side_by_side(
        partial(ours, path),
        partial(ours, workbook),
        lambda: plain_sqlite.load(bench.folder / "bare.db", rows),
        rounds=3,
        warm_ups=0,
    )
    report_time(f"Import {MEDIUM:,} CSV rows", table, bare, "SQLite", 4.5)
    report_time("The same as a workbook", sheets, table, "its CSV", 1.5)
    report_time("The same CSV again", statistics.median(again), table, "the first time", 0.33)


def repeating_one_thing(bench):
    """Work on one title or one book must grow in step with its amount."""

    def namesakes(server, count):
        path = bench.folder / "namesakes.csv"
        rows = "".join(f"{n + 1},Poems,Ann Moss,read,0\n" for n in range(count))
        path.write_text("Book Id,Title,Author,Exclusive Shelf,My Rating\n" + rows)
        return seconds(server.asking("importBooks", path=str(path)))

    def undos(server, count):
        server.call("addBook", title="Poems")
        server.pipe([line(request("updateBook", n, id=1, pages=n)) for n in range(count)])
        return seconds(lambda: server.pipe([line(request("undo", n)) for n in range(count)]))

    def in_a_new_library(work, count):
        with bench.scratch() as data_dir, bench.serve(data_dir) as server:
            return work(server, count)

    for work, name in [
        (namesakes, "Import 20,000 namesakes"),
        (undos, "Undo 20,000 edits of one book"),
    ]:
        sizes = [partial(in_a_new_library, work, count) for count in (20_000, 2_000)]
        report_time(name, *side_by_side(*sizes, rounds=3, warm_ups=0), "2,000:", 15)


def editing_in_bulk(bench):
    """In processor time, since an import uses a second thread."""
    with bench.scratch() as data_dir, bench.serve(data_dir) as server:

        def processor_time(method, **params):
            before = server.processor_seconds()
            result = server.call(method, **params)
            assert result.get("added", result.get("count")) == MEDIUM
            return server.processor_seconds() - before

        imported = processor_time("importBooks", path=str(bench.files(MEDIUM)[0]))
        for work, edit in [
            ("Tag", {"addTags": ["benchmark"]}),
            ("Untag", {"removeTags": ["benchmark"]}),
            ("Rate", {"set": {"rating": 4.25}}),
        ]:
            taken = processor_time("updateBooks", where={"notTags": ["absent"]}, **edit)
            report_time(f"{work} {MEDIUM:,} books, CPU", taken, imported, "their import", 0.5)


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
