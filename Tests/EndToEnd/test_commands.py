"""The commands for books, as a script sees them."""

import json
import subprocess

import contract
import pytest
from book_files import pdf
from fake_books import BOOKS_PATH, MONTE_CRISTO, SICP, SOLITUDE, UNKNOWN_ISBN
from fake_catalogues import BOOK_DOI
from session import BINARY, PATIENCE, ROOT

GOODREADS = ROOT / "Tests/Fixtures/imports/goodreads.csv"


@pytest.fixture
def shelf(almanac):
    books = [("Dune", "Frank Herbert"), ("Dune Messiah", "Frank Herbert"), ("Emma", "Jane Austen")]
    for title, author in books:
        almanac.call("addBook", title=title, authors=[author], citationKey=title[-3:] + "1")
    almanac.call("addBook", isbn=MONTE_CRISTO.isbn)


def titles(finished):
    return [row[1] for row in finished.rows]


def book(command, name):
    return json.loads(command("show", name, "--json").stdout)["book"]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_add_reads_a_scanner_and_goes_on_after_a_failure(command, end):
    lines = ["\ufeff" + MONTE_CRISTO.isbn, "", " 0-14-044926-4 ", UNKNOWN_ISBN, "12", SOLITUDE.isbn]
    finished = command(
        "add", "--tag", "attic", "--status", "to-read", stdin=end.join(lines), status=1
    )
    assert finished.rows == [
        ["added", "1", MONTE_CRISTO.isbn, MONTE_CRISTO.title],
        ["known", "1", MONTE_CRISTO.isbn, MONTE_CRISTO.title],
        ["added", "2", SOLITUDE.isbn, SOLITUDE.title],
    ]
    unknown, invalid, _, again = finished.stderr.splitlines()
    assert again == UNKNOWN_ISBN
    assert UNKNOWN_ISBN in unknown and '"12" is not an ISBN' in invalid
    assert len(command("list", "--tag", "attic", "--status", "toRead").rows) == 2


def test_add_answers_each_scan_before_the_next(environment):
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([BINARY, "add"], env=environment, bufsize=0, **streams) as process:
        for edition in (MONTE_CRISTO, SICP):
            process.stdin.write(f"{edition.isbn}\r".encode())
            assert edition.title in process.stdout.readline().decode()
        process.stdin.close()
        assert process.wait(PATIENCE) == 0


def test_add_by_doi_or_by_hand(command, services):
    assert (
        command("add", "--title", "1984", "--author", "George Orwell", "--pages=328").rows[0][0]
        == "added"
    )
    assert services.requests == []
    assert book(command, "orwell") | {"title": "1984", "pages": 328} == book(command, "1")
    assert "Workflow" in command("add", f"https://doi.org/{BOOK_DOI}").stdout


@pytest.mark.parametrize(
    ("name", "title"),
    [
        (["2"], "Dune Messiah"), (["id:3"], "Emma"), (["0-14-044926-4"], MONTE_CRISTO.title),
        (["MMA1"], "Emma"), (["@mma1"], "Emma"), (["dune"], "Dune"),
        (["dune", "mess"], "Dune Messiah"), (["AUSTEN"], "Emma"),
    ],
)  # fmt: skip
def test_a_book_has_many_names(command, shelf, name, title):
    assert dict(command("show", *name).rows)["title"] == title


@pytest.mark.parametrize(
    "words", [["remove"], ["edit", "--rating", "1"], ["read"], ["note", "--page", "1"]]
)
def test_an_ambiguous_name_lists_the_choices_and_changes_nothing(command, shelf, almanac, words):
    before = almanac.call("listChanges")
    finished = command(*words, "herbert", status=1)
    message, *choices = finished.stderr.splitlines()
    assert (finished.stdout, "fits 2 books" in message) == ("", True)
    assert [choice.split("\t")[:3] for choice in choices] == [
        ["1", "une1", "Dune"],
        ["2", "iah1", "Dune Messiah"],
    ]
    assert almanac.call("listChanges") == before


def test_a_number_is_an_id_or_a_whole_title(command, almanac):
    for title in ("Catch-22", "1", "1984"):
        almanac.call("addBook", title=title)
    assert "both an id and a title" in command("remove", "1", status=1).stderr
    assert "No saved book fits" in command("remove", "22", status=1).stderr
    assert [book(command, name)["title"] for name in ("id:1", "2", "1984")] == [
        "Catch-22",
        "1",
        "1984",
    ]


@pytest.mark.parametrize(
    ("name", "status"), [("", 2), (" ", 2), ("?", 1), ("emna", 1), ("99", 1), ("9" * 30, 1)]
)
def test_a_name_that_fits_nothing_never_means_the_only_book(command, almanac, name, status):
    almanac.call("addBook", title="Emma")
    command("remove", name, status=status)
    assert titles(command("list")) == ["Emma"]


def test_list_filters_sorts_and_selects(command, shelf):
    command("edit", "1", "2", "--add-tag", "sf", "--rating", "4")
    command("edit", "dune", "--add-tag", "desert, hot", "--favorite")
    assert command("list", "--tag", "sf", "--tag", "desert, hot").rows == [
        ["1", "Dune", "Frank Herbert", "", "", "4", "sf, desert, hot"]
    ]
    assert titles(command("list", "herbert", "--no-favorite", "--min-rating=3.5")) == [
        "Dune Messiah"
    ]
    assert titles(command("list", "--sort", "title", "--descending", "--limit", "1")) == [
        MONTE_CRISTO.title
    ]
    assert command("list", "dumas", "--select", "isbn,citation-key").rows == [
        ["4", MONTE_CRISTO.isbn, "dumas2003count"]
    ]


def test_a_pipe_gets_every_book_and_may_close_early(command, environment, tmp_path):
    (tmp_path / "many.csv").write_text(
        "title\n" + "".join(f"Volume {n} {'long ' * 40}\n" for n in range(1201))
    )
    command("import", tmp_path / "many.csv")
    assert len({row[0] for row in command("list").rows}) == 1201
    assert len(command("list", "--limit", "1100").rows) == 1100
    first = json.loads(command("list", "--json").stdout)
    assert (len(first["books"]), first["total"]) == (50, 1201)
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([BINARY, "list"], env=environment, **streams) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(PATIENCE)) == (b"", 0)


def test_output_that_is_lost_is_an_error(environment, shelf):
    with open("/dev/full", "w") as full:
        finished = subprocess.run(
            [BINARY, "export"], env=environment, stdout=full, stderr=subprocess.PIPE
        )
    assert (finished.returncode, b"No space left" in finished.stderr) == (1, True)


def test_edit_sets_clears_and_lends(command, shelf, tmp_path):
    pdf(tmp_path / "emma.pdf", "Highbury")
    flags = [
        "--subtitle",
        "A Novel",
        "--author",
        "J. Austen",
        "--author",
        "Anonymous",
        "--lend",
        "Bo",
    ]
    assert command("edit", "emma", *flags, "--file-url", "emma.pdf", cwd=tmp_path).rows == [
        ["changed", "3", "Emma"]
    ]
    emma = book(command, "emma")
    assert (emma["authors"], emma["loan"]) == (
        ["J. Austen", "Anonymous"],
        {"to": "Bo", "since": "2026-03-14"},
    )
    assert command("search", "--files", "highbury").rows[0][:4] == ["3", "Emma", "passage", "1"]
    command(
        "edit",
        "emma",
        "--clear",
        "subtitle",
        "--clear",
        "loan",
        "--clear",
        "file-url",
        "--clear",
        "author",
    )
    assert [book(command, "emma")[key] for key in ("subtitle", "loan", "fileUrl", "authors")] == [
        None,
        None,
        None,
        [],
    ]
    assert command("edit", "emma", "--clear", "loan").rows[0][0] == "unchanged"


def test_reading_from_start_to_finish(command, shelf):
    command("read", "monte")
    command("read", "monte", "--page", "319")
    command("read", "monte")
    assert command("read").rows == [["4", MONTE_CRISTO.title, "Alexandre Dumas", "319", "25"]]
    command("edit", "monte", "--status", "paused")
    assert command("read", "monte").rows == [["reading", "4", MONTE_CRISTO.title, "319", "25"]]
    command("read", "monte", "--finished")
    assert command("read").rows == []
    assert command("stats", "2026").rows[:3] == [
        ["total", "", "1", "1276"],
        ["year", "2026", "1", "1276"],
        ["month", "2026-03", "1", "1276"],
    ]


def test_notes(command, shelf):
    command("note", "emma", "Badly", "done.", "--kind", "quote", "--page", "7")
    command("note", "emma", "-", stdin="One\tline.\nAnother.\n")
    command("note", "emma", "--page", "9")
    command("note", "emma", "--", "--offline is only text here")
    command("note", "--edit", "1", "Badly done, indeed.")
    command("note", "--remove", "3")
    assert sorted(command("note", "emma").rows) == [
        ["1", "quote", "7", "Badly done, indeed.", ""],
        ["2", "note", "", "One line. Another.", ""],
        ["4", "note", "", "--offline is only text here", ""],
    ]
    finished = command("search", "indeeed")
    assert (finished.rows[0][2:4], "'indeed'" in finished.stderr) == (["note", "7"], True)


def test_import_edit_remove_import_again_and_undo(command):
    assert dict(command("import", GOODREADS, "--dry-run").rows)["added"] == "5"
    assert command("list").rows == []
    command("import", GOODREADS)
    command("edit", "mort", "--rating", "5")
    assert [row[0] for row in command("remove", "1", "2").rows] == ["removed"] * 2
    report = dict(command("import", GOODREADS).rows)
    assert (report["added"], report["removed"], book(command, "mort")["rating"]) == ("0", "2", 5)
    assert command("undo").rows[0][2] == "Removed 2 books"
    assert len(command("list").rows) == 5
    assert command("undo", "--list").rows[-1][::3] == ["1", "Added 5 books"]
    assert "later changes" in command("undo", "1").stderr


def test_import_names_bad_rows_on_stderr(command, tmp_path):
    (tmp_path / "books.csv").write_text("title,rating\nEmma,4\n,3\n")
    finished = command("import", tmp_path / "books.csv")
    assert (
        dict(finished.rows)["skipped"],
        finished.stderr.startswith("almanac: Row 2, skipped: "),
    ) == ("1", True)


def test_export_goes_by_the_ending(command, shelf, tmp_path):
    command("export", "sf.bib", "--author", "Frank Herbert", cwd=tmp_path)
    assert (tmp_path / "sf.bib").read_text().count("@book") == 2
    assert "pass --overwrite" in command("export", tmp_path / "sf.bib", status=1).stderr
    assert command("export", f"{tmp_path}/notes/").rows[0][:2] == ["exported", "4"]
    assert "--format" in command("export", tmp_path / "books.xyz", status=2).stderr
    assert "Emma" in command("export", "--format", "ris", "--query", "austen").stdout
    (tmp_path / "all.json").write_text(command("export").stdout)
    command("import", tmp_path / "all.json", "--data-dir", tmp_path / "other")
    assert command("list", "--data-dir", tmp_path / "other").rows == command("list").rows


def test_duplicates_are_merged_or_kept(command, almanac):
    for title in ("Emma", "Emma", "Dune", "Dune"):
        almanac.call("addBook", title=title, authors=["Anonymous"], allowDuplicate=True)
    assert sorted(row[0] for row in command("duplicates").rows) == ["1 2", "3 4"]
    command("duplicates", "merge", "1", "2")
    command("duplicates", "keep", "3", "4")
    assert (command("duplicates").rows, titles(command("list"))) == ([], ["Dune", "Dune", "Emma"])


def test_json_is_the_methods_own_result(command, shelf):
    methods = {
        f"add {SICP.isbn}": "addBook", "list": "listBooks", "search dune": "searchLibrary",
        "show emma": "getBook", "edit emma --rating 3": "updateBook", "read emma": "logReading",
        "edit 1 2 --favorite": "updateBooks", "note emma Hm.": "addNote", "note emma": "listNotes",
        "remove emma": "removeBook", "undo": "undo", "undo --list": "listChanges",
        "import goodreads.csv --dry-run": "importBooks", "export": "exportBooks",
        "duplicates": "findDuplicates", "stats": "readingStats", "city add Madrid": "addCity",
        "city": "listCities", "city search Paris": "searchCities", "weather": "forecast",
        "weather --all": "forecastAll", "city remove 1": "removeCity", "call undo": "undo",
    }  # fmt: skip
    for words, method in methods.items():
        finished = command("--json", *words.split(), cwd=GOODREADS.parent)
        [line] = finished.stdout.splitlines()
        contract.check_reply(method, {"jsonrpc": "2.0", "id": 1, "result": json.loads(line)})
        assert finished.stderr == ""


@pytest.mark.parametrize(
    ("words", "status", "hint"),
    [
        (["lst"], 2, "Did you mean 'list'?"),
        (["list", "--tga", "x"], 2, "Did you mean '--tag'?"),
        (["list", "--min-rating", "lots"], 2, "--min-rating must be"),
        (["list", "--status", "done"], 2, "--status must be one of"),
        (["list", "--limit", "-1"], 2, "whole number"),
        (["list", "--limit", "9" * 30], 2, "whole number"),
        (["list", "--sort", "title", "--sort", "author"], 2, "twice"),
        (["list", "--mcp"], 2, "no command"),
        (["show"], 2, "almanac show BOOK"),
        (["edit", "emma"], 2, "what to change"),
        (["edit", "emma", "--clear", "ratng"], 2, "'rating'"),
        (["add", "1", "2", "--title", "x"], 2, "one book"),
        (["city", "ad", "Rome"], 2, "Did you mean 'add'?"),
        (["stats", "soon"], 2, "not a year"),
        (["undo", "99"], 1, "almanac undo --list"),
        (["show", "id:99"], 1, "almanac list"),
        (["import", "missing.csv"], 1, "No such file"),
        (["add", SICP.isbn, "--offline"], 1, "offline"),
    ],
)
def test_a_mistake_is_one_line_on_stderr(command, shelf, words, status, hint):
    finished = command(*words, status=status)
    [message] = finished.stderr.splitlines()
    assert (finished.stdout, hint in message) == ("", True), message


def test_a_command_records_and_replays(command, services, tmp_path):
    isbns, recording = [MONTE_CRISTO.isbn, SOLITUDE.isbn], tmp_path / "new/recording.jsonl"
    live = command("add", *isbns, "--record", recording, "--data-dir", tmp_path / "new")
    del services.routes[BOOKS_PATH]
    assert command("add", *isbns, "--replay", recording).rows == live.rows
