"""Writes shelf.xlsx, shelf.ods and shelf.xls as LibreOffice saves them. It needs soffice."""

import datetime
import subprocess
import tempfile
from pathlib import Path

import openpyxl

book = openpyxl.Workbook()
sheet = book.active
sheet.title = "Read"
for row in [
    ["My shelf"],
    [],
    ["Title", "Author", "ISBN", "Date Read", "Pages", "Published", "Rating", "Favourite", "Notes"],
    ["Żółta łódź", "Ana Ruiz", 9780140449266, datetime.date(2024, 1, 31), "=100+20",
     datetime.date(1965, 8, 1), 3.5, True, "Two\nlines,  spaced"],
    ['=CONCATENATE("Sa","lt")', None, '="0140449337"', datetime.datetime(2024, 2, 1, 18, 30), 90,
     datetime.date(1865, 8, 3), 4, False],
    ["Summer reads"],
    [1984, "Tom Vale", 140449132, None, 1276, 1949],
    ["Total", None, None, None, "=SUM(E4:E7)"],
]:  # fmt: skip
    sheet.append(row)
for cells in ("A1:I1", "B4:B5", "A6:I6"):
    sheet.merge_cells(cells)
sheet["F4"].number_format = "mmm yyyy"
book.create_sheet("Sums").append(["Year", "Books"])
book.create_sheet("Empty")
wanted = book.create_sheet("Прочитать")
wanted.append(["Название", "Автор"])
wanted.append(["Дорога", "Пётр Иванов"])

with tempfile.TemporaryDirectory() as folder:
    book.save(f"{folder}/shelf.xlsx")
    for ending in ("xlsx", "ods", "xls"):
        options = ["--headless", "--convert-to", ending, "--outdir", Path(__file__).parent]
        subprocess.run(["soffice", *options, f"{folder}/shelf.xlsx"], check=True)
