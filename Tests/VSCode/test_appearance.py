"""Each kind of theme. With ALMANAC_SCREENSHOTS set to a folder, these tests save their pictures."""

import os
from pathlib import Path

import pytest
from fake_books import EARTHSEA
from playwright.sync_api import expect
from reading import expect_marks
from showcase import LONG_TITLE, MANUAL, YEAR, furnish

THEMES = {
    "light": "Light Modern",
    "dark": "Dark Modern",
    "high-contrast": "Default High Contrast",
}

# A computed colour may be written in any colour space, and a canvas gives them all as sRGB.
CHANNELS = """(element, property) => {
    const brush = new OffscreenCanvas(1, 1).getContext("2d");
    brush.fillStyle = getComputedStyle(element)[property];
    brush.fillRect(0, 0, 1, 1);
    return [...brush.getImageData(0, 0, 1, 1).data].slice(0, 3);
}"""


def luminance(colour):
    channels = [channel / 255 for channel in colour]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def assert_legible(editor, *selectors):
    """The contrast that WCAG asks of ordinary text, against the editor's background."""
    content = editor.window.locator(".part.editor > .content")
    background = content.evaluate(CHANNELS, "backgroundColor")
    for selector in selectors:
        colour = editor.page.locator(selector).first.evaluate(CHANNELS, "color")
        darker, lighter = sorted(map(luminance, [colour, background]))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, f"{selector}: {colour} on {background}"
    overflow = editor.page.locator("html").evaluate("root => root.scrollWidth - root.clientWidth")
    assert overflow == 0


def photograph(editor, name):
    if folder := os.environ.get("ALMANAC_SCREENSHOTS"):
        editor.window.mouse.move(0, 0)
        editor.window.screenshot(path=Path(folder) / f"vscode-{name}.png")


@pytest.mark.parametrize("theme", THEMES)
def test_pages_follow_the_theme(open_editor, almanac, services, browser, tmp_path, theme):
    furnish(almanac, services, browser, tmp_path)
    editor = open_editor({"workbench.colorTheme": THEMES[theme]})
    page = editor.page

    def check(name, *selectors):
        assert_legible(editor, *selectors)
        photograph(editor, f"{name}-{theme}")

    def next_page(command, heading, tab=None):
        editor.close_tab()
        editor.run(f"Almanac: {command}")
        editor.wait_for_page(heading, tab)

    expect(editor.status).to_contain_text("Paris")
    editor.show_library()
    expect(page.locator(f"body.vscode-{theme}")).to_be_visible()
    expect(page.locator("#list book-cover img")).to_have_count(11)
    check("library", "h1", "#count", "#list .title", "#list .author", ".shelves .total")
    editor.button("Table").click()
    expect(page.locator("#list .published").first).to_have_text("2012")
    page.get_by_role("listbox").press("End")
    page.get_by_role("option", name=LONG_TITLE).locator(".tick").click()
    expect(page.locator("#selected")).to_have_text("1 selected")
    check("table", ".columns button", "#list .status", "#selected")
    page.get_by_role("option", name=LONG_TITLE).click()
    editor.wait_for_page(LONG_TITLE, f"{LONG_TITLE[:40].rstrip()}…")
    check("bare-book", "h1", ".chip")
    editor.run("View: Close All Editors")

    editor.show_book(EARTHSEA.title)
    expect(page.locator("book-cover img")).to_be_visible()
    check("book", "h1", "dt", "dd", ".tags li", ".picture .link", ".notes .prose")

    next_page("Show a Year of Reading", f"{YEAR} in books", f"{YEAR} in Books")
    expect(page.locator(".finished img")).to_have_count(11)
    check("year", ".headline", ".figures dt", ".bars th")

    next_page("Find Duplicates", "Tidying")
    expect(page.locator(".group img")).to_be_visible()
    check("duplicates", ".tabs button", "tbody th", "tbody td")

    editor.close_tab()
    editor.run("Almanac: Read")
    editor.answer("Choose a Book", MANUAL)
    editor.wait_for_page(MANUAL, f"Reading {MANUAL}")
    expect_marks(editor, "quote", ["Leave a fifth of each shelf empty"])
    check("reader", "h1 button", "#contents button", "#place")
    editor.field("File").select_option(label="manual.epub")
    expect(page.locator("article")).to_be_visible()
    expect_marks(editor, "quote", ["Leave a fifth of each shelf empty"])
    page.locator("#sheet").press("m")
    check("epub", "article h1", "article p", "article li", "#notes button")

    next_page("Show Sync", "Sync")
    check("sync", "p")

    editor.close_tab()
    editor.show_city("Detroit")
    expect(page.locator("#air")).to_be_visible()
    expect(page.locator(".sky")).to_have_css("color", "rgb(255, 255, 255)")
    check("weather", ".warning summary", ".tiles .value", ".days th", ".wet", ".low", "footer a")
