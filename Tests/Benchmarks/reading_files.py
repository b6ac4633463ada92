"""Indexing beside pdftotext alone, and finding a phrase beside plain SQLite's worst search."""

import collections
import html
import itertools
import random
import re
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from book_files import HISTORY, REFERENCE, epub
from measuring import seconds, side_by_side
from questions import report_worst
from reporting import report, report_time

PAGES, PAGES_IN_BOOK = 100_000, 400
MANUALS = sorted(Path("/usr/share/R/doc/manual").glob("R-*.pdf"))
ENGLISH = [*MANUALS, REFERENCE / "developers-reference.pdf"]


def text_of(path):
    return subprocess.check_output(["pdftotext", "-enc", "UTF-8", path, "-"])


def indexing_files(bench):
    paths = [*ENGLISH, *sorted(HISTORY.glob("*.pdf"))]
    assert MANUALS, "r-doc-pdf is not installed"

    def ours():
        with bench.scratch() as folder, bench.serve(folder) as server:
            for path in paths:
                server.call("addBook", title=path.name, fileUrl=str(path))
            time = seconds(server.asking("indexFiles"))
            assert server.call("indexFiles")["unchanged"] == len(paths)
            return time

    pages = sum(text_of(path).count(b"\f") for path in paths)
    times = side_by_side(ours, lambda: seconds(lambda: list(map(text_of, paths))), rounds=5)
    report_time(f"Index {len(paths)} PDFs of {pages:,} pages", *times, "`pdftotext`", 1.5)


def index_bare(path, texts):
    """Seconds for one FTS5 table, which keeps the text too."""
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE VIRTUAL TABLE page USING fts5 (text)")
        return seconds(
            lambda: (db.executemany("INSERT INTO page VALUES (?)", zip(texts)), db.commit())
        )


def finding_a_phrase(bench):
    """The books are EPUBs, whose sections are pages of the real manuals, drawn at random."""
    dice = random.Random(1)
    pages = [page for path in ENGLISH for page in text_of(path).decode().split("\f")]
    words = [found for page in pages if len(found := re.findall(r"\w+", page.lower())) > 100]
    phrases = set()
    for length in (2, 3):
        runs = (tuple(page[at : at + length]) for page in words for at in range(len(page) - length))
        phrases |= {run for run, _ in collections.Counter(runs).most_common(20)}
    for page, length in zip(dice.sample(words, 200), itertools.cycle(range(2, 7))):
        start = dice.randrange(len(page) - length)
        phrases.add(tuple(page[start : start + length]))
    phrases |= {("the", "of"), ("to", "be", "or", "not", "to", "be")}

    with bench.scratch() as folder, bench.serve(folder) as server:
        texts = dice.choices(pages, k=PAGES)
        for number in range(PAGES // PAGES_IN_BOOK):
            sections = map(html.escape, texts[number * PAGES_IN_BOOK :][:PAGES_IN_BOOK])
            epub(Path(folder, "books", f"Book {number}.epub"), *sections)
        server.call("importBooks", path=f"{folder}/books")
        time = seconds(server.asking("indexFiles"))
        assert server.call("searchLibrary", query='"of the"', scope=["files"])["total"] > PAGES / 2
        size = Path(folder, "cache/passages.db").stat().st_size >> 20
        bare = Path(folder, "bare.db")
        report_time(f"Index {PAGES:,} pages of EPUBs", time, index_bare(bare, texts), "FTS5", 1.5)
        bare_size = bare.stat().st_size >> 20
        sizes = f"{size} MiB", f"FTS5 {bare_size} MiB", f"{size / bare_size:.2f}"
        report("The size of that index", *sizes, "≤ 1.5", size <= 1.5 * bare_size)
        queries = sorted(f'"{" ".join(phrase)}"' for phrase in phrases)
        cases = {query: {"query": query, "scope": ["files"]} for query in queries}
        report_worst(bench, server, f"A phrase in {PAGES:,} pages", "searchLibrary", cases, 1)
