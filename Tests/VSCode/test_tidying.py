"""Duplicates, removed books and the history."""

from playwright.sync_api import expect


def test_duplicates_removed_books_and_undo(open_editor, almanac, tmp_path):
    for title, author, more in [
        ("Emma", "Jane Austen", {"pages": 474, "tags": ["novels"]}),
        ("Emma: A Novel", "Austen, Jane", {"pages": 500, "rating": 4}),
        ("Walden", "Henry David Thoreau", {}),
        ("Walden: Life in the Woods", "Henry David Thoreau", {}),
    ]:
        almanac.call("addBook", title=title, authors=[author], **more)
    (tmp_path / "more.csv").write_text("title\nBeowulf\nKokoro\n")
    almanac.call("importBooks", path=str(tmp_path / "more.csv"))
    editor = open_editor()
    page = editor.page
    labels = editor.labels(editor.library)
    editor.run("Almanac: Find Duplicates")
    groups = page.locator(".group")
    expect(groups).to_have_count(2)

    emma = groups.filter(has_text="Emma")
    expect(emma.locator(".differs", has_text="Pages").locator("td")).to_have_text(["474", "500"])
    emma.get_by_role("button", name="Merge into This One").last.click()
    expect(groups).to_have_count(1)
    book = almanac.call("getBook", id=2)["book"]
    assert (book["pages"], book["tags"]) == (500, ["novels"])
    editor.button("Keep Apart").click()
    expect(page.get_by_text("No duplicates")).to_be_visible()
    editor.press_in_alert("These 2 books are now kept apart.", "Undo")
    expect(groups).to_have_count(1)

    # The import was another program's, and is not the latest change.
    editor.button("History").click()
    imported = page.locator(".changes li").filter(has_text="Added 2 books")
    imported.get_by_role("button", name="Undo").click()
    expect(labels).to_have_text(["Emma: A Novel", "Walden", "Walden: Life in the Woods"])
    expect(imported.last).to_contain_text("Undone")

    editor.button("Removed books").click()
    editor.button("Restore Kokoro").click()
    expect(editor.row(editor.library, "Kokoro")).to_be_visible()
    editor.run("Almanac: Undo Last Change")
    expect(editor.button("Restore Kokoro")).to_be_visible()
    editor.press_in_alert("Undid change", "Redo")
    expect(editor.button("Restore Kokoro")).to_have_count(0)

    editor.button("Erase History…").click()
    editor.confirm("Erase")
    expect(page.get_by_text("No removed books")).to_be_visible()
    assert almanac.call("listChanges")["total"] == 0
