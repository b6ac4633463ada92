"""The Markdown export, as text and as a folder."""

import json
import subprocess

import pytest

MARKUP = [
    "*a* _b_ `c` [d](e) ![f](g) <b>h</b> &amp; $i$ ~~j~~ ==k== %%l%% [[m]] #n @o ^p^ a\\b {#q}",
    "# One", "- two", "1. three", "> four", "---", "===", "```", "| a | b |", ": five", "+ six",
]  # fmt: skip


def pandoc(text, reader, writer):
    command = ["pandoc", "--from", reader, "--to", writer, "--wrap", "none"]
    return subprocess.run(command, input=text, text=True, capture_output=True, check=True).stdout


def export(almanac, folder, **params):
    return almanac.call("exportBooks", format="markdown", path=str(folder), **params)


def test_a_book_with_its_notes_in_their_order(almanac):
    notes = [
        {"kind": "quote", "text": "Two\n\nlines", "location": "120-121", "comment": "Mine."},
        {"kind": "bookmark", "location": "99"},
        {"text": "First.", "page": 3},
    ]
    almanac.call(
        "addBook", title="Ash", subtitle="A Life", authors=["Ana Ruiz"], rating=4.5, review="Good.",
        notes=[note | {"createdAt": "2024-01-02"} for note in notes],
    )  # fmt: skip
    assert almanac.call("exportBooks", format="markdown")["text"] == (
        "# Ash: A Life\n\n- Authors: Ana Ruiz\n- Rating: 4.5\n- Citation key: ruizash\n\n"
        "## Review\n\nGood.\n\n## Notes\n\nFirst.\n\n*Note, page 3, 2024-01-02*\n\n"
        "*Bookmark, 99, 2024-01-02*\n\n> Two\n>\n> lines\n\nMine.\n\n*Quote, 120-121, 2024-01-02*\n"
    )


@pytest.mark.parametrize("reader", ["gfm", "markdown-smart"])
def test_text_stays_text(reader, almanac):
    almanac.call("addBook", title=MARKUP[0], review="\n\n".join(MARKUP) + "\n\n    code")
    document = json.loads(
        pandoc(almanac.call("exportBooks", format="markdown")["text"], reader, "json")
    )
    title, _, _, *review = document["blocks"]

    def plain(inlines):
        return "".join({"Space": " ", "Str": part.get("c")}[part["t"]] for part in inlines)

    assert plain(title["c"][2]) == MARKUP[0]
    assert [(block["t"], plain(block["c"])) for block in review] == [
        ("Para", line) for line in [*MARKUP, "code"]
    ]


def test_titles_make_safe_and_distinct_names(almanac, tmp_path):
    titles = ["../a/b: c?", "Ash", "ASH", "ash", "ash", "CON", "...", "é" * 300]
    for title in titles:
        almanac.call(
            "addBook", title=title, authors=["Bo Moss"], tags=["to buy"], allowDuplicate=True
        )
    assert export(almanac, tmp_path / "vault/books")["count"] == len(titles)
    names = [
        "a b c",
        "Ash",
        "ASH (Bo Moss)",
        "ash (Bo Moss) 4",
        "ash (Bo Moss) 5",
        "Book CON",
        "Untitled",
        "é" * 70,
    ]
    assert {path.name for path in (tmp_path / "vault/books").iterdir()} == {
        name + ".md" for name in names
    }
    meta = json.loads(pandoc((tmp_path / "vault/books/Ash.md").read_text(), "markdown", "json"))[
        "meta"
    ]
    assert meta["title"]["c"][0]["c"] == "Ash" and meta["tags"]["c"][0]["c"][0]["c"] == "to-buy"


def test_a_renamed_page_is_followed_and_a_foreign_one_never_replaced(almanac, tmp_path):
    for title in ("Ash", "Cedar"):
        almanac.call("addBook", title=title, authors=["Bo Moss"])
    folder = tmp_path / "vault"
    folder.mkdir()
    (folder / "Cedar.md").write_text("My own.")
    assert export(almanac, folder)["count"] == 2
    (folder / "Ash.md").rename(folder / "Mine.md")
    almanac.call("updateBooks", where={"ids": [1, 2]}, set={"review": "Good."})

    result = export(almanac, folder, overwrite=True)

    assert (result["count"], result["kept"]) == (2, [])
    pages = {path.name: path.read_text() for path in folder.iterdir()}
    assert pages.pop("Cedar.md") == "My own."
    assert {name: "Good." in text for name, text in pages.items()} == {
        "Mine.md": True,
        "Cedar (Bo Moss).md": True,
    }


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_a_page_that_the_user_writes_in_keeps_getting_highlights(ending, almanac, tmp_path):
    almanac.call("addBook", title="Ash", notes=[{"kind": "quote", "text": "First light."}])
    page = tmp_path / "vault/Ash.md"
    export(almanac, page.parent)
    text = page.read_bytes().replace(b"\n---\n", b"\nmood: calm\n---\nAbove.\n")
    text = (
        text.replace(b"> First light.\n", b"> First light.\n\nWithin.\n") + b"\nBelow, caf\xe9.\n"
    )
    page.write_bytes(text.replace(b"\n", ending))

    for quote in ("Second wind.", "Third time."):
        almanac.call("addNote", bookId=1, kind="quote", text=quote)
        assert export(almanac, page.parent)["kept"] == []

    lines = page.read_bytes().split(ending)
    for line in (b"mood: calm", b"Above.", b"Within.", b"Below, caf\xe9.", b"> Third time."):
        assert lines.count(line) == 1, line
    assert not any(b"\n" in line or b"\r" in line for line in lines)
