"""BibTeX, RIS and CSL-JSON, in and out."""

import json

import pytest
from exchange import assert_has, counts, exported, imported, problems
from test_citations import items

FORMATS = ["bibtex", "ris", "csl-json"]


@pytest.fixture
def load(almanac, tmp_path):
    def load(text, **params):
        (tmp_path / "references").write_text(text)
        return imported(almanac, tmp_path / "references", **params)

    return load


def test_biblatex(almanac, load, tmp_path):
    report = load(
        r"""
        Write to ana@example.org. % @book{commented, title = {No}}
        @String{elm = "Elm"} @preamble{"\newcommand{\x}{y}"}
        @BOOK(Ruiz:95, Author = "Vargas Luna, Ana and van Loon, Jr., Bo AND {Moss and Sons}",
          title = {{\"U}ber {DNA}---\emph{A \& B}}, subtitle = {Stra\ss e, Mart\'{\i}n, \v Cech}
          editor = {family=Berg, given=Eva, prefix=von and others}, crossref = {set},
          publisher = elm # { Press}, edition = 2, doi = {https://doi.org/10.1000/A\_B},
          keywords = {clay, {kilns, old}}, annote = {One.

          Two.}, note = {Reprint}, isbn = {0-14-044926-4 (paper)}, langid = {ngerman},
          file = {Web:files/a.html:text/html;Text:files/a\;b.pdf:application/pdf}, shelf = {4},)
        @article{paper, title = {No}, isbn = {9788437604947}}
        @Article{second, title = {No}}
        @online{site, title = {No}}
        @mvbook{set, title = {Works}, location = {Oslo and Rome}, date = {1995/1997}}
        """
    )
    assert (report["format"], counts(report)) == ("bibtex", (5, 0, 0))
    book = exported(almanac)[0]
    assert_has(
        book, citationKey="Ruiz:95", title="Über DNA—A & B", subtitle="Straße, Martín, Čech",
        authors=["Ana Vargas Luna", "Bo van Loon Jr.", "Moss and Sons"], publisher="Elm Press",
        contributors=[{"name": "Eva von Berg", "role": "editor"}], edition="2", published="1995",
        publisherPlace="Oslo; Rome", identifiers={"doi": "10.1000/a_b"}, isbn="9780140449266",
        tags=["clay", "kilns, old"], notes=["One.\n\nTwo."], language="de",
        fileUrl=f"{tmp_path}/files/a;b.pdf",
    )  # fmt: skip
    assert book["extra"] == {"shelf": "4", "file": book["extra"]["file"]}
    assert book["csl"] == {"container-title": "Works", "issued": "1995/1997", "note": "Reprint"}
    # An edit has the names written anew, in a form that pandoc reads too.
    almanac.call("updateBook", id=1, authors=[book["authors"][0], book["authors"][2]])
    [author, firm] = items(almanac, "bibtex", "bibtex")[0]["author"]
    assert (author["family"], firm) == ("Vargas Luna", {"literal": "Moss and Sons"})


@pytest.mark.parametrize(
    "broken",
    [
        "@book{b,\n title = {Never {closed},\n year = 1\n}", "@book{b,\n title = {A},",
        "@book{b,\n title = {A}},\n year = 1995\n}", '@book{b, title = "A, year = 1}',
        "@book{b, title {A}}", "@book{b, year = 1995}",
        "@book{b, title = {" + "x" * 5_000_000 + "}}",
    ],
    ids=lambda text: text[:30],
)  # fmt: skip
def test_a_broken_entry_costs_only_itself(broken, almanac, load):
    report = load(f"@book{{a, title = {{Ash}}}}\n{broken}\n  @book{{c, title = {{Cedar}}}}\n")
    assert (problems(report), report["skippedTypes"]) == ([(2, True)], {})
    assert [book["title"] for book in exported(almanac)] == ["Ash", "Cedar"]


def test_strings_cannot_fill_the_memory(load):
    strings = [f"@string{{s{n + 1} = s{n} # s{n}}}" for n in range(60)]
    report = load("\n".join(['@string{s0 = "ha"}', *strings, "@book{a, title = {A}, note = s21}"]))
    assert counts(report) == (0, 0, 1)


@pytest.mark.parametrize(
    ("field", "link"),
    [
        ("/books/a, b: c.pdf", "/books/a, b: c.pdf"), (":a.pdf:PDF", "{}/a.pdf"),
        (r":home/ana/a\_b.pdf:pdf", "/home/ana/a_b.pdf"), ("a.pdf;b.pdf", "{}/a.pdf"),
        (":/a.mobi:MOBI, :/a.epub:EPUB, :/a.pdf:PDF", "/a.epub"), ("~/a.pdf", "{}/a.pdf"),
        (r":https\://x.example/a.pdf:PDF", "https://x.example/a.pdf"),
        ("A.pdf:files/8/A.pdf:application/pdf", "{}/files/8/A.pdf"),
        ("file:///a%20b.pdf", "/a b.pdf"),
        (r":C$\backslash$:/a.pdf:pdf", None), (r"T:E\:\\a.pdf:application/pdf", None),
        ("a.doc", None),
    ],
)  # fmt: skip
def test_attached_files(field, link, almanac, load, tmp_path):
    load(f"@book{{a, title = {{Ash}}, file = {{{field}}}}}")
    [book] = exported(almanac)
    assert book["fileUrl"] == (link and link.format(tmp_path))
    assert link or book["extra"]["file"] == field


def test_ris(almanac, load):
    report = load(
        "Provider: A shop\n\nTY  - JOUR\nTI  - No\nER  -\n\nTI  - No type\nER  - \n"
        "TY - BOOK\nT1  - Ash and\n Elm\nA1  - Ruiz, Ana, Jr.\nAU  - Moss, Ltd,\nA3  - Berg, Eva\n"
        "PY  - 1995\nDA  - 1995/03//spring\nSP  - 84\n"
        "KW  - clay, red\nkilns\nET  - 2nd\nCY  - Oslo\n"
        "N1  - <p>A &amp; B</p>\nN1  - 1 < 2\nDO  - 10.1000/1\nID  - ruiz95\n"
        "L1  - file:///a%20b.pdf\n"
        "C1  - One\nC1  - Two\nTY  - EDBOOK\nTI  - Birch\nAU  - Berg, Eva\n",
        types=["book"],
    )
    assert (report["format"], counts(report)) == ("ris", (2, 0, 2))
    assert report["skippedTypes"] == {"JOUR": 1}
    ash, birch = exported(almanac)
    editor = [{"name": "Eva Berg", "role": "editor"}]
    assert_has(
        ash, title="Ash and Elm", authors=["Ana Ruiz Jr.", "Moss, Ltd"], contributors=editor,
        published="1995-03", pages=84, tags=["clay, red", "kilns"], edition="2nd",
        publisherPlace="Oslo", notes=["A & B", "1 < 2"], identifiers={"doi": "10.1000/1"},
        citationKey="ruiz95", fileUrl="/a b.pdf", extra={"C1": "One\nTwo"},
    )  # fmt: skip
    assert_has(birch, authors=[], contributors=editor)


@pytest.mark.parametrize("wrap", [lambda item: [item], lambda item: {"items": [item]}, dict])
def test_csl(wrap, almanac, load):
    item = {
        "id": "http://zotero.org/users/1/items/AB12", "type": "book", "title": "On <i>Ash</i>",
        "author": [{"family": "Loon", "given": "Bo", "non-dropping-particle": "van"},
                   {"literal": "Moss Trust"}, {"family": "村上", "given": "春樹"}],
        "issued": {"date-parts": [["1995", "3"], [1996]]}, "edition": 2, "keyword": "a, b",
        "ISBN": "0140449264 9788437604947", "number-of-pages": "xvi, 234", "language": "English",
        "note": "Citation Key: loon95\nDOI: 10.1000/1\nRead twice.",
    }  # fmt: skip
    assert load(json.dumps(wrap(item)))["format"] == "csl-json"
    assert_has(
        exported(almanac)[0], title="On Ash", authors=["Bo van Loon", "Moss Trust", "村上春樹"],
        published="1995-03", edition="2", tags=["a", "b"], isbn="9780140449266", pages=234,
        language="en", citationKey="loon95", notes=[], importIds={"zotero": "AB12"},
        identifiers={"doi": "10.1000/1"}, csl={"note": "Read twice.", "issued": "1995-03/1996"},
    )  # fmt: skip


def test_zoteros_csv(almanac, load):
    report = load(
        "Key,Item Type,Title,Place,Edition,Extra\n"
        'A1,book,Ash,Oslo,2,"OCLC: 1\nCitation Key: ash95\nDOI: 10.1000/1"\nA2,thesis,No,,,\n',
        types=["book"],
    )
    [book] = exported(almanac)
    assert_has(book, citationKey="ash95", publisherPlace="Oslo", identifiers={"doi": "10.1000/1"})
    assert (book["csl"]["note"], report["skippedTypes"]) == ("OCLC: 1", {"thesis": 1})


WHOLE = {
    "title": r"50% of {C:\x} & y_z -- `a' ~^<> Łódź 東京", "citationKey": "Ruiz:95/a",
    "authors": ["Ana Ruiz", "Vincent van Gogh", "Homer", "Food and Agriculture Organization"],
    "contributors": [{"name": "Eva Berg", "role": "editor"},
                     {"name": "Bo Moss", "role": "translator"}],
    "isbn": "9780140449266", "publisher": "Ash and Elm", "publisherPlace": "Oslo",
    "edition": "2nd ed.", "published": "2003-05-27", "pages": 84, "language": "de",
    "series": "The Trees", "seriesIndex": 1.5, "identifiers": {"doi": "10.1000/a_b"},
    "tags": ["clay, red", "C#"], "fileUrl": "https://x.example/a_b.pdf",
}  # fmt: skip


@pytest.mark.parametrize("format", FORMATS)
def test_round_trip(format, almanac, start, tmp_path):
    almanac.call("addBook", **WHOLE, extra={"Volume": "3"})
    almanac.call(
        "addBook", title="Emma", subtitle="A Novel", authors=["Vargas Luna, Ana"], published="1815",
        language="pt-BR", description="One.\n\nER  - \nTwo.", tags=["a;b"], fileUrl="/a b:c.pdf",
    )  # fmt: skip
    almanac.call("addBook", title="Emma", authors=["Vargas Luna, Ana"], published="1815")
    path = tmp_path / "export"
    almanac.call("exportBooks", format=format, path=str(path), sort="added")
    for prefers in (False, True):
        before = exported(almanac)
        assert counts(imported(almanac, path, preferFile=prefers)) == (0, 3, 0)
        assert exported(almanac) == before
    other = start("--data-dir", str(tmp_path / "other"))
    report = imported(other, path)
    assert (report["format"], counts(report), report["problems"]) == (format, (3, 0, 0), [])
    assert_has(exported(other)[0], **WHOLE)
    assert exported(other)[0]["csl"]["volume"] == "3"
    again = other.call("exportBooks", format=format, sort="added")["text"]
    assert again == path.read_bytes().decode()


def test_a_files_key_finds_a_book_that_was_saved_before(almanac, load):
    almanac.call("addBook", title="Emma", authors=["Jane Austen"])
    report = load("@book{Aus15, title = {Emma}, author = {Austen, Jane}}")
    book = almanac.call("getBook", citationKey="aus15")["book"]
    assert (counts(report), book["citationKey"]) == ((0, 1, 0), "austenemma")
    assert almanac.error("getBook", citationKey="other")["code"] == 1002
    almanac.call("undo")
    assert almanac.error("getBook", citationKey="aus15")["code"] == 1002


@pytest.mark.parametrize(
    "text",
    [
        "@book{a, title = {{E}mma}, author = {Austen, Jane}, year = 2003, publisher = {Elm}}",
        "TY  - BOOK\nID  - a\nTI  - Emma\nAU  - Austen, Jane\nPY  - 2003\nPB  - Elm\nER  - \n",
        '[{"id": "a", "type": "book", "title": "Emma", "issued": {"date-parts": [[2003]]},'
        ' "author": [{"family": "Austen", "given": "Jane"}], "publisher": "Elm"}]',
    ],
)
def test_a_saved_book_takes_what_an_entry_has_for_its_empty_fields(almanac, load, text):
    load(text)
    [alone] = exported(almanac)
    almanac.call("undo")
    almanac.call("addBook", title="Emma", authors=["Jane Austen"], firstPublished=1815)
    assert [conflict["field"] for conflict in load(text)["conflicts"]] == ["citationKey"]
    [book] = exported(almanac)
    assert_has(book, published="2003", publisher="Elm", bibEntry=alone.get("bibEntry"))


@pytest.mark.parametrize("format", FORMATS)
def test_a_work_with_a_short_title_is_known_by_its_key(almanac, load, format):
    almanac.call("addBook", title="Annual Report", type="report")
    almanac.call("addBook", title="Kiln", authors=["Ana Ruiz"], type="patent")
    almanac.call("addBook", title="[No title]", type="document", publisher="Elm")
    almanac.call("addBook", title="Home", type="webpage", csl={"URL": "https://elm.example"})
    text = almanac.call("exportBooks", format=format)["text"]
    report = load(text)
    assert (counts(report), report["updated"], report["conflicts"]) == ((0, 4, 0), 0, [])
    other_site = "@online{home, title = {Home}, url = {https://ash.example}}"
    assert counts(load(other_site)) == (1, 0, 0)


def test_a_corrected_entry_is_the_same_book_and_a_reused_key_is_not(almanac, load):
    entry = "@book{{a, title = {{{}}}, author = {{Ruiz, Ana}}, year = 1995}}".format
    load(entry("Teh Ash Tree"))
    assert counts(load(entry("The Ash Tree"))) == (0, 1, 0)
    assert counts(load(entry("Winter Kilns"))) == (1, 0, 0)
    assert [book["title"] for book in exported(almanac)] == ["The Ash Tree", "Winter Kilns"]


@pytest.mark.parametrize("key", ["a<b", "a>b_3C_", "^", "a|b"])
def test_a_key_that_pandoc_refuses(key, almanac, load):
    assert almanac.error("addBook", title="New", citationKey=key)["param"] == "citationKey"
    for text in (
        f"@book{{{key}, title = {{Ash}}}}",
        f"Title,Citation Key\nAsh,{key}",
        json.dumps([{"title": "Ash", "citationKey": key}]),
    ):
        assert problems(load(text, dryRun=True)) == [(1, False)]
    # As version 1.0.0 exported it.
    stored = {"title": "Old", "citationKey": key, "addedAt": "2026-01-01T00:00:00Z"}
    load(json.dumps({"format": "almanac", "version": 1, "books": [stored]}))
    book = almanac.call("getBook", citationKey=key)["book"]
    assert almanac.call("updateBook", **book)["change"] is None
    [safe] = [item["id"] for item in items(almanac, "bibtex", "biblatex")]
    assert almanac.call("getBook", citationKey=safe)["book"] == book
    assert counts(load(almanac.call("exportBooks", format="bibtex")["text"])) == (0, 1, 0)
    almanac.call("addBook", title="Rival", citationKey=safe)
    keys = [item["id"] for item in items(almanac, "bibtex", "biblatex")]
    assert [almanac.call("getBook", citationKey=key)["book"]["id"] for key in keys] == [1, 2]


def test_any_other_key_is_written_so_that_pandoc_reads_it(almanac):
    keys = ["a–b", "किताब", "😀", "a$&*+?!/;:@[]`", "é"]
    for key in keys:
        almanac.call("addBook", title=key, citationKey=key)
    written = [item["id"] for item in items(almanac, "bibtex", "biblatex")]
    assert [almanac.call("getBook", citationKey=key)["book"]["title"] for key in written] == keys


@pytest.mark.parametrize(
    ("name", "books", "others"),
    [
        ("biblatex-examples.bib", 46, 46), ("jabref-complex.bib", 1, 19),
        ("bibdesk-repeated-file.bib", 4, 3), ("file-field-dialects.bib", 0, 7),
        ("mendeley-book.bib", 1, 0), ("zotero.ris", 2, 12), ("zotero-books-cut.csl.json", 6, 0),
    ],
)  # fmt: skip
def test_real_files(name, books, others, corpus, almanac):
    path = corpus / "samples/citations" / name
    report = imported(almanac, path)
    assert counts(report) == (books + others, 0, 0)
    assert almanac.call("listBooks", types=["book"])["total"] == books
    for book in almanac.call("listBooks", types=["book"])["books"]:
        assert not set("{}\\~") & set(book["title"] + "".join(book["authors"]))
        assert book["published"]
    assert imported(almanac, path)["change"] is None
