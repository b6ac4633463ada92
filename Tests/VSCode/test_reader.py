"""Reading a PDF or an EPUB. These windows are remote."""

from book_files import epub, pdf
from playwright.sync_api import expect
from reading import expect_marks

CONTENTS = """<html xmlns:epub="http://www.idpf.org/2007/ops"><body><nav epub:type="toc"><ol>
    <li><a href="part%201.xhtml">Economy</a></li><li><a href="part%201.xhtml#p60">Shelter</a></li>
    </ol></nav></body></html>"""
HOSTILE = """<h1>Hostile</h1><script>document.body.remove()</script>
    <p onclick="document.body.remove()" style="position: fixed; background: url({0}/css)">Click</p>
    <img src="{0}/pixel" onerror="document.body.remove()"/><iframe src="{0}/frame"></iframe>
    <link rel="stylesheet" href="{0}/sheet"/>
    <form action="{0}/form"><button data-action="finish">Go</button></form>
    <a href="command:almanac.removeBook" data-action="finish" id="sheet">Link</a>
    <svg onload="document.body.remove()"><script>document.body.remove()</script></svg>"""


def notes(almanac, *keys):
    return {tuple(note[key] for key in keys) for note in almanac.call("listNotes")["notes"]}


def test_reading_a_pdf(open_editor, almanac, services, tmp_path):
    pages = [f"Words of the regis-\nter on page {number}." for number in range(1, 41)]
    outline, labels = [("Opening", 1), ("Box Hill", 7)], "0 << /S /r >> 4 << /S /D >>"
    file = pdf(tmp_path / "emma.pdf", *pages, outline=outline, labels=labels)
    services.routes["/emma.pdf"] = file.read_bytes()
    almanac.call("addBook", title="Emma", fileUrl=f"{services.url}/emma.pdf")
    almanac.call("addNote", bookId=1, text="From a longer edition", page=99)
    editor = open_editor()
    page, keys = editor.page, editor.keyboard
    number, sheet = editor.field("Go to page"), page.locator("#sheet")
    editor.show_book("Emma")
    editor.button("Read").click()
    expect(page.locator('[data-number="3"] img')).to_have_js_property("naturalWidth", 1600)
    expect(sheet).to_be_focused()

    for _ in range(3):
        keys.press("ArrowRight")
    expect(page.locator("#place")).to_have_text("of 40 · p. iv")
    keys.press("b")
    expect(editor.button("Bookmark")).to_have_attribute("aria-pressed", "true")
    editor.button("Box Hill 7").click()
    seventh = page.locator('[data-number="7"]')
    editor.field("Zoom").select_option("100")
    expect(seventh).to_have_css("width", "800px")
    sheet.press("+")
    expect(seventh.locator("img")).to_have_js_property("naturalWidth", 2000)
    expect(number).to_have_value("7")
    expect(page.locator('[data-number="1"] img')).to_have_count(0)

    first, last = (seventh.get_by_text(word).bounding_box() for word in ("Words", "page"))
    mouse = editor.window.mouse
    mouse.move(first["x"] + 1, first["y"] + 5)
    mouse.down()
    mouse.move(last["x"] + last["width"] - 6, last["y"] + 5, steps=4)
    mouse.up()
    editor.button("Comment…").click()
    expect(editor.field("Text")).to_have_value("Words of the register on page")
    expect(editor.field("Comment")).to_be_focused()
    keys.type("Badly done.")
    keys.press("Control+Enter")
    expect_marks(editor, "quote", ["Words of the regis- ter on page"])
    expect(sheet).to_be_focused()
    assert notes(almanac, "kind", "filePage", "page", "location", "comment") == {
        ("note", None, 99, None, None),
        ("bookmark", 4, None, "iv", None),
        ("quote", 7, 3, None, "Badly done."),
    }

    keys.press("Control+f")
    keys.type("register on page 3")
    expect(page.locator("#find-count")).to_have_text("2 of 11")
    keys.press("Enter")
    expect_marks(editor, "current", ["regis- ter on page 3"])
    expect(number).to_have_value("31")
    keys.press("Escape")
    keys.press("Backspace")
    expect(number).to_have_value("7")
    sheet.hover()
    mouse.wheel(0, seventh.bounding_box()["height"])
    expect(number).to_have_value("8")
    editor.reload_window()
    expect(number).to_have_value("8")
    editor.close_tab()
    expect(page.locator("#fact-progress")).to_contain_text("20% · page 8 of the file")
    expect(editor.button("Status: Reading")).to_be_visible()

    # A look at a note leaves the place alone.
    for note, opened in [("iv", "4"), ("page 99", "40")]:
        editor.button(note).click()
        expect(number).to_have_value(opened)
        editor.close_tab()
    editor.button("Continue Reading").click()
    expect(number).to_have_value("8")
    sheet.press("End")
    editor.button("Finished").click()
    editor.alert('Finished "Emma".')
    assert almanac.call("getBook", id=1)["book"]["status"] == "read"


def test_reading_an_epub(open_editor, almanac, tmp_path):
    filler = "The well-known pond lay still under the morning. " * 5
    long = "".join(f'<p id="p{n}">Paragraph {n} <em>begins</em>. {filler}</p>' for n in range(100))
    mark = '<h1>Economy</h1><p>Beans<a epub:type="noteref" href="part%202.xhtml#n">1</a></p>'
    end = "<p>Simplify, &lt;b&gt;simplify, I say.</p>"
    end += '<aside epub:type="footnote" id="n">Seven miles.</aside>'
    file = epub(
        tmp_path / "walden.epub", mark + long, end, entries={"book/text/nav.xhtml": CONTENTS},
        items='<item id="n" href="text/nav.xhtml" properties="nav"/>',
    )  # fmt: skip
    imported = [{"kind": "quote", "text": "Paragraph 80 begins. The well-known pond"}]
    almanac.call("addBook", title="Walden", fileUrl=str(file), status="read", notes=imported)
    almanac.call("addFile", id=1, url=str(pdf(tmp_path / "scan.pdf", "One", "Two", "Three")))
    editor = open_editor()
    page, keys = editor.page, editor.keyboard
    sheet, sixtieth = page.locator("#sheet"), page.get_by_text("Paragraph 60 ")
    editor.show_book("Walden")
    editor.button("Read: walden.epub").click()
    expect(page.locator("article em").first).to_have_css("font-style", "italic")
    page.locator("[role=doc-noteref]").click()
    expect(page.locator("#footnote")).to_have_text("Seven miles.")
    keys.press("Escape")

    keys.press("o")
    expect(editor.button("Economy")).to_be_focused()
    keys.press("Tab")
    keys.press("Enter")
    expect(editor.button("Shelter")).to_have_attribute("aria-current", "true")
    editor.button("Zoom in").click()
    expect(sixtieth).to_have_css("font-size", "21.25px")
    editor.field("Width of the text").select_option("narrow")
    # The reader keeps its place to within a pixel.
    expect(sixtieth).to_be_in_viewport(ratio=0.99)

    sheet.press("s")
    for key in ("Shift+ArrowRight", "Shift+ArrowRight", "q"):
        keys.press(key)
    expect_marks(editor, "quote", ["Paragraph 60 begins."])
    assert ("Paragraph 60 begins.", 1, 18) in notes(almanac, "text", "filePage", "fileLength")
    editor.close_tab()
    editor.window.set_viewport_size({"width": 1000, "height": 700})
    editor.button("Continue Reading").click()
    expect_marks(editor, "quote", ["Paragraph 60 begins."])

    sheet.press("m")
    page.locator("#notes").get_by_text("Paragraph 80").click()
    expect_marks(editor, "quote", ["Paragraph 80 begins. The well-known pond"])
    page.get_by_text("Paragraph 80 ").last.locator("em").click()
    editor.field("Comment").fill("Which pond?")
    # The note keeps its own place while the reader goes on.
    editor.button("Next page").click()
    expect(page.locator("article p")).to_have_text(["Simplify, <b>simplify, I say."])
    editor.button("Save").click()
    expect(page.locator("#notes small")).to_have_text("Which pond?")
    sheet.press("Shift+Space")
    expect(page.get_by_text("Paragraph 99 ")).to_be_in_viewport()

    editor.field("File").select_option(label="scan.pdf")
    expect(page.locator("#place")).to_have_text("of 3")
    expect(editor.field("Go to page")).to_have_value("1")
    book = almanac.call("getBook", id=1)["book"]
    assert (book["status"], book["readings"], book["progress"]["filePage"]) == ("read", [], 1)


def test_a_hostile_book_and_a_torn_one(open_editor, almanac, services, tmp_path):
    file = epub(tmp_path / "hostile.epub", HOSTILE.format(services.url))
    almanac.call("addBook", title="Hostile", fileUrl=str(file))
    (tmp_path / "torn.pdf").write_bytes(b"%PDF-1.4\n")
    almanac.call("addBook", title="Torn", fileUrl=str(tmp_path / "torn.pdf"))
    editor = open_editor()
    article = editor.page.locator("article")
    editor.read("Torn")
    editor.alert("damaged")
    editor.close_alerts()
    editor.read("Hostile")
    for words in ("Click", "Link"):
        article.get_by_text(words).click()
    editor.keyboard.press("b")
    expect(editor.button("Bookmark")).to_have_attribute("aria-pressed", "true")
    active = (
        "script, iframe, link, form, button, [onclick], [style], [src], [href], [data-action], [id]"
    )
    expect(article.locator(active)).to_have_count(0)
    assert (services.requests, almanac.call("getBook", id=1)["book"]["status"]) == ([], None)
