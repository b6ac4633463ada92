"""Runs a frozen transcript: on a fresh data folder, or on the database that it comes with."""

import contextlib
import json
import sqlite3

from session import run


def replay(folder, environment, data_dir):
    """The server's output, with the paths of this run replaced by $DATA and $HERE."""
    if (folder / "almanac.sql").exists():
        data_dir.mkdir()
        with contextlib.closing(sqlite3.connect(data_dir / "almanac.db")) as db:
            db.executescript((folder / "almanac.sql").read_text(encoding="utf-8"))
    requests = (folder / "requests.jsonl").read_bytes()
    flags = ["--replay", "recording.jsonl", "--data-dir", data_dir]
    finished = run(environment, requests, *flags, cwd=folder)
    assert (finished.returncode, finished.stderr) == (0, b"")
    return finished.stdout.decode().replace(str(data_dir), "$DATA").replace(str(folder), "$HERE")


def messages(text):
    return [json.loads(line) for line in text.split("\n") if line]
