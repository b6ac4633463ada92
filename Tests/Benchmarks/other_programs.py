"""Almanac beside calibre and papis, where they are installed."""

import json
import shutil
import subprocess
from pathlib import Path

import libraries
from measuring import seconds, timed_side_by_side
from peers import HERE, SMALL
from reporting import report, report_rate, report_time
from session import BINARY, isolated_environment

# papis takes minutes to import more.
ENTRIES = 1_000


def output_of(command, environment):
    return subprocess.check_output(command, env=environment, stdin=subprocess.DEVNULL, text=True)


def runner(home):
    """Runs a program whose settings and caches are all in the folder `home`."""
    environment = {"PATH": "/usr/bin:/bin", "HOME": home, "LANG": "C.UTF-8"}
    return lambda *command: output_of(command, environment)


def our_runner(bench, data_dir):
    environment = isolated_environment(bench.services.url, data_dir)
    return lambda *words: output_of([BINARY, *words], environment)


def beside_calibre(bench):
    if not shutil.which("calibre-debug"):
        return report("calibre", "", "not installed", "", "", None)
    [table], queries = bench.files(SMALL), bench.queries()
    with bench.scratch() as home, bench.scratch() as data_dir:
        run, library = runner(home), f"{home}/library"
        output = run("calibre-debug", HERE / "calibre_peer.py", "--", table, library, *queries)
        calibre = json.loads(output.splitlines()[-1])

        with bench.serve(data_dir) as server:
            rate = SMALL / seconds(server.asking("importBooks", path=str(table)))
            report_rate(f"Import {SMALL:,} rows", rate, calibre["addedPerSecond"], "calibre", 100)
            for kind, query in zip(["common", "middling", "rare"], queries, strict=True):
                [ours] = timed_side_by_side(server.asking("listBooks", query=query), rounds=50)
                theirs = calibre["searches"][query]
                report_time(f"Search {SMALL:,} books, {kind} word", ours, theirs, "calibre", 0.02)

        options = ["--search", query, "--sort-by", "title", "--with-library", library]
        times = timed_side_by_side(
            lambda: our_runner(bench, data_dir)("list", query),
            lambda: run("calibredb", "list", *options),
            rounds=5,
        )
        report_time("The last as a command, from start to exit", *times, "`calibredb`", None)


def write_bibliography(path, rows):
    entries = (
        f"@book{{key{number},\n  title = {{{title}}},\n  author = {{{author}}},\n"
        f"  isbn = {{{isbn}}},\n  publisher = {{{publisher}}},\n  year = {{{year}}}\n}}\n"
        for number, (title, author, isbn, publisher, year, *_) in enumerate(rows)
    )
    path.write_text("\n".join(entries), encoding="utf-8")


def beside_papis(bench):
    """Commands from start to exit, since papis has no server of this kind."""
    if not (program := shutil.which("papis")):
        return report("papis", "", "not installed", "", "", None)
    rows = libraries.read_file(bench.files(SMALL)[0])[:ENTRIES]
    with bench.scratch() as home, bench.scratch() as data_dir:
        bibliography, library = Path(home, "books.bib"), Path(home, "library")
        write_bibliography(bibliography, rows)
        library.mkdir()
        almanac = our_runner(bench, data_dir)

        def papis(*words):
            return runner(home)(program, "--log", "ERROR", "--lib", library, *words)

        times = timed_side_by_side(
            lambda: almanac("import", bibliography),
            lambda: papis("bibtex", "read", bibliography, "import", "--all"),
            rounds=1,
            warm_ups=0,
        )
        assert json.loads(almanac("call", "listBooks"))["total"] == ENTRIES
        assert len(papis("list", "--all").splitlines()) == ENTRIES
        report_time(f"Import {ENTRIES:,} BibTeX entries", *times, "papis", None)

        times = timed_side_by_side(
            lambda: almanac("--version"), lambda: papis("--version"), rounds=10
        )
        report_time("`--version`", *times, "papis", None)

        word = libraries.title_words(rows)[30]
        assert papis("list", "--all", word)
        times = timed_side_by_side(
            lambda: almanac("list", word), lambda: papis("list", "--all", word), rounds=10
        )
        report_time(f"Search {ENTRIES:,} books, as a command", *times, "papis", None)
