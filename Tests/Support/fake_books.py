"""Open Library, its covers and Google Books, answering in their shapes from a few real books."""

import re
import struct
import unicodedata
import zlib
from dataclasses import dataclass

from standin import Reply

BOOKS_PATH = "/api/books.json"
SEARCH_PATH = "/search.json"
VOLUMES_PATH = "/books/v1/volumes"

PDF = b"%PDF-1.4\n" + b"% a line of padding\n" * 200 + b"%%EOF\n"


def isbn13(body):
    """Completes twelve digits with their check digit."""
    total = sum(int(digit) * (3 if index % 2 else 1) for index, digit in enumerate(body))
    return f"{body}{-total % 10}"


def numbered_isbn(number):
    return isbn13(f"9798{number:08d}")


def png(width, height, colour=(0, 0, 0)):
    """A plain cover with a paler band across it."""

    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    pale = bytes((channel + 2 * 255) // 3 for channel in colour)
    rows = (pale if height // 4 < row < height // 2 else bytes(colour) for row in range(height))
    pixels = zlib.compress(b"".join(b"\0" + pixel * width for pixel in rows), 0 if width < 9 else 9)
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    )


@dataclass(frozen=True)
class Edition:
    isbn: str
    title: str
    authors: tuple = ()
    publisher: str | None = None
    date: str | None = None
    pages: int | None = None
    language: str = "eng"
    colour: tuple | None = None
    subtitle: str | None = None
    # These are its work's.
    description: str | None = None
    series: tuple = ()
    original_title: str | None = None

    @property
    def number(self):
        return int(self.isbn[-8:])

    def matches(self, query, title, author, isbn):
        def has(text, words):
            return all(word in _folded(text) for word in _folded(words).replace(",", "").split())

        names = " ".join(self.authors)
        is_named = has(f"{self.title} {names}", query) and has(self.title, title)
        return is_named and has(names, author) and isbn in ("", self.isbn)


MONTE_CRISTO = Edition(
    "9780140449266", "The Count of Monte Cristo", ("Alexandre Dumas",), "Penguin Classics",
    "May 27, 2003", 1276, colour=(40, 52, 92),
)  # fmt: skip
SOLITUDE = Edition(
    "9788437604947", "Cien años de soledad", ("Gabriel García Márquez",), "Cátedra", "2007", 550,
    "spa", (176, 122, 30),
)  # fmt: skip
SICP = Edition(
    "9780262510875", "Structure and Interpretation of Computer Programs",
    ("Harold Abelson", "Gerald Jay Sussman", "Julie Sussman"), "MIT Press", "July 1996", 657,
    colour=(84, 60, 140),
)  # fmt: skip
EARTHSEA = Edition(
    "9780547773742", "A Wizard of Earthsea", ("Ursula K. Le Guin",), "Houghton Mifflin Harcourt",
    "2012-09-11", 251, colour=(22, 110, 112), series=("Earthsea Cycle", "1"),
    description="A young mage hunts the shadow that he let loose.",
)  # fmt: skip
DISPOSSESSED = Edition(
    "9780061054884", "The Dispossessed", ("Ursula K. Le Guin",), "HarperPrism", "1994", 387,
    subtitle="An Ambiguous Utopia",
)  # fmt: skip
HOBBIT = Edition(
    "9780547928227", "The Hobbit", ("J. R. R. Tolkien",), "Mariner Books", "2012-09-18", 300,
    colour=(44, 104, 52),
)  # fmt: skip
UNKNOWN_ISBN = numbered_isbn(99_999_999)


class FakeBooks:
    """Only Google knows The Hobbit, and The Dispossessed has no cover."""

    def __init__(self, standin):
        self.standin = standin
        self.open_library = []
        self.broken = set()
        self.google = [MONTE_CRISTO, HOBBIT]
        for edition in (MONTE_CRISTO, SOLITUDE, SICP, EARTHSEA, DISPOSSESSED):
            self.add(edition)
        standin.routes |= {BOOKS_PATH: self.books, SEARCH_PATH: self.search}
        standin.routes |= {VOLUMES_PATH: self.volumes}

    def add(self, edition):
        self.open_library.append(edition)
        if edition.colour:
            self.standin.routes[cover_path(edition)] = lambda _: png(120, 180, edition.colour)

    def books(self, request):
        known = {f"ISBN:{edition.isbn}": edition for edition in self.open_library}
        known |= {f"OLID:OL{edition.number}M": edition for edition in self.open_library}
        keys = request.query["bibkeys"].split(",")
        if any(f"ISBN:{isbn}" in keys for isbn in self.broken):
            return {}
        shape = _details if request.query["jscmd"] == "details" else _record
        return {key: shape(known[key]) for key in keys if key in known}

    def search(self, request):
        terms = [request.query.get(name, "") for name in ("q", "title", "author", "isbn")]
        if "q" in request.query and (len(terms[0]) < 3 or terms[0] == "the"):
            return Reply({"detail": [{"msg": "Query too short"}]}, 422)
        if "title:" in terms[0] and re.search(r"(^|[ (])[',]", terms[0]):
            # The real one escapes the whole query, which then matches nothing.
            return {"numFound": 0, "docs": []}
        if terms[0].startswith("key:("):
            keys = terms[0][5:-1].split(" OR ")
            found = [edition for edition in self.open_library if _work_key(edition) in keys]
        else:
            query, title = re.fullmatch(r"(.*?)(?:title:\((.*)\))?", terms[0]).groups("")
            found = [
                edition
                for edition in self.open_library
                if edition.matches(query, title, *terms[2:])
                and _folded(terms[1]) in _folded(edition.original_title or edition.title)
            ]
        page = found[int(request.query.get("offset", 0)) :][: int(request.query["limit"])]
        return {"numFound": len(found), "docs": [_work(edition) for edition in page]}

    def volumes(self, request):
        if "key" not in request.query:
            error = {"message": "Quota exceeded", "errors": [{"reason": "rateLimitExceeded"}]}
            return Reply({"error": error}, 429)
        terms = dict.fromkeys(["", "intitle", "inauthor", "isbn"], "")
        for word in request.query["q"].split():
            operator, _, value = word.rpartition(":")
            terms[operator] = f"{terms[operator]} {value}".strip()
        found = [_volume(edition) for edition in self.google if edition.matches(*terms.values())]
        return {"totalItems": len(found)} | ({"items": found} if found else {})


def cover_path(edition):
    return f"/b/id/{edition.number}-L.jpg"


def cover_url(edition):
    return "https://covers.openlibrary.org" + cover_path(edition)


def _folded(text):
    return unicodedata.normalize("NFD", text).encode("ascii", "ignore").decode().lower()


def _present(members):
    return {name: value for name, value in members.items() if value}


def _record(edition):
    # Open Library sends accents decomposed, and leaves out whatever is empty.
    return _present(
        {
            "key": f"/books/OL{edition.number}M",
            "title": unicodedata.normalize("NFD", edition.title),
            "subtitle": edition.subtitle,
            "authors": [{"name": unicodedata.normalize("NFD", name)} for name in edition.authors],
            "publishers": edition.publisher and [{"name": edition.publisher}],
            "publish_date": edition.date,
            "number_of_pages": edition.pages,
            "identifiers": {"isbn_13": [edition.isbn], "openlibrary": [f"OL{edition.number}M"]},
            "cover": edition.colour and {"large": cover_url(edition)},
        }
    )


def _work_key(edition):
    return f"/works/OL{edition.number}W"


def _details(edition):
    details = {
        "title": edition.title,
        "languages": [{"key": f"/languages/{edition.language}"}],
        "works": [{"key": _work_key(edition)}],
    }
    return {"bib_key": f"ISBN:{edition.isbn}", "details": details}


def _work(edition):
    best = {
        "key": f"/books/OL{edition.number}M",
        "title": edition.title,
        "subtitle": edition.subtitle,
        "isbn": [edition.isbn],
        "publisher": edition.publisher and [edition.publisher],
        "publish_date": edition.date and [edition.date],
        "language": [edition.language],
        "cover_i": edition.colour and edition.number,
    }
    editions = {"numFound": 12, "docs": [_present(best)]}
    return _present(
        {
            "key": _work_key(edition),
            "title": edition.original_title or edition.title,
            "author_name": list(edition.authors),
            "description": edition.description,
            "series_name": list(edition.series[:1]),
            "series_position": list(edition.series[1:]),
            "editions": editions,
        }
    )


def _volume(edition):
    info = {
        "title": edition.title,
        "authors": list(edition.authors),
        "publisher": edition.publisher,
        "publishedDate": edition.date,
        "description": f"<p><b>{edition.title}</b> in one volume.</p><p>Notes &amp; maps.</p>",
        "industryIdentifiers": [{"type": "ISBN_13", "identifier": edition.isbn}],
        "pageCount": edition.pages,
        "language": edition.language[:2],
    }
    return {"id": f"volume{edition.number}", "volumeInfo": info}
