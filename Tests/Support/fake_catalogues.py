"""The library catalogues and Crossref, answering in their shapes from made-up books."""

from urllib.parse import quote
from xml.sax.saxutils import escape

from fake_books import Edition
from standin import Reply

PATHS = {
    "dnb": "/sru/dnb",
    "bnf": "/api/SRU",
    "ndl": "/api/opensearch",
    "k10plus": "/opac-de-627",
    "crossref": "/works",
}

# Each is known to one catalogue only. Names are "Family, Given".
HOLDINGS = {
    "dnb": Edition("9783000000010", "Das Moor", ("Berg Roth, Jana",), "Erle", "2021", 255, "ger"),
    "bnf": Edition("9782000000013", "Le marais", ("Aubry, Léa",), "Aulne", "2019", 534, "fre"),
    "ndl": Edition("9784000000017", "沼の話", ("山川, 花",), "榛書房", "2012", 290),
    "k10plus": Edition("9786050000016", "Bataklık", ("Kaya, Ada",), "Söğüt", "2026", 133, "tur"),
    "crossref": Edition(
        "9783540762430", "Wide Area Workflow Management", ("Riempp, Gerold",), "Springer", "1998"
    ),
}
BOOK_DOI = "10.1007/978-1-4471-1578-6"


class FakeCatalogues:
    def __init__(self, standin):
        self.holdings = {source: [edition] for source, edition in HOLDINGS.items()}
        for source, path in PATHS.items():
            standin.routes[path] = lambda request, source=source: self.answer(source, request)
        standin.routes[doi_path(BOOK_DOI)] = {"message": crossref_work(HOLDINGS["crossref"])}

    def answer(self, source, request):
        asked = " ".join(request.query.values())
        found = [
            edition
            for edition in self.holdings[source]
            if edition.isbn in asked or edition.title.split()[-1].lower() in asked.lower()
        ]
        if source == "ndl" and not {"isbn", "mediatype"} & request.query.keys():
            # Journals, which have no ISBN, fill most of the real one's page.
            found = [Edition("", "年報", ())] * (int(request.query["cnt"]) - 1) + found[:1]
        return reply(source, found)


def doi_path(doi):
    return "/works/" + quote(doi, safe="")


def reply(source, editions):
    if source == "crossref":
        works = [crossref_work(edition) for edition in editions]
        return Reply({"message": {"total-results": len(works), "items": works}})
    if source == "ndl":
        items = "".join(map(_item, editions))
        return Reply(
            '<rss xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:xsi="urn:xsi"><channel>'
            f"<totalResults>{len(editions)}</totalResults>{items}</channel></rss>"
        )
    return sru([(_unimarc if source == "bnf" else _marc21)(edition) for edition in editions])


def sru(records):
    data = "".join(f"<s:record><s:recordData>{each}</s:recordData></s:record>" for each in records)
    return _envelope(
        f"<s:numberOfRecords>{len(records)}</s:numberOfRecords><s:records>{data}</s:records>"
    )


def _envelope(content):
    return Reply(
        '<s:searchRetrieveResponse xmlns:s="http://www.loc.gov/zing/srw/">'
        f"{content}</s:searchRetrieveResponse>"
    )


DIAGNOSTIC = (
    "<diagnostic><uri>info:srw/diagnostic/1/1</uri><message>index down</message></diagnostic>"
)
SRU_ERROR = _envelope(f"<s:diagnostics>{DIAGNOSTIC}</s:diagnostics>")


def _marc(namespace, fields):
    def field(tag, indicators, subfields):
        parts = "".join(
            f'<subfield code="{code}">{escape(text)}</subfield>'
            for code, text in subfields.items()
            if text
        )
        first, second = indicators
        return f'<datafield tag="{tag}" ind1="{first}" ind2="{second}">{parts}</datafield>'

    content = "".join(field(*each) for each in fields)
    return f'<record xmlns="{namespace}"><leader>00000nam a22</leader>{content}</record>'


def _marc21(edition):
    fields = [
        ("020", "  ", {"a": edition.isbn}),
        ("041", "  ", {"a": edition.language}),
        *(("100", "1 ", {"a": name, "4": "aut"}) for name in edition.authors),
        ("245", "10", {"a": edition.title}),
        ("250", "  ", {"a": "2. Auflage"}),
        ("264", " 1", {"a": "Köln", "b": edition.publisher, "c": edition.date}),
        ("300", "  ", {"a": f"{edition.pages} Seiten"}),
    ]
    return _marc("http://www.loc.gov/MARC21/slim", fields)


def _unimarc(edition):
    fields = [
        ("010", "  ", {"a": edition.isbn}),
        ("101", "0 ", {"a": edition.language}),
        ("200", "1 ", {"a": edition.title, "b": "Texte imprimé"}),
        ("214", " 0", {"a": "Paris", "c": edition.publisher, "d": f"DL {edition.date}"}),
        ("215", "  ", {"a": f"1 vol. ({edition.pages} p.)"}),
        *(
            ("700", "  ", dict(zip("ab", name.split(", "), strict=True)))
            for name in edition.authors
        ),
    ]
    return _marc("info:lc/xmlns/marcxchange-v2", fields)


def _item(edition):
    creators = "".join(f"<dc:creator>{name}</dc:creator>" for name in edition.authors)
    return (
        f"<item><dc:title>{edition.title}</dc:title>{creators}"
        f"<dc:publisher>{edition.publisher}</dc:publisher><dc:date>{edition.date}</dc:date>"
        f"<dc:extent>{edition.pages}p</dc:extent>"
        f'<dc:identifier xsi:type="dcndl:ISBN">{edition.isbn}</dc:identifier></item>'
    )


def crossref_work(edition):
    names = [name.split(", ") for name in edition.authors]
    return {
        "DOI": BOOK_DOI,
        "type": "book",
        "title": [edition.title],
        "author": [{"family": family, "given": given} for family, given in names],
        "publisher": edition.publisher,
        "issued": {"date-parts": [[int(edition.date)]]},
        "ISBN": [edition.isbn],
    }
