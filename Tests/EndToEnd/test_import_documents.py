"""importBooks with PDFs and EPUBs."""

import shutil
import unicodedata
from pathlib import Path

import pytest
from book_files import ADOBE_DRM, HISTORY, LIVE_MANUAL, LOCKED, REFERENCE, encrypted_with, epub, pdf
from exchange import assert_has, counts, exported, imported, links
from fake_books import BOOKS_PATH, EARTHSEA, MONTE_CRISTO, SICP, UNKNOWN_ISBN, png

TITLE_PAGE = "THE COUNT OF\nMONTE CRISTO"
IMPRINT = "First published 1844\nISBN-13 (paperback): 978-0-14-044926-6"


@pytest.fixture
def shelf(tmp_path):
    (tmp_path / "shelf").mkdir()
    return tmp_path / "shelf"


def only_book(almanac, path):
    assert counts(imported(almanac, path)) == (1, 0, 0)
    [book] = exported(almanac)
    return book


def messages(report):
    return [problem["message"] for problem in report["problems"]]


def files(almanac):
    return [(book["title"], book["fileUrl"]) for book in exported(almanac)]


def test_debians_history_in_ten_languages_and_two_formats(almanac):
    report = imported(almanac, HISTORY)
    assert (report["format"], counts(report)) == ("documents", (10, 10, 0))
    books = {book["title"]: book for book in exported(almanac)}
    assert {"A Brief History of Debian", "Debian 小史", "Краткая история Debian"} <= set(books)
    assert_has(
        books["Eine kurze Geschichte von Debian"],
        language="de",
        fileUrl=f"{HISTORY}/project-history.de.epub",
    )
    assert links(books["Eine kurze Geschichte von Debian"])[1:] == [
        f"{HISTORY}/project-history.de.pdf"
    ]
    again = imported(almanac, HISTORY)
    assert (counts(again), again["updated"], again["problems"]) == ((0, 20, 0), 0, [])


def test_untidy_real_books(almanac):
    for path in [*sorted(REFERENCE.glob("*.*[bf]")), LIVE_MANUAL / "live-manual.en.epub"]:
        imported(almanac, path)
    reference, manual = exported(almanac)
    assert_has(reference, description=None, contributors=[], isbn=None, language="en")
    assert [link[-4:] for link in links(reference)] == ["epub", ".pdf"] and reference["pages"] > 50
    assert_has(manual, title="Live Systems Manual", authors=["Live Systems Project"])


EPUB2 = """<dc:title>Tehanu</dc:title><dc:language>eng</dc:language>
<dc:creator opf:role="aut" opf:file-as="Le Guin, Ursula K.">Ursula K. Le Guin</dc:creator>
<dc:creator opf:role="ill">Ruth Robbins</dc:creator>
<dc:contributor opf:role="bkp">calibre (6.13)</dc:contributor>
<dc:date opf:event="modification">2020-01-01</dc:date><dc:date>1990-06-20T22:00:00+00:00</dc:date>
<dc:description>&lt;p&gt;The fourth &amp;amp; last.&lt;/p&gt;</dc:description>
<meta name="calibre:series" content="Earthsea"/><meta name="calibre:series_index" content="4.0"/>
<meta name="cover" content="front"/>"""
EPUB3 = """<dc:title id="c">Collected Works</dc:title><dc:title id="t"> Tehanu
</dc:title><meta refines="#t" property="title-type">main</meta><dc:language>en</dc:language>
<dc:creator>Le Guin, Ursula K.</dc:creator><dc:date>1990-06-20</dc:date>
<dc:contributor id="i">Ruth Robbins</dc:contributor><meta refines="#i" property="role">ill</meta>
<dc:description>The fourth &amp; last.</dc:description>
<meta id="s" property="belongs-to-collection">Earthsea</meta>
<meta refines="#s" property="group-position">4</meta>"""


@pytest.mark.parametrize(("metadata", "mark"), [(EPUB2, ""), (EPUB3, 'properties="cover-image"')])
def test_what_an_epub_says_of_itself(metadata, mark, almanac, shelf):
    path = epub(
        shelf / "no name at all", "<p>Text</p>", metadata=metadata,
        items=f'<item id="front" href="../art/front.png" {mark}/>',
        entries={"art/front.png": png(20, 30)} | encrypted_with("http://www.idpf.org/2008/embedding"),
    )  # fmt: skip
    assert_has(
        only_book(almanac, path), title="Tehanu", authors=["Ursula K. Le Guin"], language="en",
        contributors=[{"name": "Ruth Robbins", "role": "illustrator"}], series="Earthsea",
        seriesIndex=4, published="1990-06-20", description="The fourth & last.", fileUrl=str(path),
    )  # fmt: skip
    assert Path(almanac.call("getCover", id=1)["path"]).read_bytes() == png(20, 30)


def test_what_a_pdfs_xmp_adds(almanac, shelf):
    xmp = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/"
     xmlns:calibre="http://calibre-ebook.com/xmp-namespace" xmlns:i="urn:index">
    <dc:title><rdf:Alt><rdf:li>Mort</rdf:li></rdf:Alt></dc:title>
    <dc:creator><rdf:Seq><rdf:li>Ana Ruiz</rdf:li><rdf:li>Tom Vale</rdf:li></rdf:Seq></dc:creator>
    <dc:language><rdf:Bag><rdf:li>fr</rdf:li></rdf:Bag></dc:language>
    <calibre:series><rdf:value>Disc</rdf:value><i:series_index>4.00</i:series_index></calibre:series>
    </rdf:Description></rdf:RDF>"""
    assert_has(
        only_book(almanac, pdf(shelf / "a.pdf", "One", "Two", xmp=xmp)), title="Mort", pages=2,
        authors=["Ana Ruiz", "Tom Vale"], language="fr", series="Disc", seriesIndex=4,
    )  # fmt: skip


@pytest.mark.parametrize(
    ("name", "text", "info", "title", "authors"),
    [
        ("An_Ash", "", {"Title": "Microsoft Word - final.doc", "Author": "jsmith"}, "An Ash", []),
        ("Ash", "Ana Ruiz", {"Title": "Untitled-1", "Author": "Ana Ruiz"}, "Ash", ["Ana Ruiz"]),
        ("x", "", {"Title": "1984", "Author": "[FAMILY Given]"}, "1984", []),
        ("Ana Ruiz - Ash", "", {"Author": "Ruiz, Ana"}, "Ash", ["Ana Ruiz"]),
        ("Ash - Ana Ruiz", "Ash\nby Ana Ruiz", {}, "Ash", ["Ana Ruiz"]),
        ("Physics - Lecture Notes", "", {}, "Physics - Lecture Notes", []),
    ],
)  # fmt: skip
def test_junk_yields_to_the_files_name(name, text, info, title, authors, almanac, shelf):
    book = only_book(almanac, pdf(shelf / f"{name}.PDF", text, **info))
    assert_has(book, title=title, authors=authors)


@pytest.mark.parametrize(
    "pages",
    [
        [TITLE_PAGE, IMPRINT],
        [TITLE_PAGE, *["Text"] * 20, "Printed in England, ISBN 0 14 044926 4"],
        [TITLE_PAGE, f"Also from us\n{EARTHSEA.title}\nISBN {EARTHSEA.isbn}", IMPRINT],
    ],
    ids=["in front", "at the back", "after an advertisement"],
)
def test_a_printed_isbn_is_looked_up(pages, almanac, shelf):
    book = only_book(almanac, pdf(shelf / "scan0042.pdf", *pages))
    assert_has(book, title=MONTE_CRISTO.title, isbn=MONTE_CRISTO.isbn, authors=["Alexandre Dumas"])


@pytest.mark.parametrize(
    ("page", "warns"),
    [
        (f"Dumas, A. {MONTE_CRISTO.title}. Penguin, 2003. ISBN {MONTE_CRISTO.isbn}.", False),
        (f"ISBN {SICP.isbn}", True),
        (f"{MONTE_CRISTO.title}\nISBN {MONTE_CRISTO.isbn}", True),
        (f"{MONTE_CRISTO.title}\nOrder number {MONTE_CRISTO.isbn}", False),
    ],
    ids=["cited", "misprinted", "advertised", "unlabelled"],
)
def test_another_books_isbn_is_left_out(page, warns, almanac, shelf):
    almanac.call("addBook", isbn=MONTE_CRISTO.isbn)
    report = imported(almanac, pdf(shelf / "a.pdf", "On Revenge", page, Title="On Revenge"))
    saved, paper = exported(almanac)
    assert (saved["fileUrl"], paper["title"], paper["isbn"]) == (None, "On Revenge", None)
    assert ["does not fit" in message for message in messages(report)] == [True] * warns


def test_an_epubs_own_cover_goes_before_the_services(almanac, shelf):
    path = epub(
        shelf / "a.epub", "<h1>One</h1>", title="The Count of Monte Cristo (Classics)",
        metadata=f"<dc:identifier>urn:isbn:{MONTE_CRISTO.isbn}</dc:identifier>",
        items='<item id="c" href="c.png" properties="cover-image"/>',
        entries={"book/c.png": png(20, 30)},
    )  # fmt: skip
    assert_has(only_book(almanac, path), publisher="Penguin Classics", coverUrl=None)
    assert Path(almanac.call("getCover", id=1)["path"]).read_bytes() == png(20, 30)


def test_an_isbn_that_no_service_knows_is_kept(almanac, shelf):
    book = only_book(almanac, pdf(shelf / "Ash.pdf", f"ISBN {UNKNOWN_ISBN}"))
    assert_has(book, title="Ash", isbn=UNKNOWN_ISBN)


def test_a_lookup_that_failed_is_made_by_the_next_import(start, shelf, services):
    path = pdf(shelf / "scan0042.pdf", TITLE_PAGE, IMPRINT)
    offline, online = start("--offline"), start()
    [message] = messages(imported(offline, shelf))
    assert message.startswith(f"{path}: ") and "import the file again" in message
    assert_has(exported(offline)[0], title="scan0042", isbn=MONTE_CRISTO.isbn)
    assert imported(online, shelf)["updated"] == 1
    assert_has(exported(online)[0], title=MONTE_CRISTO.title, publisher="Penguin Classics")
    # Now it is not even opened.
    assert counts(imported(start(PATH="/nowhere"), shelf)) == (0, 1, 0)


def test_a_file_joins_its_saved_book(almanac, shelf, services):
    almanac.call("addBook", title=MONTE_CRISTO.title, isbn=MONTE_CRISTO.isbn, publisher="Mine")
    for title, author in [
        ("Emma", "Jane Austen"),
        ("Mort", "Terry Pratchett"),
        ("Ash", "Ana Ruiz"),
    ]:
        almanac.call("addBook", title=title, authors=[author])
    paths = [
        pdf(shelf / "scan.pdf", TITLE_PAGE, IMPRINT),
        epub(shelf / "e.epub", "Text", title="EMMA", author="Austen, Jane"),
        pdf(shelf / "Terry Pratchett - Mort.pdf", "Text of one"),
        pdf(shelf / "ash.pdf", "Text of another"),
        pdf(shelf / "other.pdf", "Text"),
    ]
    almanac.call("addBook", title="Named by me", fileUrl=paths[-1].as_uri())
    before = exported(almanac)
    report = imported(almanac, shelf)
    assert (counts(report), report["problems"], services.calls(BOOKS_PATH)) == ((0, 5, 0), [], [])
    links = [*map(str, paths[:-1]), paths[-1].as_uri()]
    assert files(almanac) == [
        (book["title"], link) for book, link in zip(before, links, strict=True)
    ]
    almanac.call("undo")
    assert files(almanac) == [(book["title"], book["fileUrl"]) for book in before]


def test_namesakes_stay_apart_and_copies_do_not(almanac, shelf):
    first, second = (pdf(shelf / name / "Notes.pdf", name) for name in ("art", "law"))
    shutil.copy(second, shelf / "law" / "Notes2.pdf")
    assert counts(imported(almanac, shelf)) == (2, 1, 0)
    assert files(almanac) == [("Notes", str(first)), ("Notes", str(second))]
    assert exported(almanac)[1]["extra"] == {}
    second.unlink()
    imported(almanac, shelf)
    assert files(almanac)[1] == ("Notes", str(shelf / "law" / "Notes2.pdf"))


def test_moved_files_are_followed_and_edits_stay(almanac, shelf, tmp_path):
    pdf(shelf / "a.pdf", "Text", Title="Ash", Author="Ana Ruiz")
    epub(shelf / "b.epub", "Text", title="Ash", author="Ana Ruiz")
    imported(almanac, shelf)
    almanac.call("updateBook", id=1, title="Ashes", pages=None)
    moved = shelf.rename(tmp_path / "moved")
    (moved / "a.pdf").rename(moved / "c.pdf")
    assert imported(almanac, moved, dryRun=True)["updated"] == 2
    assert files(almanac) == [("Ashes", str(shelf / "a.pdf"))]
    assert counts(imported(almanac, moved)) == (0, 2, 0)
    [book] = exported(almanac)
    assert_has(book, title="Ashes", pages=None, fileUrl=str(moved / "c.pdf"))
    assert links(book) == [str(moved / "c.pdf"), str(moved / "b.epub")]


def test_which_of_two_formats_a_book_points_at(almanac, shelf, tmp_path):
    # With an ISBN that no service knows, both are read again each time.
    epub(shelf / "Ash.epub", f"ISBN {UNKNOWN_ISBN}")
    pdf(shelf / "Ash.pdf", f"ISBN {UNKNOWN_ISBN}")
    assert counts(imported(almanac, shelf)) == (1, 1, 0)
    moved = shelf.rename(tmp_path / "moved")
    imported(almanac, moved)
    assert list(map(links, exported(almanac))) == [[f"{moved}/Ash.epub", f"{moved}/Ash.pdf"]]
    imported(almanac, moved / "Ash.pdf", preferFile=True)
    imported(almanac, moved)
    assert list(map(links, exported(almanac))) == [[f"{moved}/Ash.pdf", f"{moved}/Ash.epub"]]


def test_a_file_that_is_changed_and_then_moved(almanac, shelf):
    imported(almanac, pdf(shelf / "Ash.pdf", "Text"))
    pdf(shelf / "Ash.pdf", "Text with a remark", Title="Saved by a viewer")
    assert counts(imported(almanac, shelf)) == (0, 1, 0)
    (shelf / "Ash.pdf").rename(shelf / "Oak.pdf")
    assert counts(imported(almanac, shelf)) == (0, 1, 0)
    assert files(almanac) == [("Ash", str(shelf / "Oak.pdf"))]


def test_what_the_user_took_away_stays_away(almanac, shelf):
    for name in ("Ash", "Oak"):
        pdf(shelf / f"{name}.pdf", name)
    imported(almanac, shelf)
    almanac.call("updateBook", id=1, fileUrl=None)
    almanac.call("removeBook", id=2)
    assert imported(almanac, shelf, skipRemoved=True)["removed"] == 1
    assert files(almanac) == [("Ash", None)]


def test_bad_files_are_reported_and_the_rest_go_in(almanac, shelf):
    good = pdf(shelf / "deep" / "er" / "Good.pdf", "Text")
    reasons = {
        pdf(shelf / "a.pdf", "Text", encryption=LOCKED): "locked with a password",
        pdf(shelf / "b.pdf", "Text", encryption=ADOBE_DRM): "DRM",
        epub(shelf / "c.epub", "Text", entries=encrypted_with("urn:aes128-cbc")): "DRM",
        shelf / "cut.epub": "damaged",
        shelf / "cut.pdf": "damaged",
        shelf / "empty.pdf": "not a PDF or an EPUB",
        shelf / "gone.pdf": "No such file",
    }
    for name, content in {
        "cut.epub": (shelf / "c.epub").read_bytes()[:200], "cut.pdf": good.read_bytes()[:200],
        "empty.pdf": b"", "._Good.pdf": b"x", "notes.txt": b"x",
    }.items():  # fmt: skip
        (shelf / name).write_bytes(content)
    (shelf / "gone.pdf").symlink_to("nowhere")
    (shelf / "deep" / "loop").symlink_to(shelf)
    before = {path: path.stat().st_mtime_ns for path in [shelf, good, good.parent]}
    report = imported(almanac, shelf)
    assert (counts(report), files(almanac)) == ((1, 0, len(reasons)), [("Good", str(good))])
    for (path, reason), message in zip(reasons.items(), messages(report), strict=True):
        assert str(path) in message and reason in message
        if "not a PDF" not in reason:
            error = almanac.error("importBooks", path=str(path))
            assert (error["code"], error["message"]) == (1005, message)
    assert {path: path.stat().st_mtime_ns for path in before} == before


@pytest.mark.parametrize(
    "name", [unicodedata.normalize("NFD", "Émile"), "-l 1 $(x) `y` 'z' 100%25", "two\nlines"]
)
def test_odd_names(name, almanac, shelf):
    path = pdf(shelf / f"{name}.pdf", "Text")
    only_book(almanac, shelf)
    assert almanac.call("getPage", id=1, page=1)["text"] == "Text"
    assert (imported(almanac, path)["updated"], exported(almanac)[0]["extra"]) == (0, {})


def test_a_readers_folder_gives_books_and_then_highlights(almanac, shelf):
    pdf(shelf / "Ash.pdf", "Text")
    (shelf / "Ash.sdr").mkdir()
    (shelf / "Ash.sdr/metadata.pdf.lua").write_text(
        """return { doc_props = { title = "Ash" },
        annotations = { { text = "Text", pos0 = "a", pos1 = "b", drawer = "lighten" } } }"""
    )
    [message] = messages(imported(almanac, shelf))
    assert "The format koreader" in message
    report = imported(almanac, shelf, format="koreader")
    assert (counts(report), report["notesAdded"]) == ((0, 1, 0), 1)


def test_the_wrong_format_or_an_empty_folder(almanac, shelf):
    assert "no PDF or EPUB" in almanac.error("importBooks", path=str(shelf))["message"]
    path = pdf(shelf / "a.pdf", "Text")
    for place in (path, shelf):
        error = almanac.error("importBooks", path=str(place), format="csv")
        assert "not in the format csv" in error["message"]
