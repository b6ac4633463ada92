"""pandoc reads the bibliographies, and finds in them what the library holds."""

import itertools
import json
import re
import subprocess

import pytest

READERS = [("bibtex", "bibtex"), ("bibtex", "biblatex"), ("csl-json", "csljson")]


def pandoc(*arguments, text):
    finished = subprocess.run(
        ["pandoc", "--fail-if-warnings", *arguments], input=text, text=True, capture_output=True
    )
    assert (finished.returncode, finished.stderr) == (0, "")
    return finished.stdout


def items(almanac, format, reader):
    text = almanac.call("exportBooks", format=format, sort="added")["text"]
    as_csl = pandoc("--from", reader, "--to", "csljson", text=text)
    return json.loads(re.sub(r'<span class=\\"nocase\\">|</span>', "", as_csl))


@pytest.mark.parametrize(("format", "reader"), READERS)
def test_titles_stay_text(format, reader, almanac):
    titles = [
        "Pride & Prejudice: 100% of #1 for $5",
        "A lone { brace",
        "} and {Balanced} braces",
        r"snake_case and C:\Users\input{x} \\",
        "x^2 ~ y < z > w | v @book{a, b}",
        "Cien años de soledad, Łódź, Война и мир, 東京",
        "iOS and the Count of Monte Cristo",
        "git --force and `ticks`",
    ]
    for title in titles:
        almanac.call("addBook", title=title, publisher=title)
    read = items(almanac, format, reader)
    assert [item["title"] for item in read] == titles
    assert [item["publisher"] for item in read] == titles


@pytest.mark.parametrize(("format", "reader"), READERS)
def test_names_are_taken_apart(format, reader, almanac):
    names = {
        "Ursula K. Le Guin": {"family": "Le Guin", "given": "Ursula K."},
        "Vincent van Gogh": {"family": "Gogh", "given": "Vincent", "particle": "van"},
        "García Márquez, Gabriel": {"family": "García Márquez", "given": "Gabriel"},
        "Martin Luther King, Jr.": {"family": "King", "given": "Martin Luther", "suffix": "Jr."},
        "Food and Agriculture Organization": {"literal": "Food and Agriculture Organization"},
        "Example & Sons, Ltd": {"literal": "Example & Sons, Ltd"},
        "Homer": {"literal": "Homer"},
        "村上 春樹": {"literal": "村上 春樹"},
    }
    almanac.call("addBook", title="Letters", authors=list(names))
    [item] = items(almanac, format, reader)
    assert [
        {key.split("-")[-1]: value for key, value in name.items()} for name in item["author"]
    ] == list(names.values())


@pytest.mark.parametrize(("format", "reader"), READERS)
def test_fields(format, reader, almanac):
    almanac.call(
        "addBook", title="The Count", subtitle="A Novel", authors=["Alexandre Dumas"],
        contributors=[{"name": "Robin Buss", "role": "Translator"}], published="2003-05-27",
        isbn="0140449264", series="Penguin Classics", seriesIndex=2, pages=1276,
        fileUrl="https://books.example/a_b%20c.pdf#p~1",
    )  # fmt: skip
    [item] = items(almanac, format, reader)
    item = {key.lower(): value for key, value in item.items()}
    expected = {
        "id": "dumas2003count", "type": "book", "title": "The Count: A Novel",
        "translator": [{"family": "Buss", "given": "Robin"}], "isbn": "9780140449266",
        "issued": {"date-parts": [[2003, 5, 27]]}, "collection-title": "Penguin Classics",
        "collection-number": "2", "number-of-pages": "1276",
        "url": "https://books.example/a_b%20c.pdf#p~1",
    }  # fmt: skip
    assert {key: item[key] for key in expected} == expected


@pytest.mark.parametrize(("format", "name"), [("bibtex", "books.bib"), ("csl-json", "books.json")])
def test_a_key_still_cites_its_book_after_edits(format, name, almanac, tmp_path):
    book = {"title": "Emma", "authors": ["Jane Austen"], "published": "1815"}
    almanac.call("addBook", **book)
    almanac.call("addBook", **book, subtitle="Annotated")
    almanac.call("updateBook", id=1, published="1816")
    almanac.call("exportBooks", format=format, path=str(tmp_path / name))
    options = ["--citeproc", "--bibliography", tmp_path / name, "--to", "plain"]
    cited = pandoc(*options, text="[@austen1815emma] [@austen1815emma-2]")
    assert cited.startswith("(Austen 1816) (Austen 1815)\n")


def test_braces_balance_for_classic_bibtex_which_ignores_backslashes(almanac):
    almanac.call("addBook", title="} {{", authors=["{"], fileUrl="/books/{.pdf")
    text = almanac.call("exportBooks", format="bibtex")["text"]
    depths = list(itertools.accumulate(1 if c == "{" else -1 for c in text if c in "{}"))
    assert depths.index(0) == len(depths) - 1
