"""Highlights from e-readers become quotes on their books, once."""

import json
import sqlite3
from contextlib import closing

import pytest
from exchange import counts, exported, imported
from fake_books import numbered_isbn

ADDED = "Added on Thursday, 24 August 2017 22:31:50"


@pytest.fixture
def load(almanac, tmp_path):
    def load(content, **params):
        path = tmp_path / "highlights"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return imported(almanac, path, **params)

    return load


def clipping(text, place="10-12", kind="Highlight", book="Ash (Ruiz, Ana)"):
    details = f"- Your {kind} at location {place} | {ADDED}"
    return f"\ufeff{book}\r\n{details}\r\n\r\n{text}\r\n==========\r\n"


def notes(almanac, *keys):
    found = [note for book in exported(almanac) for note in book["notes"]]
    return [tuple(note[key] for key in keys or ("text", "location", "comment")) for note in found]


@pytest.mark.parametrize(
    ("details", "kind", "page", "location", "time"),
    [
        ("Your Highlight on page 27 | Location 398-399 | Added on Monday, May 4, 2020 12:58:07 AM",
         "quote", 27, "398-399", "2020-05-04T00:58:07Z"),
        ("Highlight Loc. 4536-37  | Added on Tuesday, August 21, 2012, 09:32 PM",
         "quote", None, "4536-4537", "2012-08-21T21:32:00Z"),
        (f"Your Note on page xiv | {ADDED}", "note", None, "xiv", "2017-08-24T22:31:50Z"),
        ("Ihr Lesezeichen auf Seite 3 | Position 9 | Hinzugefügt am Montag, 2. März 2020 12:05:00",
         "bookmark", 3, "9", "2020-03-02T12:05:00Z"),
        ("Sua nota ou posição 115 | Adicionado: segunda-feira, 4 de novembro de 2019 14:03:00",
         "note", None, "115", "2019-11-04T14:03:00Z"),
        ("您在第 25 页（位置 #243-244）的标注 | 添加于 2023年2月14日星期二 下午5:15:57",
         "quote", 25, "243-244", "2023-02-14T17:15:57Z"),
        ("Votre surlignement sur la page 2 | emplacement 5-6 | "
         "Ajouté le mardi 15 août 2017 02:14:10",
         "quote", 2, "5-6", "2017-08-15T02:14:10Z"),
        ("La subrayado en la página 1 | posición 8-9 | "
         "Añadido el martes, 7 de mayo de 2019 0:43:38",
         "quote", 1, "8-9", "2019-05-07T00:43:38Z"),
        ("La tua nota alla posizione 453 | Aggiunto in data martedì 8 giugno 2021 22:52:57",
         "note", None, "453", "2021-06-08T22:52:57Z"),
        ("7ページ|位置No. 96-96のハイライト |作成日: 2023年5月14日日曜日 11:31:52",
         "quote", 7, "96", "2023-05-14T11:31:52Z"),
    ],
)  # fmt: skip
def test_a_kindles_languages(details, kind, page, location, time, almanac, load):
    report = load(
        f"Ash (A Tale) (Ruiz, Ana;Bo Moss)\n- {details}\n\nWords\n==========\n".encode("utf-16")
    )
    assert (report["format"], report["notesAdded"], report["problems"]) == ("kindle", 1, [])
    assert notes(almanac, "kind", "page", "location", "createdAt") == [(kind, page, location, time)]
    [book] = exported(almanac)
    assert (book["title"], book["authors"]) == ("Ash (A Tale)", ["Ana Ruiz", "Bo Moss"])


@pytest.mark.parametrize(
    "heading",
    [
        "Ash (Ruiz, Ana)",
        "Ash, 2nd Edition: A Life (A. Ruiz)",
        "ASH",
        "Ash (Fen Book 1) (Dr Ana Ruiz)",
    ],
)
def test_highlights_go_to_the_saved_book_and_change_nothing_else(heading, almanac, load):
    book = almanac.call("addBook", title="Ash", authors=["Ana Ruiz"], isbn=numbered_isbn(1))["book"]
    report = load(clipping("Words", book=heading))
    assert (counts(report), report["notesAdded"]) == ((0, 1, 0), 1)
    assert almanac.call("getBook", id=1)["book"] == book


@pytest.mark.parametrize(
    ("title", "language"), [("Der Wald", "de"), ("The Wood", "de"), ("Die Hard", "en")]
)
def test_a_title_alone_finds_its_book_while_articles_are_ignored(title, language, almanac, load):
    almanac.call("updateSettings", ignoreArticles=True)
    almanac.call("addBook", title=title, authors=["Ana Ruiz"], language=language)
    almanac.call("addBook", title="Hard", authors=["Bo Moss"], language="en")
    assert counts(load(clipping("Words", book=title))) == (0, 1, 0)


def test_the_grown_file_adds_only_what_is_new(almanac, load):
    text = clipping("Why?", "12", "Note") + clipping("the sea") + clipping("Over the sea.")
    text += clipping("Another.", "12-14") + clipping("Gone", "20") + clipping("Typo", "30")
    text += clipping("", "40", "Bookmark") * 2 + clipping("<You have reached the limit>", "50")
    report = load(text)
    assert (report["notesAdded"], len(report["problems"])) == (5, 1)
    almanac.call("removeNote", id=3)
    almanac.call("updateNote", id=4, text="Mended")
    almanac.call("updateNote", id=2, comment="Mine.")
    almanac.call("updateBook", id=1, title="Renamed")
    before = notes(almanac)

    text += clipping("Over the sea. And far.", "10-13") + clipping("Theirs.", "14", "Note")
    text += clipping("Alone.", "90", "Note")
    report = load(text)

    assert (counts(report), report["notesAdded"]) == ((0, 1, 0), 2)
    *found, (remark, place, origin) = notes(almanac)
    assert (remark, place) == ("Theirs.", "12-14") and '"Another.", from' in origin
    assert found == [
        ("Over the sea. And far.", "10-13", "Why?"),
        ("Another.", "12-14", "Mine."),
        ("Mended", "30", None),
        (None, "40", None),
        ("Alone.", "90", None),
    ]
    assert load(text)["change"] is None
    assert almanac.call("searchLibrary", query="why")["hits"][0]["note"]["id"] == 1
    almanac.call("undo")
    assert notes(almanac) == before


@pytest.mark.parametrize("end", ["\n", "\r", "\r\r\n"])
def test_any_line_end_gives_the_same_clippings(end, almanac, load):
    load((clipping("One\r\n\r\nTwo") + clipping("Three", "20")).replace("\r\n", end))
    assert notes(almanac) == [("One\n\nTwo", "10-12", None), ("Three", "20", None)]


def test_readwise_repeats_nothing_that_the_kindle_gave(almanac, load):
    load(clipping("Over  the sea."))
    report = load(
        "Highlight,Book Title,Book Author,Amazon Book ID,Note,Color,Tags,"
        "Location Type,Location,Highlighted at\n"
        "Over the sea.,Ash,Ana Ruiz,B00ABCDEFG,Why?,yellow,,order,1,2018-06-19 04:56:00+00:00\n"
        'One,Ash,Ana Ruiz,B00ABCDEFG,".h1\nFirst",,h1,page,7,2018-06-19 04:56:00.5+02:00\n'
        "Dull,Ash,Ana Ruiz,B00ABCDEFG,,,discard,location,9,\n"
    )
    assert (report["format"], counts(report), report["unusedColumns"]) == (
        "readwise",
        (0, 1, 0),
        ["Color", "Tags"],
    )
    assert "discarded" in report["problems"][0]["message"]
    assert notes(almanac, "text", "page", "comment", "createdAt") == [
        ("Over  the sea.", None, "Why?", "2017-08-24T22:31:50Z"),
        ("One", 7, "First", "2018-06-19T02:56:00Z"),
    ]


SIDECAR = """-- a comment
return {
    ["annotations"] = {
        [2] = { ["page"] = 9, ["datetime"] = "2026-01-02 03:04:05" },
        [1] = { drawer = "lighten", text = "One \\"two\\"\\
-- three\\226\\128\\166%s", note = 'Mine', page = 14, pageref = "xii"; },
    },
    ["doc_props"] = { ["title"] = "%s", ["authors"] = "Ana Ruiz\\
Bo Moss", ["identifiers"] = "uuid:1\\nurn:isbn:9780140449266", ["series"] = "Fen #2" },
    ["summary"] = { ["status"] = "complete" }, ["zoom"] = -1.5e-3, ["list"] = { 1, true, nil },
}
"""


def test_a_folder_of_koreader_sidecars(almanac, tmp_path):
    files = {
        "a/Ash.sdr/metadata.pdf.lua": SIDECAR % ("", "Ash"),
        "a/Ash.sdr/metadata.pdf.lua.old": SIDECAR % ("", "Old"),
        "b/Bad.sdr/metadata.epub.lua": f'return {{ x = os.execute("touch {tmp_path}/ran") }}',
        "c/Deep.sdr/metadata.epub.lua": "return " + "{" * 100_000,
        "d/Unmarked.sdr/metadata.epub.lua": "return {}",
    }
    for name, text in files.items():
        (tmp_path / "reader" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "reader" / name).write_text(text)

    report = imported(almanac, tmp_path / "reader")

    assert (report["format"], counts(report)) == ("koreader", (1, 0, 3))
    for problem, cause in zip(
        report["problems"], ["more than data", "nested", "Unmarked"], strict=True
    ):
        assert cause in problem["message"]
    assert not (tmp_path / "ran").exists()
    [book] = exported(almanac)
    assert [book[key] for key in ("authors", "isbn", "series", "seriesIndex", "status")] == [
        ["Ana Ruiz", "Bo Moss"], "9780140449266", "Fen", 2, "read",
    ]  # fmt: skip
    assert notes(almanac, "kind", "text", "page", "filePage", "location", "comment") == [
        ("quote", 'One "two"\n-- three…', None, 14, "xii", "Mine"),
        ("bookmark", None, 9, 9, None, None),
    ]


def test_a_highlight_with_no_place_is_extended_too(almanac, load):
    def export(text):
        entries = [{"text": text, "chapter": "One", "page": 3, "time": 1_700_000_000}]
        return json.dumps({"documents": [{"title": "Ash", "file": "/a.epub", "entries": entries}]})

    assert [load(export(text))["notesAdded"] for text in ("the sea", "Over the sea")] == [1, 0]
    assert notes(almanac) == [("Over the sea", "One", None)]


def koreader_export(time):
    return json.dumps({"title": "Ash", "entries": [{"text": text, "time": time} for text in "AB"]})


def koreader_sidecar(time):
    marks = (f'{{drawer = "lighten", text = "{text}", datetime = "{time}"}}' for text in "AB")
    return f'return {{doc_props = {{title = "Ash"}}, annotations = {{{", ".join(marks)}}}}}'


def readwise(time):
    return f"Highlight,Book Title,Highlighted at\nA,Ash,{time}\nB,Ash,{time}\n"


def kindle(time):
    return (clipping("A") + clipping("B", "40")).replace(ADDED, f"Added on {time}")


def kobo(time):
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE content (ContentID, Title)")
        db.execute("CREATE TABLE Bookmark (VolumeID, Text, DateCreated)")
        db.executemany("INSERT INTO Bookmark VALUES ('Ash', ?, ?)", [("A", time), ("B", time)])
        db.commit()
        return db.serialize()


@pytest.mark.parametrize("write", [koreader_export, koreader_sidecar, readwise, kobo])
@pytest.mark.parametrize("time", [1_700_000_000, 1_700_000_000_999, 1_700_000_000.5])
def test_unix_time_is_in_seconds_or_milliseconds(write, time, almanac, load):
    assert load(write(time))["problems"] == []
    assert notes(almanac, "createdAt") == [("2023-11-14T22:13:20Z",)] * 2


@pytest.mark.parametrize(
    ("write", "time"),
    [
        *[(koreader_export, time) for time in (0, -1, 1_700_000_000_000_000, 2**63 - 1, 1e300)],
        (koreader_sidecar, "9999-12-31 23:59:59"),
        (readwise, "0001-01-01 00:00:00+00:00"),
        (readwise, "nan"),
        (kobo, "2024-02-30T00:00:00"),
        (kindle, "Thursday, 1 January 1970 00:00:07"),
        (kindle, "24 August 17 22:31:50"),
        (kindle, "31 February 2017 22:31:50"),
    ],
)
def test_an_absurd_time_gives_way_to_that_of_the_import(write, time, almanac, load):
    (problem,) = load(write(time))["problems"]
    assert "unreadable or implausible" in problem["message"]
    assert not problem["skipped"]
    (book,) = exported(almanac)
    assert [note["createdAt"][:10] for note in book["notes"]] == [book["addedAt"][:10]] * 2


def test_a_highlight_with_no_time_is_no_problem(load):
    assert load(koreader_export(None))["problems"] == load(readwise(""))["problems"] == []


def test_a_kobos_newest_highlights_are_read_from_its_log(almanac, tmp_path):
    (tmp_path / "device").mkdir()
    with closing(
        sqlite3.connect(tmp_path / "device/KoboReader.sqlite", isolation_level=None)
    ) as db:
        db.executescript(
            """
            CREATE TABLE content (ContentID PRIMARY KEY, Title, Attribution, ISBN, ReadStatus);
            CREATE TABLE Bookmark (VolumeID, ContentID, Text, Annotation, DateCreated, Hidden);
            PRAGMA journal_mode = WAL;
            INSERT INTO content VALUES ('v', 'Ash', 'Ana Ruiz', 'calibre:12', 1),
              ('c-1', 'One', NULL, NULL, 0), ('unmarked', 'Birch', 'Bo Moss', NULL, 0);
            INSERT INTO Bookmark VALUES
              ('v', 'c', ' Words ', 'Mine', '2024-01-02T03:04:05.678', 'false'),
              ('v', 'c', 'Deleted', '', '2024-01-03T00:00:00', 'true');
            """
        )
        files = {path: path.read_bytes() for path in (tmp_path / "device").glob("*[el]")}
        report = imported(almanac, tmp_path / "device/KoboReader.sqlite")
        assert {path: path.read_bytes() for path in files} == files
    assert (report["format"], counts(report)) == ("kobo", (1, 0, 0))
    assert notes(almanac, "text", "location", "comment", "createdAt") == [
        ("Words", "One", "Mine", "2024-01-02T03:04:05Z")
    ]


@pytest.mark.parametrize("format", ["json", "csv"])
def test_locations_and_comments_survive_an_export(format, almanac, start, load, tmp_path):
    load(clipping("Words") + clipping("Why?", "12", "Note") + clipping("", "40", "Bookmark"))
    almanac.call("exportBooks", format=format, path=str(tmp_path / "export"))
    other = start("--data-dir", str(tmp_path / "other"))
    imported(other, tmp_path / "export")
    assert exported(other) == exported(almanac)


@pytest.mark.parametrize(
    ("name", "format", "books", "count"),
    [
        ("kindle-en-extended-and-notes.txt", "kindle", 2, 5),
        ("kindle-en-multiline-note.txt", "kindle", 1, 1),
        ("kindle-en-2012-short-ranges.txt", "kindle", 3, 21),
        ("kindle-en-documents.txt", "kindle", 5, 5),
        ("kindle-pt.txt", "kindle", 8, 31),
        ("kindle-de.txt", "kindle", 9, 46),
        ("kindle-zh.txt", "kindle", 18, 100),
        ("koreader-2026-annotations.epub.lua", "koreader", 1, 4),
        ("koreader-2020-bookmarks.epub.lua", "koreader", 1, 3),
        ("koreader-export-one-book.json", "koreader", 1, 4),
        ("kobo-v174-cut.sqlite", "kobo", 2, 4),
        ("readwise-10col-cut.csv", "readwise", 2, 46),
    ],
)
def test_real_files(name, format, books, count, corpus, almanac):
    report = imported(almanac, corpus / "samples/highlights" / name)
    assert (report["format"], counts(report), report["notesAdded"]) == (
        format,
        (books, 0, 0),
        count,
    )
    assert all(time < "2026-03" for [time] in notes(almanac, "createdAt"))
    assert imported(almanac, corpus / "samples/highlights" / name)["change"] is None
