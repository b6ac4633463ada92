"""Articles, chapters and the rest: how they come in, are found, go out and are printed."""

import json
import re

import pytest
from book_files import pdf
from exchange import FIXTURES, assert_has, counts, exported, imported
from fake_catalogues import doi_path
from session import BINARY

from clients import execute

THESIS = FIXTURES.parent / "citing/thesis.bib"
DOI = "10.1000/tides.7"
WORK = {
    "DOI": DOI, "type": "journal-article",
    "title": ["Growth of <i>Mytilus</i> in cold tidal water"],
    "container-title": ["Acta Maris"], "volume": "7", "issue": "2", "page": "5-9",
    "ISBN": ["9780140449266"],
    "author": [{"family": "Vargas Luna", "given": "Ana"}], "issued": {"date-parts": [[2002]]},
    "abstract": "<JATS1:p>It grows &lt;italic&gt;slowly&lt;/italic&gt; if n <k and m> 2.</JATS1:p>",
}  # fmt: skip


def export(almanac, format, **params):
    return almanac.call("exportBooks", format=format, **params)["text"]


def by_key(almanac):
    return {book["citationKey"]: book for book in exported(almanac)}


def test_every_type_comes_in_and_is_found(almanac):
    assert counts(imported(almanac, THESIS)) == (13, 0, 0)
    books = by_key(almanac)
    assert_has(
        books["marin01"], type="article-journal", authors=["Émile Marin", "Jan van der Berg"],
        title="The 1/2-Spin of Baltic Water—A Note on α and Mytilus", published="2001-03",
        csl={"container-title": "Journal of Tidal Studies", "volume": "12", "issue": "3",
             "page": "101-117", "note": "Reprinted with corrections"},
    )  # fmt: skip
    assert_has(books["intro"], type="chapter", isbn=None, publisher="Oak")
    assert books["intro"]["csl"]["ISBN"] == "978-0-14-044926-6"
    assert_has(books["ruiz"], published="1984", firstPublished=1850, publisher="Elm & Sons")
    assert books["vale"]["csl"]["issued"] == "forthcoming"
    assert almanac.call("listBooks", types=["chapter", "book"])["total"] == 5
    assert almanac.call("listBooks", query="acta maris")["total"] == 1
    assert almanac.call("findDuplicates")["total"] == 0


def test_types_limits_an_import(almanac):
    report = imported(almanac, THESIS, types=["book"])
    assert (report["added"], report["skippedTypes"]["article"]) == (3, 2)


@pytest.mark.parametrize("format", ["bibtex", "biblatex", "csl-json", "ris", "json", "csv"])
def test_our_own_export_is_no_news(almanac, read, format):
    imported(almanac, THESIS)
    almanac.call("updateBook", id=1, title="The Spin of Baltic Water")
    report, _ = read(export(almanac, format))
    assert (counts(report), report["change"], report["conflicts"]) == ((0, 13, 0), None, [])


@pytest.mark.parametrize("format", ["csl-json", "ris", "json", "csv"])
def test_another_library_gets_the_same_works(almanac, start, tmp_path, format):
    imported(almanac, THESIS)
    (tmp_path / "out").write_text(export(almanac, format))
    other = start("--data-dir", tmp_path / "other")
    imported(other, tmp_path / "out")

    def works(server):
        keys = ("container-title", "page", "volume", "issued")
        return {
            key: (
                book["type"],
                book["authors"],
                [book["csl"].get(name, "").lower() for name in keys],
            )
            for key, book in by_key(server).items()
            if key != "laws"
        }

    assert works(other) == works(almanac)


def test_only_an_edited_field_is_written_anew(almanac):
    imported(almanac, THESIS)
    csl = by_key(almanac)["marin01"]["csl"] | {"page": "101-120"}
    authors = ["Émile Marin", "Jan van der Berg", "Zoë Ash"]
    almanac.call("updateBook", id=1, csl=csl, authors=authors, published="2002")
    text = export(almanac, "bibtex", ids=[1])
    for line in [
        r"title = {The $\frac{1}{2}$-Spin of {Baltic} Water\dash "
        r"A Note on $\alpha$ and \emph{Mytilus}},",
        r"author = {Marin, {\'E}mile and van der Berg, Jan and Ash, Zo{\"e} and others},",
        "pages = {101--120},", "year = {2002},", r"\providecommand{\dash}{---}",
    ]:  # fmt: skip
        assert line in text
    assert "month" not in text and "firm" not in text
    almanac.call("updateBook", id=2, title="The Structure of Welsh Basins")
    assert "{The Structure of {Welsh} Basins}" in export(almanac, "bibtex", ids=[2])


@pytest.mark.parametrize("format", ["bibtex", "csl-json", "ris"])
def test_every_key_has_an_entry(almanac, read, format):
    almanac.call(
        "addBook", title="Salt", authors=["Tom Vale"], isbn="9780140449266", citationKey="first"
    )
    almanac.call(
        "addBook", title="Salt", authors=["Tom Vale"], isbn="9780140449136", citationKey="second"
    )
    almanac.call("mergeBooks", ids=[1, 2])
    read("@book{Mine01, title={Salt}, author={Vale, Tom}, isbn={9780140449266}}")
    text = export(almanac, format)
    assert re.findall(r"(?:@book\{|ID  - |\"id\":\")(\w+)", text) == ["first", "Mine01", "second"]
    assert text.count("9780140449136") == 1
    report, _ = read(text)
    assert (counts(report), report["problems"], report["change"]) == ((0, 3, 0), [], None)


def test_works_of_other_types_or_in_other_books_stay_apart(almanac, read):
    almanac.call("addBook", title="Introduction", authors=["Tom King"], status="read")
    for container in ("Coasts", "Rivers", "Coasts"):
        read(
            f"TY  - CHAP\nTI  - Introduction\nAU  - King, Tom\nT2  - {container}\nER  - \n",
            f"{container}.ris",
        )
    chapter = {"type": "chapter", "csl": {"container-title": "Lakes"}, "isbn": "9780140449266"}
    added = almanac.call(
        "addBook", title="Introduction", authors=["Tom King"], status="read", **chapter
    )
    assert (added["book"]["id"], added["book"]["isbn"]) == (4, None)
    assert almanac.call("readingStats")["books"] == 1


def test_zoteros_csv_has_every_type(read):
    text = "Key,Item Type,Author,Title,Publication Title,ISBN,Pages,Volume,Url\n"
    _, [chapter] = read(
        text + 'K1,bookSection,"King, Tom",Mud,Coasts,9780140449266,1-9,2,https://example.org/\n'
    )
    csl = {
        "container-title": "Coasts",
        "ISBN": "9780140449266",
        "page": "1-9",
        "volume": "2",
        "URL": "https://example.org/",
    }
    assert_has(chapter, type="chapter", isbn=None, pages=None, csl=csl, extra={})


def test_any_doi_is_added(almanac, services):
    services.routes[doi_path(DOI)] = {"message": WORK}
    almanac.call("addBook", title="Other", isbn="9780140449266")
    assert almanac.call("lookupDOI", doi=DOI)["savedId"] is None
    book = almanac.call("addBook", doi=DOI)["book"]
    assert (book["type"], book["isbn"], book["csl"]["page"]) == ("article-journal", None, "5-9")
    assert book["description"] == "It grows slowly if n <k and m> 2."
    assert r"title = {Growth of \emph{{Mytilus}} in cold tidal water}" in export(almanac, "bibtex")


def test_a_pdf_is_completed_from_its_own_doi_alone(almanac, services, tmp_path):
    services.routes[doi_path(DOI)] = {"message": WORK}
    pdf(
        tmp_path / "s/a.pdf",
        f"Acta Maris 7\nGrowth of Mytilus in\ncold tidal water\nhttps://doi.org/{DOI}.",
    )
    pdf(tmp_path / "s/b.pdf", f"Notes for a talk\nSee doi:{DOI}")
    imported(almanac, tmp_path / "s")
    paper, notes = exported(almanac)
    assert_has(
        paper,
        type="article-journal",
        authors=["Ana Vargas Luna"],
        fileUrl=str(tmp_path / "s/a.pdf"),
    )
    assert_has(notes, type="book", identifiers={})


@pytest.mark.parametrize(
    ("title", "author", "key"),
    [("Зимний сад", "Иван Орлов", "orlov2005zimnij"), ("Νόμοι", "Πλάτων", "platon2005nomoi")],
)
def test_keys_are_transliterated(almanac, title, author, key):
    assert (
        almanac.call("addBook", title=title, authors=[author], published="2005")["book"][
            "citationKey"
        ]
        == key
    )


def test_strings_and_macros_that_double_are_limited(read):
    strings = "".join(f"@string{{s{n + 1} = s{n} # s{n}}}\n" for n in range(60))
    uses = "".join(f"@book{{b{n}, title = {{T{n}}}, note = s15}}\n" for n in range(200))
    loop = r'@preamble{"\def\again{\again\again x}"} @book{loop, title = {\again}}'
    report, _ = read(f'@string{{s0 = "ab"}}\n{strings}{uses}{loop}')
    assert report["skipped"] > 190 and "too much text" in report["problems"][0]["message"]


def test_references_in_a_style(almanac, environment):
    imported(almanac, THESIS)
    almanac.call(
        "addBook", title="*Not* <i>markup</i>", authors=["Bo Moss"], csl={"URL": "javascript:x"}
    )
    assert almanac.call("formatReferences", ids=[1])["text"].startswith(
        "Marin, É., Berg, J. van der, et al. (2001). The 1/2-spin of Baltic water—a note on α and "
        "mytilus. Journal of Tidal Studies, 12(3), 101–117."
    )
    assert "<em>*Not* " in almanac.call("formatReferences", ids=[14], format="html")["text"]
    assert (
        almanac.call("formatReferences", ids=[14], format="markdown")["text"]
        == "Moss, B. (n.d.). *\\*Not\\* \\<i\\>markup\\</i\\>*.\n"
    )
    assert "o.\u00a0J." in almanac.call("formatReferences", ids=[14], language="de")["text"]
    assert almanac.call("formatReferences", where={"types": ["thesis"]})["count"] == 2
    lines = execute(
        environment, BINARY, "cite", "tr", "moss", "--style", "ieee", check=True
    ).stdout.split("\n\n")
    assert [line[:20] for line in lines] == ["[1] B. Moss, “Silt i", "[2] B. Moss, “Mud,” "]


def test_a_style_never_comes_from_the_network(almanac, services, tmp_path):
    almanac.call("addBook", title="Salt", authors=["Bo Moss"])

    def dependent(parent):
        link = f'<link href="{services.url}/styles/{parent}" rel="independent-parent"/>'
        (tmp_path / "mine.csl").write_text(
            f'<style xmlns="http://purl.org/net/xbiblio/csl"><info>{link}</info></style>'
        )
        return str(tmp_path / "mine.csl")

    assert almanac.call("formatReferences", style=dependent("ieee"))["text"].startswith("[1]")
    for style in (dependent("unheard-of"), "chicag", services.url + "/apa.csl"):
        assert almanac.error("formatReferences", style=style)["code"] in (-32602, 1005)
    assert services.requests == []


def test_without_pandoc_the_package_is_named(start):
    almanac = start(PATH="/nowhere")
    almanac.call("addBook", title="Salt")
    assert almanac.error("formatReferences")["package"] == "pandoc"
    assert json.loads(export(almanac, "csl-json"))[0]["title"] == "Salt"
