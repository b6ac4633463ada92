"""Reading a PDF or an EPUB. These windows are remote."""

from book_files import epub, pdf
from playwright.sync_api import expect


def test_reading_a_pdf(open_editor, almanac, services, tmp_path):
    pages = [f"Words of\npage {number}." for number in range(1, 11)]
    file = pdf(tmp_path / "emma.pdf", *pages, outline=[("Opening", 1), ("Box Hill", 7)])
    services.routes["/emma.pdf"] = file.read_bytes()
    almanac.call("addBook", title="Emma", fileUrl=f"{services.url}/emma.pdf")
    almanac.call("addNote", bookId=1, text="From a longer edition", page=99)
    editor = open_editor()
    page, keys = editor.page, editor.keyboard
    number, image = editor.field("Go to page"), page.locator("#sheet img")
    editor.show_book("Emma")
    editor.button("Read").click()
    expect(image).to_have_js_property("naturalWidth", 1600)
    expect(page.locator("#sheet")).to_be_focused()

    for _ in range(3):
        keys.press("ArrowRight")
    expect(number).to_have_value("4")
    keys.press("b")
    expect(editor.button("Bookmark")).to_have_attribute("aria-pressed", "true")
    editor.button("Box Hill 7").click()
    expect(number).to_have_value("7")
    editor.field("Zoom").select_option("100")
    expect(image).to_have_css("width", "800px")
    page.locator("#sheet").press("+")
    expect(image).to_have_css("width", "1000px")
    expect(image).to_have_js_property("naturalWidth", 2000)

    # A picture cannot be selected, so the first Q shows the text.
    keys.press("q")
    words = editor.field("Text of this page")
    expect(words).to_be_focused()
    keys.press("x")
    expect(words).to_have_value("Words of\npage 7.")
    keys.press("Control+Home")
    keys.press("Control+Shift+End")
    keys.press("q")
    expect(editor.field("Text")).to_have_value("Words of page 7.")
    editor.field("Comment").fill("Badly done.")
    keys.press("Control+Enter")
    expect(page.locator("#marks .quote")).to_contain_text("Words of page 7.")
    expect(page.locator("#sheet")).to_be_focused()
    notes = almanac.call("listNotes")["notes"]
    assert {(note["kind"], note["filePage"], note["comment"]) for note in notes} == {
        ("note", None, None),
        ("bookmark", 4, None),
        ("quote", 7, "Badly done."),
    }

    keys.press("g")
    keys.type("8\n")
    expect(image).to_have_attribute("alt", "Page 8. The Text button shows its words.")
    editor.reload_window()
    expect(number).to_have_value("8")
    editor.close_tab()
    expect(page.locator("#fact-progress")).to_contain_text("80% · page 8 of the file")
    expect(editor.button("Status: Reading")).to_be_visible()

    # A look at a note leaves the place alone.
    for note, opened in [("page 4 of the file", "4"), ("page 99", "10")]:
        editor.button(note).click()
        expect(number).to_have_value(opened)
        editor.close_tab()
    editor.button("Continue Reading").click()
    expect(number).to_have_value("8")
    page.locator("#sheet").press("End")
    editor.button("Finished").click()
    editor.alert('Finished "Emma".')
    assert almanac.call("getBook", id=1)["book"]["status"] == "read"


def test_reading_an_epub(open_editor, almanac, tmp_path):
    sections = ["<p>One.</p>", "<p>Simplify, &lt;b&gt;simplify.</p><p>More.</p>", "<p>Three.</p>"]
    file = epub(tmp_path / "walden.epub", *sections)
    almanac.call("addBook", title="Walden", fileUrl=str(file), status="read")
    (tmp_path / "torn.pdf").write_bytes(b"%PDF-1.4\n")
    almanac.call("addBook", title="Torn", fileUrl=str(tmp_path / "torn.pdf"))
    editor = open_editor()
    page = editor.page
    paragraphs = page.locator("article p")

    def read(title):
        row = editor.row(editor.library, title)
        row.hover()
        row.get_by_role("button", name="Read", exact=True).click()

    read("Torn")
    editor.alert("damaged")
    editor.close_alerts()
    read("Walden")
    expect(paragraphs).to_have_text(["One."])
    page.locator("#sheet").press("Space")
    expect(paragraphs).to_have_text(["Simplify, <b>simplify.", "More."])
    editor.button("Zoom in").click()
    expect(paragraphs.first).to_have_css("font-size", "21.25px")

    paragraphs.first.select_text()
    editor.button("Quote").click()
    expect(editor.field("Text")).to_have_value("Simplify, <b>simplify.")
    # The quote keeps its own page while the reader goes on.
    editor.button("Next page").click()
    expect(paragraphs).to_have_text(["Three."])
    editor.button("Save").click()
    expect(page.locator("#marks .quote .total")).to_have_text("2")

    editor.show_book("Walden")
    expect(page.locator("#fact-progress")).to_contain_text("page 3 of the file")
    book = almanac.call("getBook", id=1)["book"]
    assert (book["status"], book["readings"]) == ("read", [])
