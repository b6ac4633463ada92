"""What an import does to the library, and what it says about each record."""

import json
import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from exchange import FIXTURES, assert_has, counts, exported, imported, problems
from fake_books import BOOKS_PATH, MONTE_CRISTO, SOLITUDE, UNKNOWN_ISBN, Edition, numbered_isbn
from standin import Reply

GOODREADS = FIXTURES / "goodreads.csv"


@pytest.fixture
def file(tmp_path):
    def file(content):
        path = tmp_path / "import"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(path)

    return file


def messages(report):
    return [problem["message"] for problem in report["problems"]]


def numbered_books(count):
    return "Title,Author\n" + "".join(f"Book {n},Author {n % 50}\n" for n in range(count))


def test_a_saved_book_gains_what_it_lacks_and_keeps_its_edits(almanac):
    almanac.call(
        "addBook", isbn="9780547773742", title="Earthsea I", rating=3, tags=["mine"],
        readings=[{"started": "2024-01-02", "finished": "2024-01"}], notes=[{"text": "Mine."}],
    )  # fmt: skip
    kept = {
        "tags": ["mine", "fantasy"],
        "readings": [("2024-01-02", "2024-01-31")],
        "notes": ["Mine.", "Lent to a neighbour; ask for it back."],
    }

    assert counts(imported(almanac, GOODREADS)) == (4, 1, 0)
    assert_has(exported(almanac)[0], title="Earthsea I", rating=3, pages=251, **kept)

    imported(almanac, GOODREADS, preferFile=True)
    assert_has(exported(almanac)[0], title="A Wizard of Earthsea", rating=5, **kept)


def test_a_record_id_finds_its_book_after_any_edit(almanac):
    imported(almanac, GOODREADS)
    almanac.call("updateBook", id=1, title="Renamed", isbn=None)
    almanac.call("addBook", title="Another copy", isbn="9780547773742")

    report = imported(almanac, GOODREADS)

    assert (counts(report), problems(report)) == ((0, 5, 0), [(1, False)])
    assert "9780547773742" in messages(report)[0]
    assert_has(exported(almanac)[0], title="Renamed", isbn=None)


def test_a_repeated_record_is_reported_and_merged(almanac, file):
    report = imported(
        almanac, file("Title,Author,Notes\nEmma,J Vale,one\nSanditon,,\nEMMA,J Vale,two\n")
    )
    assert (counts(report), problems(report)) == ((2, 1, 0), [(3, False)])
    assert "row 1" in messages(report)[0]
    assert_has(exported(almanac)[0], title="Emma", notes=["one", "two"])


def test_bad_rows_are_named_and_the_rest_go_in(almanac, file):
    rows = [
        "Title,Author,ISBN,Rating,Date Read",
        "Emma,Jane Austen,123,eleven,2023-02-30",
        ",Nobody,,,",
        '"Unclosed,Someone,,,',
        "I, Robot,Isaac Asimov,,4,2020",
        "Title,Author,ISBN,Rating,Date Read",
        f"Long,{'x' * (2 << 20)},,,",
        'Middlemarch,"Eliot, George",,,',
        "Total,,,4,",
    ]
    report = imported(almanac, file("\n".join(rows)))

    assert problems(report) == [(row, True) for row in (2, 3, 4, 5, 6, 8)] + [(1, False)] * 3
    causes = ["no title", "quote", "6 cells", "header", "1 MiB", "totals", "ISBN", "rating", "date"]
    for cause, message in zip(causes, messages(report), strict=True):
        assert cause in message
    emma, middlemarch = exported(almanac)
    assert_has(emma, extra={"ISBN": "123", "Rating": "eleven", "Date Read": "2023-02-30"})
    assert_has(middlemarch, authors=["George Eliot"])


def test_bad_json_records_are_named_and_the_rest_go_in(almanac, file):
    records = [{"title": "Emma", "rating": 9, "shelf": 2}, 7, {}, {"title": "x" * (2 << 20)}]
    report = imported(almanac, file(json.dumps(records)))
    assert problems(report) == [(2, True), (3, True), (4, True), (1, False), (1, False)]
    assert_has(exported(almanac)[0], rating=None, extra={"rating": "9", "shelf": "2"})


def test_a_row_cut_short_is_skipped(almanac, file):
    report = imported(almanac, file(GOODREADS.read_text()[:-40]))
    assert (counts(report), problems(report)) == ((4, 0, 1), [(5, True)])


def test_problems_list_skipped_rows_first(almanac, file):
    text = "Title,Rating\n" + "".join(f"Book {n},bad\n" for n in range(1001)) + ",3\n"
    report = imported(almanac, file(text))
    assert problems(report) == [(1002, True)] + [(row, False) for row in range(1, 7)]


@pytest.mark.parametrize(
    ("other", "params", "expected"),
    [
        ("25/12/2020", {}, "2021-04-03"),
        ("12/25/2020", {}, "2021-03-04"),
        ("1/2/2020", {"dateOrder": "monthFirst"}, "2021-03-04"),
    ],
)
def test_the_order_of_day_and_month_is_the_files(other, params, expected, almanac, file):
    path = file(f"Title,Date Read\nEmma,3/4/2021\nSanditon,{other}\n")
    assert imported(almanac, path, **params)["problems"] == []
    assert_has(exported(almanac)[0], readings=[(None, expected)])


def test_an_ambiguous_date_is_not_guessed_and_can_be_settled_later(almanac, file):
    path = file("Title,Date Read\nEmma,3/4/2021\n")
    [message] = messages(imported(almanac, path))
    assert "ambiguous" in message and "dateOrder" in message
    assert_has(exported(almanac)[0], readings=[(None, "2021")], extra={"Date Read": "3/4/2021"})

    imported(almanac, path, dateOrder="dayFirst")
    assert_has(exported(almanac)[0], readings=[(None, "2021-04-03")])


def test_only_rows_without_a_title_are_looked_up(almanac, services, file):
    rows = f",{SOLITUDE.isbn},4\nMy Dumas,{MONTE_CRISTO.isbn},\n,{UNKNOWN_ISBN},\nEmma,,\n"
    report = imported(almanac, file("Title,ISBN,Rating\n" + rows))

    assert (counts(report), problems(report)) == ((3, 0, 1), [(3, True)])
    assert [request.query["bibkeys"] for request in services.calls(BOOKS_PATH)] == [
        f"ISBN:{SOLITUDE.isbn},ISBN:{UNKNOWN_ISBN}",
        f"ISBN:{SOLITUDE.isbn}",
    ]
    assert_has(exported(almanac)[0], title="Cien años de soledad", pages=550, rating=4)


def test_a_scanners_list_is_looked_up_in_batches(almanac, services, file):
    isbns = [numbered_isbn(number) for number in range(1, 61)]
    for isbn in isbns:
        services.books.add(Edition(isbn, f"Book {isbn}", ("Bo Moss",), "Elm", "2001"))
    lines = ["# the hall", *isbns[:-1], f"EAN-13,{isbns[-1]},12:30", isbns[0], "4006381333931"]

    report = imported(almanac, file("\r\n".join(lines)))

    assert (counts(report), problems(report)) == ((60, 1, 1), [(62, True), (61, False)])
    assert [book["isbn"] for book in exported(almanac)] == isbns
    assert len(services.requests) == 8


def test_an_outage_skips_the_lookups_and_is_not_waited_out(almanac, services, file):
    services.routes[BOOKS_PATH] = Reply("gone", 404)
    almanac.call("updateSettings", bookSource="openLibrary")
    rows = "".join(f",{numbered_isbn(number)}\n" for number in range(1, 601))
    report = imported(almanac, file(f"Title,ISBN\n{rows}Emma,\n"))
    assert counts(report) == (1, 0, 600)
    assert all("import the file again" in message for message in messages(report))
    assert len({request.query["bibkeys"] for request in services.requests}) == 2


def test_an_import_keeps_its_turn_while_it_looks_up(almanac, services):
    gate = services.gate(BOOKS_PATH)
    importing = almanac.send("importBooks", path=str(FIXTURES / "isbns.txt"))
    listing = almanac.send("listBooks")
    gate.wait()
    assert almanac.call("listCities") == {"cities": []}
    assert not almanac.is_answered(listing)
    gate.open()
    assert (almanac.result(importing)["added"], almanac.result(listing)["total"]) == (3, 3)


def test_a_dry_run_changes_nothing(almanac):
    almanac.call("subscribe")
    rehearsal = imported(almanac, GOODREADS, dryRun=True)
    assert (exported(almanac), almanac.notifications("changed")) == ([], [])

    assert imported(almanac, GOODREADS) == rehearsal | {"change": 1}
    assert rehearsal["change"] is None
    assert almanac.notifications("changed", 2) == [
        {"topic": "books", "ids": [1, 2, 3, 4, 5]},
        {"topic": "notes", "ids": [1]},
    ]


@pytest.mark.parametrize("ending", ["cancel", "kill"])
def test_an_import_that_is_stopped_leaves_the_library_as_it_was(ending, start, file):
    almanac = start()
    almanac.call("addBook", title="Emma")
    before = exported(almanac)
    importing = almanac.send("importBooks", path=file(numbered_books(200_000)), progressToken=1)

    def under_way():
        values = [sent["params"]["value"] for sent in almanac.messages if "params" in sent]
        return [value for value in values if value["done"] > 0]

    progress = almanac.wait_for(under_way)[0]
    assert (progress["message"], progress["total"]) == ("Importing", 200_000)
    if ending == "cancel":
        almanac.cancel(importing)
        assert almanac.failure(importing)["kind"] == "cancelled"
    else:
        almanac.dispose()
    assert exported(start()) == before


@pytest.mark.parametrize(
    ("content", "params", "cause"),
    [
        (" \n", {}, "empty"),
        ("Name,Phone\nSomeone,555\n", {}, 'The headers are "Name" and "Phone"'),
        ('// mine\n[{\n"isbn": [],\n"title": "Emma"}]', {}, 'It begins "// mine"'),
        (b"PK\3\4" + bytes(50), {}, "Unpack it"),
        ('[{"title": "Emma"}, {"title": "Sand', {}, "cut short"),
        ('{"name": "almanac"}', {}, "no list of books"),
        ('{"books": [{"title": "Emma"}], "version": 2}', {}, "Upgrade Almanac"),
        ("Title\nEmma\n", {"format": "json"}, "not in the format json"),
        (b"SQLite format 3\0" + bytes(200), {}, "calibre"),
    ],
)
def test_an_unreadable_file_is_refused_with_the_cause(content, params, cause, almanac, file):
    error = almanac.error("importBooks", path=file(content), **params)
    assert (error["code"], exported(almanac)) == (1005, [])
    assert cause in error["message"]


def test_what_is_no_file_is_refused(almanac, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with closing(sqlite3.connect(tmp_path / "other.db")) as db:
        db.execute("CREATE TABLE books (title)")
    for name in ("missing", "pipe", "other.db", "."):
        assert almanac.error("importBooks", path=f"{tmp_path}/{name}")["code"] == 1005


def test_the_database_is_never_opened_as_an_import(almanac, data_dir, tmp_path):
    almanac.call("addBook", title="Emma")
    (tmp_path / "metadata.db").symlink_to(data_dir / "almanac.db")
    for path in (data_dir / "almanac.db", data_dir / "almanac.db-wal", tmp_path):
        assert almanac.error("importBooks", path=str(path))["code"] == -32602


def test_limits(almanac, file):
    path = file("Title\n" + "a\n" * 250_001)
    assert almanac.error("importBooks", path=path)["limit"] == 250_000
    os.truncate(path, (256 << 20) + 1)
    assert almanac.error("importBooks", path=path)["limit"] == 256 << 20
    assert exported(almanac) == []


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="needs Linux's /proc")
@pytest.mark.parametrize(
    ("before", "after"),
    [('Title,Notes\nA,"', '"\nEmma,'), ('Title,Notes\nA,"', "\nEmma,"),
     ('[{"title": "', '"}, {"title": "Emma"}]')],
)  # fmt: skip
def test_a_huge_text_is_never_held_in_memory(before, after, almanac, file):
    def peak():
        status = Path(f"/proc/{almanac.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) << 10

    imported(almanac, GOODREADS)
    usual = peak()
    report = imported(almanac, file(before + "x" * (32 << 20) + after))
    assert counts(report) == (1, 0, 1)
    assert peak() - usual < 24 << 20
