"""`almanac test`, as the author of a front end uses it."""

import json
import shutil

import pytest
from book_files import pdf
from fake_books import MONTE_CRISTO, cover_path
from fake_weather import NOW
from session import ROOT, line, request, run
from standin import RESET

REQUESTS = [
    request("addBook", 1, isbn=MONTE_CRISTO.isbn),
    request("getCover", "cover", id=1),
    request("exportBooks", 3, format="csv", path="out.csv"),
    request("importBooks", 4, path="../shared files/emma.pdf"),
    request("updateBook", 5, id=1, fileUrl="$HERE/own.pdf"),
    request("listBooks", 6),
    request("serverInfo", 7),
    request("getBook", 8, id=99),
]


@pytest.fixture
def folder(tmp_path, command):
    folder = tmp_path / "golden é/first"
    (folder.parent / "shared files").mkdir(parents=True)
    folder.mkdir()
    pdf(folder.parent / "shared files/emma.pdf", "Emma")
    (folder / "requests.jsonl").write_bytes(b"".join(map(line, REQUESTS)) + b"not JSON\n")
    assert command("test", "--live", folder).rows == [
        ["updated", str(folder), "recording.jsonl", "replies.jsonl"]
    ]
    return folder


def edit(folder, old, new):
    text = (folder / "replies.jsonl").read_text()
    assert old in text
    (folder / "replies.jsonl").write_text(text.replace(old, new, 1))


def test_copies_pass_from_any_path_at_once_and_leave_nothing(
    command, folder, services, data_dir, tmp_path
):
    replies = (folder / "replies.jsonl").read_text()
    assert (replies.count('"error"'), str(tmp_path) in replies, "$DATA/covers/" in replies) == (
        2,
        False,
        True,
    )
    copies = [
        shutil.copytree(folder.parent, tmp_path / f"copies/{'deep/' * n}{n}") for n in range(6)
    ]
    (tmp_path / "scratch").mkdir()
    services.requests.clear()
    finished = command(
        "test", "--exact", "copies", cwd=tmp_path, TMPDIR=str(tmp_path / "scratch"), TZ="Asia/Tokyo"
    )
    assert [row[0] for row in finished.rows] == ["ok"] * len(copies)
    assert (services.requests, data_dir.exists(), list((tmp_path / "scratch").iterdir())) == (
        [],
        False,
        [],
    )
    assert not (folder / "out.csv").exists()


def test_each_difference_is_named_by_request_and_key(command, folder):
    edit(folder, '"pages":1276', '"pages":12')
    edit(folder, '"mimeType"', '"lost":true,"mimeType"')
    assert [row[2:] for row in command("test", folder, status=1).rows] == [
        ["request 1 addBook", "result.book.pages", "12", "1276"],
        ['request "cover" getCover', "result.lost", "true", "nothing"],
    ]
    assert command("test", "--update", folder).rows[0][2:] == ["replies.jsonl"]
    assert command("test", "--exact", folder).rows[0][0] == "ok"


def test_later_versions_may_add_and_reword_unless_exact(command, folder):
    edit(folder, ',"created":true', "")
    edit(folder, '"message":"', '"message":"Once: ')
    command("test", folder)
    keys = [row[3] for row in command("test", "--exact", folder, status=1).rows]
    assert keys == ["result.created", "error.message"]


def test_replies_that_were_saved_by_hand_pass(command, environment, tmp_path):
    folder = tmp_path / "old"
    folder.mkdir()
    requests = b"".join(map(line, REQUESTS[:3] + REQUESTS[6:]))
    replies = run(
        environment, requests, "--now", NOW, "--record", "recording.jsonl", cwd=folder
    ).stdout
    (folder / "out.csv").unlink()
    (folder / "requests.jsonl").write_bytes(requests)
    (folder / "replies.jsonl").write_bytes(b"\xef\xbb\xbf" + replies.replace(b"\n", b"\r\n"))
    command("test", folder)


def test_an_outage_does_not_replace_a_recording(command, folder, services):
    services.routes[cover_path(MONTE_CRISTO)] = RESET
    before = {path: path.read_bytes() for path in folder.iterdir()}
    finished = command("test", "--live", folder, status=1)
    assert "left as they were" in finished.stdout
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_transcript_may_start_from_a_backup(command, tmp_path):
    folder = tmp_path / "seeded"
    folder.mkdir()
    command("add", "--title", "Emma")
    command("call", "backup", f"path={folder}/almanac.db")
    (folder / "requests.jsonl").write_bytes(line(request("removeBook", id=1)))
    command("test", "--live", folder)
    assert json.loads((folder / "replies.jsonl").read_text())["result"]["book"]["title"] == "Emma"
    command("test", folder)


@pytest.mark.parametrize(
    ("name", "content", "hint"),
    [
        ("recording.jsonl", None, "--live"),
        ("replies.jsonl", None, "--update"),
        ("replies.jsonl", b"{}\n{", "Line 2 of replies.jsonl"),
        ("replies.jsonl", "{}".encode("utf-16"), "UTF-8"),
        ("replies.jsonl", b"", "request 1"),
        ("recording.jsonl", b"nonsense", "recording"),
    ],
)
def test_a_broken_folder_fails_and_the_others_run(command, folder, name, content, hint):
    (folder / name).unlink()
    if content is not None:
        (folder / name).write_bytes(content)
    rows = command("test", folder, ROOT / "Tests/Transcripts/errors", status=1).rows
    assert (rows[0][0], hint in " ".join(rows[0]), rows[-1][0]) == ("failed", True, "ok")


def test_no_transcript_is_no_pass(command, tmp_path):
    assert "requests.jsonl" in command("test", tmp_path, status=1).stderr
    command("test", status=2)
