"""What each fuzzer starts from: the transcripts, the import fixtures and a few spellings."""

import json
import zipfile

import contract
import fake_catalogues
from book_files import HISTORY, REFERENCE
from fake_alerts import brightsky, eccc, metalerts, nws
from session import ROOT, line, request


def requests():
    for name, method in contract.methods().items():
        params = {param["name"]: param["value"] for param in method["examples"][0]["params"]}
        yield line(request(name, **params))
        yield line(request("tools/call", name=name, arguments=params))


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


def document_parts():
    for path in (HISTORY / "project-history.ja.epub", REFERENCE / "developers-reference.epub"):
        with zipfile.ZipFile(path) as archive:
            for entry in archive.infolist():
                if entry.filename.endswith(("opf", "ncx", "html")) and entry.file_size < 20_000:
                    yield archive.read(entry)
    yield b"Title: Ash - Ana Ruiz\nAuthor: Ruiz, Ana\nKeywords: ISBN 0-14-044926-4\nPages: 2\n"
    yield b'<outline><item page="1">regis-\nters &amp; "well-known"</item></outline>'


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
    ]:
        yield b"\0".join(bytes([place]) + json.dumps(file).encode() for place, file in files)


def texts(*spellings):
    return lambda: (text.encode() for text in spellings)


SEEDS = {
    "framing": frames,
    "json": requests,
    "request": requests,
    "isbn": texts("ISBN-13: 978-0-14-044926-6 51299", "urn:isbn:080442957X", "9.780140449266E+12"),
    "dates": texts("2026-03-14T09:26:53.5-05:00", "Jun 11, 2002", "31/1/24 9:00", "2021年3月4日"),
    "text": texts("Ludwig van Beethoven, Jr. & L'Étranger", "<p>&eacute;&#x41;<br>東京 ｶﾞ C++ 10"),
    "csv": files,
    "import": files,
    "workbook": workbooks,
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
    "transcript": transcripts,
    "forecast-page": forecasts,
}
