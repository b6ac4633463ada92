"""Piped additions share syncs, and each is still answered only once it is on disk."""

import contextlib
import fcntl
import re
import time

from effort import scaled
from probes import check_database, titles
from session import Session

TITLES = [f"Piped{number:03}x" for number in range(200)]


@contextlib.contextmanager
def queueing(almanac, data_dir):
    """Holds the write lock, so that what is sent meanwhile waits in line."""
    with open(data_dir / "almanac.lock") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
        # Tasks start in order, so this reply shows that all the others have.
        almanac.error("forecast")


def queue_books(almanac, data_dir):
    with queueing(almanac, data_dir):
        return {title: almanac.send("addBook", title=title) for title in TITLES}


def test_each_reply_follows_the_sync_of_its_book(strace, start, environment, data_dir, tmp_path):
    start().close()
    calls = "trace=pwrite64,write,fdatasync"
    almanac = Session([], environment, strace("-y", "-z", "-s", "200000", "-e", calls))
    try:
        for id in queue_books(almanac, data_dir).values():
            almanac.result(id)
    finally:
        almanac.close()

    written, synced, answered, syncs = set(), set(), set(), 0
    for entry in (tmp_path / "strace.log").read_text().splitlines():
        named = set(re.findall(r"Piped\d{3}x", entry))
        if re.search(r"pwrite64\(\d+<[^>]*-wal>", entry):
            written |= named
        elif re.search(r"fdatasync\(\d+<[^>]*-wal>", entry):
            synced, syncs = set(written), syncs + 1
        elif re.search(r"write\(\d+<pipe:", entry):
            assert named <= synced
            answered |= named
    assert answered == set(TITLES)
    assert syncs < len(TITLES)


def test_a_failed_sync_fails_those_that_shared_it(strace, start, environment, data_dir):
    # While this keeps the log open, the first sync of another process is that of its first commit.
    other = start()
    other.call("addBook", title="First")
    failing = strace("-e", "trace=fdatasync", "-e", "inject=fdatasync:error=EIO:when=1")
    almanac = Session([], environment, failing)
    try:
        replies = {title: almanac.reply(id) for title, id in queue_books(almanac, data_dir).items()}
    finally:
        almanac.close()
    assert {reply["error"]["code"] for reply in replies.values() if "error" in reply} == {3001}
    assert titles(other) == ["First", *(title for title in TITLES if "result" in replies[title])]
    check_database(data_dir / "almanac.db")


def test_one_that_fails_or_is_cancelled_undoes_no_other(almanac, data_dir):
    almanac.call("listBooks")
    with queueing(almanac, data_dir):
        first = almanac.send("addBook", title="Emma", citationKey="emma")
        again = almanac.send("addBook", title="Emma")
        clash = almanac.send("addBook", title="Persuasion", citationKey="emma")
        cancelled = almanac.send("addBook", title="Sanditon")
        between = almanac.send("listBooks")
        last = almanac.send("addBook", title="Lady Susan")
        almanac.cancel(cancelled)
    assert almanac.result(first)["change"] == 1
    assert not almanac.result(again)["created"]
    assert almanac.failure(clash)["param"] == "citationKey"
    assert almanac.failure(cancelled)["code"] == -32800
    assert almanac.result(between)["total"] == 1
    assert (almanac.result(last)["book"]["id"], almanac.result(last)["change"]) == (2, 2)
    assert titles(almanac) == ["Emma", "Lady Susan"]


def test_a_kill_leaves_all_that_were_answered_and_no_gap(start, data_dir, rng):
    almanac, saved = start(), []
    for attempt in range(scaled(3, 100)):
        sent = [f"{title} {attempt}" for title in TITLES]
        ids = [almanac.send("addBook", title=title, notes=[{"text": title}]) for title in sent]
        almanac.result(rng.choice(ids[:100]))
        time.sleep(rng.uniform(0, 0.03))
        almanac.dispose()
        answered = max(position for position, id in enumerate(ids, 1) if almanac.is_answered(id))

        almanac = start()
        now = titles(almanac)
        assert now == (saved + sent)[: len(now)] and len(now) >= len(saved) + answered
        assert (
            almanac.call("listNotes")["total"] == almanac.call("listChanges")["total"] == len(now)
        )
        saved = now
    check_database(data_dir / "almanac.db")
