"""The Library page, and the search that it shares with the side view."""

import re

from book_files import epub, pdf
from fake_books import png
from playwright.sync_api import expect
from reading import expect_marks


def shelf(editor, name):
    editor.page.get_by_role("navigation", name="Shelves").get_by_title(name, exact=True).click()
    expect(editor.page.locator("h1")).to_have_text(name)


def import_volumes(almanac, folder, count, cover=lambda number: ""):
    rows = (f"Volume {number},{cover(number)}" for number in range(1, count + 1))
    (folder / "volumes.csv").write_text("\n".join(["title,coverUrl", *rows]))
    assert almanac.call("importBooks", path=str(folder / "volumes.csv"))["added"] == count


def test_shelves_filters_sorts_and_bulk_edits(open_editor, almanac):
    for title, more in {
        "Dracula": {"pages": 418, "status": "read", "tags": ["gothic"], "rating": 3},
        "Emma": {"pages": 474, "status": "reading", "authors": ["Jane Austen"]},
        "The Farthest Shore": {"pages": 223, "series": "Earthsea", "seriesIndex": 3},
        "The Tombs of Atuan": {"pages": 180, "series": "Earthsea", "seriesIndex": 2},
    }.items():
        almanac.call("addBook", title=title, **more)
    editor = open_editor()
    page = editor.page
    titles, books = page.locator("#list .title"), page.get_by_role("listbox")
    editor.show_library()
    expect(titles).to_have_text(["Dracula", "Emma", "The Farthest Shore", "The Tombs of Atuan"])

    shelf(editor, "Reading")
    expect(titles).to_have_text(["Emma"])
    shelf(editor, "Earthsea")
    expect(titles).to_have_text(["The Tombs of Atuan", "The Farthest Shore"])
    shelf(editor, "gothic")
    editor.button("Rename…").click()
    editor.answer("Rename the tag", "horror")
    expect(page.locator("h1")).to_have_text("horror")
    expect(titles).to_have_text(["Dracula"])
    shelf(editor, "All books")

    editor.button("Table").click()
    editor.field("Sort by").select_option("pages")
    editor.button("Reverse the order").click()
    expect(titles).to_have_text(["Emma", "Dracula", "The Farthest Shore", "The Tombs of Atuan"])
    page.get_by_text("Filters").click()
    editor.field("Pages from").fill("many")
    editor.field("Pages from").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("many")
    editor.field("Pages from").fill("200")
    editor.field("Pages from").press("Enter")
    editor.field("Missing").select_option("authors")
    expect(titles).to_have_text(["Dracula", "The Farthest Shore"])
    editor.reload_window()
    expect(page.locator("#list .published")).to_have_count(2)
    editor.button("Remove the filter Missing: Authors").click()
    expect(titles).to_have_text(["Emma", "Dracula", "The Farthest Shore"])

    for key in ["Home", "ArrowDown", "Shift+ArrowDown"]:
        books.press(key)
    expect(page.locator("#selected")).to_have_text("2 selected")
    editor.button("Add Tag…").click()
    editor.answer("Add a Tag", "lent out")
    editor.alert("Changed 2 books.")
    editor.close_alerts()
    assert [book["id"] for book in almanac.call("listBooks", tag="lent out")["books"]] == [1, 3]
    editor.button("More…").click()
    editor.choose("Set Rating…")
    editor.answer("Set Rating", "9")
    expect(editor.box.locator(".quick-input-message")).to_contain_text("not 9")
    editor.answer("Set Rating", "3")
    editor.press_in_alert("Changed 1 of 2 books.", "Undo")
    expect(page.get_by_role("img", name="3 of 5 stars")).to_have_count(1)

    titles.first.click(modifiers=["Control"])
    expect(page.locator("#selected")).to_have_text("3 selected")
    books.press("Delete")
    expect(page.get_by_text("No book is here")).to_be_visible()
    expect(page.locator("#selected")).to_be_hidden()
    editor.press_in_alert("Removed 3 books.", "Undo")
    expect(titles).to_have_count(3)
    books.press("End")
    books.press("Enter")
    editor.wait_for_page("The Farthest Shore")


def test_rows_and_covers_load_as_they_come_into_view(open_editor, almanac, services, tmp_path):
    count = 3000
    for number in range(1, count + 1):
        services.routes[f"/{number}.png"] = png(8, 12)
    import_volumes(almanac, tmp_path, count, lambda number: f"{services.url}/{number}.png")
    editor = open_editor(views=False)
    page = editor.page
    editor.show_library()
    rows = page.get_by_role("listbox").get_by_role("option")
    expect(page.locator("#count")).to_have_text("3,000 books")
    expect(rows.first.locator("img")).to_have_js_property("naturalWidth", 8)

    page.get_by_role("listbox").press("End")
    last = page.get_by_role("option", name="Volume 3000")
    expect(last.locator("img")).to_be_in_viewport()
    assert rows.count() < 60
    assert len([one for one in services.requests if one.path.endswith(".png")]) < 60

    # The range is of books that were never loaded.
    page.get_by_role("listbox").press("Shift+Home")
    expect(page.locator("#selected")).to_have_text("3,000 selected")
    page.get_by_role("option", name=re.compile(r"^Volume 2\b")).click(modifiers=["Control"])
    editor.button("Status…").click()
    editor.choose("To read")
    editor.alert("Changed 2,999 books.")
    assert [book["title"] for book in almanac.call("listBooks", statuses=[None])["books"]] == [
        "Volume 2"
    ]

    editor.show_views()
    icon = editor.row(editor.library, "Volume 1").locator(".custom-view-tree-node-item-icon")
    expect(icon).to_have_css("background-image", re.compile("covers"))


def test_one_search_covers_books_notes_and_files(open_editor, almanac, tmp_path):
    import_volumes(almanac, tmp_path, 150)
    manual = pdf(tmp_path / "a.pdf", "One.", "Two.", "The whale sounded.")
    novel = epub(tmp_path / "b.epub", "<p>Start.</p>", "<p>Sea.</p>" * 80 + "<p>🐋 A whale!</p>")
    almanac.call("addBook", title="Whale Lore")
    almanac.call("addBook", title="Yarns", fileUrl=str(manual))
    almanac.call("addBook", title="Zephyr", fileUrl=str(novel))
    almanac.call("addBook", title="Lost", fileUrl=str(tmp_path / "gone.pdf"))
    almanac.call("addNote", bookId=152, text="Which whale?", filePage=2)
    editor = open_editor()
    page = editor.page

    # None of these is among the hundred rows that the view has loaded.
    editor.row(editor.library, "Volume 1").click(button="right")
    editor.keyboard.press("Escape")
    editor.library.get_by_role("tree").press("Control+Alt+f")
    editor.answer("Find in Library", "whale")
    found = ["Whale Lore", "Which whale?", "The whale sounded.", re.compile("A whale!")]
    expect(editor.labels(editor.library)).to_have_count(4)
    for label in found:
        expect(editor.labels(editor.library).filter(has_text=label)).to_have_count(1)
    editor.open_row(editor.library, "Which whale?")
    expect(editor.field("Go to page")).to_have_value("2")
    editor.run("Almanac: Clear the Find")
    expect(editor.row(editor.library, "Volume 1")).to_be_visible()

    editor.run("Almanac: Search Library…")
    editor.answer("Search Library", "sounded")
    expect(editor.field("Go to page")).to_have_value("3")

    editor.show_library()
    editor.field("Search").fill("whale")
    expect(page.locator("#list mark")).to_have_text(["Whale", "whale", "whale", "whale"])
    editor.field("Search in").select_option("files")
    expect(page.locator("#count")).to_have_text("2 results")
    editor.button("Why?").click()
    expect(editor.choices).to_contain_text(["gone.pdf"])
    editor.keyboard.press("Escape")
    page.get_by_role("option", name="Zephyr").click()
    editor.wait_for_page("Zephyr", "Reading Zephyr")
    expect_marks(editor, "current", ["whale"])

    editor.show_library()
    editor.field("Search in").select_option("all")
    editor.field("Search").fill("zehpyr")
    expect(page.locator(".remark")).to_contain_text("Showing results for “zephyr”")
    assert almanac.call("listBooks", status="reading")["total"] == 0, "looking is not reading"
