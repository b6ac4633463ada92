"""Fixtures for every Python test: the real binary, with all services pointed at loopback."""

import os
import signal
from pathlib import Path

import exchange
import pytest
from fake_services import FakeServices
from fake_weather import NOW
from machines import Fleet
from session import BINARY, ROOT, Session, isolated_environment

from clients import execute


def pytest_addoption(parser):
    parser.addoption("--rerecord", action="store_true", help="rewrite golden files")


def pytest_configure():
    # A run in the background or under nohup ignores these, and so would the programs it starts.
    for number in (signal.SIGINT, signal.SIGHUP, signal.SIGTERM):
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)


@pytest.fixture
def services():
    with FakeServices() as fakes:
        yield fakes


@pytest.fixture
def data_dir(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def environment(services, data_dir):
    return isolated_environment(services.url, data_dir)


@pytest.fixture
def start(environment):
    """Starts a server on the test's data folder: start("--offline", SOME_VARIABLE="value")."""
    sessions = []

    def start(*flags, **variables):
        sessions.append(Session(flags, environment | variables))
        return sessions[-1]

    yield start
    for session in sessions:
        session.dispose()


@pytest.fixture
def almanac(start):
    return start()


@pytest.fixture
def fleet(environment, tmp_path):
    fleet = Fleet(tmp_path, environment)
    yield fleet
    fleet.dispose()


@pytest.fixture
def command(environment):
    """Runs a command in a pipe: command("list", "--all", stdin="", status=0, LANG="fr_FR")."""

    def command(*arguments, stdin="", status=0, cwd=None, **variables):
        words = [BINARY, "--now", NOW, *arguments]
        finished = execute(environment | variables, *words, stdin=stdin, cwd=cwd)
        assert status in (None, finished.returncode), finished.stdout + finished.stderr
        finished.rows = [line.split("\t") for line in finished.stdout.split("\n")[:-1]]
        return finished

    return command


@pytest.fixture
def corpus():
    """The folder of other people's recordings, samples and specifications."""
    if not os.environ.get("ALMANAC_CORPUS"):
        pytest.skip("ALMANAC_CORPUS is not set")
    return Path(os.environ["ALMANAC_CORPUS"])


@pytest.fixture
def golden(request):
    """Compares text with a file. Rewriting one fails the run, so it cannot pass unread."""
    rewritten = []

    def compare(path, actual):
        expected = path.read_text(encoding="utf-8") if path.exists() else None
        if request.config.getoption("--rerecord") and actual != expected:
            path.write_text(actual, encoding="utf-8")
            rewritten.append(str(path.relative_to(ROOT)))
        else:
            assert actual == expected, f"{path} is out of date; `make golden` rewrites it"

    yield compare
    if rewritten:
        pytest.fail(f"rewrote {', '.join(rewritten)}", pytrace=False)


@pytest.fixture
def read(almanac, tmp_path):
    """Imports a text or bytes from a file, and gives the report and all the books."""

    def read(content, name="books.csv", **params):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return exchange.imported(almanac, path, **params), exchange.exported(almanac)

    return read
