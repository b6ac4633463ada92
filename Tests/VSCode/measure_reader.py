"""Times a page turn in the reader, from the key to the frame that shows it."""

import statistics

import pytest
from book_files import LIVE_MANUAL, REFERENCE
from playwright.sync_api import expect

TURN = """sheet => new Promise(resolve => {
    const start = performance.now();
    sheet.dispatchEvent(new KeyboardEvent("keydown", {key: "]", bubbles: true}));
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
})"""


@pytest.mark.parametrize("kind", ["pdf", "epub"])
def test_turning(open_editor, almanac, kind):
    file = {
        "pdf": REFERENCE / "developers-reference.pdf",
        "epub": LIVE_MANUAL / "live-manual.en.epub",
    }[kind]
    almanac.call("addBook", title="Manual", fileUrl=str(file))
    editor = open_editor()
    editor.read("Manual")
    sheet, times = editor.page.locator("#sheet"), []
    for number in range(2, 22):
        ready = f'[data-number="{number}"] img' if kind == "pdf" else "article"
        expect(sheet.locator(ready)).to_be_attached()
        # As a reader would, which gives the next section time to come.
        editor.window.wait_for_timeout(500)
        times.append(sheet.evaluate(TURN))
        expect(editor.field("Go to page")).to_have_value(str(number))
    print(f"\n{kind}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")
