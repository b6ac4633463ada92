"""What each fuzzer starts from: the transcripts, the import fixtures and a few spellings."""

import json
import sqlite3
import struct
import zipfile
from contextlib import closing

import contract
import fake_catalogues
from book_files import HISTORY, REFERENCE
from fake_alerts import brightsky, eccc, metalerts, nws
from session import ROOT, line, request

JATS = "<jats:sec><jats:title>A</jats:title><jats:p>H<sub>2</sub>O &lt;i&gt;b&lt;/i&gt;</jats:p>"
PAGE_UID = "almanac-uid: 00000000-0000-7000-8000-000000000000"


def requests():
    for name, method in contract.methods().items():
        params = {param["name"]: param["value"] for param in method["examples"][0]["params"]}
        yield line(request(name, **params))
        yield line(request("tools/call", name=name, arguments=params))
    yield line({"jsonrpc": "2.0", "id": 1, "result": {"roots": [{"uri": "file:///a%20b"}]}})


def frames():
    message = line(request("listBooks"))
    yield b"\xef\xbb\xbf" + message + b"\r\n" + message
    yield b"Content-Type: x\r\nContent-Length: %d\r\n\r\n%s" % (len(message), message) * 2


def shortened(value):
    if isinstance(value, list):
        return [shortened(element) for element in value[:3]]
    return {key: shortened(value[key]) for key in value} if isinstance(value, dict) else value


def replies():
    bodies = {}
    for path in sorted(ROOT.glob("Tests/Transcripts/*/recording.jsonl")):
        for exchange in map(json.loads, path.read_bytes().splitlines()):
            if exchange.get("body", "").startswith(("{", "[")):
                body = shortened(json.loads(exchange["body"]))
                bodies[exchange["url"].partition("?")[0].rpartition("/2.5/")[2]] = body
                yield line(body)
    # OpenWeatherMap's two replies are read as one.
    yield line({name: bodies[name] for name in ("weather", "forecast")})
    yield line({"features": [nws(), eccc(), metalerts()], "alerts": [brightsky()]})


def book_replies():
    yield from replies()
    for source, edition in fake_catalogues.HOLDINGS.items():
        body = fake_catalogues.reply(source, [edition]).body
        yield body.encode() if isinstance(body, str) else line(body)
    work = fake_catalogues.crossref_work(fake_catalogues.HOLDINGS["crossref"])
    yield line({"message": work | {"title": ["On <i>Ash</i>"], "abstract": JATS}})


def workbooks():
    return (path.read_bytes() for path in sorted(ROOT.glob("Tests/Fixtures/workbooks/shelf.*")))


def files():
    # An .xls file is read by a child, which the fuzzer cannot be.
    yield from (content for content in workbooks() if content.startswith(b"PK"))
    for path in sorted(ROOT.glob("Tests/Fixtures/imports/*")):
        yield path.read_bytes()
    yield b'Title,Author,Date Read\r\n"Emma, a novel",Jane Austen,3/4/2021\r\n'
    yield b'{"version":1,"books":[{"title":"Emma","rating":4,"notes":[{"text":"A"}]}]}'
    yield b"# scanned\n978-0-14-044926-6\tEAN13\n0140449264\n"
    yield b"Ash (Ruiz, Ana)\r\n- Your Note on page 2 | Location 5-6\r\n\r\nWords\r\n==========\r\n"
    yield (
        b'-- a\nreturn {["doc_props"] = {["title"] = "Ash"}, ["annotations"] = '
        b'{[1] = {["text"] = "a\\\nb", ["pageno"] = 3, ["drawer"] = "lighten"}}}'
    )
    yield b'{"title":"Ash","file":"a.epub","entries":[{"text":"A","page":3,"time":1700000000}]}'
    yield b"Highlight,Book Title,Book Author,Note,Location Type,Location\nA,Ash,Bo,B,page,7\n"
    yield (
        b'@string{e = "Elm"}\n@book{a, title = {\\"{A}sh $x$} # e, author = {von B, C and {D}},\n'
        b"file = {T:a\\;b.pdf:PDF}, crossref = {b}, month = may}\n@mvbook(b, date = {1995/1996})"
    )
    yield b"TY  - BOOK\nTI  - Ash\nAU  - Ruiz, Ana\nDA  - 1995/03//\nL1  - file:///a.pdf\nER  - \n"
    yield (
        b'[{"id":"a","type":"book","title":"A","author":[{"family":"R"}],"issued":{"raw":"1995"}}]'
    )
    yield "title\tisbn\nÉmile\t9780140449266\n".encode("utf-16")
    yield "Název;Autor\nŽluťoučký kůň;Jiří Dvořák\n".encode("cp1250")
    yield kobo()


def kobo():
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript("""
            PRAGMA page_size = 512;
            CREATE TABLE content (ContentID, Title, Attribution, ISBN, VolumeIndex);
            CREATE TABLE Bookmark (VolumeID, Text, Annotation, DateCreated, Type, ContentID);
            INSERT INTO content VALUES ('a', 'Ash', 'Ana Ruiz', '9780140449266', 1);
            INSERT INTO Bookmark VALUES ('a', 'One', 'Two', '2026-01-02T03:04:05', 'note', 'a');
        """)
        return db.serialize()


def hinted_files():
    remembered = {"columns": {"2": "authors"}, "name": 1, "sample": [1, 2]}
    hints = {"columns": {"1": "title", "Kdo": "author", "3": None}, "remembered": remembered}
    yield line(hints) + b"Co,Kdo,Kde\nAsh,Ana Ruiz,Hall\n"
    yield line({"encoding": "shift_jis"}) + "title\n猫\n".encode("shift_jis")
    for content in workbooks():
        if content.startswith(b"PK"):
            yield line({"sheet": "Read", "columns": {"Notes": "review"}}) + content


def bibliographies():
    yield from (path.read_bytes() for path in sorted(ROOT.glob("Tests/Fixtures/*/references.*")))
    yield (
        rb'@preamble{"\newcommand{\a}[1]{#1}"} @article{a, title = {\a{\emph{B}} $\alpha$},'
        rb"author = {de la Cruz, Jr., A and others}, journal = {C}, pages = {1--2}, year = 1995}"
    )


def sheets():
    """The parts of an .xlsx file, in the order that the target names them, and one of an .ods."""
    cells = (
        '<row r="1"><c r="A1" t="s"><v>0</v></c><c t="inlineStr"><is><t>Date Read</t></is></c>'
        '</row><row><c r="A2" t="str"><f>B1</f><v>A_x000D_</v></c><c s="1"><v>45322.5</v></c>'
        '<c t="b"><v>1</v></c></row>'
    )
    parts = [
        '<workbook><workbookPr date1904="1"/><sheet name="Read" id="a"/></workbook>',
        '<Relationships><Relationship Id="a" Target="sheet.xml"/></Relationships>',
        '<styleSheet><numFmt numFmtId="164" formatCode="mmm yyyy"/>'
        '<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>',
        "<sst><si><r><t>Title</t></r><rPh><t>a</t></rPh></si></sst>",
        f'<worksheet>{cells}<mergeCells><mergeCell ref="B2:B3"/></mergeCells></worksheet>',
    ]
    yield "\0".join(parts).encode()
    yield (
        b'<document><table name="Read"><table-row><table-cell><p>Title</p></table-cell>'
        b'<table-cell number-columns-repeated="2"><p>Date<s c="2"/>Read</p></table-cell>'
        b'</table-row><table-row number-rows-repeated="2"><table-cell number-rows-spanned="2" '
        b'value-type="float" value="1984"><p>1984</p></table-cell><covered-table-cell/>'
        b'<table-cell value-type="date" date-value="2024-01-31"><p>Jan 2024</p></table-cell>'
        b"</table-row></table></document>"
    )


def document_parts():
    for path in (HISTORY / "project-history.ja.epub", REFERENCE / "developers-reference.epub"):
        with zipfile.ZipFile(path) as archive:
            for entry in archive.infolist():
                if entry.filename.endswith(("opf", "ncx", "html")) and entry.file_size < 20_000:
                    yield archive.read(entry)
    yield b"Title: Ash - Ana Ruiz\nAuthor: Ruiz, Ana\nKeywords: ISBN 0-14-044926-4\nPages: 2\n"
    yield b'<outline><item page="1">regis-\nters &amp; "well-known"</item></outline>'
    yield b"<html><body><p>Ash, doi:10.1000/(a).</p></body></html>"
    yield from pdf_tools()


def pdf_tools():
    """What qpdf prints of annotations and labels, and poppler of a page's size and words."""
    mark = {
        "/Subtype": "/Highlight", "/Rect": [0, 0, 9, 9], "/QuadPoints": [0, 9, 9, 9, 0, 0, 9, 0],
        "/Contents": "b:4f6e65", "/M": "u:D:20240131093000+01'00'",
    }  # fmt: skip
    objects = {"obj:1 0 R": {"value": {"/Annots": ["2 0 R"]}}, "obj:2 0 R": {"value": mark}}
    yield json.dumps({"pages": [{"object": "1 0 R"}], "qpdf": [{}, objects]}, indent=2).encode()
    yield line([{"index": 0, "label": {"/S": "/r", "/St": 4, "/P": "u:A-"}}])
    yield (
        b"Page 1 rot: 90\nPage 1 MediaBox: 0 0 612 792\nPage 1 CropBox: 0 0 612 792\n"
        b'<word xMin="1" yMin="2" xMax="30" yMax="12">A&amp;B</word>\n</page>\n'
    )


def transcripts():
    for path in sorted(ROOT.glob("Tests/Transcripts/*/replies.jsonl")):
        yield from (
            reply + b"\n" + reply for reply in path.read_bytes().splitlines() if len(reply) < 2000
        )


def forecasts():
    for path in sorted(ROOT.glob("Tests/Transcripts/forecast*/replies.jsonl")):
        for reply in map(json.loads, path.read_bytes().splitlines()):
            yield line(shortened(reply.get("result")))


def sync_records():
    """The byte before each file chooses its record."""
    time, uids = "2026-01-01T00:00:00Z", [f"00000000-0000-7000-8000-{n:012}" for n in range(3)]
    book = {
        "title": "Ash", "isbn": "9780441172719", "tags": ["sf"], "citationKey": "ash",
        "files": [{"folder": "books", "path": "a/b.pdf"}], "editions": [{"pages": 3, "new": 1}],
        "baselines": ["0000000000000001:AQAAAAUA"], "edited": {"title": time}, "review": "One",
    }  # fmt: skip
    merged = {"removed": {"at": time, "reason": "merge"}, "mergedInto": uids[0]}
    purged = {"removed": {"at": time, "purged": True}}
    note, city = {"text": "One", "book": uids[1]}, {"name": "Oslo", "latitude": 1, "longitude": 2}
    for files in [
        [(12, book), (1, book), (1, book | merged), (3, note), (12, book | {"review": "Two"})],
        [(6, city | {"label": "Home"}), (7, city | {"label": "Home"}), (6, purged), (3, purged)],
        [(9, {"readingGoals": {"2026": 5}, "collation": "sv"}), (10, {"renamedTo": "x"})],
        [(9, {"savedSearches": {"New": {"tag": "sf"}}}), (11, {"columns": [f"{1:016}:e30="]})],
    ]:
        yield b"\0".join(bytes([place]) + json.dumps(file).encode() for place, file in files)


def saved_searches():
    searches = {
        "New": {"query": "ash*", "allTags": ["sf"], "notTags": ["old"], "addedFrom": "2026-01"},
        "Own": {"owned": True, "formats": ["ebook"], "minRating": 3.5, "missing": ["pages"]},
        "Old": {"author": "Ana Ruiz", "firstPublishedTo": -300, "types": ["chapter"]},
    }
    return (line({name: search}) for name, search in searches.items())


def data_folder():
    yield line({"counters": {"book": 3, "commits books": 4}, "restore": "a", "setAside": {"": "b"}})
    yield b"3 1773489600\n7 1773489700\n"
    yield kobo()[:100]
    # A write-ahead log of one page, which ends in a commit's link.
    page = (b"almanac-commit:" + b"0" * 32).rjust(512, b"\0")
    yield struct.pack(">4I8s8x2I8s8x", 0x377F0682, 3007000, 512, 0, b"salt", 1, 1, b"salt") + page


def import_memory():
    yield b"".join(struct.pack("<I6q2I", 1, count, 1, 2, 3, 4, 0, 5, 6) for count in (1, 2))
    yield line({"columns": {"1": "title", "Kde": None}, "name": 1, "sample": [1, 2]})


def texts(*spellings):
    return lambda: (text.encode() for text in spellings)


SEEDS = {
    "framing": frames,
    "json": requests,
    "request": requests,
    "isbn": texts("ISBN-13: 978-0-14-044926-6 51299", "urn:isbn:080442957X", "9.780140449266E+12"),
    "dates": texts("2026-03-14T09:26:53.5-05:00", "Jun 11, 2002", "31/1/24 9:00", "2021年3月4日"),
    "text": texts(
        "Ludwig van Beethoven, Jr. & L'Étranger", "<p>&eacute;&#x41;<br>東京 ｶﾞ C++ 10", "Lodz"
    ),
    "markup": texts(
        JATS,
        '<i>A <span class="nocase">B</span></i>: C <sc>d',
        "**A** [b](https://c.example) ([source][1])\n\n---\nAlso in:\n- [d](/e)\n\n[1]: f",
        "[[Ash|Elm]]",
        '"1965-08"\n"2065-08-01"',
        "3.5\n45322",
        "Żółć 11/22/63\n???? 23337",
    ),
    "markdown-page": texts(
        f"---\r\n{PAGE_UID}\r\ntags:\r\n  - a\r\nalmanac-checksums: title=1 tags=2\r\n---\r\nUp\r\n"
        "<!-- almanac:begin 1 -->\r\n# Ash\r\n\r\nMine\r\n<!-- almanac:end -->\r\nBelow",
        f'---\nalmanac-checksum: "1"\n{PAGE_UID}\ntitle: "Elm"\n---\n\n# Elm\n',
    ),
    "csv": files,
    "import": files,
    "import-hints": hinted_files,
    "import-memory": import_memory,
    "bibliography": bibliographies,
    "citation-style": texts(
        "<style><info/><bibliography><layout/></bibliography></style>",
        '<style default-locale="de"><link rel="independent-parent" href="styles/apa"/></style>',
    ),
    "workbook": workbooks,
    "sheets": sheets,
    "book-file": document_parts,
    "document": texts(
        "---\nbibliography: [a.bib]\n---\n- [see @a.b; @{é}](u) `c` $d$ <e f=g>\n\n> ```\n(@h) i",
        "\\cites[a]{b, % c\nd}{e} \\verb|f| \\bibliography{g} ISBN 0-14-044926-4 doi:10.1000/(a).",
        '@a[b] #cite(<c>) #cite(label("d")) /* e */ `f` <g> #bibliography("h.bib")',
        "#+bibliography: a.bib\n[cite/t:b @c d;@e] =f=\n#+begin_src\n#+end_src",
    ),
    "book-replies": book_replies,
    "weather-replies": replies,
    "command-line": texts(
        "list\n--tag=猫\n--\n=\n'a b", "{icon} %{F-} {low}\n\x1b[2J 👩‍👩‍👧", '["to-read", 1.5]'
    ),
    "sync-records": sync_records,
    "sync-names": texts(
        '{"format": 1, "minReader": 1, "library": "00000000-0000-7000-8000-000000000000", '
        '"generation": 2}',
        "books/01/00000000-0000-7000-8000-000000000001.json",
        "imports/000000000000000a.json",
        "https://me:s%40cret@forge.example/library.git",
        "me@forge.example:a b/../c.git",
    ),
    "saved-searches": saved_searches,
    "data-folder": data_folder,
    "transcript": transcripts,
    "forecast-page": forecasts,
}
