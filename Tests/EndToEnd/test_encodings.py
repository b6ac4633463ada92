"""Text is read in the encoding that it was saved in."""

import codecs
import zipfile

import pytest
from book_files import epub
from exchange import imported

TITLES = {
    "cp1250": ["Żółta łódź na rzece", "Ostatnie życzenie świata",
               "Dzień, w którym się śmiało", "Opowieści z gór"],
    "cp1251": ["Война и мир", "Преступление и наказание", "Мёртвые души", "Отцы и дети"],
    "cp1252": ["Cien años de soledad", "L’Étranger", "The Señor and the Sea",
               "El túnel de la ciudad"],
    "cp1253": ["Το τρίτο στεφάνι", "Η ζωή εν τάφω", "Ο καπετάν Μιχάλης",
               "Το αμάρτημα της μητρός μου"],
    "cp932": ["吾輩は猫である", "ノルウェイの森①", "雪国の夜に", "海辺のカフカ"],
    "gb18030": ["红楼梦的故事", "我们的时代", "平凡的世界", "活着是为了什么"],
    "cp949": ["채식주의자의 이야기", "소년이 온다", "토지와 사람들", "엄마를 부탁해"],
}  # fmt: skip


def listing(titles, times=1):
    return "Title;Pages\r\n" + "".join(
        f"{title};{n + 1}\r\n" for n in range(times) for title in titles
    )


@pytest.mark.parametrize("encoding", TITLES)
def test_a_code_page_is_guessed_and_named(read, encoding):
    report, books = read(listing(TITLES[encoding], 3).encode(encoding))
    assert {book["title"] for book in books} == set(TITLES[encoding])
    warning = report["problems"][0]
    assert warning["row"] == 0 and report["encoding"] in warning["message"]
    assert TITLES[encoding][0] in warning["message"]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_is_no_guess(read, encoding):
    report, books = read(listing(["Żółta 𝄞 łódź", "Ash"]).encode(encoding))
    assert (report["problems"], books[0]["title"]) == ([], "Żółta 𝄞 łódź")
    assert codecs.lookup(report["encoding"]).name[:5] == encoding[:5]


def test_letters_that_come_late_in_a_file_still_count(read):
    _, books = read(
        listing([f"Salt {n}" for n in range(9000)] + TITLES["cp1251"] * 40).encode("cp1251")
    )
    assert books[-1]["title"] == "Отцы и дети"


@pytest.mark.parametrize(
    ("encoding", "name", "text"),
    [
        ("cp866", "cp866", "Title\nДорога\n"),
        ("mac-roman", "MacRoman", "@book{a, title = {Été}}"),
        ("iso2022_jp", "ISO-2022-JP", '[{"title": "雪国"}]'),
        ("cp1250", "windows-1250", "TY  - BOOK\nTI  - Łódź\nER  - \n"),
    ],
)
def test_an_encoding_can_be_named_for_any_format(read, encoding, name, text):
    report, [book] = read(text.encode(encoding), encoding=name)
    assert book["title"] in text and not book["title"].isascii()
    assert (report["encoding"], report["problems"]) == (name, [])


@pytest.mark.parametrize("name", ["klingon", "", "UTF-8//IGNORE"])
def test_an_unknown_encoding_is_refused(almanac, name):
    assert almanac.error("importBooks", path="/a.csv", encoding=name)["param"] == "encoding"


@pytest.mark.parametrize(
    "head", ["<?xml version=\"1.0\" encoding='%s'?><html>", '<html><meta charset="%s">']
)
def test_a_chapter_is_read_as_it_declares(almanac, head, tmp_path):
    path = epub(tmp_path / "a.epub", "Text", title="Ash")
    with zipfile.ZipFile(path) as old:
        entries = {name: old.read(name) for name in old.namelist()}
    [chapter] = [
        name for name, content in entries.items() if b"Text</" in content and b"<body" in content
    ]
    entries[chapter] = (head % "Shift_JIS" + "<body>雪国の夜</body></html>").encode("cp932")
    with zipfile.ZipFile(path, "w") as new:
        for name, content in entries.items():
            new.writestr(name, content)
    imported(almanac, path)
    assert almanac.call("getPage", id=1, page=1)["text"] == "雪国の夜"
