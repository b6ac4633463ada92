"""Every method at two sizes of library, to find work that grows faster than its job."""

import itertools
import sys
from pathlib import Path

import libraries
from book_files import pdf
from fake_books import MONTE_CRISTO, cover_path, numbered_isbn
from fake_catalogues import BOOK_DOI
from measuring import seconds, side_by_side
from peers import MEDIUM, SMALL
from questions import with_readings
from reporting import duration, report_time

# How many times as long a job may take in ten times the library. Deeper trees and more cache
# misses make a little growth normal.
STEADY, LINEAR = 3, 15
ROUNDS = 9


class Library:
    """One of the two, with what the requests need to name."""

    def __init__(self, bench, server, folder, size):
        self.server, self.folder, self.size = server, folder, size
        self.rows = libraries.read_file(bench.files(size)[0])
        self.numbers = itertools.count(1)
        self.rare_word = libraries.title_words(self.rows)[-1]
        tags = [each for each in server.call("listSections")["sections"] if each["kind"] == "tag"]
        self.common_tag = max(tags, key=lambda tag: tag["total"])["name"]
        pdf(Path(folder, "book.pdf"), "One page", "Another")
        self.filed = self.add(fileUrl=f"{folder}/book.pdf")

    def id(self):
        """A book, or its note, that no request has had yet."""
        return next(self.numbers)

    def add(self, **fields):
        return self.server.call("addBook", title=f"Extra {self.id()}", **fields)["book"]["id"]

    def after(self, method, /, **params):
        """Does what the timed request needs first, and returns `params`."""
        self.server.call(method, **params)
        return params

    def named(self, field):
        """A new name, which one book has in `field`."""
        name = f"Name {self.id()}x"
        self.add(**{field: name if field == "series" else [name]})
        return {"name": name, "newName": name + "y"}

    def one_row(self):
        path = Path(self.folder, "row.csv")
        path.write_text(f"Title,Author\nImported {self.id()},Ann Moss\n")
        return str(path)

    def with_file(self):
        """A new book, and the uid of its file."""
        id = self.add()
        return id, self.server.call("addFile", id=id, url="https://example.org/a.pdf")["file"][
            "uid"
        ]

    def with_download(self, url):
        """A book whose cover has been fetched."""
        return self.after("getCover", id=self.add(coverUrl=url))


def steady_jobs(services):
    """Requests whose job is the same in any library: a method, a remark, and its parameters."""
    isbn, cover = MONTE_CRISTO.isbn, services.url + cover_path(MONTE_CRISTO)
    services.routes["/catalog.json"] = [{"title": "Listed", "authors": "Ann Moss", "pdf_url": ""}]
    catalog = {"url": services.url + "/catalog.json", "refresh": True}
    return [
        ("lookupISBN", "", lambda _: {"isbn": isbn}),
        ("lookupDOI", "", lambda _: {"doi": BOOK_DOI}),
        ("searchBooks", "", lambda _: {"title": "monte cristo"}),
        ("addBook", "", lambda it: {"title": f"New {it.id()}", "authors": ["Ann Moss"]}),
        ("getBook", "", lambda it: {"id": it.size - it.id()}),
        ("getBook", "by ISBN", lambda it: {"isbn": numbered_isbn(it.id())}),
        ("updateBook", "", lambda it: {"id": it.id(), "title": "Changed", "addTags": ["new"]}),
        ("logReading", "", lambda it: {"id": it.id(), "page": 12}),
        ("addNote", "", lambda it: {"bookId": it.id(), "text": "A thought"}),
        ("updateNote", "", lambda it: {"id": it.id(), "text": "Another"}),
        ("removeNote", "", lambda it: {"id": it.id()}),
        ("removeBook", "", lambda it: {"id": it.id()}),
        ("removeBook", "with a cover", lambda it: it.with_download(cover)),
        ("restoreBook", "", lambda it: it.after("removeBook", id=it.id())),
        ("undo", "", lambda it: it.add() and {}),
        ("listBooks", "", lambda _: {}),
        ("listBooks", "a rare word", lambda it: {"query": it.rare_word}),
        ("listBooks", "one author", lambda _: {"author": "Ann Moss"}),
        ("listNotes", "", lambda _: {}),
        ("listNotes", "of one book", lambda it: {"bookId": it.id()}),
        ("listNotes", "a rare word", lambda it: {"query": it.rare_word}),
        ("searchLibrary", "a rare word", lambda it: {"query": it.rare_word}),
        ("listChanges", "", lambda _: {}),
        ("listChanges", "of one book", lambda it: {"bookId": it.id()}),
        ("listRemovedBooks", "", lambda _: {}),
        ("updateBooks", "one", lambda it: {"where": {"ids": [it.id()]}, "addTags": ["one"]}),
        ("removeBooks", "one", lambda it: {"where": {"ids": [it.id()]}}),
        ("completeBooks", "one", lambda it: {"where": {"ids": [it.filed]}}),
        ("mergeBooks", "", lambda it: {"ids": [it.id(), it.id()]}),
        ("markDistinct", "", lambda it: {"ids": [it.id(), it.id()]}),
        ("renameTag", "of one book", lambda it: it.named("tags")),
        ("renameAuthor", "", lambda it: it.named("authors")),
        ("renameSeries", "", lambda it: it.named("series")),
        ("getCover", "", lambda _: {"url": cover}),
        ("getFile", "", lambda it: {"id": it.filed}),
        ("getPage", "", lambda it: {"id": it.filed, "page": 1}),
        ("findInFile", "", lambda it: {"id": it.filed, "query": "another"}),
        ("formatReferences", "one", lambda it: {"ids": [it.id()]}),
        ("syncStatus", "", lambda _: {}),
        ("dismissSyncConflicts", "", lambda _: {}),
        ("stopSync", "", lambda _: {}),
        ("addFile", "", lambda it: {"id": it.id(), "url": f"{it.folder}/book.pdf"}),
        ("removeFile", "", lambda it: dict(zip(("id", "file"), it.with_file(), strict=True))),
        ("splitBook", "", lambda it: {"id": (pair := it.with_file())[0], "files": [pair[1]]}),
        ("indexFiles", "", lambda _: {}),
        ("importBooks", "one row", lambda it: {"path": it.one_row()}),
        ("loadCatalog", "one row", lambda _: catalog),
        ("exportBooks", "one", lambda it: {"format": "bibtex", "ids": [it.id()]}),
        ("searchCities", "", lambda _: {"query": "London"}),
        ("addCity", "", lambda _: {"name": "London"}),
        ("listCities", "", lambda _: {}),
        ("updateCity", "", lambda it: {"city": "London", "label": f"Home {it.id()}"}),
        ("forecast", "", lambda _: {}),
        ("forecastAll", "", lambda _: {}),
        ("removeCity", "", lambda it: {"city": it.after("addCity", name="London")["name"]}),
        ("getSettings", "", lambda _: {}),
        ("updateSettings", "", lambda it: {"readingGoal": it.id()}),
        ("subscribe", "", lambda _: {"topics": []}),
        ("serverInfo", "", lambda _: {}),
        ("rpc.discover", "", lambda _: {}),
    ]


# Each goes through all the books, or a share of them.
LINEAR_READS = [
    ("listBooks", "a common word", lambda _: {"query": "the"}),
    ("listBooks", "the last page", lambda it: {"offset": it.size - 1000}),
    ("listNotes", "a common word", lambda _: {"query": "the"}),
    ("searchLibrary", "a common word", lambda _: {"query": "the"}),
    ("searchLibrary", "a typo", lambda _: {"query": "histroy"}),
    ("listSections", "", lambda _: {}),
    ("listAuthors", "which counts them all", lambda _: {}),
    ("listAuthors", "by a letter", lambda _: {"query": "s"}),
    ("listSeries", "", lambda _: {}),
    ("readingStats", "", lambda _: {}),
    ("findDuplicates", "", lambda _: {}),
]
LINEAR_WRITES = [
    ("exportBooks", "all", lambda it: {"format": "json", "path": f"{it.folder}/all.json"}),
    ("importBooks", "a dry run, on a copy", lambda it: {"path": it.one_row(), "dryRun": True}),
    ("backup", "", lambda it: {"path": f"{it.folder}/backup.db"}),
    ("mergeDuplicates", "", lambda _: {}),
    ("listBackups", "", lambda _: {}),
    ("restoreBackup", "", lambda it: {"path": f"{it.folder}/backup.db"}),
    ("updateBooks", "one in 30", lambda _: {"where": {"favorite": True}, "addTags": ["best"]}),
    ("renameTag", "of one in 5", lambda it: {"name": it.common_tag, "newName": "common"}),
    ("removeBooks", "one in 30", lambda _: {"where": {"favorite": True}}),
    ("undo", "of that", lambda _: {}),
    ("updateSettings", "`ignoreArticles`", lambda _: {"ignoreArticles": True}),
    ("purgeHistory", "", lambda _: {}),
]


def every_method(bench):
    """The table gets the worst of each kind of job, and standard error every figure."""

    def measure(jobs, **counts):
        for method, remark, params in jobs:
            large, small = side_by_side(
                *[
                    lambda it=it, m=method, p=params: seconds(it.server.asking(m, **p(it)))
                    for it in both
                ],
                **counts,
            )
            name = f"`{method}`" + (f", {remark}" if remark else "")
            figures = f"{duration(small)}, then {duration(large)}: {large / small:.1f}"
            print(f"  {name}: {figures}", file=sys.stderr)
            yield large / small, name, large, small

    with (
        bench.scratch() as large_dir,
        bench.scratch() as small_dir,
        with_readings(bench, large_dir, MEDIUM, has_notes=True) as large_server,
        with_readings(bench, small_dir, SMALL, has_notes=True) as small_server,
    ):
        both = [
            Library(bench, large_server, large_dir, MEDIUM),
            Library(bench, small_server, small_dir, SMALL),
        ]
        jobs = steady_jobs(bench.services)
        methods = {method["name"] for method in small_server.call("rpc.discover")["methods"]}
        timed = {method for method, *_ in jobs + LINEAR_READS + LINEAR_WRITES}
        # syncing.py times those that run git.
        apart = {"shutdown", "setUpSync", "sync", "eraseSyncHistory"}
        assert methods - timed == apart, "each method needs a job here"
        steady = list(measure(jobs, rounds=ROUNDS))
        linear = [
            *measure(LINEAR_READS, rounds=ROUNDS),
            *measure(LINEAR_WRITES, rounds=1, warm_ups=0),
        ]
    for kind, results, at_most in [("of one size", steady, STEADY), ("that grow", linear, LINEAR)]:
        _, name, *times = max(results)
        work = f"{MEDIUM:,} books and notes, worst of {len(results)} jobs {kind} ({name})"
        report_time(work, *times, f"at {SMALL:,}:", at_most)
