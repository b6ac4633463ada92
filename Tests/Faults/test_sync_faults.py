"""Kills, races and remotes that misbehave."""

import base64
import json
import os
import shutil
import socket
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from effort import scaled
from git_shim import GitShim, sync_or_die
from machines import NOTHING, bare_repository, git
from probes import MIB, check_database, limit_file_size, peak_memory
from session import Session, line, request, run

STEPS = ["ls-remote", "fetch", "diff-tree", "ls-tree", "fast-import", "push", "gc"]


@pytest.mark.parametrize("moment", ["before", "after"])
@pytest.mark.parametrize("step", STEPS)
def test_a_kill_at_any_step_loses_nothing(fleet, step, moment):
    a, b = fleet.pair("Ash")
    shim = GitShim(a)
    a.note("Ash", "From a")
    b.note("Ash", "From b")
    b.sync()
    shim.arm(moment, step, "kill")
    assert sync_or_die(a) is None
    assert (fleet.settle(), b.texts()) == ([], ["From a", "From b"])
    check_database(a.data / "almanac.db")


@pytest.mark.parametrize("moment", ["before", "after"])
@pytest.mark.parametrize("method", ["setUpSync", "eraseSyncHistory"])
def test_a_kill_while_setting_up_or_erasing(fleet, method, moment):
    a, b = fleet.machine(), fleet.machine()
    shim = GitShim(a)
    a.add("Ash", notes=[{"text": "One"}])
    if method == "eraseSyncHistory":
        fleet.join(a, b)
    shim.arm(moment, "push", "kill")
    params = {"remote": str(fleet.remote)} if method == "setUpSync" else {}
    assert sync_or_die(a, method, **params) is None
    a.sync()
    fleet.join(b)
    assert (fleet.settle(), b.texts("Ash")) == ([], ["One"])


@pytest.mark.parametrize("action", ["kill", "fail"])
@pytest.mark.parametrize("sets_back", ["here", "there"])
def test_a_push_that_landed_unseen_is_not_sent_again(fleet, sets_back, action):
    a, b = fleet.pair({"title": "Ash", "rating": 1})
    shim = GitShim(a)
    a.edit("Ash", rating=2, tags=["x"])
    shim.arm("after", "push", action)
    sync_or_die(a)
    b.sync()
    assert b.book("Ash")["rating"] == 2
    (a if sets_back == "here" else b).edit("Ash", rating=1, tags=[])
    assert fleet.settle(b, a) == []
    assert (a.book("Ash")["rating"], a.book("Ash")["tags"]) == (1, [])


def test_requests_go_on_while_git_waits_and_a_lost_race_is_run_again(fleet):
    a, b = fleet.pair("Ash")
    shim = GitShim(a)
    a.edit("Ash", rating=1)
    shim.arm("before", "push", "wait")
    syncing = a.server.send("sync")
    shim.wait()
    a.edit("Ash", review="During the push")
    a.call("addCity", name="Oslo", latitude=59.9, longitude=10.7)
    assert a.call("syncStatus")["unsent"] == NOTHING | {"books": 1, "cities": 1}
    b.note("Ash", "First")
    b.sync()
    shim.resume()
    assert a.server.result(syncing)["received"]["notes"] == 1
    fleet.settle()
    assert (b.book("Ash")["rating"], b.book("Ash")["review"]) == (1, "During the push")


def test_an_edit_during_the_push_is_sent_next(fleet):
    a, b = fleet.pair({"title": "Ash", "rating": 1})
    shim = GitShim(a)
    a.edit("Ash", rating=2)
    shim.arm("after", "push", "wait")
    syncing = a.server.send("sync")
    shim.wait()
    a.edit("Ash", rating=1)
    shim.resume()
    a.server.result(syncing)
    assert (fleet.settle(), b.book("Ash")["rating"]) == ([], 1)


def test_a_restore_during_a_sync_stops_it(fleet):
    a, b = fleet.pair("Ash")
    shim, backup = GitShim(a), a.call("backup", path="~/early.db")["path"]
    b.remove("Ash")
    b.sync()
    shim.arm("after", "fetch", "wait")
    syncing = a.server.send("sync")
    shim.wait()
    a.call("restoreBackup", path=backup)
    shim.resume()
    assert (a.server.failure(syncing)["reason"], a.titles()) == ("interrupted", ["Ash"])


def test_machines_and_processes_that_sync_at_once(fleet):
    a, b = fleet.pair("Ash")
    twin = Session([], a.environment)
    try:
        for number in range(4):
            sent = []
            for name, server in (("a", a.server), ("b", b.server), ("c", twin)):
                server.send("addNote", bookId=1, text=f"{name}{number}")
                sent.append((server, server.send("sync")))
            for server, id in sent:
                server.result(id)
    finally:
        twin.dispose()
    assert (fleet.settle(), len(set(b.texts())), len(b.texts())) == ([], 12, 12)


def test_a_copied_data_folder_is_one_more_machine(fleet):
    a, b = fleet.pair("Ash")
    a.add("Unsent", notes=[{"text": "Once"}])
    c = fleet.machine()
    for machine in (a, c):
        machine.server.close()
    shutil.rmtree(c.data)
    shutil.copytree(a.data, c.data)
    for name, machine in (("a", a), ("c", c)):
        machine.restart()
        machine.add(f"From {name}", citationKey=name)
        machine.edit("Unsent", addTags=[name])
    assert fleet.settle() == []
    assert (b.titles(), b.texts()) == (["Ash", "From a", "From c", "Unsent"], ["Once"])
    assert b.book("Unsent")["tags"] == ["a", "c"]


@pytest.mark.parametrize("damage", ["deleted", "objects", "garbage", "config", "lock"])
def test_a_damaged_copy_of_the_repository_is_fetched_again(fleet, damage):
    a, b = fleet.pair("Ash")
    a.edit("Ash", rating=1)
    b.edit("Ash", pages=2)
    b.sync()
    copy = a.data / "cache/sync.git"
    objects = [path for path in (copy / "objects").rglob("*") if path.is_file()]
    if damage == "deleted":
        shutil.rmtree(copy)
    elif damage in ("config", "lock"):
        (copy / ("config" if damage == "config" else "refs/fetched.lock")).write_text("[")
    for path in objects if damage in ("objects", "garbage") else []:
        path.unlink()
        if damage == "garbage":
            path.write_text("garbage")
    assert (fleet.settle(), a.book("Ash")["pages"], b.book("Ash")["rating"]) == ([], 2, 1)


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("missing", "Mount its disk"), ("empty", "is empty"), ("rewound", "has lost commits"),
        ("foreign", "another library"), ("other", "other than an Almanac"), ("newer", "newer"),
        ("locked", "main.lock"), ("refusing", "over quota"),
    ],
)  # fmt: skip
def test_a_wrong_remote_changes_nothing_and_says_why(fleet, fault, words):
    a, b = fleet.pair("Ash")
    first = fleet.tip()
    a.add("Elm")
    a.sync()
    a.add("Oak")
    kept = shutil.copytree(fleet.remote, fleet.folder / "kept.git")
    if fault in ("missing", "empty", "foreign"):
        shutil.rmtree(fleet.remote)
    if fault in ("empty", "foreign"):
        bare_repository(fleet.remote)
    if fault == "foreign":
        fleet.join(fleet.machine())
        fleet.machines.pop().server.dispose()
    if fault == "rewound":
        git(fleet.remote, "update-ref", "refs/heads/main", first)
    if fault in ("other", "newer"):
        with fleet.by_hand() as clone:
            (clone / "almanac.json").write_text('{"minReader": 2}' if fault == "newer" else "Hi")
    if fault == "locked":
        (fleet.remote / "refs/heads/main.lock").touch()
    if fault == "refusing":
        hook = fleet.remote / "hooks/pre-receive"
        hook.write_text("#!/bin/sh\necho over quota >&2\nexit 1\n")
        hook.chmod(0o755)
    before, tip = a.state(), fault != "missing" and fleet.tip()
    assert words in a.error("sync")["message"]
    assert (a.state(), fault != "missing" and fleet.tip()) == (before, tip)

    if fault in ("empty", "rewound"):
        fleet.join(a, b)
    else:
        shutil.rmtree(fleet.remote, ignore_errors=True)
        kept.rename(fleet.remote)
    fleet.settle()
    assert b.titles() == ["Ash", "Elm", "Oak"]


def test_a_set_up_that_fails_leaves_sync_off(fleet):
    a = fleet.machine()
    (fleet.remote / "refs/heads/main.lock").touch()
    copied = bare_repository(fleet.folder / "Sync/library.git")
    (copied.parent / ".stfolder").mkdir()
    for remote, words in ((fleet.remote, "main.lock"), (copied, "Syncthing"), ("~/no", "git init")):
        assert words in a.error("setUpSync", remote=str(remote))["message"]
        assert a.call("syncStatus")["remote"] is None


def test_a_full_disk_fails_a_sync_until_there_is_room(fleet):
    a, b = fleet.pair("Ash")
    b.edit("Ash", review="Long. " * 50_000)
    b.sync()
    before = a.state()
    limit_file_size(a.server, 20_000)
    assert (a.error("sync")["code"] in (2001, 3001), a.state()) == (True, before)
    limit_file_size(a.server, -1)
    fleet.settle()


@pytest.mark.parametrize("room", [0, 20_000])
@pytest.mark.parametrize("method", ["setUpSync", "eraseSyncHistory"])
def test_a_full_disk_while_setting_up_or_erasing(fleet, rng, method, room):
    a, b = fleet.machine(), fleet.machine()
    # Random text, which git cannot compress to fit.
    a.add("Ash", notes=[{"text": "One"}], review=rng.randbytes(40_000).hex())
    if method == "eraseSyncHistory":
        fleet.join(a, b)
    params, before = {"remote": str(fleet.remote)} if method == "setUpSync" else {}, a.state()
    limit_file_size(a.server, room)
    assert (a.error(method, **params)["code"] in (2001, 3001), a.state()) == (True, before)
    limit_file_size(a.server, -1)
    a.call(method, **params)
    fleet.join(b)
    assert (fleet.settle(), b.state()) == ([], before)
    check_database(a.data / "almanac.db")


@pytest.mark.parametrize("method", ["setUpSync", "sync", "eraseSyncHistory"])
def test_a_flood_is_answered_and_loses_no_note(fleet, method):
    a, b = fleet.pair("Ash")
    params = {"remote": str(fleet.remote)} if method == "setUpSync" else {}
    texts, ids = [f"Note {number:03}" for number in range(scaled(10, 200))], []
    for text in texts:
        ids += [a.server.send("addNote", bookId=1, text=text), a.server.send(method, **params)]
    for id in ids:
        a.server.result(id)
    assert peak_memory(a.server.process) < 100 * MIB
    fleet.join(b)
    assert (fleet.settle(), b.texts()) == ([], texts)


def test_a_remote_that_hangs_times_out_and_can_be_cancelled(fleet):
    a = fleet.machine()
    with socket.create_server(("127.0.0.1", 0)) as silent:
        remote = f"http://127.0.0.1:{silent.getsockname()[1]}/library.git"
        waiting = a.server.send("setUpSync", remote=remote)
        connection, _ = silent.accept()
        a.add("Ash")
        a.server.cancel(waiting)
        assert a.server.failure(waiting)["kind"] == "cancelled"
        connection.close()
        a.restart("--timeout", "0.3")
        assert "no answer" in a.error("setUpSync", remote=remote)["message"]
        a.restart("--offline")
        assert "offline" in a.error("setUpSync", remote=remote)["message"]


def test_the_users_git_settings_do_not_get_in_the_way(fleet):
    a, b = fleet.machine(), fleet.machine()
    (a.folder / "hooks").mkdir()
    for name in ("pre-push", "reference-transaction"):
        (a.folder / "hooks" / name).write_text("#!/bin/sh\nexit 1\n")
        (a.folder / "hooks" / name).chmod(0o755)
    (a.folder / ".gitconfig").write_text(
        f"[core]\nhooksPath={a.folder}/hooks\nautocrlf=true\nabbrev=5\n[commit]\ngpgSign=true\n"
        "[push]\ngpgSign=true\n[user]\nuseConfigOnly=true\n[color]\nui=always\n"
        "[safe]\nbareRepository=explicit\n[fetch]\nprune=true\nfsckObjects=true\n"
    )
    a.restart(GIT_DIR=str(fleet.folder), GIT_OBJECT_DIRECTORY="/nowhere", GIT_NAMESPACE="x")
    a.add("Ash", review="One\r\nTwo")
    b.add("Elm")
    fleet.join(a, b)
    fleet.settle()


def test_without_git_only_sync_fails(fleet):
    a = fleet.machine()
    a.restart(PATH=str(a.folder))
    error = a.error("setUpSync", remote=str(fleet.remote))
    assert (error["code"], error["package"], a.call("syncStatus")["remote"]) == (3002, "git", None)


@pytest.fixture
def forge(fleet):
    """The address of git's own HTTP backend on loopback, which wants a password."""

    class Backend(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers["Content-Length"] or 0))
            if self.headers["Authorization"] != "Basic " + base64.b64encode(b"me:s3cret").decode():
                return self.wfile.write(b"HTTP/1.0 401 No\r\nWWW-Authenticate: Basic\r\n\r\n")
            path, _, query = self.path.partition("?")
            variables = {
                "PATH": os.environ["PATH"], "GIT_PROJECT_ROOT": str(fleet.folder),
                "GIT_HTTP_EXPORT_ALL": "1", "REMOTE_USER": "me", "PATH_INFO": path,
                "QUERY_STRING": query, "REQUEST_METHOD": self.command,
                "CONTENT_TYPE": self.headers["Content-Type"] or "",
            }  # fmt: skip
            reply = subprocess.run(
                ["git", "http-backend"], input=body, env=variables, capture_output=True
            )
            return self.wfile.write(b"HTTP/1.0 200 OK\r\n" + reply.stdout)

        do_POST = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Backend) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"127.0.0.1:{server.server_port}/library.git"
        server.shutdown()


def test_http_with_a_password_that_is_never_shown(fleet, forge):
    a, b = fleet.machine(), fleet.machine()
    a.add("Ash")
    assert "prompts disabled" in a.error("setUpSync", remote=f"http://{forge}")["message"]
    requests = [
        request("setUpSync", 1, remote=f"http://you:s3cret@{forge}"),
        request("setUpSync", 2, remote=f"http://me:s3cret@{forge}"),
        request("syncStatus", 3),
        request("purgeHistory", 4),
    ]
    environment = b.environment | {"GIT_TRACE": "1", "GIT_TRACE_CURL": "1"}
    finished = run(environment, b"".join(map(line, requests)), "--verbose", "--sequential")
    replies = [json.loads(text) for text in finished.stdout.splitlines()]
    assert ["error" in reply for reply in replies] == [True, False, False, False]
    assert replies[2]["result"]["remote"] == f"http://{forge}"
    assert b"s3cret" not in finished.stdout + finished.stderr
    a.call("setUpSync", remote=f"http://me:s3cret@{forge}")
    fleet.settle()
    assert (b.titles(), b.call("eraseSyncHistory")["pruned"]) == (["Ash"], False)
