"""A book's file never reaches a text editor that could change it. These windows are remote."""

import json
import shutil

import pytest
from playwright.sync_api import expect

# All text, so that VS Code would edit it with no warning.
PDF = b"%PDF-1.4\n1 0 obj <<>> endobj\n%%EOF\n"
EPUB = b"PK\x03\x04" + bytes(26) + b"mimetypeapplication/epub+zip"
AS_TEXT = {
    "files.autoSave": "afterDelay",
    "files.autoSaveDelay": 1,
    "workbench.editorAssociations": {"*.pdf": "default", "*.epub": "default"},
}
# Like pdf.js viewers, it fetches the file from inside its webview.
VIEWER = """
const vscode = require("vscode");
exports.activate = ({ extension }) => vscode.window.registerCustomEditorProvider(extension.id, {
  openCustomDocument: (uri) => ({ uri, dispose() {} }),
  resolveCustomEditor({ uri }, { webview }) {
    const folder = vscode.Uri.joinPath(uri, "..");
    webview.options = { enableScripts: true, localResourceRoots: [folder] };
    webview.html = `<h1>${extension.id}</h1><pre></pre><script>
      fetch("${webview.asWebviewUri(uri)}").then((reply) => reply.text())
        .then((text) => document.querySelector("pre").textContent = text);
    </script>`;
  },
});
"""
BROKEN_VIEWER = 'exports.activate = () => { throw new Error("broken"); };'


@pytest.fixture
def extensions(extensions, tmp_path):
    """A copy for this test alone. Without the index, VS Code takes every folder in it."""
    skip = shutil.ignore_patterns("extensions.json")
    return shutil.copytree(extensions, tmp_path / "extensions", ignore=skip)


@pytest.fixture
def add_viewer(extensions):
    def add_viewer(name, pattern, source=VIEWER, priority="default"):
        editor = {
            "viewType": f"test.{name}",
            "displayName": name,
            "selector": [{"filenamePattern": pattern}],
            "priority": priority,
        }
        manifest = {
            "publisher": "test",
            "name": name,
            "version": "1.0.0",
            "engines": {"vscode": "^1.90.0"},
            "main": "main.js",
            "contributes": {"customEditors": [editor]},
        }
        folder = extensions / f"test.{name}-1.0.0"
        folder.mkdir()
        (folder / "package.json").write_text(json.dumps(manifest))
        (folder / "main.js").write_text(source)

    return add_viewer


@pytest.fixture
def add_book(almanac, tmp_path):
    def add_book(title, name, content):
        file = tmp_path / name
        file.write_bytes(content)
        almanac.call("addBook", title=title, fileUrl=str(file))
        return file

    return add_book


def open_file(editor, title):
    row = editor.row(editor.library, title)
    row.hover()
    row.get_by_role("button", name="Open PDF or EPUB").click()


def expect_refusal(editor, reason):
    """Waits for either outcome, so that a tab is reported as one and not as a missing alert."""
    alert = editor.window.locator(".notification-list-item", has_text=reason)
    bell = editor.window.locator('[id="status.notifications"] .codicon-bell-dot')
    expect(editor.tabs.or_(alert).or_(bell).first).to_be_attached()
    assert editor.tabs.all_inner_texts() == []
    editor.alert(reason)
    assert editor.tabs.all_inner_texts() == []


def expect_viewer(editor, name, content):
    expect(editor.page.locator("h1")).to_have_text(f"test.{name}")
    expect(editor.page.locator("pre")).to_contain_text(content)
    expect(editor.text_editor).to_have_count(0)


def test_with_no_viewer_nothing_opens(open_editor, add_book, add_viewer, workspace):
    add_viewer("hex", "*", priority="option")
    pdf = add_book("Emma", "emma.pdf", PDF)
    epub = add_book("Walden", "walden.epub", EPUB)
    editor = open_editor(AS_TEXT)
    editor.window.context.grant_permissions(["clipboard-read", "clipboard-write"])
    reason = 'Cannot show "Emma": its file is on the remote machine, and no PDF viewer runs there.'

    open_file(editor, "Emma")
    expect_refusal(editor, reason)
    editor.press_in_alert(reason, "Copy Path")

    open_file(editor, "Emma")
    editor.press_in_alert(reason, "Save a Copy…")
    editor.accept_file_name("Save a Copy", workspace / "emma.pdf")
    editor.alert("Saved a copy as emma.pdf.")
    editor.close_alerts()
    assert (workspace / "emma.pdf").read_bytes() == PDF
    assert editor.window.evaluate("navigator.clipboard.readText()") == str(pdf)

    open_file(editor, "Walden")
    editor.press_in_alert("no EPUB viewer runs there", "Find a Viewer")
    expect(editor.window.locator(".extensions-search-container")).to_contain_text("epub viewer")
    expect(editor.tabs).to_have_count(0)
    assert (pdf.read_bytes(), epub.read_bytes()) == (PDF, EPUB)


def test_a_viewer_that_fails_to_start_is_named(open_editor, add_book, add_viewer):
    add_viewer("broken", "*.pdf", BROKEN_VIEWER)
    pdf = add_book("Emma", "emma.pdf", PDF)
    editor = open_editor()
    open_file(editor, "Emma")
    expect_refusal(editor, "the viewer test.broken failed to start")
    assert pdf.read_bytes() == PDF


def test_a_viewer_gets_the_file_read_only(open_editor, add_book, add_viewer):
    add_viewer("pages", "*.{djvu,pdf}")
    pdf = add_book("Emma", "emma #1 é.pdf", PDF)
    editor = open_editor(AS_TEXT)
    open_file(editor, "Emma")
    expect(editor.tabs).to_have_count(1)
    expect_viewer(editor, "pages", "%PDF-1.4")
    editor.reload_window()
    expect_viewer(editor, "pages", "%PDF-1.4")

    # Where any fall-back to text would end.
    editor.run("View: Reopen Editor with Text Editor")
    editor.text_editor.get_by_text("%PDF-1.4").click()
    editor.keyboard.type("x")
    expect(editor.window.locator(".monaco-editor-overlaymessage")).to_contain_text("read-only")
    assert pdf.read_bytes() == PDF


def test_the_content_and_the_user_choose_the_viewer(open_editor, add_book, add_viewer):
    add_viewer("usual", "*.pdf")
    add_viewer("chosen", "*.pdf", priority="option")
    add_viewer("chapters", "**/*.epub")
    misnamed = add_book("Emma", "emma.txt", PDF)
    add_book("Walden", "walden.epub", EPUB)
    editor = open_editor({"workbench.editorAssociations": {"*.pdf": "test.chosen"}})
    open_file(editor, "Emma")
    expect_viewer(editor, "chosen", "%PDF-1.4")
    open_file(editor, "Walden")
    expect_viewer(editor, "chapters", "application/epub+zip")
    assert misnamed.read_bytes() == PDF
