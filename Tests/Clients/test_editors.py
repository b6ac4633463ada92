"""The files in clients/editors, each in its real editor with no screen."""

import json
import re

import pytest
from fake_books import SOLITUDE
from session import ROOT

from clients import client_environment, execute

EDITORS = ROOT / "clients/editors"
PROGRAMS = ROOT / "Tests/Clients/programs"
COMMANDS = {
    "neovim": [ROOT / ".build/nvim/bin/nvim", "--clean", "-l", PROGRAMS / "drive.lua"],
    "vim": ["vim", "--clean", "-es", "-S", PROGRAMS / "drive.vim"],
    "emacs": ["emacs", "-Q", "--batch", "--load", PROGRAMS / "drive.el"],
}


@pytest.fixture(params=COMMANDS)
def edit(request, environment, services, tmp_path):
    """Gives an editor commands, each after the last has shown its message, and returns those."""
    services.weather.now = None

    def edit(*steps, **overrides):
        shown = tmp_path / "shown.txt"
        variables = {"EDITORS": str(EDITORS), "STEPS": json.dumps(steps), "SHOWN": str(shown)}
        variables |= client_environment(environment) | overrides
        execute(variables, *COMMANDS[request.param], check=True, cwd=tmp_path)
        return shown.read_text(encoding="utf-8").splitlines()

    return edit


def test_adds_a_book(edit, start):
    added, again, refused = edit(
        ["AddBook", SOLITUDE.isbn], ["AddBook", "ISBN 84-376-0494-X"], ["AddBook", "123"]
    )
    assert (added, again) == (f"Added {SOLITUDE.title}", f"You already have {SOLITUDE.title}")
    later = start()
    assert refused == later.error("addBook", isbn="123")["message"]
    assert later.call("getBook", isbn=SOLITUDE.isbn)["book"]["title"] == SOLITUDE.title


def test_shows_the_weather(edit, almanac):
    almanac.call("addCity", name="Madrid")
    for shown, city in zip(
        edit(["Weather", ""], ["Weather", "Bogotá, CO"]), ["Madrid", "Bogotá, CO"], strict=True
    ):
        forecast = almanac.call("forecast", city=city)
        now = forecast["current"]
        name, icon, degrees, rest = re.fullmatch(r"(\w+): (\S+) (\S+)°C, (.*)", shown).groups()
        assert (name, icon) == (forecast["city"]["name"], now["icon"])
        assert float(degrees) == now["temperature"]
        assert rest == f"{now['description']} ({forecast['attribution']['text']})"


def test_says_why_the_server_cannot_start(edit, data_dir):
    data_dir.mkdir()
    (data_dir / "almanac.db").write_text("This is no database. " * 100)
    [shown] = edit(["Weather", ""])
    assert re.search(r"almanac\.db|Almanac stopped", shown)


def test_says_that_the_server_is_missing(edit):
    [shown] = edit(["Weather", ""], ALMANAC_BIN="absent")
    assert shown.startswith("Cannot run absent.")
