"""The Library view, and finding, adding and citing books."""

from fake_books import BOOKS_PATH, EARTHSEA, SEARCH_PATH, SOLITUDE, UNKNOWN_ISBN
from playwright.sync_api import expect
from standin import RESET


def test_a_new_user_adds_books(open_editor, almanac, services):
    editor = open_editor()
    expect(editor.library.get_by_role("button", name="Import", exact=True)).to_be_visible()
    editor.library.get_by_role("button", name="Add a book", exact=True).click()

    lookup = services.gate(BOOKS_PATH)
    editor.answer("Add a Book", "978-84-376-0494-7")
    lookup.wait()
    expect(editor.busy_bar).to_have_count(1)
    lookup.open()
    editor.wait_for_page(SOLITUDE.title)
    expect(editor.page.locator(".authors")).to_have_text("Gabriel García Márquez")
    expect(editor.page.locator("book-cover img")).to_have_js_property("naturalWidth", 120)
    assert almanac.call("listBooks")["total"] == 0

    expect(editor.button("Add to Library")).to_be_focused()
    editor.keyboard.press("Enter")
    expect(editor.labels(editor.library)).to_have_text([SOLITUDE.title])
    expect(editor.button("Favourite")).to_be_visible()

    editor.run("Almanac: Add a Book…")
    editor.answer("Add a Book", "le guin")
    editor.choose("The Dispossessed")
    editor.button("Back to Results").click()
    editor.choose(EARTHSEA.title)
    editor.wait_for_page(EARTHSEA.title)
    editor.button("Add to Library").click()
    expect(editor.labels(editor.library)).to_have_count(2)
    expect(editor.button("Favourite")).to_be_visible()
    assert almanac.call("getBook", isbn=EARTHSEA.isbn)["book"]["pages"] == 251

    # The box stays open after each failure, for the text to be mended.
    editor.run("Almanac: Add a Book…")
    editor.answer("Add a Book", "no such words")
    editor.alert('No book was found for "no such words".')
    editor.answer("Add a Book", "978-84-376-0494-8")
    editor.alert("its check digit does not fit")
    editor.answer("Add a Book", UNKNOWN_ISBN)
    editor.alert(almanac.error("lookupISBN", isbn=UNKNOWN_ISBN)["message"])
    services.routes[SEARCH_PATH] = RESET
    editor.answer("Add a Book", "dumas")
    editor.alert("The connection to")


def test_arranging_and_paging(open_editor, almanac):
    almanac.call("addBook", title="Emma", authors=["Jane Austen"], tags=["novels"])
    almanac.call("addBook", title="Dracula", authors=["Bram Stoker"], tags=["gothic", "novels"])
    almanac.call("addBook", title="Walden", authors=["Henry David Thoreau"], favorite=True)
    editor = open_editor()
    labels = editor.labels(editor.library)
    expect(labels).to_have_text(["Dracula", "Emma", "Walden"])

    almanac.call("updateSettings", savedSearches={"Frights": {"tag": "gothic"}})
    editor.open_row(editor.library, "Frights")
    expect(labels).to_have_text(["Frights", "Dracula", "Dracula", "Emma", "Walden"])
    almanac.call("updateSettings", savedSearches=None)

    editor.run("Almanac: Arrange Library…")
    editor.choose("By Author")
    expect(labels).to_have_text(["Emma", "Dracula", "Walden"])
    editor.run("Almanac: Arrange Library…")
    editor.choose("By Tag")
    sections = ["Favourites", "Walden", "gothic", "novels", "Untagged"]
    expect(labels).to_have_text(sections)
    editor.reload()
    expect(labels).to_have_text(sections)
    editor.open_row(editor.library, "novels")
    expect(labels).to_have_text([*sections[:4], "Dracula", "Emma", "Untagged"])

    # Another process makes these changes, so only `changed` can bring them.
    for number in range(1, 104):
        almanac.call("addBook", title=f"Volume {number}")
    expect(editor.row(editor.library, "Untagged")).to_contain_text("104")
    editor.open_row(editor.library, "Untagged")
    expect(editor.row(editor.library, "Volume 1")).to_be_visible()
    editor.keyboard.press("End")
    expect(editor.row(editor.library, "Show more")).to_contain_text("4 left")
    editor.keyboard.press("Enter")
    expect(editor.row(editor.library, "Show more")).to_have_count(0)
    editor.keyboard.press("End")
    expect(editor.row(editor.library, "Volume 103")).to_be_visible()
    editor.keyboard.press("Enter")
    editor.wait_for_page("Walden")


def test_searching_and_citing(open_editor, almanac, program, workspace):
    solitude = almanac.call("addBook", isbn=SOLITUDE.isbn)["book"]
    almanac.call("addBook", title="Emma", authors=["Jane Austen"])
    (workspace / "essay.txt").write_text("As [@] has it.")
    editor = open_editor(views=False)
    editor.run("Almanac: Insert Citation Key…")
    editor.alert("Put the cursor in a text file")
    assert program.process_ids == [], "the extension is active, and has not needed the server yet"

    editor.run("Almanac: Search Library…")
    editor.wait_for_box("Search Library")
    expect(editor.choices).to_have_count(2)
    editor.input.press_sequentially("marquez anos")
    expect(editor.choices).to_have_count(1)
    editor.input.press("Enter")
    editor.wait_for_page(SOLITUDE.title)
    assert len(program.process_ids) == 1

    editor.window.get_by_role("treeitem", name="essay.txt").dblclick()
    text = editor.window.locator(".editor-instance .view-lines")
    text.get_by_text("has it").click()
    for key in ["Home", *["ArrowRight"] * len("As [@")]:
        editor.keyboard.press(key)
    editor.run("Almanac: Insert Citation Key…")
    editor.answer("Insert Citation Key", "soledad")
    expect(text).to_have_text(f"As [@{solitude['citationKey']}] has it.")
