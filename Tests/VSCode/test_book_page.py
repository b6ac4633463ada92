"""A book's page and what can be done from it."""

from fake_books import MONTE_CRISTO, PDF
from playwright.sync_api import expect
from standin import Reply


def test_editing_removing_and_undoing(open_editor, almanac):
    almanac.call("addBook", isbn=MONTE_CRISTO.isbn, language="en", tags=["france"])
    almanac.call("addBook", title="Emma")
    editor = open_editor()
    page = editor.page
    editor.show_book(MONTE_CRISTO.title)
    expect(page.locator("book-cover img")).to_have_js_property("naturalWidth", 120)
    facts = ["Penguin Classics", "May 27, 2003", "1,276", "English", MONTE_CRISTO.isbn]
    expect(page.locator("dd:visible")).to_contain_text(facts)

    # A redrawing takes neither the focus nor a half-written note, and nor does another book.
    text = page.get_by_role("form", name="New note").get_by_label("Text")
    text.fill("Wait and hope.\nThe last line.")
    editor.button("Favourite").press("Space")
    expect(editor.button("Favourite")).to_have_attribute("aria-pressed", "true")
    expect(editor.button("Favourite")).to_be_focused()
    editor.show_book("Emma")
    expect(text).to_have_value("")
    editor.show_book(MONTE_CRISTO.title)
    expect(text).to_have_value("Wait and hope.\nThe last line.")
    text.press("Control+Enter")
    expect(text).to_have_value("")
    page.get_by_label("Kind").select_option("bookmark")
    editor.field("Page").fill("212")
    editor.field("Page").press("Enter")
    expect(page.locator(".notes .bookmark")).to_contain_text("Bookmark · page 212")

    page.locator(".notes .note").get_by_role("button", name="Edit").click()
    page.get_by_role("form", name="Edit note").get_by_label("Text").fill("Wait and hope.")
    editor.button("Save").click()
    expect(page.locator(".notes .note .prose")).to_have_text("Wait and hope.")
    page.locator(".notes .note").get_by_role("button", name="Delete").click()
    expect(page.locator(".notes li")).to_have_count(1)
    editor.press_in_alert("Removed the note.", "Undo")
    expect(page.locator(".notes li")).to_have_count(2)

    editor.button("Status: none").click()
    editor.choose("Reading")
    expect(editor.button("Status: Reading")).to_be_visible()
    editor.button("Add Tag…").click()
    editor.answer("Add a Tag", "revenge, slow")
    expect(page.locator(".tags li span")).to_have_text(["france", "revenge, slow"])
    editor.button("Remove the tag france").click()
    expect(page.locator(".tags li span")).to_have_text(["revenge, slow"])

    before = almanac.call("getBook", id=1), almanac.call("listNotes")
    editor.button("Remove").click()
    expect(editor.labels(editor.library)).to_have_text(["Emma"])
    expect(editor.tabs).to_have_count(0)
    editor.press_in_alert(f'Removed "{MONTE_CRISTO.title}" and its 2 notes.', "Undo")
    editor.wait_for_page(MONTE_CRISTO.title)
    assert (almanac.call("getBook", id=1), almanac.call("listNotes")) == before
    book = almanac.call("getBook", isbn=MONTE_CRISTO.isbn)["book"]
    assert (book["favorite"], book["status"], book["tags"]) == (True, "reading", ["revenge, slow"])
    notes = almanac.call("listNotes", bookId=book["id"])["notes"]
    assert {(note["kind"], note["text"], note["page"]) for note in notes} == {
        ("note", "Wait and hope.", None),
        ("bookmark", None, 212),
    }


def test_undo_reverts_its_own_change_and_says_what_it_could_not(open_editor, almanac):
    almanac.call("addBook", title="Emma", citationKey="emma", review="Sly.")
    editor = open_editor()
    editor.show_book("Emma")
    editor.button("Remove").click()
    expect(editor.tabs).to_have_count(0)
    almanac.call("addBook", title="Emma", citationKey="emma")

    editor.alert('Removed "Emma".').get_by_role("button", name="Undo").click()
    editor.alert("Later changes kept this from being undone in full: citationKey.")
    expect(editor.labels(editor.library)).to_have_text(["Emma", "Emma"])
    assert almanac.call("getBook", id=1)["book"]["review"] == "Sly."


def test_a_download_shows_progress_and_can_be_cancelled(open_editor, almanac, services, data_dir):
    content = PDF + b"%" * 2_000_000
    end_of_test = services.gate().opened

    def pieces():
        yield content[:1_000_000]
        # A trickle, so that the server neither gives up nor holds back its report.
        while not end_of_test.wait(0.1):
            yield b"%" * 200

    stalling = Reply(pieces(), headers={"Content-Length": 9_000_000})
    services.routes["/emma.pdf"] = content
    services.first("/emma.pdf", stalling)
    almanac.call("addBook", title="Emma", fileUrl=f"{services.url}/emma.pdf")
    editor = open_editor()
    editor.show_book("Emma")

    editor.button("Open PDF").click()
    expect(editor.alert('Fetching "Emma"')).to_contain_text("MB of 9.0 MB")
    editor.press_in_alert('Fetching "Emma"', "Cancel")
    assert list(data_dir.rglob("*.pdf")) == []

    # Had the first download gone on, this request would have joined it and never ended.
    editor.button("Open PDF").click()
    editor.alert('Cannot show "Emma"')
    assert [file.read_bytes() for file in data_dir.rglob("*.pdf")] == [content]
    assert len(services.calls("/emma.pdf")) == 2


def test_markup_in_a_book_stays_text(open_editor, almanac):
    title = "<script>document.body.remove()</script> $(zap) [link](command:almanac.showLog)"
    markup = '"><img src=x onerror=document.body.remove()></textarea><b>bold</b>'
    fields = dict.fromkeys(["subtitle", "publisher", "series", "description", "review"], markup)
    almanac.call("addBook", title=title, authors=[markup], tags=[markup], **fields)
    almanac.call("addNote", bookId=1, text=markup)
    editor = open_editor()
    page = editor.page

    editor.library.get_by_role("treeitem").click()
    expect(page.locator("h1")).to_have_text(title)
    for selector in [".subtitle", ".authors", ".tags li span", ".notes .prose"]:
        expect(page.locator(selector)).to_have_text(markup)
    editor.button("Edit").click()
    expect(page.get_by_role("form", name="Edit note").get_by_label("Text")).to_have_value(markup)
    expect(page.locator("main :is(script, img, b)")).to_have_count(0)

    # Were markup ever to get through, the content policy would still stop it.
    blocked = page.locator("main").evaluate("""main => new Promise(resolve => {
        document.addEventListener("securitypolicyviolation", e => resolve(e.effectiveDirective));
        const script = document.createElement("script");
        script.textContent = "window.hasRun = true";
        main.append(script);
        if (window.hasRun) resolve("nothing");
    })""")
    assert blocked == "script-src-elem"

    editor.show_library()
    expect(page.locator("#list .title")).to_have_text(title)
    expect(page.locator("#list .author")).to_have_text(markup)
    editor.field("Search").fill("bold")
    expect(page.locator(".snippet mark")).to_have_text(["bold", "bold"])
    expect(page.locator("main :is(script, img, b)")).to_have_count(0)
    editor.close_tab()

    editor.button("Remove").click()
    message = editor.alert("Removed").locator(".notification-list-item-message")
    expect(message).to_contain_text("command:almanac.showLog")
    expect(message.locator("a")).to_have_count(0)
