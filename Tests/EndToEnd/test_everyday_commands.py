"""A reader's day at the command line, in the words that people really type."""

import json
import os

import pytest
from book_files import epub, pdf
from fake_books import EARTHSEA, MONTE_CRISTO, SOLITUDE
from session import BINARY
from terminal import Terminal, shown


@pytest.fixture
def shelf(almanac):
    for book in [
        {"title": "The Count of Monte Cristo", "authors": ["Alexandre Dumas"], "published": "1844"},
        {"title": "Emma", "authors": ["Jane Austen"], "published": "1815", "tags": ["old novels"]},
        {
            "title": "Dune Messiah",
            "authors": ["Frank Herbert"],
            "series": "Dune Saga",
            "seriesIndex": 2,
        },
        {"title": "Dune", "authors": ["Frank Herbert"], "series": "Dune Saga", "seriesIndex": 1},
        {"title": "Hellhole", "authors": ["Brian Herbert"], "publisher": "Tor Books", "pages": 200},
    ]:
        almanac.call("addBook", **book)


def titles(finished):
    return [row[1] for row in finished.rows]


@pytest.mark.parametrize(
    ("words", "note"),
    [
        ("monte cristo", None), ("count monte cristo", None), ("monte cris", None),
        ("emma austen", None), ("monte cristo The plot turns.", (1, "The plot turns.")),
        ("the count of monte cristo Long.", (1, "Long.")), ("count Of course", "unclear"),
        ("dune messiah Darker.", (3, "Darker.")), ("dune Sand.", (4, "Sand.")),
        ("emma Emma errs.", (2, "Emma errs.")), ("count The end", (1, "The end")),
        ("1 cristo", (1, "cristo")),
    ],
)  # fmt: skip
def test_a_title_is_never_a_notes_text(command, almanac, shelf, words, note):
    command("note", *words.split(), status=2 if note == "unclear" else 0)
    saved = [(each["bookId"], each["text"]) for each in almanac.call("listNotes")["notes"]]
    assert saved == ([note] if isinstance(note, tuple) else [])


def test_adding_by_words(command, almanac, environment):
    assert command("add", "wizard", "of", "earthsea", status=1).rows[0][1] == EARTHSEA.title
    assert command("lookup", "wizard", "of", "earthsea").rows[0][0] == EARTHSEA.isbn
    assert ["pages", "251"] in command("lookup", EARTHSEA.isbn).rows
    assert almanac.call("listBooks")["total"] == 0
    terminal = Terminal(environment, BINARY, "add", "wizard", "of", "earthsea", "--tag", "magic")
    for count, answer in enumerate(["99", "1"], 1):
        terminal.wait_for("Add which?", times=count)
        terminal.type(answer + "\r")
    assert "Added" in terminal.finish().text
    assert almanac.call("getBook", isbn=EARTHSEA.isbn)["book"]["tags"] == ["magic"]


def test_isbns_that_failed_can_be_piped_in_again(command):
    scanned = f"{MONTE_CRISTO.isbn}\n123\n{SOLITUDE.isbn}\n{MONTE_CRISTO.isbn}\n"
    failed = command("add", "--offline", stdin=scanned, status=1).stderr
    assert failed.splitlines()[-2:] == [MONTE_CRISTO.isbn, SOLITUDE.isbn]
    assert [row[0] for row in command("add", stdin=failed).rows] == ["added", "added"]


def test_a_part_of_a_name(command, shelf):
    assert titles(command("ls", "--author", "austen")) == ["Emma"]
    assert titles(command("ls", "--series", "saga", "-n", "1")) == ["Dune"]
    assert titles(command("ls", "--publisher", "tor")) == ["Hellhole"]
    assert titles(command("ls", "--tag", "novel")) == ["Emma"]
    for typed, offered in [
        ("herbert", "'Frank Herbert' or 'Brian Herbert'"),
        ("austne", "'Jane Austen'"),
    ]:
        finished = command("ls", "--author", typed)
        assert (finished.rows, offered in finished.stderr) == ([], True)
    assert "'old novels'" in command("rm", "--tag", "novel", status=1).stderr
    assert len(command("ls").rows) == 5


def test_headings_spellings_and_errors(command, shelf):
    rows = command("list", "--sort", "year", "--select", "author,year", "-n2").rows
    assert rows == [["2", "Jane Austen", "1815"], ["1", "Alexandre Dumas", "1844"]]
    command("edit", "emma", "--status", "to read")
    assert "toRead" in command("list", "emma", "--color").stdout
    assert "\x1b[" in command("--color", "list").stdout
    for words, flag in [
        (["list", "-n", "x"], "-n takes"), (["search", "a", "--min-rating", "9"], "--min-rating"),
        (["edit", "1", "2", "--rating", "9"], "--rating"),
        (["list", "--status", "read,x"], "--status"),
        (["edit", "--where-status", "x", "--status", "read"], "--where-status"),
    ]:  # fmt: skip
        assert flag in command(*words, status=2).stderr


@pytest.mark.parametrize(
    ("zone", "now", "day"),
    [
        ("America/Chicago", "2026-01-01T03:30:00Z", "2025-12-31"),
        ("Pacific/Auckland", "2026-01-01T11:30:00Z", "2026-01-02"),
        ("America/Santiago", "2026-09-06T04:00:01Z", "2026-09-06"),
    ],
)
def test_the_day_added_is_the_users(command, tmp_path, zone, now, day):
    written = day.replace("-", "/")
    (tmp_path / "old.csv").write_text(f"Title,Author,Date Added\nOld,Ana Ruiz,{written}\n")
    command("import", tmp_path / "old.csv", "--now", "2027-01-01T12:00:00Z", TZ=zone)
    command("add", "--title", "New", "--now", now, TZ=zone)
    assert titles(command("list", "--added-from", day, "--added-to", day, TZ=zone)) == [
        "New",
        "Old",
    ]
    assert command("export", "--format", "goodreads", TZ=zone).stdout.count(written) == 2


def test_no_everyday_option_needs_json(command, almanac, shelf):
    command("edit", "emma", "--extra", "box=4", "--extra", "row=2", "--loan", "A neighbour")
    command(
        "edit", "emma", "--extra", "row=", "--extra", "bay=a=b", "--reading", "2020-01/2020-02",
        "--reading", "2021", "--contributor", "Ana Ruiz (editor)",
    )  # fmt: skip
    book = almanac.call("getBook", id=2)["book"]
    assert (book["extra"], book["loan"]["to"]) == ({"box": "4", "bay": "a=b"}, "A neighbour")
    assert [(r["started"], r["finished"]) for r in book["readings"]] == [
        ("2020-01", "2020-02"),
        (None, "2021"),
    ]
    assert book["contributors"] == [{"name": "Ana Ruiz", "role": "editor"}]
    command("edit", "1", "2", "--extra", "box=5", status=2)


def test_names_and_settings(command, shelf):
    assert command("author", "herb").rows == [["Brian Herbert", "1"], ["Frank Herbert", "2"]]
    command("list", "--series", "Dune Saga", "--save", "Sand")
    command("list", "--not-tag", "old novels", "--author", "Brian Herbert", "--save", "Son")
    command("list", "--tag", "old novels", "--save", "Old")
    command("series", "rename", "dune saga", "Arrakis")
    command("tag", "rename", "old novels", "classics")
    command("author", "rename", "Brian Herbert", "Frank Herbert")
    assert command("saved").rows == [["Old", "1"], ["Sand", "2"], ["Son", "3"]]
    assert command("series").rows == [["Arrakis", "2", "0", "Dune"]]
    assert (command("tag").rows, command("author", "herb").rows[0][1]) == ([["classics", "1"]], "3")

    command("config", "wind-unit", "Beaufort")
    command("config", "reading-goals", "2024=5")
    command("config", "readingGoals", "2025=7")
    assert json.loads(command("config", "reading-goals").stdout) == {"2024": 5, "2025": 7}
    assert ["windUnit", "beaufort"] in command("config").rows
    command("config", "wind-unit", "--unset")
    assert command("config", "wind-unit").stdout == "\n"
    assert "'wind-unit'" in command("config", "wind-unti", status=2).stderr
    assert "'wind-unit'" in command("config", "wind-unit", "fast", status=2).stderr


def test_by_filter_and_the_trash(command, environment, shelf):
    edited = command("edit", "--where-author", "Frank Herbert", "--add-tag", "sand")
    assert (edited.rows, "2 books" in edited.stderr) == ([["changed", "2"]], True)
    command("edit", "emma", "--tag", "sand", "--rating", "1", status=2)
    for answer, left in [("", 5), ("y", 3)]:
        terminal = Terminal(environment, BINARY, "rm", "--tag", "sand")
        terminal.wait_for("This removes 2 books")
        terminal.type(answer + "\r")
        terminal.finish()
        assert len(command("ls").rows) == left
    command("trash", "restore", "herbert", status=1)
    command("trash", "restore", "dune")
    assert "--yes" in command("trash", "empty", status=1).stderr
    assert titles(command("trash")) == ["Dune Messiah"]
    command("trash", "empty", "--yes")
    assert (command("trash").rows, len(command("ls").rows)) == ([], 4)


def test_completing(command):
    command("add", "--title", "Monte Cristo", "--isbn", MONTE_CRISTO.isbn)
    assert command("complete", "--missing", "pages", "--dry-run").rows[0][0] == "completable"
    assert "pages" in command("complete", "monte").rows[0][3]
    assert command("complete").rows == []


def test_saved_searches(command, almanac, shelf):
    command("list", "herbert", "--save", "Herberts")
    command("list", "--saved", "herberts", "--max-pages", "300", "--save", "Short")
    assert command("saved").rows == [["Herberts", "3"], ["Short", "1"]]
    assert {"kind": "saved", "name": "Short", "total": 1} in almanac.call("listSections")[
        "sections"
    ]
    both = almanac.call("listBooks", query="messiah", where={"saved": "Herberts", "query": "dune"})
    assert [book["title"] for book in both["books"]] == ["Dune Messiah"]
    assert "'Short'" in command("rm", "--saved", "Shrot", status=2).stderr
    for filter in ({}, {"query": " "}, {"ids": [1]}, {"saved": "Short"}, {"colour": 1}):
        assert almanac.error("updateSettings", savedSearches={"a": filter})["code"] == -32602
    command("saved", "remove", "herberts")
    saved = almanac.call("getSettings")["settings"]["savedSearches"]
    assert saved == {"Short": {"query": "herbert", "maxPages": 300}}


def test_saved_searches_of_two_machines_are_both_kept(fleet):
    machines = fleet.pair("Ash")
    for machine, name in zip(machines, "ab", strict=True):
        machine.call("updateSettings", savedSearches={name: {"query": name}})
    assert fleet.settle() == []
    assert list(machines[0].call("getSettings")["settings"]["savedSearches"]) == ["a", "b"]


def test_lists_show_progress_and_numbers(command, environment, shelf):
    command("read", "hellhole", "--page", "50")
    assert "25%" in shown(environment, "list", "--status", "reading").text
    lines = shown(environment, "list", "--series", "Dune Saga").lines
    assert [line.split()[:3] for line in lines[1:3]] == [["4", "1", "Dune"], ["3", "2", "Dune"]]


def test_sending_and_opening(command, almanac, environment, tmp_path):
    files = [pdf(tmp_path / "a.pdf", "One"), epub(tmp_path / "a.epub", "One")]
    for year in ("1815", "1996"):
        book = {"title": "../Emma: A Novel?", "authors": ["Jane Austen"], "published": year}
        almanac.call("addBook", **book, allowDuplicate=True, files=[{"url": str(f)} for f in files])
    almanac.call("addBook", title="Paper")
    kobo, kindle = tmp_path / "kobo", tmp_path / "kindle"
    for folder in (kobo, kindle / "documents", kindle / "system"):
        folder.mkdir(parents=True)

    sent = command("send", "1", "2", "3", kobo, status=1)
    assert ([row[0] for row in sent.rows], "Paper" in sent.stderr) == (["sent", "sent"], True)
    copy = kobo / "Emma A Novel - Jane Austen.epub"
    assert (copy.read_bytes(), len(os.listdir(kobo))) == (files[1].read_bytes(), 2)
    copy.write_text("With the reader's marks")
    assert command("send", "1", kobo).rows[0][0] == "skipped"
    assert copy.read_text() == "With the reader's marks"
    command("send", "--published-to", "1900", kindle)
    assert os.listdir(kindle / "documents") == ["Emma A Novel - Jane Austen.pdf"]
    assert "mounted" in command("send", "1", tmp_path / "none", status=1).stderr

    opener = tmp_path / "bin/xdg-open"
    opener.parent.mkdir()
    opener.write_text(f'#!/bin/sh\necho "$1" >{tmp_path}/opened\ntest "${{1##*.}}" = epub\n')
    opener.chmod(0o755)
    path = f"{opener.parent}:{environment['PATH']}"
    command("open", "1", "--file", "epub", PATH=path)
    assert (tmp_path / "opened").read_text() == f"{files[1]}\n"
    assert "no viewer" in command("open", "1", "--file", "pdf", status=1, PATH=path).stderr
