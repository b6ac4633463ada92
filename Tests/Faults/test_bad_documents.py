"""Files that are made to do harm, and PDF programs that misbehave."""

import os
import random
import shutil
from pathlib import Path

import pytest
from book_files import epub, jpeg_size, passages, pdf
from exchange import counts, exported, imported

LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
BOMB = f'<!DOCTYPE package [<!ENTITY e0 "laugh">{LAUGHS}]>'


@pytest.fixture
def replacing(start, tmp_path):
    """Starts a server for which one of poppler's programs is a script."""

    def replacing(program, script, **variables):
        path = tmp_path / "programs" / program
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return start(PATH=f"{path.parent}:{os.environ['PATH']}", **variables)

    return replacing


@pytest.fixture
def signal(tmp_path):
    """A pipe, to which a script writes its process id once it runs."""
    os.mkfifo(tmp_path / "started")
    return tmp_path / "started"


def assert_refused_everywhere(almanac, path, code, reason):
    error = almanac.error("importBooks", path=str(path))
    assert (error["code"], reason in error["message"]) == (code, True), error
    almanac.call("addBook", title="Bomb", fileUrl=str(path))
    [problem] = almanac.call("indexFiles")["problems"]
    assert (problem["reason"], problem["message"]) == ("unreadable", error["message"])
    assert almanac.error("getPage", id=1, page=1)["message"] == error["message"]


@pytest.mark.parametrize("entry", ["book/text/part 1.xhtml", "book/package.opf"])
def test_a_zip_bomb(entry, almanac, tmp_path):
    path = epub(tmp_path / "a.epub", "", entries={entry: b" " * (40 << 20)})
    assert_refused_everywhere(almanac, path, 1006, "unpacks to more than")


def test_a_zip_bomb_in_many_parts(almanac, tmp_path):
    # Nothing before a section's body is read as text, so only the sum of the parts is too much.
    part = b" " * (30 << 20) + b"<body>"
    entries = {f"book/text/part {number}.xhtml": part for number in range(1, 10)}
    path = epub(tmp_path / "a.epub", *[""] * 9, entries=entries)
    assert "more than 256 MiB" in almanac.error("importBooks", path=str(path))["message"]


def test_an_entity_bomb(almanac, tmp_path):
    path = epub(tmp_path / "a.epub", "Text", title="&e10;", doctype=BOMB)
    assert_refused_everywhere(almanac, path, 1005, "entity")


def test_entities_reach_no_file_and_fill_no_page(almanac, tmp_path):
    (tmp_path / "private").write_text("Private words")
    doctype = f'<!DOCTYPE html [<!ENTITY e0 SYSTEM "{(tmp_path / "private").as_uri()}">{LAUGHS}]>'
    section = {"book/text/part 1.xhtml": doctype + "<html><body>&e0; &e10;</body></html>"}
    imported(almanac, epub(tmp_path / "a.epub", "", entries=section))
    assert almanac.call("getPage", id=1, page=1)["text"] == "&e0; &e10;"
    path = epub(tmp_path / "b.epub", "Text", title="&e0;", doctype=doctype)
    assert "entity" in almanac.error("importBooks", path=str(path))["message"]


def test_an_endless_page_is_cut_off(almanac, tmp_path):
    imported(almanac, pdf(tmp_path / "a.pdf", "Text", size=(100, 14_000)))
    assert jpeg_size(almanac.call("getPage", id=1, page=1, width=100)["path"]) == (100, 800)


def test_a_child_that_hangs(replacing, signal, tmp_path):
    server = replacing("pdfinfo", f"echo $$ > '{signal}'; exec sleep 600")
    importing = server.send("importBooks", path=str(pdf(tmp_path / "a.pdf", "Text")))
    child = int(signal.read_text())
    error = server.failure(importing)
    assert (error["code"], "pdfinfo took more than 20 seconds" in error["message"]) == (1006, True)
    assert not Path(f"/proc/{child}").exists()


@pytest.mark.parametrize(
    ("script", "reason"), [("exec yes", "gave more than 1 MiB"), ("kill -SEGV $$", "signal 11")]
)
def test_a_child_that_floods_or_crashes(script, reason, replacing, tmp_path):
    pdf(tmp_path / "shelf/a.pdf", "Text")
    epub(tmp_path / "shelf/b.epub", "Text")
    report = imported(replacing("pdfinfo", script), tmp_path / "shelf")
    assert (counts(report), reason in report["problems"][0]["message"]) == ((1, 0, 1), True)


def test_a_child_is_given_no_key(replacing, tmp_path):
    server = replacing("pdfinfo", f"env > '{tmp_path}/seen'", GOOGLE_BOOKS_API_KEY="hidden")
    server.error("importBooks", path=str(pdf(tmp_path / "a.pdf", "Text")))
    seen = (tmp_path / "seen").read_text()
    assert "PATH=" in seen and "hidden" not in seen


def test_indexing_holds_up_nothing_and_keeps_its_work_when_cancelled(
    almanac, replacing, signal, tmp_path
):
    epub(tmp_path / "shelf/Ash.epub", "First words")
    pdf(tmp_path / "shelf/Oak.pdf", "Later words")
    imported(almanac, tmp_path / "shelf")
    server = replacing("pdftotext", f"echo $$ > '{signal}'; exec sleep 600")
    indexing = server.send("indexFiles")
    child = int(signal.read_text())
    server.call("addBook", title="Meanwhile")
    assert passages(server, "words") == [("Ash", 1)]
    assert server.call("getPage", id=1, page=1)["text"] == "First words"
    server.cancel(indexing)
    assert server.failure(indexing)["code"] == -32800 and not Path(f"/proc/{child}").exists()
    report = almanac.call("indexFiles")
    assert (report["indexed"], report["unchanged"]) == (1, 1)


def test_a_book_that_is_purged_while_it_is_read_leaves_no_text(
    almanac, replacing, signal, tmp_path, data_dir
):
    imported(almanac, pdf(tmp_path / "a.pdf", "Forgettable"))
    server = replacing("pdftotext", f"""cat '{signal}'; exec {shutil.which("pdftotext")} "$@" """)
    indexing = server.send("indexFiles")
    with signal.open("w"):
        server.call("removeBook", id=1)
        server.call("purgeHistory")
    server.result(indexing)
    assert not any(b"orgettable" in path.read_bytes() for path in data_dir.glob("cache/*.*"))


def test_two_servers_index_at_once(start, tmp_path):
    for number in range(12):
        epub(tmp_path / f"shelf/{number}.epub", f"Common words of book {number}")
    servers = [start(), start()]
    imported(servers[0], tmp_path / "shelf")
    for server, id in [(server, server.send("indexFiles")) for server in servers]:
        assert server.result(id)["problems"] == []
    assert len(passages(servers[1], "common")) == 12


def test_every_file_with_damaged_bytes_is_accounted_for(almanac, tmp_path):
    dice = random.Random(os.environ.get("ALMANAC_SEED", "1"))
    for whole in [
        pdf(tmp_path / "a.pdf", "One", "Two"),
        epub(tmp_path / "a.epub", "One", title="Ash"),
    ]:
        for number in range(20):
            content = bytearray(whole.read_bytes())
            for _ in range(3):
                content[dice.randrange(len(content))] = dice.randrange(256)
            (tmp_path / f"{number}{whole.suffix}").write_bytes(content)
    report = imported(almanac, tmp_path)
    assert report["rows"] == 42 and report["skipped"] > 0
    indexed = almanac.call("indexFiles")
    assert indexed["indexed"] + indexed["unchanged"] + indexed["skipped"] == sum(
        len(book["files"]) for book in exported(almanac)
    )
