"""Lookups in the library catalogues and at Crossref, and how their records are merged."""

import json
from dataclasses import replace

import pytest
from fake_books import BOOKS_PATH, SICP, UNKNOWN_ISBN, VOLUMES_PATH, Edition, isbn13
from fake_catalogues import (
    BOOK_DOI,
    DIAGNOSTIC,
    HOLDINGS,
    PATHS,
    SRU_ERROR,
    crossref_work,
    doi_path,
    reply,
    sru,
)
from session import Session, line, pipe, request
from standin import RESET, Reply

GERMAN, ACADEMIC = HOLDINGS["dnb"], HOLDINGS["crossref"]
DOWN = Reply(status=403)


def asked(services):
    names = {path: source for source, path in PATHS.items()}
    return [names[call.path] for call in services.requests if call.path in names]


@pytest.mark.parametrize(
    ("source", "author", "order"),
    [
        ("dnb", "Jana Berg Roth", ["dnb"]),
        ("bnf", "Léa Aubry", ["bnf"]),
        ("ndl", "山川花", ["ndl"]),
        ("k10plus", "Ada Kaya", ["k10plus"]),
        ("crossref", "Gerold Riempp", ["dnb", "k10plus", "crossref"]),
    ],
)
def test_auto_goes_on_after_a_miss(almanac, services, source, author, order):
    edition = HOLDINGS[source]
    found = almanac.call("lookupISBN", isbn=edition.isbn)
    book = found["book"]
    assert (book["title"], book["authors"], book["isbn"]) == (edition.title, [author], edition.isbn)
    assert (book["publisher"], book["published"]) == (edition.publisher, edition.date)
    assert (found["source"], found["sources"], len(found["attributions"])) == (source, [source], 1)
    assert almanac.call("lookupISBN", isbn=edition.isbn) == found
    assert asked(services) == order


def test_a_whole_record_is_the_last_asked_for(almanac, services):
    assert almanac.call("lookupISBN", isbn=SICP.isbn)["sources"] == ["openLibrary"]
    assert asked(services) == []


def test_auto_goes_on_after_a_failure(almanac, services):
    services.routes[BOOKS_PATH] = DOWN
    found = almanac.call("lookupISBN", isbn=GERMAN.isbn)
    assert (found["sources"], found["unavailable"]) == (["dnb"], ["openLibrary"])


@pytest.mark.parametrize("gap", [{"authors": ()}, {"publisher": None}, {"date": None}])
def test_gaps_are_filled_and_nothing_is_replaced(almanac, services, gap):
    whole = Edition(GERMAN.isbn, "Moor", ("Jana Berg Roth",), "Erle", "2021", 200, "ger")
    services.books.add(replace(whole, **gap))
    found = almanac.call("lookupISBN", isbn=GERMAN.isbn)
    assert (found["source"], found["sources"]) == ("openLibrary", ["openLibrary", "dnb"])
    assert found["book"] == found["book"] | {
        "title": "Moor", "pages": 200, "authors": ["Jana Berg Roth"], "publisher": "Erle",
        "published": "2021", "edition": "2. Auflage", "publisherPlace": "Köln",
    }  # fmt: skip
    assert "Nationalbibliothek" in found["attributions"][1]["text"]


@pytest.mark.parametrize("source", PATHS)
def test_a_record_of_another_isbn_is_a_miss(almanac, services, source):
    services.routes[PATHS[source]] = reply(source, [HOLDINGS[source]])
    assert almanac.error("lookupISBN", isbn=UNKNOWN_ISBN, source=source)["code"] == 1003


def test_a_google_volume_with_no_isbn_is_not_merged(start, services):
    services.books.add(Edition(UNKNOWN_ISBN, "Thin"))
    volume = {"id": "a", "volumeInfo": {"title": "Other", "publisher": "Wrong"}}
    services.routes[VOLUMES_PATH] = {"totalItems": 1, "items": [volume]}
    found = start(GOOGLE_BOOKS_API_KEY="key").call("lookupISBN", isbn=UNKNOWN_ISBN)
    assert (found["book"]["publisher"], found["sources"]) == (None, ["openLibrary"])


FAULTS = {
    "500": (Reply(status=500), 2002, True),
    "404": (Reply(status=404), 2002, False),
    "429": (Reply("<error/>", 429, {"Retry-After": 600}), 2003, True),
    "reset": (RESET, 2001, True),
    "empty": (Reply(), 2002, True),
    "web page": (Reply("<html><body>Closed for the night</body></html>"), 2002, True),
    "cut off": (Reply("<rss><channel><item>"), 2002, True),
    "other JSON": (Reply({"message": "no"}), 2002, True),
    "diagnostic": (SRU_ERROR, 2002, True),
    "diagnostic for a record": (sru([DIAGNOSTIC]), 2002, True),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_never_a_miss_and_is_not_kept(start, services, fault):
    answer, code, retryable = FAULTS[fault]
    usual = dict(services.routes)
    services.routes |= dict.fromkeys(PATHS.values(), answer)

    def outcomes(almanac, read):
        sent = [almanac.send("lookupISBN", isbn=HOLDINGS[name].isbn, source=name) for name in PATHS]
        return [read(almanac, id) for id in sent]

    errors = outcomes(start(), Session.failure)
    assert [(error["code"], error["retryable"], error["service"]) for error in errors] == [
        (code, retryable, source) for source in PATHS
    ]
    assert all(("Try again" in error["message"]) == retryable for error in errors if code > 2001)
    if fault != "429":
        services.routes |= usual
        assert [found["source"] for found in outcomes(start(), Session.result)] == list(PATHS)


@pytest.mark.parametrize("source", PATHS)
def test_a_catalogue_that_hangs_times_out(start, services, source):
    services.gate(PATHS[source])
    error = start("--timeout", 0.3).error("lookupISBN", isbn=UNKNOWN_ISBN, source=source)
    assert (error["code"], error["service"]) == (2001, source)


def test_a_miss_names_the_catalogue_that_failed(almanac, services):
    miss = almanac.error("lookupISBN", isbn=UNKNOWN_ISBN)
    assert (miss["code"], miss["retryable"], miss["unavailable"]) == (1003, False, [])
    services.routes[PATHS["dnb"]] = DOWN
    miss = almanac.error("lookupISBN", isbn=GERMAN.isbn)
    assert (miss["code"], miss["retryable"], miss["unavailable"]) == (1003, True, ["dnb"])
    assert "DNB could not be asked" in miss["message"]


def test_a_catalogues_miss_does_not_hide_open_librarys_failure(almanac, services):
    services.routes[BOOKS_PATH] = DOWN
    assert almanac.error("lookupISBN", isbn=UNKNOWN_ISBN)["service"] == "openLibrary"


def test_disabled_sources_are_never_asked(almanac, services):
    almanac.call("updateSettings", disabledSources=["openLibrary", "k10plus", "crossref"])
    assert almanac.call("lookupISBN", isbn=GERMAN.isbn)["sources"] == ["dnb"]
    for method, params in [
        ("lookupISBN", {"isbn": SICP.isbn}),
        ("lookupISBN", {"isbn": GERMAN.isbn, "source": "k10plus"}),
        ("lookupDOI", {"doi": BOOK_DOI}),
        ("searchBooks", {"title": "moor"}),
    ]:
        assert "disabledSources" in almanac.error(method, **params)["message"]
    id = almanac.call("addBook", title="T", isbn=SICP.isbn)["book"]["id"]
    assert almanac.call("getCover", id=id)["path"] is None
    assert [call.path for call in services.requests] == [PATHS["dnb"]]
    assert almanac.error("updateSettings", disabledSources=["auto"])["code"] == -32602


def test_with_a_mirror_of_open_library_only_mirrored_catalogues_are_asked(environment, tmp_path):
    unmirrored = {f"ALMANAC_{name}_URL": "" for name in ("DNB", "BNF", "NDL", "CROSSREF")}
    # Offline, so that a catalogue that is wrongly asked shows as unavailable and is not reached.
    stdin = line(request("lookupISBN", isbn=GERMAN.isbn))
    pipe(environment, line(request("lookupISBN", isbn=GERMAN.isbn, source="openLibrary")))
    [miss] = pipe(environment | unmirrored, stdin, "--offline")
    assert miss["error"]["data"]["unavailable"] == ["k10plus"]


def test_a_merged_lookup_replays(environment, services, tmp_path):
    services.books.add(Edition(GERMAN.isbn, "Moor"))
    stdin, recording = line(request("lookupISBN", isbn=GERMAN.isbn)), tmp_path / "recording"
    live = pipe(environment, stdin, "--record", recording)
    assert live[0]["result"]["sources"] == ["openLibrary", "dnb"]
    assert pipe(environment | {"ALMANAC_DNB_URL": ""}, stdin, "--replay", recording) == live


def test_a_recording_of_format_1_answers_the_urls_that_are_still_asked(environment, tmp_path):
    def url(command):
        query = f"bibkeys=ISBN:{GERMAN.isbn}&jscmd={command}&format=json"
        return f"https://openlibrary.org{BOOKS_PATH}?{query}"

    header = {"almanacRecording": 1, "now": "2026-03-14T12:00:00Z", "keys": []}
    summary = {"url": url("data"), "status": 200, "json": {f"ISBN:{GERMAN.isbn}": {"title": "M"}}}
    recording = tmp_path / "recording"
    recording.write_bytes(line(header) + line(summary))
    stdin = line(request("getCover", isbn=GERMAN.isbn))
    stdin += line(request("lookupISBN", isbn=GERMAN.isbn))
    cover, lookup = pipe(environment, stdin, "--replay", recording)
    assert cover["result"]["path"] is None
    assert lookup["error"]["data"]["url"] == url("details")
    assert url("details") in lookup["error"]["message"]
    assert "almanac test --live" in lookup["error"]["message"]


def test_the_bnfs_credit_has_the_date(start):
    found = start("--now", "2026-03-14").call("lookupISBN", isbn=HOLDINGS["bnf"].isbn, source="bnf")
    assert found["attributions"][0]["text"].endswith("retrieved 2026-03-14")


@pytest.mark.parametrize("source", PATHS)
def test_a_catalogue_is_searched_only_by_name(almanac, services, source):
    title = HOLDINGS[source].title
    almanac.call("searchBooks", title=title)
    assert asked(services) == []
    found = almanac.call("searchBooks", title=title, source=source)
    assert ([each["book"]["title"] for each in found["results"]], found["total"]) == ([title], 1)


def test_search_words_cannot_change_the_query(almanac, services):
    almanac.call("searchBooks", title='a" or b*', author="c\\", source="dnb", offset=20)
    [call] = services.requests
    assert call.query["query"] == 'tit="a" and tit="or" and tit="b" and per="c"'
    assert call.query["startRecord"] == "21"


@pytest.mark.parametrize("way", ["addBook", "importBooks"])
def test_a_catalogue_tells_the_family_name(almanac, tmp_path, way):
    (tmp_path / "isbns.txt").write_text(GERMAN.isbn)
    params = {"isbn": GERMAN.isbn} if way == "addBook" else {"path": str(tmp_path / "isbns.txt")}
    almanac.call(way, **params)
    [item] = json.loads(almanac.call("exportBooks", format="csl-json")["text"])
    assert item["author"] == [{"family": "Berg Roth", "given": "Jana"}]


def test_a_book_is_added_once_by_its_doi(almanac, services):
    found = almanac.call("lookupDOI", doi=f"https://doi.org/{BOOK_DOI.upper()}")
    assert (found["book"]["identifiers"], found["savedId"]) == ({"doi": BOOK_DOI}, None)
    added = almanac.call("addBook", doi=BOOK_DOI, tags=["work"], identifiers={"shelf": "4"})
    assert added["book"] == added["book"] | {
        "title": ACADEMIC.title, "isbn": ACADEMIC.isbn, "tags": ["work"],
        "identifiers": {"doi": BOOK_DOI, "shelf": "4"},
    }  # fmt: skip
    assert almanac.call("lookupDOI", doi=BOOK_DOI)["savedId"] == added["book"]["id"]
    assert not almanac.call("addBook", doi=f"doi:{BOOK_DOI}")["created"]
    assert not almanac.call("addBook", doi=BOOK_DOI, title="Typed")["created"]
    assert len(services.requests) == 1


def test_a_doi_finds_the_book_that_was_saved_by_its_other_isbn(almanac, services):
    electronic = isbn13("978144711578")
    work = crossref_work(ACADEMIC) | {"ISBN": [ACADEMIC.isbn, electronic]}
    services.routes[doi_path(BOOK_DOI)] = {"message": work}
    saved = almanac.call("addBook", title="Mine", isbn=electronic)["book"]
    assert almanac.call("lookupDOI", doi=BOOK_DOI)["savedId"] == saved["id"]
    assert almanac.call("addBook", doi=BOOK_DOI)["book"] == saved


@pytest.mark.parametrize("method", ["lookupDOI", "addBook"])
def test_an_unknown_doi_is_refused(almanac, method):
    assert "does not know" in almanac.error(method, doi="10.1000/unknown")["message"]
    assert almanac.error(method, doi="9780140449266")["param"] == "doi"


@pytest.mark.parametrize("fault", [DOWN, Reply(), Reply("<html>"), Reply({"message": {}})])
def test_a_kept_doi_stands_in_when_crossref_fails(start, services, fault):
    start().call("lookupDOI", doi=BOOK_DOI)
    services.routes[doi_path(BOOK_DOI)] = services.routes[doi_path("10.1000/a")] = fault
    almanac = start("--timeout", 0.3)
    assert almanac.call("lookupDOI", doi=BOOK_DOI, refresh=True)["stale"]
    assert almanac.error("lookupDOI", doi="10.1000/a")["code"] in (2001, 2002)
