"""A year of reading."""

import re

from playwright.sync_api import expect
from showcase import YEAR


def test_a_year_and_its_goal(open_editor, almanac):
    for title, finished, pages, rating in [
        ("Emma", f"{YEAR}-01-20", 400, 4),
        ("Persuasion", f"{YEAR}-01", 250, 5),
        ("Sanditon", f"{YEAR}", None, None),
        ("Lady Susan", f"{YEAR - 1}-06-01", 80, 3),
    ]:
        book = {"authors": ["Jane Austen"], "pages": pages, "rating": rating}
        almanac.call("addBook", title=title, readings=[{"finished": finished}], **book)
    editor = open_editor(views=False)
    page = editor.page
    editor.run("Almanac: Show a Year of Reading")
    expect(page.locator(".figures dd")).to_have_text(["3", "650", "4.5"])
    for chart in ["Books by month: Jan 2, Feb 0", "Pages by month: Jan 650", "Ratings: 4★ 1, 5★ 1"]:
        expect(page.get_by_role("img", name=chart)).to_be_visible()
    expect(page.get_by_role("table", name="Authors")).to_have_text(re.compile(r"Jane Austen\s+3"))
    expect(page.locator("footer")).to_have_text("1 book with no page count · 1 book with no month")

    expect(page.locator(".records")).to_have_text("Longest: Emma Best: Persuasion")
    editor.unfold("Each reading")
    expect(page.get_by_role("row", name="Emma")).to_contain_text(f"January 20, {YEAR}")

    editor.button("Set a Goal…").click()
    editor.answer("Reading Goal", "a dozen")
    expect(editor.box).to_contain_text("Give a whole number of books.")
    editor.answer("Reading Goal", "12")
    expect(page.get_by_role("img", name="25% of the goal")).to_be_visible()
    expect(page.locator(".goal")).to_contain_text("9 to go")
    assert almanac.call("getSettings")["settings"]["readingGoals"] == {str(YEAR): 12}

    editor.button("Previous year").click()
    expect(page.locator(".figures dd")).to_have_text(["1", "80", "3.0"])
    editor.button("Show in Library").click()
    expect(page.locator("#list .title")).to_have_text(["Lady Susan"])
