"""`almanac call`, and the example scripts in clients/shell."""

import json
import os
import pty
import re
import subprocess

import contract
import pytest
from fake_books import MONTE_CRISTO, SOLITUDE, UNKNOWN_ISBN
from session import BINARY, PATIENCE, ROOT

from clients import client_environment, execute

SHELL = ROOT / "clients/shell"


@pytest.fixture
def environment(environment, services):
    services.weather.now = None
    return client_environment(environment)


@pytest.fixture
def call(environment):
    def call(*arguments):
        finished = execute(environment, BINARY, "call", *arguments, check=True)
        assert finished.stderr == ""
        return json.loads(finished.stdout)

    return call


def test_values_are_typed_by_the_schema(call):
    book = call(
        "addBook", "title=1984", "isbn=0140449264", "pages=328", "favorite=true", "rating=4.5",
        "subtitle=null", "publisher=true", "published=1949", 'extra={"shelf": "3"}',
    )["book"]  # fmt: skip
    assert book | {
        "title": "1984", "isbn": MONTE_CRISTO.isbn, "pages": 328, "favorite": True, "rating": 4.5,
        "subtitle": "null", "publisher": "true", "published": "1949", "extra": {"shelf": "3"},
    } == book  # fmt: skip


def test_text_stays_text(call):
    text = "-n a=b :=c \"quoted\" 'too' $HOME `id` \\(.) \\n * 日本語\nsecond line"
    assert call("addBook", "title=Emma", f"review={text}")["book"]["review"] == text


def test_lists_and_json(call):
    book = call(
        "addBook", "title=Emma", "subtitle=A Novel", "tags=2024", "tags=[wip]", "tags=a, b",
        'authors=["Jane Austen", "Anonymous"]', 'contributors={"name": "Anonymous"}',
    )["book"]  # fmt: skip
    assert sorted(book["tags"]) == ["2024", "[wip]", "a, b"]
    assert book["authors"] == ["Jane Austen", "Anonymous"]
    assert book["contributors"] == [{"name": "Anonymous", "role": None}]
    book = call("updateBook", "id=1", "subtitle:=null", "tags=")["book"]
    assert (book["subtitle"], book["tags"]) == (None, [])


def test_city_is_an_id_a_name_or_a_place(call):
    city = call("addCity", "name=Madrid")["city"]
    for value in ("1", "madrid", json.dumps(city)):
        assert call("forecast", f"city={value}", "hours=0")["city"] == city
    assert call("forecast", 'city:="75001"')["city"]["name"] == "Paris"


def test_flags_go_to_the_server(call, tmp_path):
    folder = tmp_path / "my books"
    assert call("--data-dir", folder, "serverInfo", "--offline")["dataDir"] == str(folder)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["addBook", "isbn=123"], 1, "ISBN"),
        (["addbok"], 1, "addBook"),
        (["addbok", "--help"], 1, "addBook"),
        (["listBooks", "limt=3"], 1, "'limit'"),
        (["listBooks", "limit=ten"], 1, "must be an integer"),
        (["--offline", "forecast", "city=Madrid"], 1, "offline"),
        (["--ofline", "listBooks"], 2, "--offline"),
        (["listBooks", "dumas"], 2, "key=value"),
        (["listBooks", "limit=1", "limit=2"], 2, "twice"),
        (["listBooks", "query:=dumas"], 2, "not JSON"),
        (["listBooks", "--data-dir"], 2, "needs a value"),
        ([], 2, "--help"),
    ],
)
def test_failure_is_one_line_on_stderr(environment, arguments, status, words):
    finished = execute(environment, BINARY, "call", *arguments)
    assert (finished.returncode, finished.stdout) == (status, "")
    [message] = finished.stderr.splitlines()
    assert words in message


def test_indent_breaks_lines_in_a_pipe_too(command):
    plain, indented = (command("call", *flags, "listBooks").stdout for flags in ([], ["--indent"]))
    assert json.loads(plain) == json.loads(indented)
    assert plain.count("\n") == 1 < indented.count("\n")


def test_help_has_every_method_and_parameter(environment):
    overview = execute(environment, BINARY, "call", "--help", check=True).stdout
    for name, method in contract.methods().items():
        [entry] = [block for block in overview.split("\n\n") if block.startswith(f"{name}: ")]
        page = execute(environment, BINARY, "call", name, "--help", check=True).stdout
        assert page.startswith(method["summary"])
        for param in {param["name"] for param in method["params"]} - {"progressToken"}:
            assert param in entry and f"  {param}=<" in page


def test_progress_shows_on_a_terminal_and_is_cleared(environment):
    screen, terminal = pty.openpty()
    command = [BINARY, "call", "addBook", f"isbn={MONTE_CRISTO.isbn}"]
    output = subprocess.check_output(command, env=environment, stderr=terminal, timeout=PATIENCE)
    shown = os.read(screen, 4096).decode()
    os.close(screen)
    os.close(terminal)
    assert json.loads(output)["book"]["title"] == MONTE_CRISTO.title
    assert re.fullmatch(r"(\r\x1b\[K\w[^\r\n]+)+\r\x1b\[K", shown)


def test_add_isbns(environment, call):
    scanned = f"{MONTE_CRISTO.isbn}\r\n\n 0-14-044926-4 \n{UNKNOWN_ISBN}\n{SOLITUDE.isbn}"
    finished = execute(environment, SHELL / "examples/add-isbns", "attic", stdin=scanned)
    rows = {row.split("\t")[1]: row.split("\t") for row in finished.stdout.splitlines()}
    assert {isbn: row[0] for isbn, row in rows.items()} == {
        MONTE_CRISTO.isbn: "added", "0-14-044926-4": "known", UNKNOWN_ISBN: "failed",
        SOLITUDE.isbn: "added",
    }  # fmt: skip
    assert (finished.returncode, rows[SOLITUDE.isbn][2]) == (1, SOLITUDE.title)
    assert call("listBooks", "tag=attic")["total"] == 2
    execute(environment, SHELL / "examples/add-isbns", stdin=SOLITUDE.isbn, check=True)


def test_weather_line(environment, call):
    def weather_line(*city):
        return execute(environment, SHELL / "examples/weather-line", *city)

    assert (weather_line().returncode, weather_line().stdout) == (1, "")
    call("addCity", "name=Bogotá")
    assert re.fullmatch(r"\S+ -?\d+°C Bogotá\n", weather_line().stdout)
    assert weather_line("paris, tx").stdout.endswith("°C Paris\n")
