"""The Markdown of notes, run in Node by itself."""

import re
import subprocess

import pytest
from code_server import PREFIX
from session import PATIENCE, ROOT

SCRIPT = """
const text = require("node:fs").readFileSync(0, "utf8");
process.stdout.write(require(process.argv[1]).markdownHtml(text).source);
"""


def render(text):
    command = [PREFIX / "bin/node", "-e", SCRIPT, ROOT / "clients/vscode/src/ui/markdown.js"]
    source = subprocess.check_output(command, input=text, text=True, timeout=PATIENCE)
    return re.sub(r"^<div[^>]*>|</div>$", "", source)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "a *b* **c** ***d***",
            "<p>a <em>b</em> <strong>c</strong> <strong><em>d</em></strong></p>",
        ),
        ("**a *b* c** ~~d~~", "<p><strong>a <em>b</em> c</strong> <s>d</s></p>"),
        ("*a **b** c*", "<p><em>a <strong>b</strong> c</em></p>"),
        ("_a_ snake_case_name 2 * 3 * 4", "<p><em>a</em> snake_case_name 2 * 3 * 4</p>"),
        (r"\*a\* `*b* <i>`", "<p>*a* <code>*b* &#60;i&#62;</code></p>"),
        ("# A\nb\nc\n\n> d\n\n---", "<h3>A</h3><p>b\nc</p><blockquote><p>d</p></blockquote><hr>"),
        (
            "- a\n  - b\n- c",
            "<ul><li><p>a</p><ul><li><p>b</p></li></ul></li><li><p>c</p></li></ul>",
        ),
        ("3. a", '<ol start="3"><li><p>a</p></li></ol>'),
        ("```\n*a*\n\n```\nb", "<pre><code>*a*\n</code></pre><p>b</p>"),
        (
            "[a](https://b.example)",
            '<p><a href="https://b.example" title="https://b.example">a</a></p>',
        ),
        ("(https://b.example).", '<p>(<a href="https://b.example">https://b.example</a>).</p>'),
    ],
)
def test_markdown_is_rendered(text, expected):
    assert render(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "<script>a</script><img src=x onerror=a>",
        "[a](command:almanac.undo) [b](javascript:a) [c](vscode://a) [d](file:///a)",
        "![a](data:image/png;base64,AAAA)",
    ],
)
def test_what_could_act_stays_text(text):
    assert re.findall("<[^>]*>", render(text)) == ["<p>", "</p>"]


def test_an_address_cannot_leave_its_attribute():
    assert render('[a](https://b.example/"onclick="c)').count('"') == 4


@pytest.mark.parametrize("piece", ["*a ", "[", "> ", "- ", "`", "_a ", "[a](http://"])
def test_the_longest_note_of_open_marks_is_rendered(piece):
    assert render(piece * (2**20 // len(piece)) + "end").count("end") >= 1
