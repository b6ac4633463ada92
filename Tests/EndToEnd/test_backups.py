"""Restoring, automatic backups and a lost database, through the binary."""

import json
import os
import shutil
import sqlite3

import pytest
from session import ROOT, run

TODAY = "2026-03-14"


def titles(almanac):
    return [book["title"] for book in almanac.call("listBooks")["books"]]


def listed(command, *flags):
    return [row[1] for row in command("list", "--select", "title", *flags).rows]


def copies(data_dir):
    return sorted(path.name for path in (data_dir / "backups").glob("*"))


@pytest.fixture
def add_on(environment):
    def add_on(day, title):
        added = run(environment, b"", "add", "--title", title, "--now", f"{day}T12:00:00Z")
        assert added.returncode == 0

    return add_on


@pytest.fixture
def saved(start, tmp_path):
    """A backup of Ash, from a library that went on to Birch and was then ended with its log."""
    almanac = start()
    almanac.call("addBook", title="Ash", notes=[{"text": "Dry."}])
    almanac.call("backup", path=str(tmp_path / "saved.db"))
    almanac.call("addBook", title="Birch")
    almanac.call("listBackups")
    almanac.dispose()
    return tmp_path / "saved.db"


def test_a_restore_reaches_other_processes_and_can_be_taken_back(saved, start):
    almanac, editor = start(), start()
    editor.call("subscribe", topics=["books"])
    assert titles(editor) == ["Ash", "Birch"]

    result = almanac.call("restoreBackup", path=str(saved))

    assert (result["books"], result["notes"], result["cities"]) == (1, 1, 0)
    assert editor.notifications("changed", at_least=1)[0] == {"topic": "books", "ids": None}
    editor.call("addBook", title="Cedar")
    assert titles(almanac) == titles(editor) == ["Ash", "Cedar"]
    editor.call("restoreBackup", path=result["previous"])
    assert titles(almanac) == ["Ash", "Birch"]


def test_a_server_that_restored_outlasts_other_processes(saved, start, command):
    almanac = start()
    almanac.call("restoreBackup", path=str(saved))
    command("add", "--title", "Cedar")
    almanac.call("addBook", title="Elm")
    assert listed(command) == ["Ash", "Cedar", "Elm"]


def test_nothing_that_an_editor_holds_comes_to_name_something_else(saved, start):
    almanac = start()
    note = almanac.call("addNote", bookId=2, text="Wet.")["note"]
    seen = almanac.call("updateBook", id=1, rating=2)

    almanac.call("restoreBackup", path=str(saved))

    added = almanac.call("addBook", title="Cedar", notes=[{"text": "New."}])
    almanac.call("updateBook", id=1, rating=5)
    assert added["book"]["id"] == 3 and added["change"] > seen["change"]
    assert almanac.error("removeNote", id=note["id"])["kind"] == "notFound"
    assert almanac.error("undo", change=seen["change"])["kind"] == "notFound"
    stale = almanac.error("updateBook", id=1, rating=1, ifRevision=seen["book"]["revision"])
    assert stale["kind"] == "conflict"


def change_database(path, statement):
    db = sqlite3.connect(path)
    db.executescript(statement)
    db.close()


BAD_BACKUPS = {
    "No such file": lambda path: path.unlink(),
    "empty": lambda path: path.write_bytes(b""),
    "no backup of Almanac's": lambda path: path.write_text("Title\nAsh\n"),
    "damaged": lambda path: os.truncate(path, path.stat().st_size // 2),
    "newer Almanac": lambda path: change_database(path, "PRAGMA user_version = 99"),
    "another program's": lambda path: change_database(path, "PRAGMA application_id = 7"),
    "lacks some": lambda path: change_database(path, "DROP TABLE city_query"),
}


@pytest.mark.parametrize("cause", BAD_BACKUPS)
def test_a_file_that_is_no_whole_backup_changes_nothing(cause, saved, start, data_dir):
    BAD_BACKUPS[cause](saved)
    almanac, before = start(), copies(data_dir)
    error = almanac.error("restoreBackup", path=str(saved))
    assert error["kind"] == "badFile" and cause in error["message"]
    assert (titles(almanac), copies(data_dir)) == (["Ash", "Birch"], before)


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_a_backup_of_an_earlier_release_is_upgraded(release, almanac, tmp_path):
    old = tmp_path / "old.db"
    dump = ROOT / f"Tests/Compatibility/{release}/Transcripts/database/almanac.sql"
    change_database(old, dump.read_text(encoding="utf-8"))
    before = old.read_bytes()
    result = almanac.call("restoreBackup", path=str(old))
    assert result["books"] == len(titles(almanac)) > 0 and result["notes"] > 0
    assert almanac.call("addBook", title="Cedar")["created"]
    assert old.read_bytes() == before


def without_log(spoil):
    def both(path):
        spoil(path)
        for suffix in ("-wal", "-shm"):
            path.with_name(path.name + suffix).unlink()

    return both


LOSSES = {
    "emptied": lambda path: os.truncate(path, 0),
    "deleted": lambda path: path.unlink(),
    "overwritten": lambda path: path.write_text("x" * 9000),
}
LOSSES |= {f"{name} with its log": without_log(spoil) for name, spoil in LOSSES.items()}


@pytest.mark.parametrize("loss", LOSSES)
def test_a_lost_database_stops_everything_until_a_restore(loss, saved, command, data_dir):
    LOSSES[loss](data_dir / "almanac.db")
    left = [path.read_bytes() for path in data_dir.glob("almanac.db*") if "shm" not in path.name]
    backup = saved.read_bytes()

    assert "almanac restore" in command("list", status=1).stderr
    assert "almanac restore" in command("doctor", "--offline", status=1).stdout
    command("backup", saved, "--overwrite", status=1)
    assert saved.read_bytes() == backup
    assert [row[1] for row in command("restore").rows] == ["daily"]

    command("restore", saved)

    assert listed(command) == ["Ash"]
    assert command("add", "--title", "Cedar").rows[0][1] == "3"
    kept = [path.read_bytes() for path in (data_dir / "backups").iterdir()]
    assert all(content in kept for content in left if content)


def test_a_backup_copied_beside_another_log_is_refused(saved, command, data_dir):
    log = (data_dir / "almanac.db-wal").read_bytes()
    shutil.copy(saved, data_dir / "almanac.db")

    assert "almanac.db-wal" in command("list", status=1).stderr

    assert (data_dir / "almanac.db-wal").read_bytes() == log
    assert (data_dir / "almanac.db").read_bytes() == saved.read_bytes()
    command("restore", data_dir / "almanac.db")
    assert listed(command) == ["Ash"]
    assert log in [path.read_bytes() for path in (data_dir / "backups").iterdir()]


def test_a_backup_copied_over_a_closed_library_opens(saved, command, data_dir):
    assert listed(command) == ["Ash", "Birch"]
    shutil.copy(saved, data_dir / "almanac.db")
    assert listed(command) == ["Ash"]


def test_a_backup_copied_under_a_running_server_is_not_written_to(saved, start, data_dir):
    almanac = start()
    almanac.call("addBook", title="Cedar")
    shutil.copy(saved, data_dir / "almanac.db")
    assert "almanac restore" in almanac.error("addBook", title="Elm")["message"]
    almanac.close()
    assert (data_dir / "almanac.db").read_bytes() == saved.read_bytes()


def test_each_day_with_a_change_leaves_a_copy(command, add_on, data_dir):
    command("list")
    assert copies(data_dir) == []
    for day in range(1, 10):
        add_on(f"2026-03-0{day}", f"Book {day}")
    add_on("2026-03-09", "Later that day")
    command("list")

    assert copies(data_dir) == [f"almanac-2026-03-0{day}.db" for day in (1, 5, 6, 7, 8, 9)]
    assert command("restore").rows[0][:3] == ["2026-03-09", "daily", "9"]
    command("restore", "almanac-2026-03-01.db")
    assert listed(command) == ["Book 1"]


def test_no_copy_is_made_when_turned_off_or_recording(command, data_dir, tmp_path):
    command("add", "--title", "Ash", "--record", tmp_path / "calls.jsonl")
    command("add", "--title", "Birch", "--replay", tmp_path / "calls.jsonl")
    command("call", "updateSettings", "automaticBackups=false")
    command("add", "--title", "Cedar")
    assert copies(data_dir) == []


def test_doctor_shows_a_failed_copy_until_one_succeeds(command, add_on, data_dir):
    command("list")
    (data_dir / "backups").write_text("in the way")
    add_on(TODAY, "Ash")
    assert "automatic backup failed" in command("doctor", "--offline", status=1).stdout
    (data_dir / "backups").unlink()
    add_on(TODAY, "Birch")
    assert f"The last is from {TODAY}" in command("doctor", "--offline").stdout


def test_a_purge_leaves_no_trace_in_the_copies(command, add_on, data_dir, tmp_path):
    add_on("2026-03-12", "Quetzalcoatlus")
    add_on("2026-03-13", "Ash")
    command("backup", tmp_path / "saved.db")
    command("restore", tmp_path / "saved.db")
    command("remove", "1")
    before = copies(data_dir)

    dry_run = json.loads(command("call", "purgeHistory", "dryRun=true").stdout)
    assert (dry_run["backups"], copies(data_dir)) == (4, before)
    command("call", "purgeHistory")

    assert copies(data_dir) == [f"almanac-{TODAY}.db"]
    for path in filter(lambda path: path.is_file(), data_dir.rglob("*")):
        assert b"uetzalcoatlus" not in path.read_bytes(), path


def test_a_purge_that_erases_no_text_keeps_the_copies(command, add_on, data_dir):
    add_on("2026-03-12", "Ash")
    assert json.loads(command("call", "purgeHistory").stdout)["backups"] == 0
    assert "almanac-2026-03-12.db" in copies(data_dir)


def test_a_backup_replaces_only_a_backup(saved, command, tmp_path):
    command("add", "--title", "Elm", "--data-dir", tmp_path / "other")
    change_database(tmp_path / "metadata.db", "CREATE TABLE books (title)")
    (tmp_path / "thesis.md").write_text("My thesis.")
    for name in ("other/almanac.db", "metadata.db", "thesis.md"):
        before = (tmp_path / name).read_bytes()
        assert (
            "Choose another" in command("backup", tmp_path / name, "--overwrite", status=1).stderr
        )
        assert (tmp_path / name).read_bytes() == before
    command("backup", saved, "--overwrite")
    assert command("restore", saved).rows[0][:2] == ["restored", "2"]


def test_a_recording_replaces_only_a_recording(command, tmp_path):
    thesis, recording = tmp_path / "thesis.md", tmp_path / "calls.jsonl"
    thesis.write_text('{"mine": true}\n')
    assert "not a recording" in command("list", "--record", thesis, status=2).stderr
    assert thesis.read_text() == '{"mine": true}\n'
    command("add", "0140449264", "--record", recording)
    command("list", "--record", recording)
    assert len(recording.read_text().splitlines()) == 1


def test_a_replay_with_no_data_folder_named_spares_the_library(command, environment, tmp_path):
    command("add", "0140449264", "--record", tmp_path / "calls.jsonl")
    (tmp_path / "scratch").mkdir()
    plain = environment | {"TMPDIR": str(tmp_path / "scratch")}
    del plain["ALMANAC_DATA_DIR"]
    for _ in range(2):
        replay = run(plain, b"", "add", "0140449264", "--replay", tmp_path / "calls.jsonl")
        assert replay.stdout.startswith(b"added\t1\t")
    assert list(tmp_path.rglob("almanac.db")) == [tmp_path / "data/almanac.db"]
