"""A file as people really save it gives the same books as a clean one."""

import csv
import datetime
import re
import unicodedata

import pytest
from exchange import FIXTURES, NOW, exported, imported, table, table_text

TABLES = sorted(path.name for path in FIXTURES.glob("*.?sv"))


def cells(change, **options):
    """Changes every cell below the header."""
    return lambda rows: table_text(
        rows[:1] + [[change(cell) for cell in row] for row in rows[1:]], **options
    )


def dates(pattern):
    def respell(cell):
        found = re.fullmatch(r"\[?(\d{4})[-/](\d\d)[-/](\d\d)\]?", cell)
        return pattern.format(datetime.date(*map(int, found.groups()))) if found else cell

    return cells(respell)


def as_number(cell):
    """What a spreadsheet makes of a formula or of digits, with no zeros in front."""
    found = re.fullmatch(r'(?:=")?(\d{10})"?', cell)
    return str(int(found[1])) if found else cell


RESHAPED = {
    "semicolons": lambda rows: table_text(rows, delimiter=";"),
    "tabs": lambda rows: table_text(rows, delimiter="\t"),
    "all quoted": lambda rows: table_text(rows, quoting=csv.QUOTE_ALL),
    "decimal commas": cells(lambda cell: re.sub(r"^(\d)\.(\d+)$", r"\1,\2", cell), delimiter=";"),
    "title above": lambda rows: table_text([["My books"], ["Exported", "today"], [], *rows]),
    "separator line": lambda rows: "sep=;\n" + table_text(rows, delimiter=";"),
    "empty rows": lambda rows: table_text([*rows[:2], [], [" "], *rows[2:], [""] * len(rows[0])]),
    "empty column": lambda rows: table_text([[*row, ""] for row in rows]),
    "header case": lambda rows: table_text([[f" {name.upper()} " for name in rows[0]], *rows[1:]]),
    "columns reversed": lambda rows: table_text([row[::-1] for row in rows]),
    "code fence": lambda rows: f"```csv\n{table_text(rows)}```\n",
    "rows in one cell": lambda rows: table_text(
        rows[:1] + [[table_text([row]).removesuffix("\n")] for row in rows[1:]]
    ),
    "padded with NULs": lambda rows: cells(lambda cell: cell + "\1")(rows).replace("\1", "\0"),
    "day first": dates("{:%d/%m/%Y}"),
    "month first": dates("{0.month}/{0.day}/{0:%y}"),
    "dots": dates("{:%d.%m.%Y}"),
    "month names": dates("{:%b %d, %Y}"),
    "lost zeros": cells(as_number),
}
RESAVED = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no last line end": lambda text: text.rstrip("\n").encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
}


@pytest.fixture
def outcome(start, tmp_path):
    def outcome(name, content):
        (tmp_path / name).write_bytes(content)
        almanac = start("--now", NOW, "--data-dir", tmp_path / f"{name} data")
        report = imported(almanac, tmp_path / name)
        # Columns that have no field keep the file's own spelling, in the report and in `extra`.
        report["unusedColumns"] = len(report["unusedColumns"])
        del report["columns"]
        if report.pop("encoding") == "windows-1252":
            assert report["problems"].pop(0)["message"].startswith("The file is not Unicode")
        books = [
            book | {"extra": len(book["extra"]), "bibEntry": None} for book in exported(almanac)
        ]
        for record in [*books, *(note for book in books for note in book["notes"])]:
            del record["uid"]
        assert books
        return report, books

    return outcome


@pytest.mark.parametrize("name", TABLES)
def test_reshaped_table(name, outcome):
    text = (FIXTURES / name).read_text()
    rows = table(text, "\t" if name.endswith("tsv") else ",")
    clean = outcome("clean", text.encode())
    for variant, reshape in RESHAPED.items():
        assert outcome(variant, reshape(rows).encode()) == clean, variant


@pytest.mark.parametrize("name", sorted(path.name for path in FIXTURES.iterdir()))
def test_resaved_file(name, outcome):
    text = (FIXTURES / name).read_text()
    clean = outcome("clean", text.encode())
    for variant, resave in RESAVED.items():
        assert outcome(variant, resave(text)) == clean, variant


@pytest.mark.parametrize(
    "text", ["Title\nCien años\nEm_ma\n", '[{"title": "Cien años"}, {"title": "Em_ma"}]']
)
def test_a_stray_byte_spoils_only_itself(text, outcome):
    report, books = outcome("stray", text.encode().replace(b"_", b"\xe2"))
    assert [book["title"] for book in books] == ["Cien años", "Em\ufffdma"]
    [problem] = report["problems"]
    assert (problem["row"], "not UTF-8" in problem["message"]) == (2, True)


def test_a_rounded_isbn_falls_back_on_the_other_column(outcome):
    text = (FIXTURES / "goodreads.csv").read_text()
    report, books = outcome("rounded", re.sub(r'"=""978\d{10}"""', "9.78E+12", text).encode())
    assert books == outcome("clean", text.encode())[1]
    assert ["rounded" in problem["message"] for problem in report["problems"]] == [True] * 3


@pytest.mark.parametrize("name", ["references.bib", "references.ris", "kindle.txt"])
def test_copied_from_a_web_page(name, outcome):
    text = (FIXTURES / name).read_text()
    copied = re.sub(
        r"^ +| += +|  - |^- |(?<=page) ",
        lambda found: found[0].replace(" ", "\xa0"),
        text,
        flags=re.M,
    )
    assert copied != text
    assert outcome("copied", copied.encode()) == outcome("clean", text.encode())


def test_a_page_that_a_spreadsheet_gave_a_point(outcome):
    text = (FIXTURES / "readwise.csv").read_text()
    _, books = outcome("pointed", text.replace("page,9,", "page,9.0,").encode())
    assert books[0]["notes"][0]["page"] == 9
