"""Editing a book in place, adding one by hand, and what the services can add."""

import json

from book_files import pdf
from fake_books import MONTE_CRISTO, UNKNOWN_ISBN, png
from playwright.sync_api import expect


def edit(editor, button, **texts):
    """Opens a field's editor, fills in its inputs by label, and saves."""
    editor.button(button).click()
    for label, text in texts.items():
        editor.field(label).fill(text)
    editor.button("Save").click()
    expect(editor.button("Save")).to_have_count(0)


def test_every_field_can_be_edited(open_editor, almanac, workspace):
    almanac.call("addBook", title="Ema", extra={"shelf": "two\nlines"})
    (workspace / "cover.png").write_bytes(png(90, 140))
    editor = open_editor()
    page = editor.page
    editor.show_book("Ema")

    # By keyboard, which ends where it began.
    editor.button("Edit title").press("Enter")
    expect(editor.field("Title")).to_be_focused()
    editor.keyboard.press("Backspace")
    editor.keyboard.type("ma")
    editor.keyboard.press("Enter")
    editor.wait_for_page("Emma")
    expect(editor.button("Edit title")).to_be_focused()

    editor.unfold("More fields")
    editor.unfold("Details")
    lines = {
        "subtitle": ("Subtitle", "A Novel"), "series": ("Series", "Highbury"),
        "edition": ("Edition", "2nd ed."), "publisher": ("Publisher", "John Murray"),
        "publisherPlace": ("Place", "London"), "published": ("Published", "1815-12"),
        "language": ("Language", "en"), "description": ("Description", "A matchmaker.\nShe errs."),
        "review": ("Review", "**Sly**"), "seriesIndex": ("Number in series", 1.5),
        "pages": ("Pages", 400), "fileUrl": ("File", "file:///books/emma.pdf"),
    }  # fmt: skip
    for label, value in lines.values():
        edit(editor, f"Add {label.lower()}", **{label: str(value)})
    edit(editor, "Add ISBN", ISBN="0-14-044926-4")
    edit(editor, "Add authors", Authors="Jane Austen\n\nSmith, Jones & Co.")
    edit(editor, "Add subjects", Subjects="Courtship")
    edit(editor, "Edit citation key", **{"Citation key": "emma"})
    edit(editor, "Add contributors", **{"Contributors 1: Name": "A. Reader"})
    edit(editor, "Add identifiers", **{"Identifiers 1: Name": "a", "Identifiers 1: Value": "1"})
    edit(editor, "Add import ids", **{"Import ids 1: Name": "b", "Import ids 1: Value": "2"})
    edit(editor, "Edit extra fields", **{"Extra fields 2: Name": "c", "Extra fields 2: Value": "3"})
    edit(editor, "Add loan", **{"Loan: Lent to": "A neighbour", "Loan: Since": "1 Feb 2026"})
    edit(editor, "Add reading dates", **{"Reading dates 1: Finished": "May 2019"})
    editor.button("Change Cover…").click()
    editor.choose_file("Choose a Cover", "cover.png")
    expect(page.locator("book-cover img")).to_have_js_property("naturalWidth", 90)

    editor.button("Rate 4 of 5").click()
    expect(page.locator(".stars")).to_contain_text("4 of 5")
    editor.button("Rate 4 of 5").click()
    expect(page.locator(".stars")).not_to_contain_text("of 5")
    edit(editor, "Edit rating", Rating="3.5")
    editor.field("Now at").fill("100")
    editor.button("Log Progress").click()
    expect(page.locator("#fact-progress")).to_contain_text("25% · page 100")
    editor.button("Finished Today").click()
    expect(editor.button("Status: Read")).to_be_visible()
    expect(page.locator("#review strong")).to_have_text("Sly")
    expect(page.locator("#fact-loan")).to_contain_text("Lent to A neighbour since February 1, 2026")

    expected = {name: value for name, (_, value) in lines.items()} | {
        "title": "Emma", "authors": ["Jane Austen", "Smith, Jones & Co."],
        "isbn": MONTE_CRISTO.isbn, "subjects": ["Courtship"], "citationKey": "emma", "rating": 3.5,
        "contributors": [{"name": "A. Reader", "role": None}], "identifiers": {"a": "1"},
        "importIds": {"b": "2"}, "extra": {"shelf": "two\nlines", "c": "3"},
        "loan": {"to": "A neighbour", "since": "2026-02-01"},
        "readings": [{"started": None, "finished": "2019-05", "abandoned": False},
                     {"started": "2026-03-14", "finished": "2026-03-14", "abandoned": False}],
    }  # fmt: skip
    book = almanac.call("getBook", id=1)["book"]
    assert {name: book[name] for name in expected} == expected

    edit(editor, "Edit publisher", Publisher="")
    expect(editor.button("Add publisher")).to_be_visible()
    page.get_by_text("History", exact=True).click()
    latest = page.locator(".changes li").first
    expect(latest).to_contain_text("Publisher: John Murray → none")
    latest.get_by_role("button", name="Undo").click()
    expect(page.locator("#fact-publisher")).to_contain_text("John Murray")
    editor.button("Show Earlier Changes").click()
    expect(page.locator(".changes li").last).to_contain_text('Added "Ema"')


def test_nothing_typed_is_lost(open_editor, almanac):
    almanac.call("addBook", title="Emma", published="1815", review="Sly.")
    almanac.call("addBook", title="Walden", citationKey="taken")
    editor = open_editor()
    page = editor.page
    editor.show_book("Emma")

    editor.unfold("Details")
    for word, label, text, error in [
        ("published", "Published", "long ago", "must be a date"),
        ("citation key", "Citation key", "taken", "Walden"),
    ]:
        editor.button(f"Edit {word}").click()
        editor.field(label).fill(text)
        editor.field(label).press("Enter")
        expect(page.get_by_role("form", name=f"Edit {word}")).to_contain_text(error)
        expect(editor.field(label)).to_have_value(text)
        editor.field(label).press("Escape")
        expect(editor.button(f"Edit {word}")).to_be_focused()

    editor.button("Edit review").click()
    editor.field("Review").fill("Slyer each time.")
    editor.field("Review").press("Escape")
    editor.field("Text").fill("Half a thought")
    editor.reload_window()
    editor.wait_for_page("Emma")
    expect(editor.field("Review")).to_have_value("Slyer each time.")
    expect(editor.field("Text")).to_have_value("Half a thought")
    editor.close_tab()
    editor.show_book("Emma")
    expect(editor.field("Text")).to_have_value("Half a thought")

    # Whether or not the page has heard of this yet, it must not be overwritten unseen.
    almanac.call("updateBook", id=1, review="Theirs.")
    editor.field("Review").press("Control+Enter")
    expect(page.locator("#review .error")).to_contain_text("changed to “Theirs.” elsewhere")
    assert almanac.call("getBook", id=1)["book"]["review"] == "Theirs."
    # A change to another field is no conflict.
    almanac.call("updateBook", id=1, pages=474)
    editor.field("Review").press("Control+Enter")
    expect(page.locator("#review .prose")).to_have_text("Slyer each time.")
    book = almanac.call("getBook", id=1)["book"]
    assert (book["review"], book["pages"], book["published"]) == ("Slyer each time.", 474, "1815")


def test_adding_by_hand_and_asking_the_services(open_editor, almanac):
    almanac.call("addBook", title="Monte Cristo", isbn=MONTE_CRISTO.isbn)
    editor = open_editor()
    page = editor.page
    editor.run("Almanac: Add a Book…")
    editor.answer("Add a Book", UNKNOWN_ISBN)
    editor.press_in_alert(almanac.error("lookupISBN", isbn=UNKNOWN_ISBN)["message"], "Add by Hand")
    expect(editor.field("ISBN")).to_have_value(UNKNOWN_ISBN)
    editor.button("Add to Library").click()
    expect(page.get_by_role("alert")).to_have_text("Give the book a title.")
    editor.field("Title").fill("Parish Walks")
    editor.field("Tags").fill("local\nmaps")
    editor.button("Add to Library").click()
    editor.wait_for_page("Parish Walks")
    assert almanac.call("getBook", isbn=UNKNOWN_ISBN)["book"]["tags"] == ["local", "maps"]

    editor.run("Almanac: Add a Book by Hand")
    expect(editor.field("Title")).to_have_value("")
    editor.field("Title").fill("Again")
    editor.field("ISBN").fill(UNKNOWN_ISBN)
    editor.button("Add to Library").click()
    expect(page.get_by_role("alert")).to_contain_text('already, as "Parish Walks"')

    editor.run("Almanac: Add a Book…")
    editor.answer("Add a Book", "https://doi.org/10.1007/978-1-4471-1578-6")
    editor.wait_for_page("Wide Area Workflow Management")

    editor.show_book("Monte Cristo")
    editor.button("Fill In What Is Missing").click()
    expect(page.locator(".authors")).to_have_text("Alexandre Dumas")
    editor.press_in_alert("Filled in: authors, publisher", "Undo")
    expect(editor.button("Add authors")).to_be_visible()

    editor.unfold("Details")
    editor.button("Show Raw Reply").click()
    editor.wait_for_tab(f"openLibrary-{MONTE_CRISTO.isbn}.json")
    raw = almanac.call("lookupISBN", isbn=MONTE_CRISTO.isbn, raw=True)["raw"]
    assert json.loads(raw)
    expect(editor.text_editor.locator(".view-lines")).to_contain_text(raw[:60])


def test_editions_files_types_and_suggestions(open_editor, almanac, workspace):
    edition = {"format": "ebook", "publisher": "Elm", "importIds": {"calibre": "7"}}
    almanac.call("addBook", title="Emma", published="1815-12-23", editions=[edition])
    almanac.call("addBook", title="Persuasion", authors=["Jane Austen"])
    for name in ("emma.pdf", "scan.pdf"):
        pdf(workspace / name, name)
    editor = open_editor()
    editor.window.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page, keys = editor.page, editor.keyboard
    editor.show_book("Emma")
    expect(editor.button("Add import ids")).to_be_hidden()

    editor.button("Add authors").click()
    expect(editor.field("Authors")).to_be_focused()
    keys.type("aus")
    expect(page.locator("#suggestions li")).to_have_text(["Jane Austen"])
    for key in ("ArrowDown", "Enter", "Control+Enter"):
        keys.press(key)
    expect(page.locator(".authors")).to_have_text("Jane Austen")
    editor.button("Edit published").click()
    expect(editor.field("Published")).to_have_value("December 23, 1815")
    editor.field("Published").fill("March 4, 1816")
    keys.press("Enter")
    editor.unfold("More fields")
    editor.button("Add type").click()
    editor.field("Type").select_option(label="Thesis")
    page.get_by_role("form", name="Edit type").get_by_text("Save").click()
    expect(page.locator("#fact-type .value")).to_have_text("Thesis")
    edit(editor, "Edit other editions", **{"Other editions 1: Pages": "300"})
    book = almanac.call("getBook", id=1)["book"]
    assert (book["published"], book["type"]) == ("1816-03-04", "thesis")
    assert [each | edition for each in book["editions"]] == book["editions"]
    editor.button("Split Off: E-book · Elm · 300 pages").click()
    expect(editor.labels(editor.library)).to_have_text(["Emma", "Emma", "Persuasion"])

    for name in ("emma.pdf", "scan.pdf"):
        editor.button("Attach File…").click()
        editor.choose_file("Attach a File", name)
        expect(editor.button(f"Read: {name}")).to_be_visible()
    editor.button("Unlink: emma.pdf").click()
    expect(page.locator("#files li span")).to_have_text(["scan.pdf"])

    editor.show_library()
    page.get_by_role("option", name="Persuasion").click(button="right")
    editor.window.get_by_role("menuitem", name="Copy Reference").click(delay=200)
    expect(editor.window.locator(".statusbar")).to_contain_text("Copied 1 reference")
    copied = editor.window.evaluate("navigator.clipboard.readText()")
    assert copied == "Austen, J. (n.d.). Persuasion."
    editor.unfold("Filters")
    editor.field("Type").select_option(label="Thesis")
    expect(page.locator("#count")).to_have_text("2 books")
    editor.field("Format").select_option(label="E-book")
    expect(page.locator("#count")).to_have_text("1 book")
