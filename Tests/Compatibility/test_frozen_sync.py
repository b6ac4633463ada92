"""Every release's remote, and a library that was in the middle of syncing with it."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from machines import differences

FOLDERS = sorted(Path(__file__).parent.glob("*/Sync"))


def known_part(actual, frozen):
    """A later version may give a record more keys."""
    if not (isinstance(actual, dict) and isinstance(frozen, dict)):
        return actual
    return {key: known_part(actual[key], frozen[key]) for key in actual.keys() & frozen.keys()}


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.parent.name)
def test_it_goes_on_syncing(folder, fleet):
    with (folder / "remote.fast-export").open("rb") as stream:
        subprocess.run(
            ["git", "-C", fleet.remote, "fast-import", "--quiet"], stdin=stream, check=True
        )
    old, new = fleet.machine(), fleet.machine()
    old.server.dispose()
    shutil.rmtree(old.data)
    old.data.mkdir()
    sql = (folder / "almanac.sql").read_text(encoding="utf-8")
    with closing(sqlite3.connect(old.data / "almanac.db")) as db:
        db.executescript(sql.replace("$REMOTE", str(fleet.remote)))

    assert len(old.at("2026-04-01").call("syncStatus")["conflicts"]) == 1
    report = old.sync()
    assert (report["received"]["books"], report["sent"]["notes"]) == (1, 1)
    fleet.join(new)
    assert fleet.settle() == []
    state, frozen = new.state(), json.loads((folder / "state.json").read_text(encoding="utf-8"))
    assert state["books"].keys() == frozen["books"].keys()
    assert differences(known_part(state, frozen), frozen) == []
    # The memory of imports and renames has come too.
    assert (
        new.load("shelf.csv", "Title,Author,Rating\nWalden,Henry David Thoreau,4\n")["change"]
        is None
    )
    new.load("more.csv", "Title,Author\nPine,Bo Moss\n")
    assert new.book("Pine")["authors"] == ["B. Moss"]


def test_a_remote_is_frozen():
    assert FOLDERS
