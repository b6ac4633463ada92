"""Both themes. With ALMANAC_SCREENSHOTS set to a folder, these tests save the manual's pictures."""

import os
import re
from pathlib import Path

import pytest
from fake_books import DISPOSSESSED, EARTHSEA, MONTE_CRISTO, SICP, SOLITUDE, cover_path
from playwright.sync_api import expect
from session import PATIENCE

THEMES = {"light": "Light Modern", "dark": "Dark Modern"}

COVER = f"""<body style="margin: 0"><svg viewBox="0 0 180 270" text-anchor="middle" fill="#f6e7c1">
  <rect width="180" height="270" fill="#123c4a"/><circle cx="90" cy="172" r="36" fill="#eda84a"/>
  <path d="M0 180q22-14 45 0t45 0t45 0t45 0v90H0" fill="#1f7078"/>
  <path d="M0 206q22 14 45 0t45 0t45 0t45 0v64H0" fill="#16535f"/>
  <g font-family="serif" font-size="20">
    <text x="90" y="62">A Wizard</text><text x="90" y="88">of Earthsea</text>
    <text x="90" y="248" font-size="12">{EARTHSEA.authors[0]}</text>
  </g>
</svg>"""


def drawn_cover(browser):
    with browser.new_page(viewport={"width": 360, "height": 540}) as sheet:
        sheet.set_content(COVER, timeout=PATIENCE * 1000)
        return sheet.screenshot(timeout=PATIENCE * 1000)


@pytest.fixture
def furnished(almanac, services, browser):
    services.routes[cover_path(EARTHSEA)] = drawn_cover(browser)
    for edition in (EARTHSEA, MONTE_CRISTO, SICP, SOLITUDE, DISPOSSESSED):
        almanac.call("addBook", isbn=edition.isbn, favorite=edition in (EARTHSEA, SICP))
    for title, author in [
        ("Middlemarch", "George Eliot"),
        ("Invisible Cities", "Italo Calvino"),
        ("Frankenstein", "Mary Shelley"),
        ("Things Fall Apart", "Chinua Achebe"),
    ]:
        almanac.call("addBook", title=title, authors=[author])
    almanac.call(
        "updateBook", id=1, tags=["fantasy", "book club"], status="reading", rating=4.5,
        language="en", series="Earthsea", seriesIndex=1, fileUrl=f"{services.url}/earthsea.pdf",
    )  # fmt: skip
    almanac.call("addNote", bookId=1, page=51, text="Names as power: compare with the ending.")
    almanac.call("addNote", bookId=1, kind="bookmark", page=118, text="Read to here for Thursday")
    for name in ["Paris", "Bogotá", "London", "Tokyo", "Tromsø"]:
        almanac.call("addCity", name=name)


def luminance(colour):
    channels = [int(number) / 255 for number in re.findall(r"\d+", colour)[:3]]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def assert_legible(editor, *selectors):
    """The contrast that WCAG asks of ordinary text, against the editor's background."""
    background = editor.window.locator(".part.editor > .content").evaluate(
        "element => getComputedStyle(element).backgroundColor"
    )
    for selector in selectors:
        text = editor.page.locator(selector).first
        colour = text.evaluate("element => getComputedStyle(element).color")
        darker, lighter = sorted(map(luminance, [colour, background]))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, f"{selector}: {colour} on {background}"


def photograph(editor, name):
    if folder := os.environ.get("ALMANAC_SCREENSHOTS"):
        editor.window.mouse.move(0, 0)
        editor.window.screenshot(path=Path(folder) / f"vscode-{name}.png")


@pytest.mark.parametrize("theme", THEMES)
def test_pages_follow_the_theme(open_editor, furnished, theme):
    editor = open_editor({"workbench.colorTheme": THEMES[theme]})
    expect(editor.status).to_contain_text("Paris")

    editor.show_book(EARTHSEA.title)
    expect(editor.page.locator(f"body.vscode-{theme}")).to_be_visible()
    expect(editor.page.locator("img.cover")).to_be_visible()
    expect(editor.page.locator("header")).to_have_css("display", "flex")
    assert_legible(editor, "h1", "dt", "dd", ".tags li", ".link", ".notes .prose")
    photograph(editor, f"book-{theme}")

    editor.show_city("Bogotá")
    expect(editor.page.locator(".sky")).to_have_css("color", "rgb(255, 255, 255)")
    assert_legible(editor, ".days th", ".wet", ".low", "footer a")
    photograph(editor, f"weather-{theme}")
