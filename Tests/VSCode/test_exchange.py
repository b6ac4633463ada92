"""Import, export and catalogues."""

import datetime
import json

import openpyxl
from fake_books import BOOKS_PATH, MONTE_CRISTO
from playwright.sync_api import expect


def test_importing_exporting_and_loading_a_catalogue(open_editor, services, workspace):
    (workspace / "shelf.csv").write_text(
        "title,authors\nEmma,Jane Austen\nWalden,Henry David Thoreau\n,No Title\n"
    )
    editor = open_editor()
    page = editor.page
    editor.library.get_by_role("button", name="Import", exact=True).click()
    editor.choose_file("Import Books", "shelf.csv")
    editor.button("Import").click()
    expect(editor.labels(editor.library)).to_have_text(["Emma", "Walden"])
    expect(page.locator("dl div")).to_have_text(["Added2", "Already there0", "Skipped1"])
    expect(page.locator("tbody td")).to_contain_text(["3", "Skipped", "title"])

    editor.run("Almanac: Export Books…")
    editor.choose("CSL-JSON")
    editor.accept_file_name("Export as CSL-JSON", workspace / "references.json")
    editor.alert("Exported 2 books to references.json.")
    exported = json.loads((workspace / "references.json").read_text())
    assert [item["title"] for item in exported] == ["Emma", "Walden"]

    entry = {"title": "Pro Git", "authors": "Scott Chacon, Ben Straub", "tags": "git"}
    links = {"image_url": f"{services.url}/git.png", "pdf_url": f"{services.url}/git.pdf"}
    services.routes["/books.json"] = [entry | links]
    download = services.gate("/books.json")
    editor.run("Almanac: Load a Catalogue…")
    editor.answer("Load a Catalogue", f"{services.url}/books.json")
    editor.alert("Loading the catalogue")
    download.open()
    expect(editor.labels(editor.library)).to_have_text(["Emma", "Pro Git", "Walden"])
    expect(page.locator("dd")).to_have_text(["1", "0", "0"])

    editor.run("Almanac: Load a Catalogue…")
    editor.answer("Load a Catalogue", f"{services.url}/books.json")
    editor.press_in_alert("This catalogue has been loaded before.", "Load Again")
    expect(page.locator("dd")).to_have_text(["0", "1", "0"])

    editor.press_in_alert("Imported shelf.csv.", "Undo")
    expect(editor.labels(editor.library)).to_have_text(["Pro Git"])


def test_browsing_and_typing_go_on_during_an_import(open_editor, almanac, services, workspace):
    almanac.call("addBook", title="Emma", notes=[{"text": "Sly."}])
    almanac.call("addBook", title="Walden")
    (workspace / "scans.txt").write_text(MONTE_CRISTO.isbn)
    lookup = services.gate(BOOKS_PATH)
    editor = open_editor({"almanac.server.arguments": ["--timeout", "600"]})
    editor.run("Almanac: Import Books…")
    editor.choose_file("Import Books", "scans.txt")
    lookup.wait()

    editor.run("Almanac: Search Library…")
    editor.answer("Search Library", "emm")
    editor.wait_for_page("Emma")
    expect(editor.page.locator(".notes .prose")).to_have_text("Sly.")
    editor.run("Almanac: Arrange Library…")
    editor.choose("By Tag")
    expect(editor.row(editor.library, "Untagged")).to_contain_text("2")
    lookup.open()
    editor.button("Import").click()
    expect(editor.row(editor.library, "Untagged")).to_contain_text("3")


def test_previewing_a_workbook(open_editor, almanac, workspace):
    almanac.call("addBook", title="Emma", authors=["Jane Austen"], rating=2)
    rows = [["Title", "Plume", "Rating"], ["Emma", "Jane Austen", 5], ["Sula", "Toni Morrison", 4]]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.create_sheet("Costs").append(["Month", "Sum"])
    book.save(workspace / "shelf.xlsx")
    editor = open_editor()
    page = editor.page
    editor.run("Almanac: Import Books…")
    editor.choose_file("Import Books", "shelf.xlsx")
    expect(editor.field("Column Rating")).to_have_value("rating")
    expect(editor.field("Sheet").locator("option")).to_contain_text(["Sheet", "Costs"])
    editor.field("Column Plume").select_option(label="Authors")
    expect(page.locator("#conflicts td")).to_have_text(["Emma", "Rating", "2 of 5", "5 of 5"])
    editor.field("In a conflict").select_option("file")
    expect(page.locator("li", has_text="Emma: rating")).to_be_visible()
    assert almanac.call("listChanges")["total"] == 1

    editor.button("Import").click()
    editor.wait_for_page("Import report", "Import Report")
    books = almanac.call("listBooks")["books"]
    assert [(each["authors"], each["rating"]) for each in books] == [
        (["Jane Austen"], 5),
        (["Toni Morrison"], 4),
    ]


def test_backing_up_and_restoring(open_editor, almanac, workspace):
    almanac.call("addBook", title="Emma")
    editor = open_editor()
    name = f"almanac-{datetime.date.today()}.db"
    editor.run("Almanac: Back Up Library…")
    editor.accept_file_name("Back Up Library", workspace / name)
    editor.alert(f"Saved a backup as {name}.")
    editor.close_alerts()
    almanac.call("addBook", title="Walden")
    editor.run("Almanac: Restore a Backup…")
    editor.choose("Another File…")
    editor.choose_file("Choose a Backup", name)
    editor.confirm("Restore")
    expect(editor.labels(editor.library)).to_have_text(["Emma"])
    editor.press_in_alert("Restored 1 book and 0 notes.", "Undo")
    expect(editor.labels(editor.library)).to_have_text(["Emma", "Walden"])
