"""The commands in a real pseudo-terminal, narrow and wide."""

import contextlib
import re
import sqlite3

import pytest
from fake_books import BOOKS_PATH, MONTE_CRISTO
from fake_weather import NOW
from session import BINARY, ROOT
from terminal import Terminal, shown

STYLE = re.compile(rb"\x1b\[0(;\d+)?m|\r\x1b\[K")
LONG = "The Life and Strange Surprizing Adventures of Robinson Crusoe" + ", of York, Mariner" * 4
EVERY_COMMAND = [
    "list", "search life", "show crusoe", "edit crusoe --rating 2.5", "read crusoe --page 9",
    "read", "note crusoe", "remove crusoe", "undo", "undo --list", "duplicates", "stats",
    "stats 2025", "import Tests/Fixtures/imports/goodreads.csv", "export books.csv",
    f"add {MONTE_CRISTO.isbn}", "city add Detroit", "city add 東京", "city", "weather",
    "weather --all", "weather Tokyo --language ja --hours 100", "doctor", "show 猫",
    "weather --source metNorway --hours 200", "test Tests/Transcripts/headline",
]  # fmt: skip


@pytest.fixture(params=[40, 120])
def columns(request):
    return request.param


@pytest.fixture
def screen(environment, columns, tmp_path):
    def screen(*words, **variables):
        return shown(environment | variables, "--now", NOW, *words, columns=columns, cwd=tmp_path)

    return screen


@pytest.fixture
def shelf(almanac):
    read = {"status": "read", "readings": [{"finished": "2025-05-01"}], "pages": 300}
    notes = [{"kind": "quote", "text": "Life " + "unbroken" * 30, "page": 4}]
    almanac.call(
        "addBook", title=LONG, authors=["Daniel Defoe"], tags=["sea"], notes=notes, rating=4, **read
    )
    for _ in range(2):
        almanac.call(
            "addBook", title="吾輩は猫である", authors=["夏目漱石"], allowDuplicate=True, **read
        )
    almanac.call("addBook", title="Émile 📚", authors=["Rousseau"], published="1762")


def test_no_line_is_wider_than_the_terminal(screen, shelf, tmp_path):
    (tmp_path / "Tests").symlink_to(ROOT / "Tests")
    for words in EVERY_COMMAND:
        terminal = screen(*words.split())
        # The emulator would have broken a longer line in two.
        assert len(terminal.lines) == terminal.output.count(b"\n") > 0, terminal.text
        assert terminal.status == (1 if words == "show 猫" else 0), terminal.text


def test_columns_align_whatever_the_script(screen, shelf, almanac, columns):
    almanac.call("removeBook", id=3)
    terminal = screen("list")
    starts = {terminal.column_of(name) for name in ("AUTHOR", "Daniel", "夏目", "Rousseau")}
    assert len(starts) == 1
    assert "…" in terminal.text and ("RATING" in terminal.text) == (columns == 120)


def test_colour_is_for_terminals_that_want_it(screen, command, shelf):
    assert STYLE.search(screen("list").output)
    for words in (
        ["list"],
        ["weather", "London"],
        ["stats"],
        ["add", MONTE_CRISTO.isbn],
        ["--help"],
    ):
        assert (
            b"\x1b" not in screen(*words, NO_COLOR="1").output + screen(*words, TERM="dumb").output
        )
        assert "\x1b" not in command(*words, TERM="xterm").stdout


def test_stored_text_is_never_an_escape_sequence(screen, almanac, data_dir, tmp_path):
    """Almanac stores no control character, but another program may write its database."""
    hostile = "a\x1b]0;title\x07\x1b[2J\x9b31m\u202eb\rc\x08"
    almanac.call("addBook", title="Emma", review="x", notes=[{"text": "Emma"}])
    almanac.call("addCity", name="Madrid")
    with contextlib.closing(sqlite3.connect(data_dir / "almanac.db")) as db, db:
        db.execute("UPDATE book SET title = ?1, review = ?1", [hostile])
        db.execute("UPDATE note SET text = ?", [hostile])
        db.execute("UPDATE city SET name = ?", [hostile])
    for words in [
        "list", "list --json", "show 1", "note 1", "search emma", "export --format csv", "city",
        "call getBook id=1", "weather", "weather --format line", f"import {hostile}",
        f"list --{hostile}", "remove 1", "undo",
    ]:  # fmt: skip
        text = STYLE.sub(b"", screen(*words.split(" ")).output).decode().replace("\r\n", "\n")
        assert "title" in text.replace("\n", "") and not re.search(
            "[\0-\x08\x0b-\x1f\x7f-\x9f\u202e]", text
        ), words


def test_weather_draws_the_warning_the_curve_and_the_days(screen):
    text = screen("weather", "Detroit").text
    order = [
        "Detroit",
        "Ice Storm Warning",
        "Light snow",
        "   1° ",
        "  -7° ",
        " snow ▁",
        "Sat, Mar 14",
        "Fri, Mar 20",
        "Open-Meteo",
    ]
    assert [text.index(part) for part in order] == sorted(text.index(part) for part in order)
    assert len(re.findall("[\u2801-\u28ff]", text)) > 30


def test_weather_says_what_it_does_not_know(screen, services):
    assert "no source of warnings" in screen("weather", "London").text
    assert "Stale" in screen("weather", "London", "--offline", "--now", "2026-03-14T15:00:00Z").text
    services.routes["/alerts/active"] = "not JSON"
    assert "could not be checked" in screen("weather", "Detroit").text


def test_bars_are_in_proportion(screen, shelf):
    bars = {line.split()[0]: line.count("█") for line in screen("stats").lines if "█" in line}
    assert (bars["夏目漱石"], bars["2025"]) == (2 * bars["Daniel"], 3 * bars["Daniel"])


def test_a_long_list_says_what_is_left_out(screen, command, tmp_path):
    (tmp_path / "many.csv").write_text("title\n" + "".join(f"Volume {n}\n" for n in range(60)))
    command("import", tmp_path / "many.csv")
    assert "50 of 60 books" in screen("list").text
    assert len(screen("list", "--all").lines) == 61


def test_progress_shows_while_waiting_and_then_goes(environment, services, columns):
    gate = services.gate(BOOKS_PATH)
    terminal = Terminal(environment, BINARY, "add", columns=columns)
    terminal.wait_for("Scan or type")
    terminal.type(MONTE_CRISTO.isbn + "\r")
    terminal.wait_for("Looking up")
    gate.open()
    terminal.wait_for("Added")
    terminal.type("\x04")
    assert (terminal.finish().status, "Looking up" in terminal.text) == (0, False)


def test_a_long_import_has_a_bar(screen, tmp_path):
    (tmp_path / "many.csv").write_text("title\n" + "".join(f"Volume {n}\n" for n in range(10_000)))
    terminal = screen("import", "many.csv")
    assert re.search(r"[━─].* \d+%", terminal.output.decode()) and "%" not in terminal.text


@pytest.mark.parametrize(
    "published, text", [("1455-02", "Feb 1455"), ("1532-03-05", "Mar 5, 1532")]
)
def test_a_date_before_the_gregorian_calendar_is_shown_as_written(screen, published, text):
    screen("add", "--title", "Incunable", "--published", published)
    assert text in screen("show", "incunable").text
