"""Times the Library page at 100,000 books. pytest runs it only when it is named."""

import statistics
import sys
import time

from playwright.sync_api import expect
from session import ROOT

sys.path.append(str(ROOT / "Tests/Benchmarks"))
from libraries import read_file, title_words, write_files  # noqa: E402

COUNT = 100_000

# Timed inside the page, which leaves out the test's own round trips.
TOOLS = """
const list = document.getElementById("list");
const frame = () => new Promise(requestAnimationFrame);
const until = async (isDone) => {
  const start = performance.now();
  do await frame(); while (!isDone());
  return performance.now() - start;
};
const isFilled = () => !list.querySelector("[role=option]:empty");
const times = [];
"""
SCROLL = """for (let step = 0; step < 300; step++) {
  list.scrollTop += 40;
  times.push(await until(() => true));
}"""
JUMP = """for (let step = 1; step <= 20; step++) {
  list.scrollTop = (list.scrollHeight * ((step * 7) % 20)) / 20;
  times.push(await until(isFilled));
}"""
TYPE = """const box = document.getElementById("search");
box.focus();
for (const word of words) {
  for (let length = 2; length <= word.length; length++) {
    box.value = word.slice(0, length);
    const old = list.dataset.version;
    const rows = new Promise((resolve) => addEventListener("message", ({ data }) => {
      if (list.dataset.version !== old && Array.isArray(data.value)) resolve();
    }));
    let hasRows = false;
    rows.then(() => (hasRows = true));
    box.dispatchEvent(new Event("input", { bubbles: true }));
    times.push(await until(() => hasRows));
  }
}"""


def test_measure(open_editor, almanac, tmp_path):
    (file,) = write_files(COUNT, tmp_path)
    almanac.call("importBooks", path=str(file))
    editor = open_editor({"almanac.server.arguments": ["--offline"]}, views=False)
    page = editor.page

    def in_page(work, script):
        times = page.locator("main").evaluate(f"async () => {{ {TOOLS} {script} return times; }}")
        print(f"{work}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")

    def timed(work, act, outcome):
        start = time.monotonic()
        act()
        outcome.wait_for()
        print(f"{work}: {time.monotonic() - start:.1f} s")

    editor.show_library()
    expect(page.locator("#count")).to_have_text(f"{COUNT:,} books")
    in_page("A frame while scrolling covers", SCROLL)
    in_page("A jump, until its rows show", JUMP)
    print("Rows in the document:", page.locator("#list [role=option]").count())
    select_all = lambda: page.get_by_role("listbox").press("Control+a")  # noqa: E731
    timed("Selecting all", select_all, page.get_by_text(f"{COUNT:,} selected"))
    editor.button("Add Tag…").click()
    tag = lambda: editor.answer("Add a Tag", "measured")  # noqa: E731
    timed("Tagging all", tag, page.get_by_title("measured"))
    # Each must have hits, or there would be no rows to wait for.
    words = [word for word in title_words(read_file(file)) if len(word) > 5][:3]
    in_page("A key in the search box, until its hits show", f"const words = {words}; {TYPE}")
