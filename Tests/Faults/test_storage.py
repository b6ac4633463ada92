"""A full disk, a read-only folder, and files that vanish or are damaged in the cache."""

import os
import resource
import shutil
import subprocess
from pathlib import Path

import pytest
from fake_books import MONTE_CRISTO, PDF
from probes import (
    MIB,
    check_database,
    launch,
    limit_file_size,
    partial_files,
    saved_books,
    script,
    titles,
    write_books_csv,
)
from session import Session, pipe

# Without its capabilities, root obeys permissions like any user.
UNPRIVILEGED = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.getuid() == 0 else []


def add_notes_until_refused(almanac):
    for count in range(100):
        reply = almanac.reply(almanac.send("addNote", bookId=1, text=f"{count} " + "x" * 50_000))
        if "error" in reply:
            return count, reply["error"]
    pytest.fail("the disk never filled up")


@pytest.fixture
def small_disk(data_dir):
    data_dir.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", data_dir]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("this machine does not allow mounting a small disk")
    yield data_dir
    subprocess.run(["umount", "--lazy", data_dir], check=True)


def test_full_disk_refuses_writes_until_there_is_room(small_disk, start):
    (small_disk / "ballast").write_bytes(bytes(MIB))
    almanac = start()
    almanac.call("addBook", title="Emma")
    count, error = add_notes_until_refused(almanac)
    assert error["code"] == 3001 and "is full" in error["message"]
    assert almanac.close() == 0

    later = start()
    assert len(saved_books(later)[0]["notes"]) == count
    (small_disk / "ballast").unlink()
    later.call("addNote", bookId=1, text="x" * 50_000)
    check_database(small_disk / "almanac.db")


def test_file_size_limit_refuses_writes_until_it_is_lifted(almanac, start, data_dir, tmp_path):
    almanac.call("addBook", title="Emma")
    limit_file_size(almanac, MIB // 2)
    count, error = add_notes_until_refused(almanac)
    assert error["code"] == 3001 and "almanac.db" in error["message"]
    path = write_books_csv(tmp_path / "books.csv", 500)
    assert almanac.error("importBooks", path=path)["code"] == 3001
    assert almanac.call("listNotes", limit=0)["total"] == count

    limit_file_size(almanac, resource.RLIM_INFINITY)
    almanac.call("addNote", bookId=1, text="There is room again.")
    almanac.dispose()
    [book] = saved_books(start())
    assert len(book["notes"]) == count + 1
    check_database(data_dir / "almanac.db")


@pytest.mark.parametrize(
    ("method", "params"), [("exportBooks", {"format": "json"}), ("backup", {})]
)
def test_output_that_does_not_fit_leaves_the_old_file(almanac, tmp_path, method, params):
    target = tmp_path / "target"
    almanac.call(method, path=str(target), **params)
    old = target.read_bytes()
    almanac.call("addBook", title="Emma", review="x" * 100_000)
    almanac.call("listBackups")
    limit_file_size(almanac, 50_000)
    assert almanac.error(method, path=str(target), overwrite=True, **params)["code"] == 3001
    assert (target.read_bytes(), partial_files(tmp_path)) == (old, [])


def test_download_that_does_not_fit_is_dropped(almanac, services, data_dir):
    services.routes["/file"] = PDF + bytes(100_000)
    almanac.call("addBook", title="Emma", fileUrl=services.url + "/file")
    limit_file_size(almanac, 50_000)
    assert almanac.error("getFile", id=1)["code"] == 3001
    assert list((data_dir / "cache/files").iterdir()) == []


@pytest.mark.parametrize("has_library", [False, True])
def test_read_only_folder_is_named_and_left_alone(environment, data_dir, has_library):
    data_dir.mkdir()
    if has_library:
        pipe(environment, script(("addBook", {"title": "Emma"})))
    before = {path: path.read_bytes() for path in data_dir.rglob("*.*")}
    data_dir.chmod(0o500)
    finished = launch(UNPRIVILEGED, environment, script(("addBook", {"title": "Persuasion"})))
    data_dir.chmod(0o700)
    assert (finished.returncode, finished.stdout) == (1, b"")
    [message] = finished.stderr.decode().splitlines()
    assert str(data_dir) in message and "permission" in message.lower()
    assert {path: path.read_bytes() for path in data_dir.rglob("*.*")} == before


def test_read_only_database_can_be_read_and_then_made_writable(environment, data_dir):
    pipe(environment, script(("addBook", {"title": "Emma"})))
    (data_dir / "almanac.db").chmod(0o400)
    almanac = Session([], environment, UNPRIVILEGED)
    error = almanac.error("addBook", title="Persuasion")
    assert error["code"] == 3001 and "read-only" in error["message"]
    assert titles(almanac) == ["Emma"]
    assert almanac.close() == 0

    (data_dir / "almanac.db").chmod(0o600)
    almanac = Session([], environment, UNPRIVILEGED)
    assert almanac.call("addBook", title="Persuasion")["created"]
    assert almanac.close() == 0


def test_read_only_cache_and_export_folder(environment, services, tmp_path):
    locked = tmp_path / "locked"
    locked.mkdir(0o500)
    services.routes["/file"] = PDF
    almanac = Session(["--cache-dir", locked], environment, UNPRIVILEGED)
    almanac.call("addBook", isbn=MONTE_CRISTO.isbn, fileUrl=services.url + "/file")
    for error in almanac.error("getFile", id=1), almanac.error("backup", path=f"{locked}/a.db"):
        assert error["code"] == 3001 and "Permission denied" in error["message"]
    assert almanac.close() == 0


@pytest.mark.parametrize("name", ["", "almanac.db", "almanac.db-wal"])
def test_write_to_a_deleted_database_is_refused(almanac, data_dir, tmp_path, name):
    almanac.call("addBook", title="Emma")
    almanac.call("listBackups")
    (data_dir / name).unlink() if name else shutil.rmtree(data_dir)
    error = almanac.error("addBook", title="Persuasion")
    assert error["code"] == 3001 and "deleted" in error["message"]

    almanac.call("backup", path=str(tmp_path / "rescued.db"))
    check_database(tmp_path / "rescued.db")
    assert titles(almanac) == ["Emma"]


def overwrite_files(content):
    def spoil(cache):
        for path in cache.rglob("*"):
            if path.is_file():
                path.write_bytes(content(path.read_bytes()))

    return spoil


CACHE_FAULTS = {
    "deleted": shutil.rmtree,
    "emptied": overwrite_files(lambda _: b""),
    "garbage": overwrite_files(lambda data: b"?" * len(data)),
    "zeroed": overwrite_files(lambda data: bytes(len(data))),
}


@pytest.mark.parametrize("is_running", [True, False], ids=["running", "stopped"])
@pytest.mark.parametrize("fault", CACHE_FAULTS)
def test_spoilt_cache_is_filled_again(start, services, data_dir, fault, is_running):
    services.routes["/file"] = PDF
    almanac = start()
    almanac.call("addBook", isbn=MONTE_CRISTO.isbn, fileUrl=services.url + "/file")
    almanac.call("getFile", id=1)
    if not is_running:
        almanac.close()
    CACHE_FAULTS[fault](data_dir / "cache")

    for server in (almanac if is_running else start()), start("--offline"):
        assert server.call("lookupISBN", isbn=MONTE_CRISTO.isbn)["savedId"] == 1
        assert Path(server.call("getFile", id=1)["path"]).read_bytes() == PDF


def test_cache_path_that_is_a_file_fails_no_lookup(start, tmp_path):
    (tmp_path / "taken").write_text("mine")
    almanac = start("--cache-dir", tmp_path / "taken")
    assert almanac.call("addBook", isbn=MONTE_CRISTO.isbn)["created"]
    assert (tmp_path / "taken").read_text() == "mine"
