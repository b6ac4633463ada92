"""What the reader marks in a book's text, which is in no element."""

MARKS = """(sheet, [name, wanted]) => {
    const inSight = range => {
        const [{top, bottom}, window] = [range, sheet].map(one => one.getBoundingClientRect());
        return top >= window.top && bottom <= window.bottom;
    };
    const read = () => [...(CSS.highlights.get(name) ?? [])].filter(inSight).map(String);
    const deadline = performance.now() + 20000;
    return new Promise(resolve => {
        const look = () => String(read()) === String(wanted) || performance.now() > deadline
            ? resolve(read()) : requestAnimationFrame(look);
        look();
    });
}"""


def expect_marks(editor, kind, texts):
    """Waits for the marks of a kind that are in sight: `quote`, `found` or `current`."""
    assert editor.page.locator("#sheet").evaluate(MARKS, [kind, texts]) == texts
