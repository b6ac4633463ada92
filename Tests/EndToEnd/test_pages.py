"""getPage, and covers that come from a book's file."""

import os
from pathlib import Path
from unittest.mock import ANY

import pytest
from book_files import HISTORY, LIVE_MANUAL, REFERENCE, epub, jpeg_size, pdf
from fake_books import DISPOSSESSED, MONTE_CRISTO, PDF


def add(almanac, path, **fields):
    return almanac.call("addBook", title=path.name, fileUrl=str(path), **fields)["book"]["id"]


def test_a_page_of_a_pdf(almanac, tmp_path):
    outline = [("Uno & <dos>", 1), ("Émile", 3)]
    add(
        almanac, pdf(tmp_path / "a.pdf", "One", "", "Café\ncrème", outline=outline, size=(300, 400))
    )
    page = almanac.call("getPage", id=1, page=3, width=600)
    assert page | {"path": jpeg_size(page["path"])} == {
        "page": 3, "pages": 3, "path": (600, 800), "mimeType": "image/jpeg", "text": "Café\ncrème",
        "file": ANY, "label": None, "startPercent": 66.67, "endPercent": 100,
        "html": None, "words": None, "quotes": None,
        "outline": [{"title": title, "page": page, "offset": ANY, "level": 1}
                    for title, page in outline],
    }  # fmt: skip
    assert almanac.call("getPage", id=1, page=3, width=600) == page
    assert almanac.call("getPage", id=1, page=2)["text"] == ""
    error = almanac.error("getPage", id=1, page=4)
    assert (error["code"], error["param"], error["pages"]) == (-32602, "page", 3)


def test_a_changed_file_is_drawn_again(almanac, tmp_path):
    add(almanac, pdf(tmp_path / "a.pdf", "One"))
    old = Path(almanac.call("getPage", id=1, page=1)["path"]).read_bytes()
    pdf(tmp_path / "a.pdf", "Two", "Three")
    page = almanac.call("getPage", id=1, page=1)
    assert (page["pages"], page["text"]) == (2, "Two") and Path(page["path"]).read_bytes() != old


def test_a_section_of_an_epub(almanac, tmp_path):
    contents = """<html xmlns:epub="http://www.idpf.org/2007/ops"><body>
    <nav epub:type="landmarks"><ol><li><a href="part%201.xhtml">Start</a></li></ol></nav>
    <nav epub:type="toc"><ol><li><span>Part</span><ol>
    <li><a href="../text/part%202.xhtml#a">The <i>End</i></a></li></ol></li></ol></nav>
    </body></html>"""
    path = epub(
        tmp_path / "a.epub", "One", "<h1>Two</h1><p>Caf&eacute;\n  <b>noir</b><p>Not closed",
        items='<item id="n" href="text/nav.xhtml" properties="nav"/>',
        entries={"book/text/nav.xhtml": contents},
    )  # fmt: skip
    assert almanac.call("getPage", id=add(almanac, path), page=2) == {
        "page": 2, "pages": 2, "path": None, "mimeType": None, "file": ANY,
        "text": "Two\n\nCafé noir\n\nNot closed", "label": None, "startPercent": ANY,
        "endPercent": 100, "html": None, "words": None, "quotes": None,
        "outline": [{"title": "Part", "page": None, "offset": ANY, "level": 1},
                    {"title": "The End", "page": 2, "offset": 0, "level": 2}],
    }  # fmt: skip


def test_an_epub_that_starts_like_any_archive(almanac, tmp_path):
    add(almanac, epub(tmp_path / "a.epub", os.urandom(2000).hex()))
    assert almanac.call("getFile", id=1)["mimeType"] == "application/epub+zip"


@pytest.mark.parametrize(
    ("path", "heading"),
    [
        (REFERENCE / "developers-reference.pdf", "Best Packaging Practices"),
        (REFERENCE / "developers-reference.epub", "Best Packaging Practices"),
        (HISTORY / "project-history.ru.pdf", "Выпуски Debian"),
        (HISTORY / "project-history.ja.epub", "リリース"),
        (LIVE_MANUAL / "live-manual.en.epub", "Customizing package installation"),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_the_outline_of_a_real_book_leads_to_its_chapter(path, heading, almanac):
    outline = almanac.call("getPage", id=add(almanac, path), page=1)["outline"]
    entry = next(entry for entry in outline if heading in entry["title"])
    text = almanac.call("getPage", id=1, page=entry["page"])["text"]
    assert entry["page"] > 1 and heading.lower() in " ".join(text.lower().split())[:600]
    assert max(entry["level"] for entry in outline) > 1


def test_a_file_on_the_web_is_downloaded_first(almanac, services, tmp_path):
    services.routes["/a.pdf"] = pdf(tmp_path / "a.pdf", "One").read_bytes()
    almanac.call("addBook", title="Ash", fileUrl=services.url + "/a.pdf")
    assert (almanac.call("getCover", id=1)["path"], services.calls("/a.pdf")) == (None, [])
    assert almanac.call("getPage", id=1, page=1)["text"] == "One"
    assert almanac.call("getCover", id=1)["mimeType"] == "image/jpeg"
    assert len(services.calls("/a.pdf")) == 1


def test_a_first_page_is_the_cover_when_there_is_no_other(almanac, tmp_path):
    path = pdf(tmp_path / "a.pdf", "One", size=(300, 400))
    assert jpeg_size(almanac.call("getCover", id=add(almanac, path))["path"]) == (600, 800)
    for edition, kind in [(MONTE_CRISTO, "image/png"), (DISPOSSESSED, "image/jpeg")]:
        assert (
            almanac.call("getCover", id=add(almanac, path, isbn=edition.isbn))["mimeType"] == kind
        )


def test_a_damaged_file_has_no_cover_and_no_pages(almanac, tmp_path):
    (tmp_path / "a.pdf").write_bytes(PDF)
    assert almanac.call("getCover", id=add(almanac, tmp_path / "a.pdf"))["path"] is None
    assert "damaged" in almanac.error("getPage", id=1, page=1)["message"]


def test_the_images_used_longest_ago_make_room(almanac, data_dir, tmp_path):
    add(almanac, pdf(tmp_path / "a.pdf", "One", "Two"))
    used = Path(almanac.call("getPage", id=1, page=1)["path"])
    old = [used.with_name(f"{number:064x}.jpg") for number in range(5)]
    mine = used.with_name("mine.jpg")
    for age, path in enumerate([used, mine, *old]):
        if path != used:
            path.touch()
            os.truncate(path, 60 << 20)
        os.utime(path, (age, age))
    almanac.call("updateBook", id=1, coverUrl=str(old[0]))
    almanac.call("getPage", id=1, page=1)
    new = Path(almanac.call("getPage", id=1, page=2)["path"])
    assert set(used.parent.iterdir()) == {used, new, mine, old[0], *old[3:]}


def test_progress_keeps_the_page_of_the_file(almanac):
    almanac.call("addBook", title="Ash", pages=200)

    def logged(**params):
        progress = almanac.call("logReading", id=1, **params)["book"]["progress"]
        return progress["page"], progress["percent"], progress["filePage"]

    assert logged(filePage=7) == (None, None, 7)
    assert logged(page=50, filePage=62) == (50, 25, 62)
    assert logged(page=50, filePage=63) == (50, 25, 63)
    assert logged(page=60) == (60, 30, None)
    assert almanac.error("logReading", id=1, finished=True, filePage=1)["param"] == "filePage"
