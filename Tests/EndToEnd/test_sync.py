"""Setting sync up, what is published, and what a remote may hold."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from book_files import pdf
from machines import NOTHING, git
from session import ROOT

DUNE = "9780441172719"
FORMAT_1 = ROOT / "Tests/Compatibility/1.0.0/Transcripts/database/almanac.sql"


def test_publishing_joining_and_stopping(fleet):
    a, b = fleet.machine(), fleet.machine()
    a.add("Ash", notes=[{"text": "One"}])
    b.add("Elm")
    assert a.error("sync")["reason"] == "notSetUp"
    assert fleet.join(a, dryRun=True)["sent"] == NOTHING | {"books": 1, "notes": 1}
    assert (fleet.tip(), a.call("syncStatus")["remote"]) == ("", None)
    published = fleet.join(a)
    assert (published["backup"], "sync erase" in published["warning"]) == (None, True)

    planned, tip = fleet.join(b, dryRun=True), fleet.tip()
    assert (b.titles(), fleet.tip(), planned["change"]) == (["Elm"], tip, None)
    b.call("subscribe")
    joined = fleet.join(b)
    assert [joined[key] for key in ("received", "sent")] == [planned["received"], planned["sent"]]
    assert {each["topic"] for each in b.server.notifications("changed", 2)} == {"books", "notes"}
    [backup] = [each for each in b.call("listBackups")["backups"] if each["kind"] == "beforeSync"]
    assert (backup["path"], backup["books"]) == (joined["backup"], 1)
    [change, _] = b.call("listChanges")["changes"]
    assert (change["id"], change["summary"]) == (joined["change"], "Received 1 book and 1 note")
    fleet.settle()

    assert (b.call("stopSync"), b.call("stopSync")) == ({"stopped": True}, {"stopped": False})
    b.edit("Ash", rating=3)
    assert b.call("syncStatus")["unsent"] == NOTHING
    assert not (b.data / "cache/sync.git").exists()
    fleet.join(b)
    fleet.settle()
    assert a.book("Ash")["rating"] == 3


def test_the_files(fleet):
    a = fleet.machine().at("2026-01-01")
    book = a.add("Ash", rating=4, tags=["b", "a"], readings=[{"finished": "2020"}])
    fleet.join(a)
    assert fleet.paths() == ["almanac.json", f"books/{book['uid'][-2:]}/{book['uid']}.json"]
    time = "2026-01-01T12:00:00Z"
    expected = {
        "addedAt": time, "citationKey": "ash", "rating": 4, "readings": [{"finished": "2020"}],
        "edited": dict.fromkeys(["rating", "readings", "tags"], time), "tags": ["b", "a"],
        "title": "Ash", "uid": book["uid"], "updatedAt": time,
    }  # fmt: skip
    text = git(fleet.remote, "show", "main:" + fleet.path(book))
    assert text == json.dumps(expected, indent=2, sort_keys=True) + "\n"
    assert git(fleet.remote, "log", "--format=%an %ce %s") == "Almanac almanac@localhost Sync\n"


def test_what_arrives_can_be_undone_and_that_spreads(fleet):
    a, b = fleet.pair({"title": "Ash", "notes": [{"text": "One"}]}, "Elm")
    before, revision = a.state(), b.book("Ash")["revision"]
    a.edit("Ash", rating=1)
    a.call("updateNote", id=a.notes()[0]["id"], text="Changed")
    a.remove("Elm")
    a.add("Oak", notes=[{"text": "Two"}])
    a.sync()
    change = b.sync()["change"]
    assert b.error("updateBook", id=b.id("Ash"), ifRevision=revision, rating=2)["code"] == 1004
    assert b.call("undo")["undone"] == change
    fleet.settle(b, a)
    assert a.state() == before


def test_an_addition_that_was_undone_is_never_published(fleet):
    a, b = fleet.pair()
    a.add("A mistake", notes=[{"text": "Its note"}])
    undo = a.call("undo")["change"]
    assert a.sync()["sent"] == NOTHING
    a.call("undo", change=undo)
    fleet.settle()
    assert b.texts("A mistake") == ["Its note"]


def test_two_upgrades_of_one_old_library_join(fleet):
    a, b = fleet.machine(), fleet.machine()
    for machine in (a, b):
        machine.server.dispose()
        shutil.rmtree(machine.data)
        machine.data.mkdir()
        with closing(sqlite3.connect(machine.data / "almanac.db")) as db:
            db.executescript(FORMAT_1.read_text())
        machine.restart()
    before = a.state()
    b.call("updateBook", id=b.books()[0]["id"], shelfMark="Hall")
    fleet.join(a, b)
    assert fleet.settle() == []
    assert [len(part) for part in a.state().values()] == [len(part) for part in before.values()]


def test_links_follow_each_machines_folders(fleet):
    a, b = fleet.machine(), fleet.machine()
    # A decomposed name, as a Mac writes it.
    name = "sub/Cafe\u0301 100%.pdf"
    for folder in (a.folder / "Books", b.folder / "nas"):
        (folder / "sub").mkdir(parents=True)
        pdf(folder / name, "Marseilles")
    book = a.add("Ash", fileUrl=(a.folder / "Books" / name).as_uri(), coverUrl="~/Books/c.jpg")
    fleet.join(a, folders={"books": "~/Books/"})
    assert fleet.file(book)["coverUrl"] == {"folder": "books", "path": "c.jpg"}
    assert fleet.file(book)["files"][0]["path"] == name

    assert fleet.join(b)["sent"] == NOTHING
    assert b.error("getPage", id=b.id("Ash"), page=1)["code"] == 1005
    assert b.call("syncStatus")["unplacedFolders"] == ["books"]
    assert fleet.join(b, folders={"books": str(b.folder / "nas")})["sent"] == NOTHING
    assert "Marseilles" in b.call("getPage", id=b.id("Ash"), page=1)["text"]
    assert b.book("Ash")["coverUrl"] == str(b.folder / "nas/c.jpg")
    for wrong in ({"a": "~/nas", "b": "~/nas/sub"}, {"a/b": "~/nas"}, {"a": "~/no"}, {"a": "/"}):
        assert b.error("setUpSync", remote=str(fleet.remote), folders=wrong)["param"] == "folders"


def test_local_paths_and_secrets_stay_on_their_machine(fleet):
    a, b = fleet.pair()
    pdf(a.folder / "own.pdf", "Marseilles")
    a.call("importBooks", path=str(a.folder / "own.pdf"))
    a.load(
        "refs.bib",
        f"@book{{elm, title={{Elm}}, file={{:{a.folder}/own.pdf:PDF}}, pdf={{/srv/papers/x.pdf}},"
        " url={https://books.example/home/elm}}",
    )
    private = {
        "fileUrl": "https://me:s3cret@nas.example/ash.pdf", "coverUrl": "/srv/papers/ash.jpg",
        "extra": {"scan": "C:\\Users\\me\\ash.pdf", "box": "4/7"},
    }  # fmt: skip
    a.add("Ash", **private)
    a.sync(), b.sync()
    for text in (str(fleet.folder), "/srv/", "s3cret", "Users"):
        assert text not in fleet.everything()
    assert (b.book("Ash")["extra"], b.book("Ash")["files"]) == ({"box": "4/7"}, [])
    assert "https://books.example/home/elm" in b.book("Elm")["bibEntry"]

    web = "https://books.example/ash"
    b.edit("Ash", extra={"box": "5"}, fileUrl=web + ".epub", coverUrl=web + ".jpg")
    b.edit("Elm", rating=2)
    b.sync()
    assert a.sync()["sent"] == NOTHING
    book = a.book("Ash")
    assert [file["url"] for file in book["files"]] == [private["fileUrl"], web + ".epub"]
    assert book["extra"] == private["extra"] | {"box": "5"}
    assert book["coverUrl"] == private["coverUrl"]


def test_a_purge_reaches_the_other_machines_and_erasing_the_remote(fleet):
    a, b = fleet.pair(
        {"title": "Quagga", "authors": ["Quagga Luna, Bo"], "notes": [{"text": "Quagga note"}]},
        {"title": "Elm", "notes": [{"text": "Quagga aside"}]},
    )
    a.call("addCity", name="Quagga", latitude=1, longitude=2)
    fleet.settle()
    b.edit("Quagga", review="Quagga review")
    fleet.settle(b, a)
    a.remove("Quagga")
    a.call("removeNote", id=a.notes()[0]["id"])
    a.call("removeCity", city="Quagga")
    assert "sync erase" in a.call("purgeHistory")["warning"]
    assert not (a.data / "cache/sync.git").exists()
    fleet.settle()
    assert b.call("listRemovedBooks")["total"] == 0
    for file in b.data.glob("almanac.db*"):
        assert b"quagga" not in file.read_bytes().lower()
    assert "Quagga" not in git(fleet.remote, "grep", "Quagga", "main", check=False)

    b.edit("Elm", rating=5)
    assert a.call("eraseSyncHistory")["pruned"]
    assert "Quagga" not in fleet.everything()
    assert (fleet.settle(b, a), a.book("Elm")["rating"]) == ([], 5)
    copy = git(b.data / "cache/sync.git", "cat-file", "--batch-all-objects", "--batch")
    assert "Elm" in copy
    assert "Quagga" not in copy + fleet.everything()


def test_after_erasing_a_machine_without_its_copy_still_merges(fleet):
    a, b = fleet.pair({"title": "Ash", "tags": ["old"], "rating": 1})
    a.edit("Ash", tags=[], rating=None)
    a.call("eraseSyncHistory")
    b.edit("Ash", review="Mine")
    shutil.rmtree(b.data / "cache")
    assert fleet.settle() == []
    assert [a.book("Ash")[key] for key in ("tags", "rating", "review")] == [[], None, "Mine"]


@pytest.mark.parametrize("before_set_up", [False, True])
@pytest.mark.parametrize("choice", ["publish", "catchUp"])
def test_a_restore_pauses_until_the_user_chooses(fleet, choice, before_set_up):
    a, b = fleet.machine().at("2026-01-01"), fleet.machine()
    a.add("Ash", rating=5, notes=[{"text": "One"}])
    a.add("Elm", notes=[{"text": "Two"}])
    if not before_set_up:
        fleet.join(a)
    backup, good = a.call("backup", path="~/good.db")["path"], a.state()
    fleet.join(a.at("2026-02-01"), b)
    a.edit("Ash", rating=1)
    a.remove("Elm")
    a.call("purgeHistory")
    a.call("updateSettings", ignoreArticles=True)
    b.add("Oak")
    fleet.settle()
    later, tip = a.state(), fleet.tip()

    a.call("restoreBackup", path=backup)
    assert (a.error("sync")["reason"], a.call("syncStatus")["paused"]) == ("paused", True)
    a.sync(afterRestore=choice, dryRun=True)
    assert (a.state(), fleet.tip()) == (good, tip)
    a.sync(afterRestore=choice)
    fleet.settle()
    assert b.state() == (good if choice == "publish" else later)
    if choice == "publish":
        assert [book["title"] for book in b.call("listRemovedBooks")["books"]] == ["Oak"]


def test_what_a_newer_almanac_wrote_survives(fleet):
    a, b = fleet.pair({"title": "Ash", "status": "read", "editions": [{"isbn": DUNE}]})
    book = a.book("Ash")
    [edition] = fleet.file(book)["editions"]
    fleet.patch(book, mood="calm", status="wished", pages=9, editions=[edition | {"voice": "Bo"}])
    with fleet.by_hand() as clone:
        (clone / "shelves").mkdir()
        (clone / "shelves/hall.json").write_text("{}")
    [problem] = a.sync()["problems"]
    assert (problem["path"], "'status'" in problem["message"]) == (fleet.path(book), True)
    assert (a.book("Ash")["status"], a.book("Ash")["pages"]) == ("read", 9)
    a.edit("Ash", rating=2, editions=[book["editions"][0] | {"pages": 7}])
    a.sync()
    file = fleet.file(book)
    assert (file["mood"], file["status"], file["rating"]) == ("calm", "wished", 2)
    assert file["editions"] == [edition | {"voice": "Bo", "pages": 7}]
    assert "shelves/hall.json" in fleet.paths()
    b.edit("Ash", status="toRead")
    b.sync()
    assert fleet.file(book)["status"] == "toRead"


def test_an_upgrade_reads_what_was_passed_over(fleet):
    a, _ = fleet.pair({"title": "Ash", "pages": 9})
    a.server.close()
    with closing(sqlite3.connect(a.data / "almanac.db")) as db:
        db.executescript("UPDATE book SET pages = NULL; UPDATE sync_state SET reader = 'older'")
    a.restart()
    a.edit("Ash", rating=2)
    fleet.settle()
    assert (a.book("Ash")["pages"], a.book("Ash")["rating"]) == (9, 2)


@pytest.mark.parametrize(
    "members",
    [
        {"files": [{"url": "/etc/passwd"}]}, {"files": [{"url": " FILE:///etc/passwd"}]},
        {"files": [{"folder": "books", "path": "../secret.pdf"}]}, {"coverUrl": "~/.ssh/id"},
        {"files": [{"folder": "..", "path": "almanac.db"}]}, {"coverUrl": "secret.jpg"},
        {"coverUrl": {"folder": "books", "path": "/etc/passwd"}}, {"baselines": ["zz"]},
        {"coverUrl": "almanac-folder:books/../x"}, {"editions": [{"coverUrl": "/etc/passwd"}]},
        {"rating": 99}, {"citationKey": "a b"}, {"review": "x" * 2_000_000}, {"title": ""},
    ],
    ids=lambda members: str(members)[:50],
)  # fmt: skip
def test_a_value_that_is_not_allowed_is_reported(fleet, members):
    a, _ = fleet.pair("Ash")
    before = a.state()
    fleet.patch(a.book("Ash"), fileUrl="/etc/passwd", **members)
    assert (len(a.sync()["problems"]), a.state()) == (1, before)


@pytest.mark.parametrize("is_removed", [False, True])
@pytest.mark.parametrize("kind", ["book", "note", "city"])
def test_a_file_may_lack_what_almanac_fills_in(fleet, kind, is_removed):
    a, b = fleet.pair({"title": "Ash", "notes": [{"text": "One"}]})
    city = a.call("addCity", name="Oslo", latitude=59.9, longitude=10.7)["city"]
    record = {"book": a.book("Ash"), "note": a.notes()[0], "city": city}[kind]
    a.sync()
    if is_removed:
        params = {"city" if kind == "city" else "id": record["id"]}
        removal = a.call("remove" + kind.title(), **params)
    fleet.settle()
    before, file = a.state(), fleet.file(record)
    filled_in = {"addedAt", "createdAt", "updatedAt", "citationKey", "edited"}
    with fleet.by_hand() as clone:
        bare = {key: file[key] for key in file.keys() - filled_in}
        (clone / fleet.path(record)).write_text(json.dumps(bare))
    assert fleet.settle() == []
    assert (a.state()["books"], a.state()["notes"]) == (before["books"], before["notes"])
    fleet.join(fleet.machine())
    if is_removed:
        a.call("undo", change=removal["change"])
    fleet.settle()
    assert (b.titles(), b.texts(), b.cities()) == (["Ash"], ["One"], [("Oslo", None)])


@pytest.mark.parametrize("damage", ["<<<<<<< HEAD", "[]", "link", "large"])
def test_a_file_that_cannot_be_read_is_neither_applied_nor_overwritten(fleet, damage):
    a, b = fleet.pair({"title": "Ash", "notes": [{"text": "One"}]}, "Elm")
    path, good = fleet.path(a.book("Ash")), fleet.file(a.book("Ash"))
    with fleet.by_hand() as clone:
        (clone / path).unlink()
        if damage == "link":
            (clone / path).symlink_to("../../almanac.json")
        else:
            (clone / path).write_text(" " * (17 << 20) if damage == "large" else damage)
    a.edit("Ash", rating=1)
    a.edit("Elm", rating=2)
    for sent in (1, 0):
        report = a.sync()
        assert [each["path"] for each in report["problems"]] == [path]
        assert report["sent"]["books"] == sent
    c = fleet.machine()
    fleet.join(c)
    assert (c.titles(), a.call("syncStatus")["unsent"]["books"]) == (["Elm"], 1)
    with fleet.by_hand() as clone:
        (clone / path).unlink()
        (clone / path).write_text(json.dumps(good))
    fleet.settle()
    assert (b.book("Ash")["rating"], c.texts("Ash")) == (1, ["One"])


def test_a_missing_file_removes_nothing(fleet):
    a, _ = fleet.pair({"title": "Ash", "notes": [{"text": "One"}]})
    before, paths = a.state(), fleet.paths()
    with fleet.by_hand() as clone:
        shutil.rmtree(clone / "books")
        shutil.rmtree(clone / "notes")
    fleet.settle()
    assert (a.state(), fleet.paths()) == (before, paths)


def test_the_commands(fleet, command):
    other = fleet.machine().at("2030-01-01")
    (fleet.folder / "Books").mkdir()
    assert "almanac sync setup" in command("sync", status=1).stderr
    command("call", "addBook", "title=Ash")
    set_up = command("sync", "setup", "library.git", "--folder", "books=Books", cwd=fleet.folder)
    assert (set_up.rows[1], "sync erase" in set_up.stderr) == (["sent", "1", "0", "0", "0"], True)
    fleet.join(other)
    other.edit("Ash", rating=5)
    other.sync()
    command("edit", "Ash", "--rating", "1")
    assert '"Ash" keeps its rating 5, and not 1.' in command("sync").stderr
    status = dict(command("sync", "status").rows)
    assert (status["remote"], status["unsent"]) == (str(fleet.remote), "nothing")
    assert status["folder"] == f"books={fleet.folder}/Books"
    assert "not 1" in status["conflict 1"]
    assert command("sync", "dismiss").rows == [["dismissed", "1"]]
    assert command("sync", "erase").rows == [["erased"]]

    def checked():
        checks = json.loads(command("doctor", "--json", "--offline", status=None).stdout)["checks"]
        return [each["status"] for each in checks if each["name"] in ("Sync", "git")]

    assert checked() == ["ok", "ok"]
    shutil.rmtree(fleet.remote)
    assert checked() == ["problem", "ok"]
    assert command("sync", "stop").rows == [["stopped"]]
