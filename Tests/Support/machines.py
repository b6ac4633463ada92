"""Several libraries that sync through one bare repository in a temporary folder."""

import json
import os
import subprocess
from contextlib import contextmanager

from session import Session

NOTHING = {"books": 0, "notes": 0, "cities": 0, "settings": 0}
LOCAL = {"id", "revision", "bookId", "bookTitle"}


def git(folder, *arguments, check=True):
    identity = ["-c", "user.name=Test", "-c", "user.email=tests@almanac.invalid"]
    finished = subprocess.run(
        ["git", *identity, "-C", folder, *map(str, arguments)],
        env={"PATH": os.environ["PATH"], "HOME": str(folder)},
        capture_output=True,
        check=check,
    )
    return finished.stdout.decode(errors="replace")


def bare_repository(path):
    path.mkdir(parents=True)
    git(path, "init", "--quiet", "--bare", "--initial-branch=main")
    return path


class Machine:
    """One data folder, and its server. `at` restarts that with a clock that stands still."""

    def __init__(self, folder, environment):
        self.folder, self.data = folder, folder / "data"
        folder.mkdir()
        self.environment = environment | {"HOME": str(folder), "ALMANAC_DATA_DIR": str(self.data)}
        self.server = None
        self.restart()

    def restart(self, *flags, **variables):
        if self.server:
            self.server.dispose()
        self.server = Session(flags, self.environment | variables)
        self.call("serverInfo")

    def at(self, day):
        self.restart("--now", day + "T12:00:00Z")
        return self

    def call(self, method, /, **params):
        return self.server.call(method, **params)

    def error(self, method, /, **params):
        return self.server.error(method, **params)

    def sync(self, **params):
        return self.call("sync", **params)

    def add(self, title, **fields):
        return self.call("addBook", title=title, allowDuplicate=True, **fields)["book"]

    def books(self):
        return self.call("listBooks", limit=1000)["books"]

    def titles(self):
        return sorted(book["title"] for book in self.books())

    def book(self, title):
        [book] = [book for book in self.books() if book["title"] == title]
        return book

    def id(self, title):
        return self.book(title)["id"]

    def edit(self, name, /, **fields):
        return self.call("updateBook", id=self.id(name), **fields)

    def remove(self, title):
        return self.call("removeBook", id=self.id(title))

    def merge(self, *titles):
        return self.call("mergeBooks", ids=[self.id(title) for title in titles])

    def note(self, title, text, **fields):
        return self.call("addNote", bookId=self.id(title), text=text, **fields)["note"]

    def notes(self, title=None):
        return self.call("listNotes", bookId=title and self.id(title), limit=1000)["notes"]

    def texts(self, title=None):
        return sorted(note["text"] for note in self.notes(title))

    def cities(self):
        return [(city["name"], city["label"]) for city in self.call("listCities")["cities"]]

    def load(self, name, text):
        (self.folder / name).write_text(text)
        return self.call("importBooks", path=str(self.folder / name))

    def state(self):
        """All that must be the same on every machine."""

        def shared(record):
            text = json.dumps({key: record[key] for key in record.keys() - LOCAL})
            # Each machine has its own place for a shared folder.
            return json.loads(text.replace(str(self.folder), "~"))

        books = self.books()
        uids = {book["id"]: book["uid"] for book in books}
        settings = self.call("getSettings")["settings"]
        return {
            "books": {book["uid"]: shared(book) for book in books},
            "notes": {n["uid"]: shared(n) | {"book": uids[n["bookId"]]} for n in self.notes()},
            "cities": [shared(city) for city in self.call("listCities")["cities"]],
            "settings": [settings[name] for name in ("readingGoals", "ignoreArticles")],
        }


class Fleet:
    def __init__(self, folder, environment):
        self.folder, self.environment, self.machines = folder, environment, []
        self.remote = bare_repository(folder / "library.git")

    def machine(self):
        name = "abcdefgh"[len(self.machines)]
        self.machines.append(Machine(self.folder / name, self.environment))
        return self.machines[-1]

    def join(self, *machines, **params):
        return [m.call("setUpSync", remote=str(self.remote), **params) for m in machines][-1]

    def pair(self, *books):
        """Two machines that both have these books. The second one's clock is a month later."""
        first, second = self.machine().at("2026-01-01"), self.machine().at("2026-01-01")
        for book in books:
            first.add(**({"title": book} if isinstance(book, str) else book))
        self.join(first, second)
        return first.at("2026-02-01"), second.at("2026-03-01")

    def settle(self, *machines):
        """Syncs until all are the same and quiet, and returns the conflicts."""
        machines = machines or self.machines
        reports = [machine.sync() for _ in range(2) for machine in machines]
        tip = self.tip()
        for machine in machines:
            report = machine.sync()
            assert (report["received"], report["sent"]) == (NOTHING, NOTHING), report
            assert machine.call("syncStatus")["unsent"] == NOTHING
            assert not (found := differences(machine.state(), machines[0].state())), found
        assert self.tip() == tip
        assert not (problems := [each for r in reports for each in r["problems"]]), problems
        return [conflict for report in reports for conflict in report["conflicts"]]

    def tip(self):
        return git(self.remote, "rev-parse", "--verify", "--quiet", "main", check=False).strip()

    def paths(self):
        return git(self.remote, "ls-tree", "-r", "--name-only", "main").split()

    def path(self, record):
        [path] = [path for path in self.paths() if record["uid"] in path]
        return path

    def file(self, record):
        return json.loads(git(self.remote, "show", "main:" + self.path(record)))

    def everything(self):
        """Every object in the remote, its history included."""
        return git(self.remote, "cat-file", "--batch-all-objects", "--batch")

    @contextmanager
    def by_hand(self):
        """A checkout, whose changes are committed and pushed."""
        clone = self.folder / "clone"
        if not clone.exists():
            git(self.folder, "clone", "--quiet", self.remote, clone)
        git(clone, "pull", "--quiet", check=False)
        yield clone
        git(clone, "add", "--all")
        git(clone, "commit", "--quiet", "--message=By hand")
        git(clone, "push", "--quiet", "origin", "HEAD:main")

    def patch(self, record, **members):
        with self.by_hand() as clone:
            (clone / self.path(record)).write_text(json.dumps(self.file(record) | members))

    def dispose(self):
        for machine in self.machines:
            machine.server.dispose()


def differences(one, other, path=""):
    if not (isinstance(one, dict) and isinstance(other, dict)):
        return [] if one == other else [(path, one, other)]
    keys = sorted(one.keys() | other.keys())
    return [each for k in keys for each in differences(one.get(k), other.get(k), f"{path}/{k}")]
