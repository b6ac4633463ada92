"""A database that is damaged, newer, or someone else's."""

import pytest
from effort import scaled
from fake_books import MONTE_CRISTO
from probes import database, replies_in, script, write_books_csv
from session import pipe, run

PAGE_SIZE = 4096
TOUR = [
    ("listBooks", {"favoritesFirst": True, "sort": "author"}),
    ("listBooks", {"query": "book", "tag": "shelf 1", "offset": 2}),
    ("listSections", {}),
    ("listSeries", {}),
    ("readingStats", {}),
    ("searchLibrary", {"query": "boook nite"}),
    ("findDuplicates", {}),
    ("indexFiles", {}),
    ("listAuthors", {}),
    ("listNotes", {"query": "note"}),
    *[("exportBooks", {"format": name}) for name in ("json", "goodreads", "bibtex", "csl-json")],
    ("getSettings", {}),
    ("listCities", {}),
    ("addCity", {"name": "London"}),
    ("forecastAll", {"days": 1}),
    ("subscribe", {"topics": []}),
    ("addBook", {"title": "Book 1", "authors": ["Author 1"], "notes": [{"text": "New"}]}),
    ("addBook", {"title": "Book", "tags": ["shelf 1"]}),
    ("updateBook", {"id": 1, "favorite": False, "addTags": ["new"]}),
    ("updateNote", {"id": 2, "page": 2}),
    ("logReading", {"id": 1, "percent": 50}),
    ("updateBooks", {"where": {"tag": "shelf 2"}, "set": {"series": "Fen"}}),
    ("renameAuthor", {"name": "Author 5", "newName": "Author 6"}),
    ("renameTag", {"name": "shelf 3", "newName": "shelf 4"}),
    ("mergeBooks", {"ids": [1, 8]}),
    ("markDistinct", {"ids": [9, 10]}),
    ("updateCity", {"city": 1, "position": 2, "label": "Home"}),
    ("removeBook", {"id": 2}),
    ("removeCity", {"city": 1}),
    ("listChanges", {"bookId": 3}),
    ("listRemovedBooks", {}),
    ("restoreBook", {"id": 4}),
    *[("undo", {"change": change}) for change in (5, 4, 3, 2)],
    ("purgeHistory", {}),
]
EXTREMES = {
    "INTEGER": [2**63 - 1, -(2**63), -1],
    "BLOB": [b"", b"\xff" * 15, bytes(16)],
    "REAL": [float("inf"), -1e308, 1e-320],
    "TEXT": ["", "\0", "978", '[{"started":7}]', "978" + "é" * 10],
}


@pytest.fixture
def library(environment, data_dir, tmp_path):
    """The path of a closed database with something in most tables."""
    calls = [
        ("addBook", {"isbn": MONTE_CRISTO.isbn, "favorite": True, "importIds": {"a": "1"}}),
        ("importBooks", {"path": write_books_csv(tmp_path / "books.csv", 20)}),
        ("updateBook", {"id": 3, "rating": 4}),
        ("removeBook", {"id": 4}),
        ("addCity", {"name": "London"}),
        ("updateSettings", {"language": "es"}),
        ("forecastAll", {}),
    ]
    assert all("result" in reply for reply in pipe(environment, script(*calls)))
    return data_dir / "almanac.db"


def take_tour(environment, path):
    """Every request gets an answer; or there is one line and an untouched file. True if refused."""
    before = path.read_bytes()
    finished = run(environment, script(*TOUR), "--offline")
    if finished.returncode == 1:
        [message] = finished.stderr.decode().splitlines()
        assert str(path) in message and path.read_bytes() == before
        return True
    assert (finished.returncode, finished.stderr) == (0, b"")
    replies = replies_in(finished.stdout).values()
    assert len(replies) == len(TOUR)
    codes = {reply["error"]["code"] for reply in replies if "error" in reply}
    assert -32603 not in codes
    return 3001 in codes


def restore(path, content):
    for side_file in path.parent.glob("almanac.db-*"):
        side_file.unlink()
    path.write_bytes(content)


def make_newer(path):
    with database(path) as db:
        db.execute("PRAGMA user_version = 1000")


def make_foreign(path):
    path.unlink()
    with database(path) as db:
        db.executescript("CREATE TABLE recipe (name); INSERT INTO recipe VALUES ('soup')")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (make_newer, "newer Almanac"),
        (make_foreign, "not an Almanac database"),
        (lambda path: path.write_text("Dear diary,\n" * 100), "not an Almanac database"),
        (lambda path: path.write_bytes(path.read_bytes()[: 2 * PAGE_SIZE]), "damaged"),
    ],
    ids=["newer", "foreign", "text", "cut short"],
)
def test_unusable_database_is_refused_untouched(environment, data_dir, spoil, words):
    pipe(environment, script(("addBook", {"title": "Emma"})))
    path = data_dir / "almanac.db"
    spoil(path)
    before = path.read_bytes()
    finished = run(environment, script(("addBook", {"title": "Persuasion"})))
    assert (finished.returncode, finished.stdout) == (1, b"")
    [message] = finished.stderr.decode().splitlines()
    assert words in message and str(path) in message
    assert path.read_bytes() == before


def test_newer_database_keeps_its_unmerged_log(almanac, environment, data_dir):
    almanac.call("addBook", title="Emma")
    make_newer(data_dir / "almanac.db")
    almanac.dispose()
    files = [data_dir / "almanac.db", data_dir / "almanac.db-wal"]
    before = [path.read_bytes() for path in files]
    assert run(environment).returncode == 1
    assert [path.read_bytes() for path in files] == before


def test_random_damage_never_crashes(environment, library, rng):
    sound, noticed = library.read_bytes(), 0
    assert not take_tour(environment, library)
    for _ in range(scaled(6, 500)):
        content = bytearray(sound)
        for _ in range(rng.choice([1, 5, 20])):
            # A page's header and its last cells are where the content is.
            offset = rng.choice([rng.randrange(16), PAGE_SIZE - 1 - rng.randrange(600)])
            position = rng.randrange(0, len(sound), PAGE_SIZE) + offset
            length = min(rng.choice([1, 1, 4, 200]), len(sound) - position)
            content[position : position + length] = rng.randbytes(length)
        restore(library, content)
        noticed += take_tour(environment, library)
    assert noticed


def test_absurd_values_never_crash(environment, library, rng):
    sound = library.read_bytes()
    with database(library) as db:
        columns = db.execute(
            "SELECT t.name, c.name, c.type FROM pragma_table_list t, pragma_table_info(t.name) c"
            " WHERE t.strict"
        ).fetchall()
    edits = [(table, name, value) for table, name, kind in columns for value in EXTREMES[kind]]
    for table, column, value in scaled(rng.sample(edits, 4), edits):
        restore(library, sound)
        with database(library) as db:
            db.execute(f"UPDATE OR IGNORE {table} SET {column} = ?", [value])
        print(table, column, repr(value))
        take_tour(environment, library)


def test_damaged_library_never_replaces_a_good_backup(start, library, tmp_path):
    backup, almanac = tmp_path / "backup.db", start()
    almanac.call("backup", path=str(backup))
    almanac.close()
    with database(library) as db:
        [page] = db.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'note'").fetchone()
    sound = backup.read_bytes()
    with library.open("r+b") as file:
        file.seek((page - 1) * PAGE_SIZE)
        file.write(bytes(PAGE_SIZE))
    error = start().error("backup", path=str(backup), overwrite=True)
    assert error["code"] == 3001 and "damaged" in error["message"]
    assert backup.read_bytes() == sound
