"""Random command lines, in a pipe and on terminals of any width."""

import re

import awkward
import pytest
from effort import scaled
from furnished import FLAGS
from probes import CAPPING, check_database
from session import BINARY
from terminal import Terminal

from clients import execute

COMMANDS = [
    "add", "list", "search", "show", "edit", "read", "note", "remove", "undo", "duplicates",
    "duplicates merge", "stats", "weather", "city add", "city edit", "city remove", "call getBook",
]  # fmt: skip
# These would name files or hosts, which must stay within the test's own.
NOT_RANDOM = {"--cover-url", "--file-url"}


@pytest.mark.parametrize("name", COMMANDS)
def test_any_command_line_gets_an_answer(
    furnished, command, environment, data_dir, tmp_path, rng, name
):
    def word():
        text = rng.choice([awkward.text(rng), str(rng.choice(awkward.NUMBERS)), "1", "2", "{city}"])
        return text.replace("\0", "")

    furnished.prepare("forecast")
    page = command("help", *name.split()).stdout.replace("[no-]", "")
    options = [
        each
        for each in re.findall(r"^  (--[a-z-]+)( [A-Z]+)?", page, re.MULTILINE)
        if each[0] not in NOT_RANDOM
    ]
    for _ in range(scaled(6, 400)):
        words = [
            *CAPPING,
            BINARY,
            *FLAGS,
            *name.split(),
            *(word() for _ in range(rng.choice([0, 1, 1, 2]))),
        ]
        for flag, takes_value in rng.sample(options, min(len(options), rng.randrange(3))):
            words.append(f"{flag}={word()}" if takes_value else flag)
        if rng.random() < 0.5:
            finished = execute(environment, *words, cwd=tmp_path)
            status, output = finished.returncode, finished.stderr
        else:
            terminal = Terminal(
                environment, *words, columns=rng.choice([1, 20, 33, 300]), cwd=tmp_path
            )
            terminal.type("\x04")
            status, output = terminal.finish().status, terminal.output.decode()
        assert status in (0, 1, 2) and "unexpectedly" not in output, (words, output)
    check_database(data_dir / "almanac.db")
