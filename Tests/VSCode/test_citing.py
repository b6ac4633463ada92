"""Citations in documents, from the language server."""

import os
import signal

import pytest
from fake_books import MONTE_CRISTO
from playwright.sync_api import expect

KEY = "austen1815emma"


@pytest.fixture
def emma(almanac):
    almanac.call("addBook", title="Emma", authors=["Jane Austen"], published="1815")
    almanac.call("addNote", bookId=1, kind="quote", text="Badly done, [Emma](command:x)", page=375)


class Document:
    def __init__(self, editor, name):
        self.editor = editor
        self.text = editor.text_editor.locator(".view-lines")
        self.flags = editor.text_editor.locator(".squiggly-warning")
        editor.window.get_by_role("treeitem", name=name).dblclick()
        editor.wait_for_tab(name)

    def act(self, title):
        """Chooses the first of the actions at the cursor."""
        window = self.editor.window
        action = window.locator(".action-widget .monaco-list-row.focused")
        refusal = window.locator(".monaco-editor-overlaymessage")
        # The editor's own look for actions, a moment after the cursor moves, cancels the user's.
        for _ in range(10):
            expect(refusal).to_be_hidden()
            self.editor.keyboard.press("Control+.")
            expect(action.or_(refusal)).to_be_visible()
            if action.is_visible():
                break
            self.editor.keyboard.press("Escape")
        expect(action).to_contain_text(title)
        self.editor.keyboard.press("Enter")


def test_each_language_is_checked_and_completed(open_editor, emma, almanac, program, workspace):
    openings = {"a.md": ("[@nobody]", "@"), "b.tex": (r"\cite{nobody}", r"\cite{"),
                "c.typ": ("#cite(<nobody>)", "@")}  # fmt: skip
    for name, (unknown, _) in openings.items():
        (workspace / name).write_text(f"{unknown}\n")
    editor = open_editor(views=False)
    for name, (_, opening) in openings.items():
        document = Document(editor, name)
        expect(document.text).to_contain_text(openings[name][0])
        expect(document.flags).to_have_count(1)
        editor.keyboard.press("Control+End")
        editor.keyboard.type(f"{opening}jane")
        expect(editor.window.locator(".suggest-widget .focused")).to_contain_text("Austen 1815")
        editor.keyboard.press("Tab")
        expect(document.text).to_contain_text(opening + KEY)

    # The flag follows the library, also after a crash.
    (language_server,) = program.process_ids
    os.kill(language_server, signal.SIGKILL)
    almanac.call("addBook", title="The Odyssey", citationKey="nobody")
    editor.keyboard.type(" #cite(<a>) #cite(<b>)")
    expect(document.flags).to_have_count(2)
    assert len(program.process_ids) == 2


def test_hover_actions_and_the_bibliography(open_editor, emma, almanac, workspace):
    (workspace / "paper.md").write_text(f"[@austen1815ema]\n\n{MONTE_CRISTO.isbn}")
    settings = {"almanac.keepBibliography": True, "files.autoSave": "off"}
    editor = open_editor(settings, views=False)
    keys = editor.keyboard
    document = Document(editor, "paper.md")
    expect(document.flags).to_have_count(1)
    for _ in range(4):
        keys.press("ArrowRight")
    document.act(f"Change to {KEY}")
    expect(document.flags).to_have_count(0)

    editor.run("Show or Focus Hover")
    hover = editor.window.locator(".monaco-hover:visible")
    expect(hover.locator("em")).to_have_text("Emma")
    expect(hover.locator("blockquote")).to_have_text("Badly done, [Emma](command:x) (p. 375)")
    keys.press("Escape")
    document.act("Insert “Badly done")
    expect(document.text).to_contain_text(f"[@{KEY}, p. 375]")

    keys.press("Control+End")
    document.act(f"Add {MONTE_CRISTO.isbn} to the library and cite it")
    expect(document.text).to_contain_text("[@dumas2003count]")
    assert almanac.call("getBook", citationKey="dumas2003count")["book"]["pages"] == 1276

    keys.press("Control+s")
    expect(editor.window.get_by_role("treeitem", name="paper.bib")).to_be_visible()
    bibliography = (workspace / "paper.bib").read_text()
    assert KEY in bibliography and "dumas2003count" in bibliography
