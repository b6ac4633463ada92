"""A data folder of 1.0.0 opens whole, whatever happens during its migration."""

import re
import shutil

import awkward
import pytest
from effort import scaled
from probes import check_database, database, launch, make_format_1, replies_in, saved_books, script

COPY = "almanac.format-1.db"


def rows(path):
    with database(path) as db:
        tables = ["book", "note", "city", "setting", "pragma_user_version"]
        return [db.execute(f"SELECT * FROM {table}").fetchall() for table in tables]


def test_the_old_database_is_copied_until_the_history_is_purged(start, data_dir):
    make_format_1(data_dir)
    old = rows(data_dir / "almanac.db")
    servers = [start() for _ in range(3)]
    [books] = {str(saved_books(server)) for server in servers}
    assert len(set(re.findall(r"'uid': '([^']*)', '(?!url)", books))) == len(old[0]) + len(old[1])
    assert rows(data_dir / COPY) == old
    assert (data_dir / COPY).stat().st_mode & 0o077 == 0
    servers[0].call("purgeHistory", dryRun=True)
    assert (data_dir / COPY).exists()
    servers[0].call("purgeHistory")
    assert not (data_dir / COPY).exists()


def test_a_new_library_has_no_copy(almanac, data_dir):
    almanac.call("listBooks")
    assert list(data_dir.glob("*format*")) == []


@pytest.mark.parametrize(
    ("call", "fault"),
    [
        ("pwrite64", "signal=KILL"), ("fsync", "signal=KILL"), ("fdatasync", "signal=KILL"),
        ("rename", "signal=KILL"), ("pwrite64", "error=ENOSPC"), ("fsync", "error=EIO"),
    ],
)  # fmt: skip
def test_fault_at_any_step(strace, environment, start, data_dir, tmp_path, rng, call, fault):
    make_format_1(data_dir)
    old = rows(data_dir / "almanac.db")
    tracing = ["-e", f"trace=/^{call}"]
    assert launch(strace(*tracing), environment, b"").returncode == 0
    calls = re.findall(rf"^\d+ +{call}", (tmp_path / "strace.log").read_text(), re.MULTILINE)
    whole = start()
    expected = saved_books(whole)
    whole.close()
    steps = range(1, len(calls) + 1)
    assert steps
    for step in scaled(rng.sample(steps, min(4, len(steps))), steps):
        make_format_1(data_dir)
        launch(strace(*tracing, "-e", f"inject=/^{call}:{fault}:when={step}"), environment, b"")
        later = start()
        assert saved_books(later) == expected, step
        later.close()
        check_database(data_dir / "almanac.db")
        assert [path.name for path in data_dir.glob("*format*")] == [COPY]
        assert rows(data_dir / COPY) == old


def test_too_little_room_leaves_the_old_database(environment, start, data_dir, rng):
    make_format_1(data_dir)
    old = rows(data_dir / "almanac.db")
    expected = saved_books(
        start("--data-dir", shutil.copytree(data_dir, data_dir.with_name("roomy")))
    )
    for room in [40_000, *(rng.randrange(400_000) for _ in range(scaled(2, 40)))]:
        make_format_1(data_dir)
        finished = launch(["prlimit", f"--fsize={room}"], environment, b"")
        if finished.returncode != 0 or room == 40_000:
            [message] = finished.stderr.decode().splitlines()
            assert (finished.returncode, str(data_dir) in message) == (1, True)
            assert rows(data_dir / "almanac.db") == old
        later = start()
        assert saved_books(later) == expected, room
        later.close()


def test_requests_that_flood_in_meanwhile_wait_for_it(environment, data_dir):
    make_format_1(data_dir)
    books = len(rows(data_dir / "almanac.db")[0])
    count = scaled(100, 20_000)
    calls = [("addBook", {"title": f"New {number}"}) for number in range(count)]
    replies = replies_in(launch([], environment, script(*calls, ("listBooks", {}))).stdout)
    assert replies[count]["result"]["total"] == books + count
    check_database(data_dir / "almanac.db")


def test_any_text_comes_through(start, data_dir, rng):
    columns = {"book": ["title", "subtitle", "series", "publisher", "review"], "note": ["text"]}
    for _ in range(scaled(3, 200)):
        make_format_1(data_dir)
        with database(data_dir / "almanac.db") as db:
            for table, names in (columns | {"author": ["name"], "city": ["name"]}).items():
                for [id] in db.execute(f"SELECT id FROM {table}").fetchall():
                    # 1.0.0 stored no control character, and no blank text.
                    text = re.sub("[\0-\x1f\x85]", "", awkward.text(rng)).strip() or "x"
                    # Nor did it give one author two rows.
                    if table == "author" and (text,) in db.execute("SELECT name FROM author"):
                        continue
                    db.execute(
                        f"UPDATE OR IGNORE {table} SET {rng.choice(names)} = ? WHERE id = ?",
                        [text, id],
                    )
            old = {
                table: db.execute(f"SELECT {', '.join(names)} FROM {table} ORDER BY id").fetchall()
                for table, names in columns.items()
            }
        almanac = start()
        books = saved_books(almanac)
        notes = sorted(almanac.call("listNotes")["notes"], key=lambda note: note["id"])
        assert [tuple(book[name] for name in columns["book"]) for book in books] == old["book"]
        assert [(note["text"],) for note in notes] == old["note"]
        almanac.close()
        check_database(data_dir / "almanac.db")
