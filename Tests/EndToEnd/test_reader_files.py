"""What e-readers and shops really leave in their files."""

import sqlite3
import zipfile
from contextlib import closing

import pytest
from book_files import epub, pdf
from exchange import assert_has, counts, exported, imported


def clippings(*entries, heading="Ash (Ruiz, Ana)"):
    return "".join(
        f"{heading}\r\n- Your {place} | Added on Monday, 3 March 2025 20:{minute:02}:00\r\n"
        f"\r\n{text}\r\n==========\r\n"
        for minute, (place, text) in enumerate(entries)
    )


def listed(almanac, *keys):
    return [tuple(note[key] for key in keys) for note in almanac.call("listNotes")["notes"]]


@pytest.mark.parametrize(
    ("quote", "note"),
    [
        ("– Ваш выделенный отрывок на странице 12 | Место 180–181 | "
         "Добавлено: четверг, 22 августа 2024 г. в 18:10:53",
         "– Ваша заметка в месте 181"),
        ("- Je markering op pagina 12 | locatie 180-181 | "
         "Toegevoegd op donderdag 22 augustus 2024 18:10:53",
         "- Je notitie op locatie 181"),
        ("- 您在第 12 頁（位置 #180-181）的標註 | 新增於 2024年8月22日 星期四 下午6:10:53",
         "- 您在位置 #181 的筆記"),
    ],
)  # fmt: skip
def test_kindle_languages_after_a_clipping_that_is_not_understood(almanac, read, quote, note):
    entries = ["Odd\nnothing known", f"Ash\n{quote}\n\nWords", f"Ash\n{note}\n\nMine"]
    report, _ = read("".join(f"{entry}\n==========\n" for entry in entries))
    assert (report["format"], counts(report)) == ("kindle", (1, 0, 1))
    assert listed(almanac, "text", "comment", "page", "location", "createdAt") == [
        ("Words", "Mine", 12, "180-181", "2024-08-22T18:10:53Z")
    ]


@pytest.mark.parametrize("is_imported_between", [False, True])
def test_the_last_size_of_a_highlight_stays_with_its_note(almanac, read, is_imported_between):
    entries = [
        ("Highlight at location 10-12", "The tide went out. Nobody"),
        ("Note at location 11", "Mine"),
    ]
    if is_imported_between:
        read(clippings(*entries))
    read(clippings(*entries, ("Highlight at location 10-11", "The tide went out.")))
    assert listed(almanac, "text", "comment") == [("The tide went out.", "Mine")]


def test_notes_are_in_the_books_order_and_each_is_on_its_highlight(almanac, read):
    read(
        clippings(
            ("Highlight at location 900-902", "Later."), ("Highlight at location 80-82", "One."),
            ("Note at location 82", "On one"), ("Highlight at location 82-82", "Two."),
            ("Note at location 82", "On two"),
        )
    )  # fmt: skip
    assert listed(almanac, "text", "comment") == [
        ("One.", "On one"),
        ("Two.", "On two"),
        ("Later.", None),
    ]


@pytest.mark.parametrize(
    "heading",
    [
        "Ash - Ana Ruiz",
        "Ana Ruiz - Ash",
        "Ash (2015) (Ana Ruiz)",
        "Ash (Ruiz, Ana) (1)",
        "Ash - Ana Ruiz (Unknown)",
        "Ash - Ana Ruiz (Ana Ruiz)",
    ],
)
def test_a_heading_finds_the_saved_book(almanac, read, heading):
    almanac.call("addBook", title="Ash", authors=["Ana Ruiz"])
    text = clippings(("Highlight at location 1-2", "Words"), heading=heading)
    assert counts(read(text)[0]) == (0, 1, 0)
    assert read(text)[0]["change"] is None


def test_a_kobos_chapters_and_their_order(almanac, tmp_path):
    with closing(sqlite3.connect(tmp_path / "kobo")) as db, db:
        db.execute("CREATE TABLE content (ContentID, Title, VolumeIndex)")
        db.execute("CREATE TABLE Bookmark (VolumeID, ContentID, Text, ChapterProgress)")
        rows = [
            ("v", "Ash", None),
            ("v!c1", "c1", 1),
            ("v!c1#a-1", "Ford", 0),
            ("v!c10", "c10", 10),
            ("v!c10-3", "Mill", 1),
        ]
        db.executemany("INSERT INTO content VALUES (?, ?, ?)", rows)
        marks = [("v!c10", "C", 0.1), ("v!c1", "B", 0.9), ("v!c1", "A", 0.2)]
        db.executemany("INSERT INTO Bookmark VALUES ('v', ?, ?, ?)", marks)
    imported(almanac, tmp_path / "kobo")
    assert listed(almanac, "text", "location") == [("A", "Ford"), ("B", "Ford"), ("C", "Mill")]


def test_koreaders_corrections_rating_and_review_reach_a_saved_book(almanac, read, tmp_path):
    def sidecar(rating):
        return (
            'return {["doc_props"] = {["title"] = "final_v3", ["authors"] = "Ana Ruiz"},'
            f'["summary"] = {{["rating"] = {rating}, ["note"] = "Sly."}}}}'
        )

    almanac.call("addBook", title="Ash", authors=["Ana Ruiz"])
    (tmp_path / "custom_metadata.lua").write_text('return {["custom_props"] = {["title"] = "Ash"}}')
    read(sidecar(3), "metadata.epub.lua")
    _, [book] = read(sidecar(4), "metadata.epub.lua")
    assert_has(book, title="Ash", rating=4, review="Sly.")


@pytest.mark.parametrize(
    ("text", "is_kept"),
    [
        ("Seite 12 Rain @ T", False),
        ("第 12 页 Rain @ T", False),
        ("Стр. xiv Rain @ T", False),
        ("So true! Page 12 Rain @ T", True),
    ],
)
def test_koreaders_label_is_no_remark(almanac, read, text, is_kept):
    text = text.replace("@ T", "@ 2024-09-02 22:30:54")
    mark = '["datetime"] = "2024-09-02 22:30:54", ["highlighted"] = true, '
    mark += f'["notes"] = "Rain", ["text"] = "{text}"'
    read(f'return {{["doc_props"] = {{["title"] = "Ash"}}, ["bookmarks"] = {{[1] = {{{mark}}}}}}}')
    assert listed(almanac, "comment") == [(text if is_kept else None,)]


def test_calibres_page_counts_and_its_owners_annotations(almanac, tmp_path):
    linked = {
        "authors": "author",
        "tags": "tag",
        "series": "series",
        "publishers": "publisher",
        "ratings": "rating",
    }
    with closing(sqlite3.connect(tmp_path / "metadata.db")) as db, db:
        for name, key in linked.items():
            db.execute(f"CREATE TABLE {name} (id, name, rating)")
            db.execute(f"CREATE TABLE books_{name}_link (id, book, {key})")
        db.executescript("""
            CREATE TABLE books (id, uuid, title, timestamp, pubdate, series_index, path);
            INSERT INTO books (id, uuid, title) VALUES (1, 'a', 'Ash'), (2, 'b', 'Elm');
            CREATE TABLE comments (book, text); CREATE TABLE data (book, format, name);
            CREATE TABLE books_pages_link (book, pages);
            INSERT INTO books_pages_link VALUES (1, 321), (2, -2);
            CREATE TABLE annotations (id, book, user_type, user, annot_data);
            INSERT INTO annotations VALUES
              (1, 1, 'local', 'viewer', '{"highlighted_text": "Words", "notes": "Mine"}'),
              (2, 1, 'web', 'guest', '{"highlighted_text": "Theirs"}');
        """)
    imported(almanac, tmp_path)
    assert [book["pages"] for book in exported(almanac)] == [321, None]
    assert listed(almanac, "text", "comment") == [("Words", "Mine")]


def test_a_creator_is_an_author_if_any_role_says_so(almanac, tmp_path):
    roles = "".join(f'<meta property="role" refines="#a">{code}</meta>' for code in ("wpr", "aut"))
    metadata = f'<dc:creator id="a">Ana Ruiz</dc:creator>{roles}'
    imported(almanac, epub(tmp_path / "a.epub", "Text", title="Ash", metadata=metadata))
    assert_has(exported(almanac)[0], authors=["Ana Ruiz"], contributors=[])


def test_a_book_of_pictures_has_pages_and_no_text(almanac, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.epub", "w") as book:
        book.writestr("META-INF/container.xml", '<container><rootfile full-path="p"/></container>')
        item = '<manifest><item id="a" href="a" media-type="image/png"/></manifest>'
        book.writestr("p", f'<package>{item}<spine><itemref idref="a"/></spine></package>')
        book.writestr("a", b"\x89PNG words")
    imported(almanac, tmp_path / "a.epub")
    page = almanac.call("getPage", id=1, page=1)
    assert (page["pages"], page["text"]) == (1, "")


def test_whatever_looks_like_a_book_has_a_row(almanac, tmp_path):
    shelf = tmp_path / "shelf"
    epub(shelf / "a.kepub", "One", title="Ash")
    pdf(shelf / "download", "Two", Title="Elm")
    (shelf / "d.epub/META-INF").mkdir(parents=True)
    for name in ("b.lit", "c.acsm", "d.epub/META-INF/container.xml", "cover.jpg"):
        (shelf / name).write_text("x")
    assert counts(imported(almanac, shelf)) == (2, 0, 3)
