"""Sync from the editor, with a second machine on the same repository."""

from playwright.sync_api import expect


def test_setting_up_and_syncing_by_itself(open_editor, almanac, fleet):
    other = fleet.machine()
    other.add("Ash", rating=1)
    fleet.join(other)
    almanac.call("addBook", title="Elm")
    editor = open_editor()
    page, titles = editor.page, editor.labels(editor.library)
    editor.run("Almanac: Sync Now")
    editor.field("Repository").fill(str(fleet.folder / "none.git"))
    editor.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("none.git")
    editor.field("Repository").fill(str(fleet.remote))
    editor.button("Set Up Sync…").click()
    expect(editor.window.locator(".monaco-dialog-box")).to_contain_text(
        "To receive: 1 book. To send: 1 book."
    )
    editor.confirm("Sync")
    expect(titles).to_have_text(["Ash", "Elm"])
    expect(editor.sync).to_have_text("Synced")

    # An edit here starts a sync, which meets the other machine's.
    other.edit("Ash", rating=3)
    other.sync()
    editor.show_book("Ash")
    editor.button("Rate 5 of 5").click()
    expect(editor.sync).to_have_text("1 conflict")
    editor.sync.click()
    expect(page.locator("#conflicts td")).to_contain_text(["Ash", "Rating", "of 5", "of 5"])
    editor.button("Dismiss").click()
    expect(editor.sync).to_have_text("Synced")
    other.sync()
    [ash, _] = almanac.call("listBooks")["books"]
    assert (other.titles(), other.book("Ash")["rating"]) == (["Ash", "Elm"], ash["rating"])

    other.add("Oak")
    other.sync()
    editor.reload_window()
    expect(titles).to_have_text(["Ash", "Elm", "Oak"])

    fleet.remote.rename(fleet.folder / "moved.git")
    almanac.call("addBook", title="Yew")
    expect(editor.sync).to_have_text("Not synced")
    editor.sync.click()
    expect(page.locator(".facts").first).to_contain_text("1 book")
    editor.button("Stop Syncing").click()
    expect(editor.sync).to_be_hidden()
