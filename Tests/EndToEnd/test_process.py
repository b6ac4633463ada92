"""Flags, folders, signals and exit statuses."""

import os
import pty
import shutil
import signal
import stat
import subprocess

import pytest
from fake_books import BOOKS_PATH, MONTE_CRISTO
from session import BINARY, PATIENCE, line, pipe, request, run


def test_five_piped_requests_are_answered_and_outlive_the_process(environment):
    replies = pipe(
        environment,
        line(request("lookupISBN", 1, isbn="0-14-044926-4"))
        + line(request("addBook", 2, isbn="0-14-044926-4"))
        + line(request("listBooks", 3))
        + line(request("addCity", 4, name="London"))
        + line(request("forecast", 5)),
        "--now=2026-03-14T12:00:00Z",
    )
    results = {reply["id"]: reply["result"] for reply in replies}
    assert results[1]["book"]["title"] == MONTE_CRISTO.title
    assert results[3]["books"] == [results[2]["book"]]
    assert results[5]["city"] == results[4]["city"]

    [later] = pipe(environment, line(request("listBooks")), "--offline")
    assert later["result"] == results[3]


def test_help_and_version_touch_no_data(environment, data_dir):
    assert b"--allow-private-hosts" in run(environment, b"", "--help").stdout
    assert run(environment, b"", "--version").stdout.startswith(b"almanac 2.")
    assert not data_dir.exists()


@pytest.mark.parametrize(
    ("flags", "hint"),
    [
        (["--ofline"], "Did you mean '--offline'?"),
        (["listBooks"], "--help"),
        (["="], "--help"),
        ([""], "--help"),
        (["--data-dir"], "needs a value"),
        (["--data-dir", "--offline"], "needs a value"),
        (["--offline=yes"], "takes no value"),
        *[(["--timeout", value], "seconds") for value in ("0", "-1", "nan", "inf", "soon")],
        (["--now", "2026-02-30T00:00:00Z"], "2026-02-30"),
        (["--record", "a", "--replay", "b"], "together"),
        (["--replay", "missing.jsonl"], "No such file"),
        (["--replay", BINARY + "-not"], "Cannot read"),
    ],
)
def test_wrong_command_line_is_status_2_with_one_line(environment, flags, hint):
    finished = run(environment, b"", *flags)
    assert (finished.returncode, finished.stdout) == (2, b"")
    [message] = finished.stderr.decode().splitlines()
    assert hint in message


def test_mirror_that_is_no_url_is_named(environment):
    finished = run(environment | {"ALMANAC_OPENLIBRARY_URL": "127.0.0.1:1"})
    assert finished.returncode == 2
    assert b"ALMANAC_OPENLIBRARY_URL" in finished.stderr


def test_folders_follow_flags_then_variables_then_xdg(environment, tmp_path):
    def folders(*flags, **variables):
        [reply] = pipe(environment | variables, line(request("serverInfo")), *flags)
        return [os.path.relpath(reply["result"][key], tmp_path) for key in ("dataDir", "cacheDir")]

    assert folders() == ["data", "data/cache"]
    assert folders("--data-dir", tmp_path / "a") == ["a", "a/cache"]
    assert folders(ALMANAC_CACHE_DIR=str(tmp_path / "b")) == ["data", "b"]
    assert folders("--cache-dir", tmp_path / "c", ALMANAC_CACHE_DIR="/unused") == ["data", "c"]
    assert folders(ALMANAC_DATA_DIR="") == [".local/share/almanac", ".cache/almanac"]
    xdg = {"XDG_DATA_HOME": str(tmp_path / "d"), "XDG_CACHE_HOME": str(tmp_path / "e")}
    assert folders(ALMANAC_DATA_DIR="", **xdg) == ["d/almanac", "e/almanac"]


def test_data_is_private_and_whole_in_one_file_after_exit(environment, data_dir):
    pipe(environment, line(request("addBook", title="Emma")))
    assert stat.S_IMODE(data_dir.stat().st_mode) == 0o700
    assert stat.S_IMODE((data_dir / "almanac.db").stat().st_mode) == 0o600
    assert not (data_dir / "almanac.db-wal").exists()


def test_only_verbose_logs(environment):
    finished = run(environment, line(request("listBooks")), "--verbose")
    assert b"listBooks" in finished.stderr
    assert len(finished.stdout.splitlines()) == 1


def test_terminal_gets_one_line_saying_what_to_type(environment):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"\x04")
    finished = subprocess.run(
        [BINARY], stdin=terminal, env=environment, capture_output=True, timeout=PATIENCE
    )
    os.close(keyboard)
    os.close(terminal)
    [hint] = finished.stderr.splitlines()
    assert b'"jsonrpc":"2.0"' in hint


def test_shutdown_finishes_accepted_work_and_reads_no_more(almanac, services):
    gate = services.gate(BOOKS_PATH)
    adding = almanac.send("addBook", isbn=MONTE_CRISTO.isbn)
    gate.wait()
    almanac.write(line(request("shutdown", "stop")) + line(request("listBooks", "late")))
    almanac.wait_for(lambda: almanac.is_answered("stop"))
    gate.open()
    assert almanac.result(adding)["created"]
    assert almanac.process.wait(PATIENCE) == 0
    assert not almanac.is_answered("late")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_signal_stops_at_once_and_loses_nothing_answered(start, services, number):
    almanac = start()
    almanac.call("addBook", title="Emma")
    gate = services.gate(BOOKS_PATH)
    almanac.send("addBook", isbn=MONTE_CRISTO.isbn)
    gate.wait()
    almanac.process.send_signal(number)
    assert almanac.process.wait(PATIENCE) == -number
    assert [book["title"] for book in start().call("listBooks")["books"]] == ["Emma"]


def test_closing_stdout_ends_an_idle_server(environment):
    with subprocess.Popen(
        [BINARY], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
    ) as process:
        process.stdout.close()
        assert process.wait(PATIENCE) == 0


def test_flags_are_never_ignored_for_want_of_proc(environment, data_dir):
    def without_proc(*command):
        script = 'mount -t tmpfs none /proc && exec "$@"'
        private = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh"]
        return subprocess.run([*private, *command], input=b"", env=environment, capture_output=True)

    if not shutil.which("unshare") or without_proc("true").returncode != 0:
        pytest.skip("this account cannot make a mount namespace")
    finished = without_proc(BINARY, "--data-dir", data_dir / "other")
    assert (finished.returncode, b"/proc" in finished.stderr) == (2, True)
    assert not data_dir.exists()
