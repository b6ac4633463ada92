"""Real replies of the library catalogues and Crossref parse to the right values."""

import json
import unicodedata

import pytest
from fake_catalogues import PATHS, doi_path
from standin import Reply


@pytest.fixture
def serve(corpus, services):
    def serve(name, path=None):
        source, file = name.split("/")
        index = json.loads((corpus / "recordings" / source / "index.json").read_text())
        [status] = [entry["status"] for entry in index if entry["file"] == file]
        body = (corpus / "recordings" / name).read_bytes()
        services.routes[path or PATHS[source]] = Reply(body, status)
        return source

    return serve


def people(**roles):
    return [{"name": name, "role": role} for role, name in roles.items()]


@pytest.mark.parametrize(
    ("name", "isbn", "expected"),
    [
        ("dnb/isbn-part-title.xml", "9783462001310",
         {"title": "Wie gut ist ihr Deutsch? 3", "subtitle": "Dem großen Test sein dritter Teil",
          "authors": ["Bastian Sick"], "contributors": [], "publisherPlace": "K\xf6ln",
          "publisher": "Kiepenheuer & Witsch", "published": "2021", "edition": "1. Auflage",
          "pages": 255, "language": "de", "series": "KiWi", "seriesIndex": 1807}),
        ("dnb/isbn-ebook.xml", "9783862729852",
         {"title": "Blut und Schokolade", "authors": ["Peer Martin"], "pages": 448,
          "contributors": people(illustrator="Frauke Schneider"), "edition": None}),
        ("k10plus/isbn-english-isbn10-only.xml", "9780553103540",
         {"title": "A game of thrones", "authors": ["George R. R. Martin"], "pages": 694,
          "publisherPlace": "New York", "publisher": "Bantam Books", "language": "en"}),
        ("k10plus/isbn-turkish-2026.xml", "9786054791712",
         {"authors": ["Kemalpaşazade"], "pages": 133, "language": "tr", "published": "2026",
          "contributors": people(translator="Muhammed Çınar", editor="Osman Bayder"),
          "series": "Misvâk Neşriyat", "seriesIndex": 53, "edition": "1. baskı"}),
        ("bnf/ean-translation-isbn10.xml", "9782070541270",
         {"title": "Harry Potter à l'école des sorciers", "subtitle": None, "pages": 232,
          "authors": ["J. K. Rowling"], "contributors": people(translator="Jean-François Ménard"),
          "publisherPlace": "Paris", "language": "fr", "series": "Harry Potter", "seriesIndex": 1}),
        ("bnf/ean-two-214.xml", "9782072862014",
         {"authors": ["Victor Hugo"], "publisher": "Gallimard", "published": "2019", "pages": 534,
          "contributors": people(editor="Pierre Albouy", preface="Charles Baudelaire")}),
        ("bnf/isbn-no-main-author.xml", "9782367321257",
         {"title": "Le voyage de Magellan, 1519-1522", "authors": [], "pages": 349,
          "contributors": people(editor="Xavier de Castro"), "publisher": "Éditions Chandeigne"}),
        ("ndl/isbn-plain.xml", "9784048740135",
         {"title": "天地明察", "authors": ["冲方丁"], "publisher": "角川書店",
          "published": "2009-11",
          "pages": 475, "series": None, "subjects": [], "publisherPlace": None}),
        ("ndl/isbn-volume.xml", "9784041002926",
         {"title": "天地明察 下", "published": "2012-05", "series": "角川文庫",
          "seriesIndex": None}),
        ("ndl/isbn10-translation.xml", "9784840114400",
         {"authors": ["Mary Pope Osborne"], "contributors": people(translator="食野雅子"),
          "series": "マジック・ツリーハウス", "seriesIndex": 15}),
        ("crossref/list-books.json", "9781003238461",
         {"subtitle": "Identifying and Developing Potential", "published": "2021-09-14",
          "edition": "1", "identifiers": {"doi": "10.4324/9781003238461"}}),
    ],
)  # fmt: skip
def test_lookup(almanac, serve, name, isbn, expected):
    book = almanac.call("lookupISBN", isbn=isbn, source=serve(name))["book"]
    assert book == book | expected | {"isbn": isbn}


@pytest.mark.parametrize(
    ("name", "isbn", "kind"),
    [
        ("dnb/not-found.xml", "9780000000002", "noMatch"),
        ("k10plus/not-found-gvk.xml", "9780000000002", "noMatch"),
        # The record names this one only as a related book.
        ("dnb/isbn-ebook.xml", "9783641200145", "noMatch"),
        ("bnf/search-record-diagnostic.xml", "9780000000002", "service"),
        ("ndl/sru-diagnostic.xml", "9780000000002", "service"),
    ],
)
def test_misses_and_errors(almanac, serve, name, isbn, kind):
    assert almanac.error("lookupISBN", isbn=isbn, source=serve(name))["kind"] == kind


@pytest.mark.parametrize(
    ("name", "total", "books"),
    [
        ("dnb/search-non-sorting-marks.xml", 366, 4),
        ("bnf/search-record-diagnostic.xml", 118425, 22),
        ("ndl/search-several-2026.xml", 33706, 9),
        ("crossref/list-books.json", 4553, 20),
    ],
)
def test_a_search_gives_the_books_among_the_records(almanac, serve, name, total, books):
    found = almanac.call("searchBooks", query="any", source=serve(name), limit=40)
    assert (found["total"], len(found["results"])) == (total, books)
    text = json.dumps(found, ensure_ascii=False)
    assert unicodedata.is_normalized("NFC", text) and not {"\x98", "\x9c"} & set(text)


@pytest.mark.parametrize(
    ("name", "doi", "expected"),
    [
        ("doi-book-two-isbns.json", "10.1007/978-1-4471-1578-6",
         {"authors": ["Gerold Riempp"], "isbn": "9783540762430", "published": "1998",
          "series": "Computer Supported Cooperative Work", "publisherPlace": "London"}),
        ("doi-edited-book.json", "10.1515/9783110889406",
         {"subtitle": None, "authors": [], "published": "2001-12-31"}),
        ("doi-no-isbn.json", "10.5962/bhl.title.124254",
         {"title": "Die Gattungen Pupa, Megaspira, Balea und Tornatellina", "isbn": None,
          "subtitle": "in Abbildungen nach der Natur mit Beschreibungen", "published": "1852",
          "publisher": "Verlag von Bauer und Raspe (Julius Merz)", "publisherPlace": "Nürnberg"}),
    ],
)  # fmt: skip
def test_doi(almanac, serve, name, doi, expected):
    serve(f"crossref/{name}", doi_path(doi))
    book = almanac.call("lookupDOI", doi=doi)["book"]
    assert book == book | expected | {"identifiers": {"doi": doi}}


def test_doi_of_a_chapter_and_of_nothing(almanac, serve):
    serve("crossref/doi-chapter.json", doi_path("10.1000/a"))
    book = almanac.call("lookupDOI", doi="10.1000/a")["book"]
    assert (book["type"], book["isbn"], book["csl"]["ISBN"]) == ("chapter", None, "9781433829888")
    assert book["csl"]["container-title"].startswith("Psychology of high performance")
    serve("crossref/error-404.txt", doi_path("10.1000/b"))
    assert "does not know" in almanac.error("lookupDOI", doi="10.1000/b")["message"]
