"""Looks at a server and its data from outside."""

import contextlib
import json
import os
import re
import resource
import shutil
import sqlite3
import subprocess
from pathlib import Path

from session import BINARY, PATIENCE, ROOT, line, request

MIB = 1 << 20
MEMORY_CAP = 1024 * MIB
CAPPING = ["prlimit", f"--data={MEMORY_CAP}"]

# Pairs of statements that agree when every transaction is whole.
AGREEMENTS = {
    "SELECT books, favorites, untagged FROM book_count": (
        "SELECT count(*), total(favorite), total(NOT tagged) FROM book"
    ),
    "SELECT rowid FROM book_search ORDER BY 1": "SELECT id FROM book ORDER BY 1",
    "SELECT rowid FROM note_search ORDER BY 1": (
        "SELECT id FROM note WHERE coalesce(text, comment) NOTNULL ORDER BY 1"
    ),
    "SELECT id FROM book WHERE tagged ORDER BY 1": (
        "SELECT DISTINCT book_id FROM book_tag ORDER BY 1"
    ),
    "SELECT id FROM tag ORDER BY 1": "SELECT DISTINCT tag_id FROM book_tag ORDER BY 1",
    "SELECT id FROM author ORDER BY 1": "SELECT DISTINCT author_id FROM book_author ORDER BY 1",
}


def database(path):
    return contextlib.closing(sqlite3.connect(path, isolation_level=None))


def check_database(path):
    """SQLite's own checks, and that counts, links and search indexes match the rows."""
    with database(path) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        for index in ("book_search", "note_search"):
            db.execute(f"INSERT INTO {index} ({index}) VALUES ('integrity-check')")
        for derived, source in AGREEMENTS.items():
            assert db.execute(derived).fetchall() == db.execute(source).fetchall(), derived


def saved_books(almanac):
    """Every book with its notes, in the order saved."""
    return json.loads(almanac.call("exportBooks", format="json")["text"])["books"]


def titles(almanac):
    return [book["title"] for book in saved_books(almanac)]


def capped(server):
    """It cannot allocate past the cap, so a lost bound fails a test and not the machine."""
    process = getattr(server, "process", server)
    with contextlib.suppress(ProcessLookupError):
        resource.prlimit(process.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    return server


def limit_file_size(server, size):
    """Stands for a full disk, which not every machine lets a test mount."""
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def peak_memory(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) * 1024


def processor_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def partial_files(folder):
    return list(folder.rglob(".almanac-partial-*"))


def script(*calls):
    """The lines for (method, parameters) pairs, with their positions as ids."""
    return b"".join(
        line(request(method, id, **params)) for id, (method, params) in enumerate(calls)
    )


def launch(launcher, environment, stdin, *flags):
    """Like `session.run`, through another program."""
    command = [*CAPPING, *launcher, BINARY, *flags]
    return subprocess.run(
        command, input=stdin, env=environment, capture_output=True, timeout=PATIENCE
    )


def replies_in(output):
    """By id. A killed server may leave half a line."""
    messages = map(json.loads, output.split(b"\n")[:-1])
    return {message["id"]: message for message in messages if "id" in message}


def write_books_csv(path, count):
    rows = (f"Book {n},Author {n % 97},shelf {n % 7},Note {n}\n" for n in range(count))
    path.write_text("title,author,tags,notes\n" + "".join(rows))
    return str(path)


def make_format_1(data_dir):
    """A data folder as 1.0.0 left it, with rows in every table."""
    dump = ROOT / "Tests/Compatibility/1.0.0/Transcripts/database/almanac.sql"
    shutil.rmtree(data_dir, ignore_errors=True)
    data_dir.mkdir()
    with database(data_dir / "almanac.db") as db:
        db.executescript(dump.read_text(encoding="utf-8"))
