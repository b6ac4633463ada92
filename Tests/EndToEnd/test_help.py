"""The help, the man page and the completions, which come from the commands' declarations."""

import os
import re
import shlex
import shutil

import pytest
from session import BINARY, ROOT
from terminal import Terminal

from clients import execute


@pytest.fixture
def names(command):
    listed = command("help", "all").stdout.split("\nBooks\n")[1].split("\nThe server\n")[0]
    return re.findall(r"^  ([a-z]+(?: [a-z]+)?)  ", listed, re.MULTILINE)


def test_the_first_help_has_every_command_on_about_one_screen(command, names):
    lines = command("--help").stdout.splitlines()
    assert (lines[1], len(lines) <= 31, max(map(len, lines)) <= 80) == ("Books", True, True)
    assert {name.split()[0] for name in names} <= set(" ".join(lines).split())
    assert "…" not in "".join(lines)


def test_every_command_has_help_and_it_touches_no_data(command, names, data_dir):
    assert {"add", "city add", "doctor", "test"} < set(names)
    everywhere = re.findall(r"^  (--[a-z-]+)", command("help", "all").stdout, re.MULTILINE)
    for name in names:
        page = command(*name.split(), "--help", ALMANAC_NWS_URL="wrong").stdout
        assert page == command("help", *name.split()).stdout
        assert page.startswith(f"Usage: almanac {name}") and "\nExamples\n" in page
        flags = re.findall(r"^  (--[a-z-]+)", page.replace("[no-]", ""), re.MULTILINE) + everywhere
        assert len(flags) == len(set(flags)), name
    assert not data_dir.exists()


def test_every_example_is_a_valid_command_line(command, names, environment, tmp_path):
    pages = [command("help", *name.split()).stdout for name in names]
    pages += [(ROOT / name).read_text() for name in ("README.md", "docs/command-line.md")]
    examples = re.findall(r"^(?:  |\$ )?almanac ([a-z][^|<>#\n]*)", "\n".join(pages), re.MULTILINE)
    examples = [example for example in examples if not re.search(r"\. |\.$|--help", example)]
    assert len(examples) > 60
    command("add", "9780140449266")
    for example in examples:
        finished = execute(environment, BINARY, *shlex.split(example), cwd=tmp_path)
        assert finished.returncode in (0, 1), example + finished.stderr


def test_the_man_page_formats_cleanly(command, names, tmp_path):
    (tmp_path / "almanac.1").write_text(command("man").stdout)
    environment = {"PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8", "MANWIDTH": "100"}
    page = execute(environment, "man", "--warnings=w", "-l", tmp_path / "almanac.1", check=True)
    assert page.stderr == ""
    assert all(f"almanac {name}" in page.stdout for name in names)
    assert "--min-rating N" in page.stdout and "--author 'Jane Austen'" in page.stdout


SHELLS = {
    "bash": (["--norc"], 'eval "$(almanac completions bash)"'),
    "zsh": (["-f"], 'autoload compinit; compinit -Du; eval "$(almanac completions zsh)"'),
    "fish": (
        ["--no-config"],
        "set fish_autosuggestion_enabled 0; almanac completions fish | source",
    ),
}
COMPLETED = {
    "wea": "weather",
    "--offline city rem": "--offline|city|remove",
    "list --min-ra": "list|--min-rating",
    "list --status pau": "list|--status|paused",
    "list --sort=publ": "list|--sort=published",
    "list --tag sc": "list|--tag|science fiction",
    "show aus": "show|austen1815emma",
    "show em": "show|emma",
    "list --author Ja": "list|--author|Jane Austen",
    "config wind-u\tbea": "config|wind-unit|beaufort",
    "weather Mu": "weather|Mum's",
    "call listRem": "call|listRemovedBooks",
    "call forecast uni\timp": "call|forecast|units=imperial",
    "import good": "import|goodreads.csv",
}


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_in_the_real_shell(shell, environment, almanac, tmp_path):
    almanac.call(
        "addBook", title="Emma", authors=["Jane Austen"], published="1815", tags=["science fiction"]
    )
    almanac.call("addCity", name="Madrid", label="Mum's")
    (tmp_path / "goodreads.csv").touch()
    # It completes as the real one does, and otherwise only shows the words that it was given.
    program = tmp_path / "bin/almanac"
    program.parent.mkdir()
    real = f'case $1 in __complete|completions) exec {shlex.quote(BINARY)} "$@";; esac'
    program.write_text(f'#!/bin/sh\n{real}\nIFS="|"\necho "got:$*:end"\n')
    program.chmod(0o755)
    flags, setup = SHELLS[shell]
    variables = {"PATH": f"{program.parent}:{environment['PATH']}", "LANG": "C.UTF-8"}
    terminal = Terminal(environment | variables, shutil.which(shell), *flags, "-i", cwd=tmp_path)
    terminal.type(f"{setup}; almanac ready\r")
    terminal.wait_for("got:ready:end")
    for count, (typed, words) in enumerate(COMPLETED.items(), 2):
        terminal.type(f"almanac {typed}\t\r")
        terminal.wait_for(":end", times=count)
        assert re.findall("got:(.*):end", terminal.text)[-1] == words
    terminal.type("exit\r")
    terminal.finish()


def test_tab_makes_no_library(command, data_dir):
    assert command("__complete", "zsh", "--", "show", "").stdout == ""
    assert not data_dir.exists()
