"""What a front end needs to show a book: HTML, words, labels, places and saved quotes."""

import base64
import re
import subprocess
import zipfile
from html.parser import HTMLParser

import pytest
from book_files import HISTORY, LIVE_MANUAL, REFERENCE, annotations, epub, highlight, pdf
from exchange import imported

GIF = base64.b64decode("R0lGODlhAgACAIAAAAAAAP///yH5BAAAAAAALAAAAAACAAIAAAIChFEAOw==")
LINES = "Tides keep time and regis-\nters keep the tides.\nA third line."
ROMAN_THEN_ARABIC = "0 << /S /r /St 13 >> 1 << /S /D /St 7 >> 3 << /S /A /P (App-) >>"


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(re.sub("<rt[ >].*?</rt>", "", html))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.text += text


def counted(text):
    return re.sub("[\\s\u00ad\u2010\u2011-]", "", text)


def at(page, span):
    return counted(page["text"])[span["offset"] :][: span.get("length", 5)]


@pytest.fixture
def page(almanac):
    """Gives the first book a file, and then reads its pages."""

    def page(number=1, file=None):
        if file:
            almanac.call("addBook", title="Tides", fileUrl=str(file))
        return almanac.call("getPage", id=1, page=number, include=["html", "words", "quotes"])

    return page


def test_a_section_keeps_its_structure(page, tmp_path):
    section = """<html xml:lang="ar" dir="rtl"><head><link href="../s.css"/><title>No</title></head>
        <body><h1 id="top">One</h1><p class="mid"><span class="c3">a</span> <em>b</em><br/>
        <a epub:type="noteref" href="part%202.xhtml#n1">1</a> <a href="https://books.example/">w</a>
        <ruby>東<rt>とう</rt></ruby></p><ol start="3"><li>c</li></ol><pre
        ><code>&lt;d&gt;</code></pre>
        <table><tr><td colspan="2">e</td></tr></table><img src="../a.gif" alt='f "g"'/>
        <svg><image xlink:href="../a.gif"/></svg></body></html>"""
    entries = {
        "book/text/part 1.xhtml": section, "book/a.gif": GIF,
        "book/s.css": "/* x */ span.c3, .c4 { font-style: italic } .mid{text-align:center;}",
    }  # fmt: skip
    notes = '<p>Well-known words.</p><aside epub:type="footnote" id="n1">The note.</aside>'
    first = page(file=epub(tmp_path / "a.epub", "", notes, entries=entries))
    picture = "data:image/gif;base64," + base64.b64encode(GIF).decode()
    assert " ".join(first["html"].split()) == (
        '<div lang="ar" dir="rtl"><h1>One</h1><p class="center"><span class="italic">a</span> '
        '<em>b</em><br> <a role="doc-noteref" href="#" data-page="2" data-offset="15">1</a> '
        '<a href="https://books.example/" rel="noreferrer">w</a> <ruby>東<rt>とう</rt></ruby></p>'
        '<ol start="3"><li>c</li></ol><pre><code>&lt;d&gt;</code></pre> <table><tr>'
        f'<td colspan="2">e</td></tr></table><img src="{picture}" alt="f &quot;g&quot;"> '
        f'<img src="{picture}" alt=""></div>'
    )
    assert (at(page(2), {"offset": 15}), first["words"]) == ("Theno", None)
    assert '<aside role="doc-footnote">' in page(2)["html"]
    assert 0 == first["startPercent"] < 50 < first["endPercent"] == page(2)["startPercent"] < 100


def test_a_hostile_section_runs_and_loads_nothing(page, tmp_path):
    (tmp_path / "secret.gif").write_bytes(GIF)
    body = f"""<script>alert(1)</script><style>@import "//evil.example/a";</style>
        <p onclick="alert(1)" style="background:url(//evil.example/b)" class="x" id="y">Text</p>
        <img src="https://evil.example/c" onerror="alert(1)" srcset="//evil.example/d 2x">
        <img src="file://{tmp_path}/secret.gif"><img src="../../../secret.gif">
        <img src="data:text/html,alert(1)"><img src="part%201.xhtml">
        <a href=" java&#9;script:alert(1)">a</a><a href="file:///etc/passwd">b</a>
        <iframe src="//evil.example"></iframe><object data="//evil.example"></object>
        <form action="//evil.example"><input name="x"><button formaction="y">c</button></form>
        <svg onload="alert(1)"><use href="//evil.example"/></svg><meta http-equiv="refresh">
        <math href="javascript:alert(1)"><mtext><table><mglyph></math><base href="//evil.example">
        <p lang='"><script>' dir="x">&lt;script&gt;</p><!-- <script> -->{"<b>" * 5000}"""
    html = page(file=epub(tmp_path / "a.epub", body))["html"]
    tags = Parsed(html).tags
    assert {tag for tag, _ in tags} <= {"div", "p", "img", "a", "b", "math", "mtext", "table"}
    assert {name for _, attributes in tags for name in attributes} == {"dir", "alt"}
    assert not re.search("evil|alert|<script", html)


def test_a_long_table_stays_one(page, tmp_path):
    rows = "".join(f"<tr><td>{n}</td><td><i>x</i> y</td></tr>" for n in range(3000))
    section = page(file=epub(tmp_path / "a.epub", f"<div><table>{rows}</table></div>"))
    assert section["html"] == f'<div dir="auto"><div><table>{rows}</table></div></div>'


@pytest.mark.parametrize(
    "path",
    [
        REFERENCE / "developers-reference.epub", LIVE_MANUAL / "live-manual.en.epub",
        HISTORY / "project-history.ja.epub",
    ],
    ids=lambda path: path.name,
)  # fmt: skip
def test_real_books_count_alike_in_text_and_html(page, path):
    first = page(file=path)
    for number in range(1, min(first["pages"], 6) + 1):
        section = page(number)
        assert counted(Parsed(section["html"]).text) == counted(section["text"])
    inner = [entry for entry in first["outline"] if entry["offset"]][:5]
    for entry in inner:
        assert counted(entry["title"])[-4:] in at(page(entry["page"]), entry | {"length": 200})
    assert inner


def test_a_book_of_pictures_has_pages(page, tmp_path):
    path = epub(tmp_path / "a.epub")
    with zipfile.ZipFile(path) as archive:
        container = archive.read("META-INF/container.xml")
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("META-INF/container.xml", container)
        items = "".join(f'<item id="{n}" href="{n}.gif" media-type="image/gif"/>' for n in "ab")
        spine = '<spine><itemref idref="a"/><itemref idref="b"/></spine>'
        archive.writestr(
            "book/package.opf", f"<package><manifest>{items}</manifest>{spine}</package>"
        )
        for name in "ab":
            archive.writestr(f"book/{name}.gif", GIF)
    second = page(2, file=path)
    assert (second["pages"], second["mimeType"]) == (2, "image/gif")
    assert '<img src="data:image/gif' in second["html"]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_words_box_is_where_its_ink_is(page, tmp_path, rotation):
    keys = [f"/Rotate {rotation} /MediaBox [5 10 612 792] /CropBox [20 745 120 770]"]
    path = pdf(tmp_path / "a.pdf", "Tides\n\n\nCropped away", keys=keys)
    [word] = page(file=path)["words"]
    drawn = subprocess.check_output(["pdftoppm", "-gray", "-cropbox", "-r", "288", path])
    _, size, _, pixels = drawn.split(b"\n", 3)
    width, height = map(int, size.split())
    ink = [(n % width / width, n // width / height) for n, grey in enumerate(pixels) if grey < 128]
    xs, ys = zip(*ink, strict=True)
    edges = {"left": min(xs), "top": min(ys), "right": max(xs), "bottom": max(ys)}
    assert (word["text"], word["box"]) == ("Tides", pytest.approx(edges, abs=0.1))


def test_words_count_as_the_text_does(page):
    page(file=REFERENCE / "developers-reference.pdf")
    for shown in map(page, (20, 41, 60)):
        assert len(shown["words"]) > 100
        for word in shown["words"]:
            assert at(shown, word | {"length": len(counted(word["text"]))}) == counted(word["text"])


def test_labels_reach_hits_and_new_notes(almanac, page, tmp_path):
    page(file=pdf(tmp_path / "a.pdf", "One", "Two", LINES, "Four", labels=ROMAN_THEN_ARABIC))
    assert [page(number)["label"] for number in (1, 2, 3, 4)] == ["xiii", "7", "8", "App-A"]
    almanac.call("indexFiles")
    [hit] = almanac.call("searchLibrary", query="keep the tides", scope=["files"])["hits"]
    assert (hit["page"], hit["label"], at(page(3), hit).lower()) == (3, "8", "tideskeep")
    [hit] = almanac.call("searchLibrary", query='"registers keep"', scope=["files"])["hits"]
    assert at(page(3), hit) == "registerskeep"
    notes = [{"filePage": 1}, {"filePage": 2}, {"filePage": 2, "page": 99}]
    notes = [almanac.call("addNote", bookId=1, **note)["note"] for note in notes]
    assert [(n["page"], n["location"]) for n in notes] == [(None, "xiii"), (7, None), (99, None)]


def test_find_goes_through_the_whole_book(almanac, page, tmp_path):
    page(file=epub(tmp_path / "a.epub", "<p>Café <i>so</i>ciety</p>", "<p>No</p>", "CAFE; a café"))
    found = almanac.call("findInFile", id=1, query="cafe", offset=1, limit=1)
    [match] = found["matches"]
    assert (found["total"], match["page"], at(page(3), match)) == (3, 3, "CAFE")
    [match] = almanac.call("findInFile", id=1, query="é soc")["matches"]
    assert (at(page(1), match), match["snippet"]) == ("ésoc", "Café society")
    assert almanac.call("findInFile", id=1, query="-")["total"] == 0


def test_quotes_are_marked_by_their_extent_or_found_by_their_text(almanac, page, tmp_path):
    first = "<p>Yes. Yes. “The well-known tide came in,” she said. It went on over the end of</p>"
    page(file=epub(tmp_path / "a.epub", first, "<h1>2</h1><p>the section, and so on and on.</p>"))
    quotes = [
        {"text": "Yes.", "filePage": 1, "fileOffset": 4, "fileLength": 4},
        {"text": '"the well known\ntide came in,"', "location": "40-41"},
        {"text": "Corrected by hand", "filePage": 1, "fileOffset": 33, "fileLength": 3},
        {"text": "It went on over the end of the section, and so on and on."},
        {"text": "Yes."},
        {"text": "Words that are nowhere in this book at all."},
    ]
    for quote in quotes:
        almanac.call("addNote", bookId=1, kind="quote", **quote)
    marks = [[(mark["noteId"], at(p, mark)) for mark in p["quotes"]] for p in (page(1), page(2))]
    assert marks == [
        [(1, "Yes."), (2, "“Thewellknowntidecamein,”"), (3, "she"), (4, "Itwentonovertheendof")],
        [(4, "thesection,andsoonandon")],
    ]
    assert page(1)["quotes"][0]["offset"] == 4
    assert almanac.call("updateNote", id=1, filePage=2)["note"]["fileOffset"] is None
    progress = almanac.call("logReading", id=1, filePage=2, fileOffset=9)["book"]["progress"]
    assert progress["fileOffset"] == 9


def saved(almanac):
    keys = ("kind", "text", "comment", "filePage", "page")
    return [tuple(note[key] for key in keys) for note in almanac.call("listNotes")["notes"]]


@pytest.mark.parametrize("shape", ["", "/Rotate 90", "/Rotate 270 /CropBox [20 400 400 780]"])
def test_a_pdfs_highlights_are_imported(almanac, page, tmp_path, shape):
    date = "/CreationDate (D:20240131093000+01'00') /M (D:2025)"
    marks = annotations(
        highlight((0, 100, 150), (1, 28, 72), remark="Café\rcrème", more=date),
        highlight((2, 28, 60), remark="A third", subtype="Underline"),
        "<< /Subtype /Text /Rect [1 1 9 9] /Contents (Ask Bo) /M (yesterday) >>",
        "<< /Subtype /Link /Rect [1 1 9 9] /Contents (No note) >>",
    )
    keys = ["", f"{shape} {marks}", annotations(highlight((0, 1, 99)))]
    path = pdf(tmp_path / "a.pdf", "Title", LINES, "", keys=keys, labels=ROMAN_THEN_ARABIC)
    before = path.read_bytes()
    assert imported(almanac, path)["notesAdded"] == 4
    assert sorted(saved(almanac)) == [
        ("bookmark", None, None, 3, 8), ("note", "Ask Bo", None, 2, 7),
        ("quote", "A third", None, 2, 7), ("quote", "and registers keep", "Café\ncrème", 2, 7),
    ]  # fmt: skip
    [quote] = almanac.call("listNotes", query="registers")["notes"]
    assert (quote["createdAt"], quote["file"]) == ("2024-01-31T08:30:00Z", page(2)["file"])
    assert [at(page(2), mark) for mark in page(2)["quotes"]] == ["andregisterskeep", "Athird"]
    assert (imported(almanac, path)["change"], path.read_bytes()) == (None, before)


def test_importing_again_adds_only_the_new_highlights(almanac, tmp_path):
    def annotate(*marks):
        return pdf(tmp_path / "a.pdf", LINES, keys=[annotations(*marks)], Title="Tides")

    almanac.call("addBook", title="Tides", fileUrl="https://books.example/tides.pdf")
    removed, tides = highlight((2, 28, 99)), highlight((0, 28, 55), remark="First")
    almanac.call("addFile", id=1, url=str(annotate(removed, tides)))
    assert imported(almanac, tmp_path / "a.pdf")["notesAdded"] == 2
    almanac.call("removeNote", id=almanac.call("listNotes", query="third")["notes"][0]["id"])
    longer = highlight((0, 28, 80), remark="Second")
    report = imported(almanac, annotate(removed, longer, highlight((1, 28, 48))))
    assert (report["notesAdded"], report["conflicts"]) == (1, [])
    texts = [note[1:3] for note in saved(almanac)]
    assert texts[:2] == [("Tides keep", "Second"), ("ters", None)]
    files = almanac.call("getBook", id=1)["book"]["files"]
    assert {note["file"] for note in almanac.call("listNotes")["notes"]} == {files[1]["uid"]}


def test_without_qpdf_the_highlights_wait(start, tmp_path):
    (tmp_path / "bin").mkdir()
    for program in ("pdfinfo", "pdftotext"):
        (tmp_path / "bin" / program).symlink_to(f"/usr/bin/{program}")
    path = pdf(tmp_path / "a.pdf", LINES, keys=[annotations(highlight((0, 28, 55)))])
    report = imported(start(PATH=str(tmp_path / "bin")), path)
    assert (report["added"], "package qpdf" in report["problems"][0]["message"]) == (1, True)
    assert imported(start(), path)["notesAdded"] == 1
