"""One book in several files."""

import pytest
from book_files import epub, pdf
from exchange import counts, exported, imported


@pytest.fixture
def shelf(tmp_path):
    (tmp_path / "shelf").mkdir()
    return tmp_path / "shelf"


def files(almanac, id=1):
    return almanac.call("getBook", id=id)["book"]["files"]


def names(almanac, id=1):
    return [file["url"].rpartition("/")[2] for file in files(almanac, id)]


@pytest.fixture
def two(almanac, shelf):
    """The uids of a book's two PDFs."""
    almanac.call(
        "addBook", title="Ash", fileUrl=str(pdf(shelf / "a.pdf", "apple one", "apple two"))
    )
    almanac.call("addFile", id=1, url=str(pdf(shelf / "b.pdf", "walnut one", "walnut two")))
    return [file["uid"] for file in files(almanac)]


def test_each_file_is_read_searched_and_marked_by_its_uid(two, almanac, shelf):
    first, second = two
    assert almanac.call("getPage", id=1, page=2, file=second)["text"].strip() == "walnut two"
    assert almanac.call("getFile", id=1)["file"] == first
    assert almanac.call("indexFiles")["indexed"] == 2
    hits = almanac.call("searchLibrary", query="two", scope=["files"])["hits"]
    assert [(hit["file"], hit["page"]) for hit in hits] == [(first, 2), (second, 2)]
    assert almanac.call("addNote", bookId=1, filePage=1)["note"]["file"] == first
    progress = almanac.call("logReading", id=1, filePage=2, file=second)["book"]["progress"]
    assert progress["file"] == second
    assert almanac.call("addFile", id=1, url=(shelf / "b.pdf").as_uri())["change"] is None

    almanac.call("removeFile", id=1, file=second)
    assert (shelf / "b.pdf").exists()
    for method, params in [("getFile", {"id": 1}), ("addNote", {"bookId": 1, "filePage": 1})]:
        assert almanac.error(method, file=second, **params)["kind"] == "notFound"


def test_a_dead_link_is_passed_over_and_reported(two, almanac, shelf, command):
    (shelf / "a.pdf").unlink()
    assert almanac.call("getPage", id=1, page=1)["file"] == two[1]
    assert ["missingFile", str(shelf / "a.pdf")] in command("show", "1").rows
    assert "a.pdf (book 1)" in command("doctor", "--offline", status=1).stdout
    command("file", "remove", "1", "a.pdf")
    assert [row[1] for row in command("file", "1").rows] == [two[1]]


def test_of_a_whole_book_sent_back_whichever_was_edited_wins(two, almanac, shelf):
    book = almanac.call("getBook", id=1)["book"]
    almanac.call("updateBook", **book | {"fileUrl": "/moved.pdf"})
    assert (names(almanac), [file["uid"] for file in files(almanac)]) == (
        ["moved.pdf", "b.pdf"],
        two,
    )
    book = almanac.call("getBook", id=1)["book"]
    assert almanac.call("updateBook", **book)["change"] is None
    almanac.call("updateBook", **book | {"files": book["files"][1:]})
    assert names(almanac) == ["b.pdf"]
    almanac.call("undo"), almanac.call("updateBook", id=1, fileUrl=None)
    assert names(almanac) == ["b.pdf"]


def test_a_bookmark_keeps_its_file_through_a_merge_and_a_split(two, almanac, shelf):
    other = str(pdf(shelf / "c.pdf", "cedar"))
    almanac.call(
        "addBook", title="Birch", fileUrl=other, notes=[{"kind": "bookmark", "filePage": 1}]
    )
    almanac.call("mergeBooks", ids=[1, 2])
    [note] = almanac.call("listNotes")["notes"]
    assert almanac.call("getPage", id=1, page=1, file=note["file"])["text"].strip() == "cedar"

    book = almanac.call("splitBook", id=1, files=[note["file"]])["book"]

    assert (book["fileUrl"], names(almanac)) == (other, ["a.pdf", "b.pdf"])
    assert almanac.call("listNotes", bookId=book["id"])["total"] == 1
    assert imported(almanac, shelf)["added"] == 0 and names(almanac) == ["a.pdf", "b.pdf"]


def test_files_of_one_name_are_one_book_and_audio_only_joins(almanac, shelf):
    pdf(shelf / "ash.pdf", "okapi", Title="The Ash Tree")
    epub(shelf / "ash.epub", "<p>alpha</p>")
    for name in ("ash.azw3", "ash.m4b", "Birch Woods.djvu", "Birch Woods.cbz", "song.mp3"):
        (shelf / name).write_text(name)

    report = imported(almanac, shelf)

    assert counts(report) == (2, 4, 1) and "song.mp3" in report["problems"][0]["message"]
    assert names(almanac) == ["ash.epub", "ash.pdf", "ash.azw3", "ash.m4b"]
    assert exported(almanac)[1]["title"] == "Birch Woods"
    assert almanac.call("getFile", id=2)["mimeType"] == "application/vnd.comicbook+zip"
    assert almanac.error("getPage", id=2, page=1)["kind"] == "badFile"
    assert imported(almanac, shelf)["change"] is None
    (shelf / "ash.mobi").write_text("later")
    assert counts(imported(almanac, shelf / "ash.mobi")) == (0, 1, 0)


def test_a_file_that_is_moved_or_annotated_and_renamed_stays_its_books(almanac, shelf):
    path = pdf(shelf / "scan 12.pdf", "The keeper lit the lamp.")
    imported(almanac, shelf)
    [before] = files(almanac)
    (shelf / "keeper.pdf").write_bytes(path.read_bytes() + b"% an annotation\n")
    path.unlink()
    assert counts(imported(almanac, shelf)) == (0, 1, 0)
    (shelf / "keeper.pdf").rename(shelf / "lamp.pdf")
    assert counts(imported(almanac, shelf)) == (0, 1, 0)
    assert files(almanac) == [before | {"url": str(shelf / "lamp.pdf")}]


def test_the_command_line_names_the_books_that_it_could_not_search(almanac, shelf, command):
    almanac.call("addBook", title="Scanned", fileUrl=str(pdf(shelf / "scan.pdf", "")))
    assert '"Scanned" (id 1)' in command("search", "--files", "harbour").stderr
    assert almanac.call("searchLibrary", query="harbour", scope=["files"])["unindexed"] == 1
