"""Each method in turn is killed, is cancelled, runs out of disk and is flooded."""

import re
import time
from collections import Counter

import contract
import pytest
from effort import scaled
from furnished import CALLS, EDITS, FLAGS, OTHERS
from probes import (
    MIB,
    check_database,
    launch,
    limit_file_size,
    peak_memory,
    replies_in,
    script,
)

WRITING_FILES = ["getPage", "indexFiles", "exportBooks", "backup"]
SLOW = ["backup", "restoreBackup", "purgeHistory", "formatReferences", "rpc.discover"]


def test_no_method_is_left_out():
    # Those that run git take several transactions, and have test_sync_faults.py.
    apart = {"shutdown", "setUpSync", "sync", "eraseSyncHistory"}
    assert set(CALLS) == set(contract.methods()) - apart


def before_and_after(furnished, method, params):
    before, almanac = furnished.state(), furnished.start()
    almanac.call(method, **params)
    almanac.close()
    after = furnished.state()
    assert (before != after) == (method in EDITS)
    furnished.reset()
    return before, after


@pytest.mark.parametrize("method", [*EDITS, *WRITING_FILES])
def test_a_kill_leaves_it_whole_or_absent(
    furnished, strace, environment, data_dir, tmp_path, rng, method
):
    params = furnished.prepare(method)
    before, after = before_and_after(furnished, method, params)
    calls, stdin = "/^(pwrite64|f(data)?sync|rename)", script((method, params))
    launch(strace("-e", f"trace={calls}"), environment, stdin, *FLAGS)
    # strace counts each call of each thread apart.
    log = re.findall(r"^(\d+) +(\w+)\(", (tmp_path / "strace.log").read_text(), re.MULTILINE)
    steps = sorted(
        {(call, n + 1) for (_, call), count in Counter(log).items() for n in range(count)}
    )
    kills = 0
    for call, step in rng.sample(steps, min(len(steps), scaled(2, 60))):
        furnished.reset()
        launcher = strace("-e", f"trace={call}", "-e", f"inject={call}:signal=KILL:when={step}")
        finished = launch(launcher, environment, stdin, *FLAGS)
        kills += finished.returncode != 0
        is_answered = "result" in replies_in(finished.stdout).get(0, {})
        assert furnished.state() in ([after] if is_answered else [before, after]), (call, step)
        check_database(data_dir / "almanac.db")
        if method in OTHERS:
            furnished.start().call(method, **params)
    assert kills


@pytest.mark.parametrize("method", [*EDITS, *WRITING_FILES])
def test_a_cancellation_at_any_moment_leaves_no_trace(furnished, data_dir, rng, method):
    params = furnished.prepare(method)
    _, after = before_and_after(furnished, method, params)
    almanac, head_start = furnished.start(), 0.00002
    while True:
        id = almanac.send(method, **params)
        # The sleep waits for nothing: it picks the moment, a little later each time.
        time.sleep(head_start)
        almanac.cancel(id)
        reply = almanac.reply(id)
        almanac.call("listBooks")
        if "result" in reply:
            break
        assert reply["error"]["data"]["kind"] == "cancelled", reply
        head_start *= 1 + rng.random() / scaled(4, 40)
    assert (almanac.close(), furnished.state()) == (0, after)
    check_database(data_dir / "almanac.db")


@pytest.mark.parametrize("method", [*EDITS, *WRITING_FILES])
def test_a_full_disk_refuses_it_until_there_is_room(furnished, data_dir, rng, method):
    params = furnished.prepare(method)
    before, after = before_and_after(furnished, method, params)
    for room in [0, *(rng.randrange(200_000) for _ in range(scaled(1, 20)))]:
        furnished.reset()
        almanac = furnished.start()
        almanac.call("listBooks")
        limit_file_size(almanac, room)
        reply = almanac.reply(almanac.send(method, **params))
        assert "error" in reply or room > 0, reply
        is_done = "result" in reply or reply["error"]["data"].get("committed")
        assert "result" in reply or reply["error"]["code"] == 3001, reply
        assert furnished.state() == (after if is_done else before), room
        limit_file_size(almanac, -1)
        if not is_done:
            almanac.call(method, **params)
        assert (almanac.close(), furnished.state()) == (0, after)
        check_database(data_dir / "almanac.db")


@pytest.mark.parametrize("method", CALLS)
def test_a_flood_is_answered_in_bounded_memory(furnished, data_dir, method):
    params, almanac = furnished.prepare(method), furnished.start()
    is_slow = method in SLOW
    ids = [almanac.send(method, **params) for _ in range(scaled(30, 300 if is_slow else 3000))]
    almanac.result(ids[0])
    almanac.wait_for(lambda: all(map(almanac.is_answered, reversed(ids))))
    # A repeat may find its book gone, or nothing left to undo.
    codes = {message.get("error", {}).get("code") for message in almanac.messages}
    assert codes <= {None, 1002, 1004}
    assert peak_memory(almanac.process) < 300 * MIB
    assert almanac.close() == 0
    check_database(data_dir / "almanac.db")
