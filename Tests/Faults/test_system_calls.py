"""Syncs are watched, and single system calls made to fail or kill, with strace."""

import re
import shutil
from collections import Counter

import pytest
from effort import scaled
from probes import check_database, launch, replies_in, saved_books, script
from session import Session

EMMA = {"title": "Emma", "tags": ["novels"], "notes": [{"text": "one"}, {"text": "two"}]}
EDITS = script(("addBook", EMMA), ("addNote", {"bookId": 1, "text": "three"}))
# The log's index is rebuilt after a crash, and only a backup that has no name yet has a journal.
# The state only tells a restore which ids were used.
# The log of exports only spares an import some conflicts.
SCRATCH = ("-shm", "-journal", ".state", ".exports")
NOTES_AFTER_EACH_EDIT = [[], [["one", "two"]], [["one", "two", "three"]]]


def test_reply_to_a_write_follows_its_sync(strace, environment, tmp_path):
    launcher = strace("-y", "-e", "trace=pwrite64,write,fsync,fdatasync,/^(rename|link)")
    almanac = Session([], environment, launcher)
    writes = [
        ("updateSettings", {"automaticBackups": False}),
        ("addBook", EMMA),
        ("updateNote", {"id": 1, "page": 3}),
        ("addCity", {"name": "Home", "latitude": 1, "longitude": 2}),
        ("updateSettings", {"units": "imperial"}),
        ("exportBooks", {"format": "json", "path": str(tmp_path / "books.json")}),
        ("backup", {"path": str(tmp_path / "backup.db")}),
        ("removeBook", {"id": 1}),
    ]
    try:
        for method, params in writes:
            almanac.call(method, **params)
    finally:
        almanac.close()

    unsynced, has_written, replies = set(), False, 0
    for entry in (tmp_path / "strace.log").read_text().splitlines():
        call, file = re.search(r"(\w+)\((?:\d+<(.*?)>)?|$", entry).groups()
        if call in ("fsync", "fdatasync"):
            unsynced.discard(file)
        elif call and call.startswith(("rename", "link")):
            assert not unsynced, "a file was named before it was synced"
            unsynced.add(str(tmp_path))
        elif file and file.startswith(str(tmp_path)) and not file.endswith(SCRATCH):
            unsynced.add(file)
            has_written = True
        elif file and file.startswith("pipe:") and "jsonrpc" in entry:
            assert has_written and not unsynced, writes[replies]
            has_written, replies = False, replies + 1
    assert replies == len(writes)


@pytest.mark.parametrize(
    ("call", "fault"),
    [
        ("pwrite64", "signal=KILL"),
        ("fdatasync", "signal=KILL"),
        ("unlink", "signal=KILL"),
        ("pwrite64", "error=ENOSPC"),
        ("fdatasync", "error=EIO"),
    ],
)
def test_fault_at_any_step_from_creation_to_exit(
    strace, environment, start, data_dir, tmp_path, rng, call, fault
):
    """strace counts each thread's calls, so the nth of every thread meets the fault."""
    tracing = ["-e", f"trace=/^{call}"]
    assert launch(strace(*tracing), environment, EDITS, "--sequential").returncode == 0
    threads = re.findall(rf"^(\d+) +{call}", (tmp_path / "strace.log").read_text(), re.MULTILINE)
    steps = range(1, max(Counter(threads).values()) + 1)
    for step in scaled([rng.choice(steps)], steps):
        shutil.rmtree(data_dir)
        launcher = strace(*tracing, "-e", f"inject=/^{call}:{fault}:when={step}")
        finished = launch(launcher, environment, EDITS, "--sequential")
        replies = replies_in(finished.stdout).values()
        done = sum("result" in reply for reply in replies)

        later = start()
        notes = [[note["text"] for note in book["notes"]] for book in saved_books(later)]
        assert notes in NOTES_AFTER_EACH_EDIT[done:], step
        if fault.startswith("error"):
            assert finished.returncode in (0, 1), step
            assert {r["error"]["code"] for r in replies if "error" in r} <= {3001, 1002}, step
            assert notes == NOTES_AFTER_EACH_EDIT[done], step
        later.close()
        check_database(data_dir / "almanac.db")
