"""Several processes on one data folder."""

import fcntl
import shutil
from collections import Counter

from effort import scaled, stress_only
from probes import check_database, database, saved_books, titles


def test_eight_processes_start_on_an_empty_folder_and_write_at_once(start, data_dir):
    edits = scaled(5, 100)
    for _ in range(scaled(1, 20)):
        servers = [start() for _ in range(8)]
        sent = []
        for number, almanac in enumerate(servers):
            sent.append((almanac, almanac.send("addBook", title="Shared")))
            sent.append((almanac, almanac.send("addCity", name="Home", latitude=1, longitude=2)))
            for edit in range(edits):
                name = f"{number}-{edit}"
                sent.append((almanac, almanac.send("addNote", bookId=1, text=name)))
                sent.append((almanac, almanac.send("updateBook", id=1, addTags=[name])))
                sent.append((almanac, almanac.send("addBook", title=name)))
        assert [almanac.close() for almanac in servers] == [0] * 8
        created = Counter(almanac.result(id).get("created") for almanac, id in sent)
        assert (created[True], created[False]) == (8 * edits + 2, 14)

        later = start()
        shared, *others = saved_books(later)
        names = sorted(f"{number}-{edit}" for number in range(8) for edit in range(edits))
        assert sorted(note["text"] for note in shared["notes"]) == names
        assert sorted(shared["tags"]) == names
        assert sorted(book["title"] for book in others) == names
        assert len(later.call("listCities")["cities"]) == 1
        later.close()
        check_database(data_dir / "almanac.db")
        shutil.rmtree(data_dir)


def test_processes_that_come_go_and_die_cost_the_others_nothing(start, data_dir, rng):
    start().call("addBook", title="Shared")
    answered = set()
    for turn in range(scaled(2, 60)):
        servers = [start() for _ in range(3)]
        texts = {
            (almanac, almanac.send("addNote", bookId=1, text=text)): text
            for number, almanac in enumerate(servers)
            for text in (f"{turn}-{number}-{note} " + "x" * 2000 for note in range(15))
        }
        victim, *survivors = rng.sample(servers, 3)
        victim.reply(rng.randint(1, 10))
        victim.dispose()
        assert [almanac.close() for almanac in survivors] == [0, 0]
        for (almanac, id), text in texts.items():
            if almanac is not victim or almanac.is_answered(id):
                almanac.result(id)
                answered.add(text)
    saved = [note["text"] for note in saved_books(start())[0]["notes"]]
    assert len(saved) == len(set(saved)) and answered <= set(saved)
    check_database(data_dir / "almanac.db")


def test_write_waits_for_the_lock_and_can_be_cancelled(almanac, start, data_dir):
    almanac.call("addBook", title="Emma")
    with open(data_dir / "almanac.lock") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        cancelled = almanac.send("addBook", title="Cancelled")
        waiting = almanac.send("addBook", title="Persuasion")
        assert titles(start()) == ["Emma"]
        almanac.cancel(cancelled)
        assert almanac.failure(cancelled)["code"] == -32800
        assert not almanac.is_answered(waiting)
    almanac.result(waiting)
    assert titles(almanac) == ["Emma", "Persuasion"]


def test_deleted_lock_file_is_made_anew(almanac, data_dir):
    """Holding on to the deleted one would exclude no process that starts later."""
    almanac.call("addBook", title="Emma")
    (data_dir / "almanac.lock").unlink()
    almanac.call("addBook", title="Persuasion")
    assert (data_dir / "almanac.lock").exists()


@stress_only
def test_lock_that_is_never_released_is_reported(almanac, data_dir):
    almanac.call("addBook", title="Emma")
    with open(data_dir / "almanac.lock") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        error = almanac.error("addBook", title="Persuasion")
    assert (error["code"], error["retryable"]) == (3001, True)
    assert almanac.call("addBook", title="Persuasion")["created"]


def test_upgrade_by_another_process_stops_reads_and_writes(almanac, data_dir):
    almanac.call("addBook", title="Emma")
    with database(data_dir / "almanac.db") as db:
        db.execute("PRAGMA user_version = 1000")
    before = (data_dir / "almanac.db").read_bytes()
    for method, params in [("addBook", {"title": "A"}), ("listBooks", {}), ("listCities", {})]:
        error = almanac.error(method, **params)
        assert error["code"] == 3001 and "newer Almanac" in error["message"]
    assert almanac.close() == 0
    assert (data_dir / "almanac.db").read_bytes() == before
