"""A workbook gives what its sheets would as CSV."""

import datetime
import io
import os
import random
import zipfile

import openpyxl
import pytest
from exchange import FIXTURES, assert_has, counts, exported, imported, table
from openpyxl.utils.datetime import CALENDAR_MAC_1904

SAVED = FIXTURES.parent / "workbooks"
ENDINGS = ["xlsx", "ods", "xls"]


def workbook(rows, **properties):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, value in properties.items():
        setattr(book, name, value)
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def edited(content, name, edit):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w") as new:
        for entry in old.infolist():
            new.writestr(
                entry, edit(old.read(entry)) if entry.filename == name else old.read(entry)
            )
    return file.getvalue()


@pytest.mark.parametrize("ending", ENDINGS)
def test_what_libreoffice_saves(almanac, ending):
    report = imported(almanac, SAVED / f"shelf.{ending}")
    assert (counts(report), report["skippedSheets"], report["encoding"]) == (
        (4, 0, 2),
        ["Sums"],
        None,
    )
    assert [each["row"] for each in report["problems"]] == [0, 3, 5]
    boat, salt, year, road = exported(almanac)
    assert_has(
        boat, title="Żółta łódź", isbn="9780140449266", readings=[(None, "2024-01-31")], pages=120,
        published="1965-08", rating=3.5, favorite=True, notes=["Two\nlines,  spaced"], extra={},
    )  # fmt: skip
    assert_has(
        salt, title="Salt", authors=["Ana Ruiz"], isbn="9780140449334", published="1865-08-03",
        readings=[(None, "2024-02-01")], favorite=False,
    )  # fmt: skip
    assert_has(year, title="1984", isbn="9780140449136", pages=1276, published="1949")
    assert_has(road, title="Дорога", authors=["Пётр Иванов"])
    for other in ENDINGS:
        assert imported(almanac, SAVED / f"shelf.{other}")["change"] is None


@pytest.mark.parametrize("ending", ENDINGS)
def test_one_sheet_by_its_name(almanac, ending):
    path = str(SAVED / f"shelf.{ending}")
    report = imported(almanac, path, sheet="прочитать")
    assert (counts(report), report["skippedSheets"]) == ((1, 0, 0), ["Read", "Sums", "Empty"])
    assert '"Sums"' in almanac.error("importBooks", path=path, sheet="Other")["message"]
    assert (
        "no column gives the title"
        in almanac.error("importBooks", path=path, sheet="Sums")["message"]
    )


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.csv")), ids=lambda path: path.name)
def test_a_programs_export_gives_the_same_books(path, start, tmp_path):
    rows = table(path.read_text(encoding="utf-8-sig"))
    rows = [[cell[2:-1] if cell.startswith('="') else cell for cell in row] for row in rows]
    (tmp_path / "books.xlsx").write_bytes(workbook(rows))
    results = []
    for number, source in enumerate([path, tmp_path / "books.xlsx"]):
        almanac = start("--offline", "--now", "2026-03-14", "--data-dir", tmp_path / str(number))
        report = imported(almanac, source)
        books = [book | {"uid": 0, "notes": len(book["notes"])} for book in exported(almanac)]
        results.append((report["format"], counts(report), books))
    assert results[0] == results[1]


def test_dates_from_1904_and_formulas_that_were_never_worked_out(read):
    rows = [["Title", "Date Read", "Pages"], ["A_x000D_sh", datetime.date(2024, 1, 31), "=1+2"]]
    report, [book] = read(workbook(rows, epoch=CALENDAR_MAC_1904), "a.xlsx")
    assert_has(book, title="A sh", readings=[(None, "2024-01-31")], pages=None)
    assert "no value for 1 formula" in report["problems"][0]["message"]


def test_a_million_rows_of_padding_cost_nothing_and_a_million_books_are_refused(
    almanac, read, tmp_path
):
    def padded(cell):
        row = b'<table:table-row table:number-rows-repeated="1048000">%s</table:table-row>' % cell
        end = b"</table:table>"
        return edited(
            (SAVED / "shelf.ods").read_bytes(),
            "content.xml",
            lambda xml: xml.replace(end, row + end, 1),
        )

    report, _ = read(padded(b'<table:table-cell table:number-columns-repeated="16384"/>'), "a.ods")
    assert report["added"] == 4
    (tmp_path / "b.ods").write_bytes(
        padded(b"<table:table-cell><text:p>A</text:p></table:table-cell>")
    )
    assert almanac.error("importBooks", path=str(tmp_path / "b.ods"))["kind"] == "limitExceeded"


def test_entities_are_never_expanded(almanac, tmp_path):
    doctype = b'<!DOCTYPE worksheet [<!ENTITY a SYSTEM "file:///etc/hostname">]>'
    content = edited(
        workbook([["Title"], ["Ash"]]), "xl/worksheets/sheet1.xml", lambda xml: doctype + xml
    )
    (tmp_path / "a.xlsx").write_bytes(content)
    assert "document type" in almanac.error("importBooks", path=str(tmp_path / "a.xlsx"))["message"]


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_damaged_workbook_is_read_or_refused(almanac, ending, tmp_path):
    dice = random.Random(os.environ.get("ALMANAC_SEED", "1"))
    refused = 0
    for _ in range(30):
        content = bytearray((SAVED / f"shelf.{ending}").read_bytes())
        for _ in range(20):
            content[dice.randrange(8, len(content))] = dice.randrange(256)
        (tmp_path / "a").write_bytes(content[: dice.choice([None, None, 3000])])
        reply = almanac.reply(almanac.send("importBooks", path=str(tmp_path / "a"), dryRun=True))
        refused += "error" in reply
        assert reply.get("error", {"code": 1005})["code"] == 1005, reply
    assert refused
