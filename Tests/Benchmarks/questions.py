"""Filters, searches, statistics and duplicates, beside plain SQLite's worst search."""

import csv
import functools
import random
import sqlite3
import string

import libraries
import plain_sqlite
from measuring import timed_side_by_side
from reporting import duration, report, report_time
from session import line, request

SIZE = 100_000


@functools.cache
def worst_plain_search(bench):
    """The slowest of all two-letter prefixes, ready to be timed."""
    path = bench.folder / "questions.db"
    plain_sqlite.load(path, libraries.read_file(bench.files(SIZE)[0]))
    db = sqlite3.connect(path)
    prefixes = [one + two for one in string.ascii_lowercase for two in string.ascii_lowercase]
    searches = [functools.partial(plain_sqlite.first_page, db, prefix) for prefix in prefixes]
    return max(searches, key=lambda search: timed_side_by_side(search, rounds=3))


def report_worst(bench, server, work, method, cases, at_most):
    """`cases` are parameters, each under a name."""
    asks = {name: server.asking(method, **params) for name, params in cases.items()}
    worst = max(asks, key=lambda name: timed_side_by_side(asks[name], rounds=3))
    both = timed_side_by_side(asks[worst], worst_plain_search(bench), rounds=30)
    report_time(f"{work}, worst of {len(cases)} (`{worst}`)", *both, "SQLite", at_most)


def with_readings(bench, data_dir, size=SIZE, has_notes=False):
    """The usual library, in which every book that is read has a date, and some a series."""
    dice, path = random.Random(1), f"{data_dir}/books.csv"
    with open(path, "w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow([*libraries.COLUMNS, "Date Read", "Series", "Language", "Notes"])
        rows = libraries.read_file(bench.files(size)[0])
        for row, other in zip(rows, reversed(rows), strict=True):
            is_read = row[libraries.COLUMNS.index("Status")] == "read"
            day = f"{dice.randint(2010, 2025)}-{dice.randint(1, 12):02}-{dice.randint(1, 28):02}"
            series = f"Series {dice.randrange(5000)}x" if dice.random() < 0.2 else ""
            language, note = dice.choice(["en", "en", "es"]), other[0] if has_notes else ""
            table.writerow([*row, day if is_read else "", series, language, note])
    server = bench.serve(data_dir)
    assert server.call("importBooks", path=path)["added"] == size
    return server


def typing(rows):
    """Each start of some titles, authors, typos, and words that nearly all books or none have."""
    typed = ["the history of the world", "press", "qzxwvkjy", *string.ascii_lowercase]
    for title, author, *_ in rows[:6]:
        name = author.split()[-1].lower()
        typo = name[:2] + name[3] + name[2] + name[4:]
        typed += [title.lower(), f"{name} {title.split()[0]}", typo]
    return sorted({text[:end] for text in typed for end in range(1, len(text) + 1)})


def completing_citations(bench):
    """At the end of a paper of 10,000 words, with every keystroke's text already there."""
    rows = libraries.read_file(bench.files(SIZE)[0])
    lines = [f"[@{text.replace(' ', '_')}]" for text in ["", *typing(rows)]]
    paper = "Ten words of prose, with `code` and a [link](there) too.\n" * 1000 + "\n".join(lines)
    document = {"uri": "untitled:paper"}
    with bench.serve(bench.library(SIZE), "--lsp") as server:
        server.call("initialize", capabilities={})
        item = document | {"languageId": "markdown", "version": 1, "text": paper}
        server.write(line(request("textDocument/didOpen", textDocument=item)))
        for _ in ("the reply", "the diagnostics"):
            server.process.stdout.readline()
        cases = {
            text: {"textDocument": document, "position": {"line": row, "character": len(text) - 1}}
            for row, text in enumerate(lines, 1000)
        }
        assert len(server.call("textDocument/completion", **cases["[@press]"])["items"]) == 50
        report_worst(bench, server, "Completing a citation", "textDocument/completion", cases, 1)


def asking_the_library(bench):
    rows = libraries.read_file(bench.files(SIZE)[0])
    with bench.scratch() as folder, with_readings(bench, folder) as server:
        sections = server.call("listSections")["sections"]
        tags = [
            each["name"]
            for each in sorted(sections, key=lambda each: -each["total"])
            if each["kind"] == "tag"
        ]
        filters = {
            "ids": list(range(1, SIZE, 100)), "allTags": tags[:2], "anyTags": tags[:3],
            "notTags": tags[:3], "statuses": ["toRead", None], "series": "Series 7x",
            "language": "en", "publisher": rows[0][3], "minRating": 5,
            "maxRating": 3, "minPages": 890, "maxPages": 300,
            "publishedFrom": "2025", "publishedTo": "1999", "finishedFrom": "2025-12",
            "finishedTo": "2020", "addedFrom": "2025", "addedTo": "2010-01", "missing": ["rating"],
            "lent": False,
        }  # fmt: skip
        cases = {name: {name: value} for name, value in filters.items()}
        report_worst(bench, server, "One filter's first page", "listBooks", cases, 1)

        cases = {query: {"query": query} for query in typing(rows)}
        report_worst(bench, server, "A `searchLibrary` keystroke", "searchLibrary", cases, 1)
        cases = {"{}": {}, "year": {"year": 2025}}
        report_worst(bench, server, "`readingStats`", "readingStats", cases, 1.5)


def finding_duplicates(bench):
    """In each library a tenth of the books have a second edition."""
    times = {}
    for size in (SIZE // 10, SIZE):
        with bench.scratch(size) as folder:
            with open(f"{folder}/more.csv", "w", newline="", encoding="utf-8") as file:
                rows = libraries.read_file(bench.files(size)[0])[::10]
                twins = [[title, author, "Reprints", 1899] for title, author, *_ in rows]
                csv.writer(file).writerows([["Title", "Author", "Publisher", "Year"], *twins])
            with bench.serve(folder) as server:
                server.call("importBooks", path=f"{folder}/more.csv", match="edition")
                assert server.call("findDuplicates")["total"] >= 0.99 * len(rows)
                [times[size]] = timed_side_by_side(server.asking("findDuplicates"), rounds=5)
    large, small = times[SIZE], times[SIZE // 10]
    beside = f"at {SIZE // 10:,}: {duration(small)}"
    work = f"`findDuplicates` in {SIZE:,} books and their second editions"
    report(work, duration(large), beside, f"{large / small:.1f}", "≤ 2 s", large <= 2)
