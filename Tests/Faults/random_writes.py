"""Seeded writes of every kind, with so few names and numbers that they keep colliding."""

from exchange import table_text
from fake_books import Edition, numbered_isbn

TITLES = ["Ash", "Ash: A Life", "Birch", "Cedar", "Rivers vol. 1", "Rivers vol. 2"]
AUTHORS = ["Ana Vargas Luna", "Vargas Luna, Ana", "T. R. Vale", "TR Vale", "Bo Moss"]
TAGS = ["scifi", "SciFi", "sf", "Poems", "poems"]
SERIES = ["Fen", "fen", "Marsh"]
NO_UID = "00000000-0000-7000-8000-000000000000"


def look_up_its_books(almanac, services):
    """Fills the cache, from which `completeBooks` then works offline."""
    editions = [
        Edition(numbered_isbn(number), "Ash", ("Bo Moss",), "Elm", "2001") for number in range(4)
    ]
    services.books.open_library += editions
    for id in [almanac.send("lookupISBN", isbn=edition.isbn) for edition in editions]:
        almanac.result(id)


class Writer:
    def __init__(self, rng, folder):
        self.rng, self.path = rng, folder / "random.csv"

    def fields(self):
        rng = self.rng
        every = {
            "title": rng.choice(TITLES),
            "authors": rng.sample(AUTHORS, rng.randrange(3)),
            "isbn": rng.choice([None, numbered_isbn(rng.randrange(4))]),
            "tags": rng.sample(TAGS, rng.randrange(3)),
            "series": rng.choice([None, *SERIES]),
            "citationKey": rng.choice([None, "a", "b"]),
            "importIds": {"goodreads": str(rng.randrange(6))},
            "favorite": rng.random() < 0.5,
            "rating": rng.choice([None, 1, 2.5]),
            "review": rng.choice([None, "Good.", "Bad."]),
            "readings": [{"finished": str(rng.randrange(2000, 2003))}],
            "loan": rng.choice([None, {"to": "Bo"}]),
            "extra": {"Shelf": str(rng.randrange(3))},
            "status": rng.choice([None, "reading", "read", "abandoned"]),
            "editions": [{"isbn": numbered_isbn(rng.randrange(4, 7)), "format": "paperback"}],
            "files": [{"url": self.link()} for _ in range(rng.randrange(3))],
            "type": rng.choice(["book", "book", "chapter"]),
            "csl": {"volume": str(rng.randrange(2))},
            "shelfMark": rng.choice([None, "Hall"]),
            "owned": rng.random() < 0.5,
        }
        return dict(rng.sample(sorted(every.items()), rng.randrange(1, 6)))

    def link(self):
        return f"https://example.org/{self.rng.randrange(3)}.{self.rng.choice(['pdf', 'epub'])}"

    def city(self):
        return {"label": self.rng.choice([None, *TAGS]), "position": self.rng.randrange(1, 5)}

    def note(self):
        return {"text": f"Note {self.rng.randrange(4)}", "page": self.rng.choice([None, 1, 2])}

    def file(self):
        rng = self.rng
        rows = [["Title", "Author", "ISBN", "Tags", "Rating", "Notes"]] + [
            [
                rng.choice(TITLES), rng.choice(AUTHORS),
                rng.choice(["", numbered_isbn(rng.randrange(4))]), rng.choice(TAGS),
                rng.randrange(6), self.note()["text"],
            ]
            for _ in range(rng.randrange(1, 5))
        ]  # fmt: skip
        self.path.write_text(table_text(rows))
        return str(self.path)

    def options(self):
        flags = {name: self.rng.random() < 0.3 for name in ("preferFile", "skipRemoved")}
        return flags | {"match": self.rng.choice(["auto", "edition", "work"])}

    def renaming(self, names):
        return {"name": self.rng.choice(names), "newName": self.rng.choice(names)}

    def next(self, almanac):
        """A method and its parameters. It may well be refused, or change nothing."""
        rng = self.rng

        def any_of(method, key):
            return rng.choice(almanac.call(method)[key] or [{"id": 0, "title": "None"}])

        def book():
            return any_of("listBooks", "books")["id"]

        def note():
            return any_of("listNotes", "notes")["id"]

        def part(key):
            """The id of a book that has files or editions, and the uid of one."""
            books = almanac.call("listBooks")["books"]
            parts = [(book["id"], each["uid"]) for book in books for each in book[key]]
            return rng.choice(parts or [(0, NO_UID)])

        def split():
            key = rng.choice(["files", "editions"])
            id, uid = part(key)
            return {"id": id} | ({"files": [uid]} if key == "files" else {"edition": uid})

        writes = [
            lambda: ("addBook", {"title": "Ash", "notes": [self.note()]} | self.fields()),
            lambda: ("addBook", {"title": rng.choice(TITLES)} | self.fields()),
            lambda: ("addBook", any_of("listRemovedBooks", "books") | self.fields()),
            lambda: ("updateBook", {"id": book()} | self.fields()),
            lambda: ("removeBook", {"id": book()}),
            lambda: ("restoreBook", {"id": any_of("listRemovedBooks", "books")["id"]}),
            lambda: ("addNote", {"bookId": book()} | self.note()),
            lambda: ("updateNote", {"id": note()} | self.note()),
            lambda: ("removeNote", {"id": note()}),
            lambda: ("addCity", {"name": "Town", "latitude": rng.randrange(4), "longitude": 0}),
            lambda: ("updateCity", {"city": any_of("listCities", "cities")["id"]} | self.city()),
            lambda: ("removeCity", {"city": any_of("listCities", "cities")["id"]}),
            lambda: ("importBooks", {"path": self.file()} | self.options()),
            lambda: ("importBooks", {"path": self.file()} | self.options()),
            lambda: (
                "logReading",
                {"id": book()} | rng.choice([{"page": 5}, {"filePage": 9}, {"finished": True}]),
            ),
            lambda: ("updateBooks", {"where": {"tag": rng.choice(TAGS)}, "set": self.fields()}),
            lambda: ("removeBooks", {"where": {"series": rng.choice(SERIES)}}),
            lambda: ("completeBooks", {}),
            lambda: ("mergeBooks", {"ids": [book(), book()]}),
            lambda: ("markDistinct", {"ids": [book(), book()]}),
            lambda: ("mergeDuplicates", {}),
            lambda: ("addFile", {"id": book(), "url": self.link()}),
            lambda: ("removeFile", dict(zip(["id", "file"], part("files"), strict=True))),
            lambda: ("splitBook", split()),
            lambda: ("renameTag", self.renaming(TAGS)),
            lambda: ("renameSeries", self.renaming(SERIES)),
            lambda: (
                "renameAuthor",
                self.renaming(AUTHORS) | {"sortName": rng.choice([None, "Z, A"])},
            ),
            lambda: ("undo", {"change": any_of("listChanges", "changes")["id"]}),
        ]
        return rng.choice(writes)()
