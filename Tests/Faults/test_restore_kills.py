"""A kill at each system call of a restore, a first start, a backup and an export."""

import itertools
import shutil

import pytest
from effort import scaled
from probes import check_database, launch, partial_files, replies_in, script, titles


def killing(strace, call, when):
    return strace("-e", f"trace={call}", "-e", f"inject={call}:signal=KILL:when={when}")


@pytest.mark.parametrize(
    ("call", "step"),
    [("/^rename", 1), ("/^unlink", 1), ("fsync", 1), ("pwrite64", scaled(29, 1))],
)
def test_a_restore_is_all_or_nothing(call, step, strace, start, environment, data_dir, tmp_path):
    almanac = start()
    almanac.call("updateSettings", automaticBackups=False)
    almanac.call("addBook", title="Ash")
    almanac.call("backup", path=str(tmp_path / "saved.db"))
    almanac.call("addBook", title="Birch")
    almanac.dispose()
    shutil.copytree(data_dir, tmp_path / "before")
    restore = script(("restoreBackup", {"path": str(tmp_path / "saved.db")}))

    for when in itertools.count(1, step):
        shutil.rmtree(data_dir)
        shutil.copytree(tmp_path / "before", data_dir)
        finished = launch(killing(strace, call, when), environment, restore)

        almanac = start()
        found = titles(almanac)
        if found == ["Ash"]:
            backups = almanac.call("listBackups")["backups"]
            assert [(entry["kind"], entry["books"]) for entry in backups] == [("beforeRestore", 2)]
        else:
            assert found == ["Ash", "Birch"] and not replies_in(finished.stdout)
        assert almanac.call("addBook", title="Cedar")["book"]["id"] == 3
        assert almanac.close() == 0
        check_database(data_dir / "almanac.db")
        assert partial_files(data_dir) == []
        if finished.returncode == 0:
            break
    assert when > 1 and found == ["Ash"]


@pytest.mark.parametrize(
    ("call", "step"), [("fsync", 1), ("fdatasync", 1), ("flock", 1), ("pwrite64", scaled(23, 1))]
)
def test_a_killed_first_start_is_no_lost_library(
    call, step, strace, command, environment, data_dir
):
    for when in itertools.count(1, step):
        shutil.rmtree(data_dir, ignore_errors=True)
        finished = launch(killing(strace, call, when), environment, b"")
        assert command("add", "--title", "Ash").rows[0][:2] == ["added", "1"]
        if finished.returncode == 0:
            break
    assert when > 1


@pytest.mark.parametrize(
    "words", [["backup", "copy.db"], ["export", "books.json"], ["export", "vault/"]]
)
def test_the_next_start_clears_a_killed_writers_partial_file(
    words, strace, command, environment, tmp_path
):
    command("add", "--title", "Ash")
    (tmp_path / "out").mkdir()
    arguments = [words[0], f"{tmp_path}/out/{words[1]}"]
    launch(killing(strace, "/^(rename|link)", 1), environment, b"", *arguments)
    assert len(partial_files(tmp_path)) == 1
    command("list")
    assert partial_files(tmp_path) == []
