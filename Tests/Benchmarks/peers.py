"""The libraries of one run, and the programs that are started on them."""

import contextlib
import os
import shutil
import sqlite3
import sys
import tempfile
from pathlib import Path

import libraries
from measuring import Server
from session import BINARY, isolated_environment, line, request

HERE = Path(__file__).parent
SMALL, MEDIUM, LARGE = 10_000, 100_000, 1_000_000


class Bench:
    def __init__(self, folder, services):
        self.folder, self.services = folder, services
        self._files = {}

    def files(self, size):
        if size not in self._files:
            self._files[size] = libraries.write_files(size, self.folder)
        return self._files[size]

    def serve(self, data_dir, *flags, binary=BINARY):
        return Server([binary, *flags], isolated_environment(self.services.url, data_dir))

    def library(self, size, binary=BINARY):
        """A data folder in the format of `binary`, which is not to be changed."""
        data_dir = self.folder / f"library-{size}{'' if binary == BINARY else '-other'}"
        if not data_dir.exists():
            with self.serve(data_dir, binary=binary) as server:
                # Among a million books, some in different files have one title and author.
                added = sum(
                    server.call("importBooks", path=str(path), match="edition")["added"]
                    for path in self.files(size)
                )
            assert added == size
        return data_dir

    @contextlib.contextmanager
    def scratch(self, size=0, binary=BINARY):
        """A data folder to change: an empty one, or a copy of a library."""
        with tempfile.TemporaryDirectory(dir=self.folder) as data_dir:
            if size:
                copy = shutil.copy(self.library(size, binary) / "almanac.db", data_dir)
                # Or the first sync that is timed would have to write the copy.
                with open(copy) as file:
                    os.fsync(file)
            yield data_dir

    def almanac(self, size):
        return self.serve(self.library(size))

    def baseline(self, size):
        command = [sys.executable, HERE / "baseline_server.py", self.library(size) / "almanac.db"]
        return Server(command, {})

    def ready_made(self, size):
        path = self.folder / f"ready-made-{size}.db"
        path.unlink(missing_ok=True)
        with self.almanac(size) as server, contextlib.closing(sqlite3.connect(path)) as db:
            replies = server.pipe([line(request("getBook", id=id + 1)) for id in range(size)])
            books = (
                reply.partition(b'"book":')[2][:-2] for reply in b"".join(replies).splitlines()
            )
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("CREATE TABLE book (id INTEGER PRIMARY KEY, json BLOB)")
            with db:
                db.executemany("INSERT INTO book VALUES (?, ?)", enumerate(books, 1))
        return Server([sys.executable, HERE / "ready_made_server.py", path], {})

    def queries(self):
        """A common, a middling and a rare word."""
        words = libraries.title_words(libraries.read_file(self.files(SMALL)[0]))
        return [words[0], words[30], words[3000]]
