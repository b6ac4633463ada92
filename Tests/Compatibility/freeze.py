"""Freezes this version's database, transcripts and sync in a new folder here. Once a release:

PYTHONPATH=Tests/Support python3 Tests/Compatibility/freeze.py

With --unreleased it rewrites the folder of that name, for a format that may still change.
"""

import contextlib
import json
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

from fake_books import MONTE_CRISTO, SOLITUDE
from fake_services import FakeServices
from fake_weather import NOW
from machines import Fleet, git
from session import BINARY, ROOT, isolated_environment, line, pipe, request, run

CATALOG_URL = "https://openlibrary.org/catalog.json"
EVERY_FIELD = {
    "title": "L'Étranger", "subtitle": "Roman", "authors": ["Albert Camus"],
    "contributors": [{"name": "Matthew Ward", "role": "translator"}], "publisher": "Gallimard",
    "published": "1942-05", "pages": 185, "language": "fr", "description": "Lines,\n\"quoted\".",
    "subjects": ["Algeria"], "series": "Cycle de l'absurde", "seriesIndex": 1.5,
    "coverUrl": "https://example.org/cover.jpg", "fileUrl": "https://example.org/book.epub",
    "identifiers": {"wikidata": "Q163297"}, "tags": ["Classics", "français"], "favorite": True,
    "status": "read", "rating": 4.5, "readings": [{"started": "2019", "finished": "2020-02-29"}],
    "review": "Hot.", "citationKey": "camus42", "extra": {"Shelf": "3"},
    "importIds": {"goodreads": "1"}, "addedAt": "2019-01-02T03:04:05Z",
    "notes": [{"kind": "quote", "text": "Aujourd'hui, maman est morte.", "page": 9}],
}  # fmt: skip
FILLING = [
    ("addBook", EVERY_FIELD),
    ("addBook", {"isbn": MONTE_CRISTO.isbn, "tags": ["classics"]}),
    ("addBook", {"isbn": SOLITUDE.isbn, "status": "toRead"}),
    ("addBook", {"title": "吾輩は猫である", "authors": ["夏目漱石"]}),
    ("addBook", {"title": "Book 10", "authors": ["Ludwig van Beethoven"]}),
    ("loadCatalog", {"url": CATALOG_URL}),
    ("addNote", {"bookId": 2, "kind": "bookmark", "page": 100}),
    ("addBook", {"title": "Removed", "notes": [{"text": "Removed"}]}),
    ("removeBook", {"id": 7}),
    ("addCity", {"name": "paris tx"}),
    ("addCity", {"name": "Bogotá"}),
    ("addCity", {"name": "London"}),
    ("removeCity", {"city": 3}),
    ("updateSettings", {"sort": "author", "favoritesFirst": True, "units": "imperial"}),
    ("updateSettings", {"ignoreArticles": True}),
    (
        "renameAuthor",
        {"name": "夏目漱石", "newName": "Natsume Sōseki", "sortName": "Natsume, Sōseki"},
    ),
    ("logReading", {"id": 3, "page": 10}),
    ("updateBooks", {"where": {"ids": [3]}, "set": {"loan": {"to": "Bo", "since": "2026"}}}),
    ("addFile", {"id": 3, "url": "https://example.org/solitude.epub"}),
    ("markDistinct", {"ids": [4, 5]}),
]
SHARED = [
    *[
        ("addBook", {"title": title, "authors": ["Bo Moss"]})
        for title in ("Ash", "Elm", "Oak", "Yew")
    ],
    ("updateBook", {"id": 2, "editions": [{"isbn": SOLITUDE.isbn}], "owned": True}),
    ("mergeBooks", {"ids": [2, 3]}),
    ("markDistinct", {"ids": [2, 4]}),
    ("removeBook", {"id": 5}),
    ("renameAuthor", {"name": "Bo Moss", "newName": "B. Moss", "sortName": "Moss, B."}),
    ("addBook", {"title": "Ponds", "type": "article-journal", "csl": {"volume": "7"}}),
    ("addCity", {"name": "Cabin", "latitude": 61, "longitude": 8}),
    ("updateSettings", {"readingGoals": {"2026": 12}, "ignoreArticles": True}),
]
# The writes show that stored sort keys, hashes and id counters still fit new ones.
CHECKS = [
    ("listBooks", {}),
    ("listNotes", {}),
    ("listSections", {}),
    ("listAuthors", {}),
    ("listCities", {}),
    ("getSettings", {}),
    *[("listBooks", {"query": query, "limit": 0}) for query in ("etranger", "猫", "garcia marq")],
    ("listNotes", {"query": "mama"}),
    ("addBook", {"title": "BOOK  10", "authors": ["Ludwig van Beethoven"]}),
    ("addBook", {"title": "Renamed", "importIds": {"goodreads": "1"}}),
    ("addBook", {"title": "Book 2", "authors": ["Albert Camus"], "notes": [{"text": "New"}]}),
    ("listBooks", {"sort": "title", "favoritesFirst": False, "limit": 2}),
    ("listAuthors", {"query": "camus"}),
    ("loadCatalog", {"url": CATALOG_URL}),
    ("addBook", {"title": "Book 10", "authors": ["Ludwig van Beethoven"], "allowDuplicate": True}),
    ("findDuplicates", {}),
    ("searchLibrary", {"query": "algeira", "select": ["title"]}),
    ("listBooks", {"lent": True, "missing": ["rating"], "select": ["loan", "progress"]}),
    ("readingStats", {}),
    ("listBooks", {"author": "Soseki Natsume"}),
    ("addCity", {"name": "Paris TX"}),
    ("addCity", {"name": "Home", "latitude": 1, "longitude": 2}),
    ("updateBook", {"id": 2, "rating": 5}),
    ("removeBook", {"id": 8}),
    ("listChanges", {}),
    ("restoreBook", {"id": 7}),
    ("undo", {"change": 13}),
]


def lines(calls):
    return b"".join(line(request(name, id, **params)) for id, (name, params) in enumerate(calls, 1))


def dump(db, is_full=True):
    """Unlike `iterdump`, it fills the full-text tables by their rows and leaves out their blobs."""
    for name in ("application_id", "user_version"):
        yield f"PRAGMA {name} = {db.execute(f'PRAGMA {name}').fetchone()[0]};"
    yield "PRAGMA journal_mode = WAL;\nBEGIN;"
    kinds = dict(db.execute("SELECT name, type FROM pragma_table_list"))
    # The counters come last, since inserting rows moves them.
    entries = "SELECT name, sql FROM sqlite_schema WHERE sql NOTNULL ORDER BY name LIKE 'sqlite%'"
    for name, sql in db.execute(entries).fetchall():
        if kinds.get(name) == "shadow":
            continue
        yield f"DELETE FROM {name};" if name == "sqlite_sequence" else f"{sql};"
        if name not in kinds or "fts5vocab" in sql:
            continue
        columns = [row[1] for row in db.execute(f"PRAGMA table_info({name})")]
        columns = ["rowid", *columns] if kinds[name] == "virtual" else columns
        rows = db.execute(f"SELECT {', '.join(f'quote({c})' for c in columns)} FROM {name}")
        values = [f"  ({', '.join(row)})" for row in rows]
        if not values and (not is_full or name.startswith("sync_")):
            continue
        assert values, f"add a request to FILLING that puts a row in {name}"
        yield f"INSERT INTO {name} ({', '.join(columns)}) VALUES\n" + ",\n".join(values) + ";"
    yield "COMMIT;\n"


def freeze_transcripts(release):
    """With the fixtures that they import, since those may change too."""
    transcripts = shutil.copytree(ROOT / "Tests/Transcripts", release / "Transcripts")
    for requests in transcripts.glob("*/requests.jsonl"):
        for name in re.findall(r'"\.\./\.\./(Fixtures/.*?)"', requests.read_text(encoding="utf-8")):
            (release / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / "Tests" / name, release / name)


def freeze_database(folder, environment, scratch):
    replies = pipe(environment, lines(FILLING), "--record", scratch / "unused", "--now", NOW)
    assert all("result" in reply for reply in replies), replies
    folder.mkdir(parents=True)
    with contextlib.closing(sqlite3.connect(scratch / "data/almanac.db")) as db:
        (folder / "almanac.sql").write_text("\n".join(dump(db)), encoding="utf-8")
    (folder / "requests.jsonl").write_bytes(lines(CHECKS))
    header = {"almanacRecording": 1, "now": "2026-04-01T00:00:00Z", "keys": []}
    (folder / "recording.jsonl").write_bytes(line(header))
    subprocess.run([BINARY, "test", "--update", folder], env=environment, check=True)
    output = (folder / "replies.jsonl").read_text(encoding="utf-8")
    assert '"error"' not in output, output


def freeze_sync(folder, environment, scratch):
    """A remote, a library that has changes to take in and to send, and what the two come to."""
    scratch.mkdir()
    fleet = Fleet(scratch, environment)
    try:
        frozen, other = fleet.machine().at("2026-01-01"), fleet.machine().at("2026-01-01")
        for method, params in [FILLING[0], *SHARED]:
            frozen.call(method, **params)
        frozen.load("shelf.csv", "Title,Author,Rating\nWalden,Henry David Thoreau,4\n")
        fleet.join(frozen, other)
        frozen.at("2026-02-01").edit("Walden", rating=2)
        other.at("2026-02-02").edit("Walden", rating=3)
        other.sync()
        assert frozen.sync()["conflicts"]
        frozen.at("2026-03-01").note("Walden", "Not sent yet.")
        other.at("2026-03-02").edit("Walden", addTags=["not taken in yet"])
        other.sync()

        folder.mkdir()
        stream = git(fleet.remote, "fast-export", "main")
        (folder / "remote.fast-export").write_text(stream, encoding="utf-8")
        with contextlib.closing(sqlite3.connect(frozen.data / "almanac.db")) as db:
            sql = "\n".join(dump(db, is_full=False)).replace(str(fleet.remote), "$REMOTE")
        assert str(scratch) not in sql + stream
        (folder / "almanac.sql").write_text(sql, encoding="utf-8")
        fleet.settle()
        state = json.dumps(frozen.state(), ensure_ascii=False, indent=1, sort_keys=True)
        (folder / "state.json").write_text(state + "\n", encoding="utf-8")
    finally:
        fleet.dispose()


def main():
    with FakeServices() as services, tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        environment = isolated_environment(services.url, scratch / "data")
        release = (
            Path(__file__).parent / run(environment, b"", "--version").stdout.split()[1].decode()
        )
        is_unreleased = sys.argv[1:] == ["--unreleased"]
        if is_unreleased:
            release = release.with_name("unreleased")
            shutil.rmtree(release, ignore_errors=True)
        elif release.exists():
            sys.exit(f"{release} is frozen already, and must never change.")
        services.routes["/catalog.json"] = [{"title": "Pro Git", "authors": "Scott Chacon"}]
        staged = scratch / "release"
        if not is_unreleased:
            freeze_transcripts(staged)
        freeze_database(staged / "Transcripts/database", environment, scratch)
        freeze_sync(staged / "Sync", environment, scratch / "fleet")
        shutil.move(staged, release)


if __name__ == "__main__":
    main()
