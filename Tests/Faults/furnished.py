"""A library in which every method has work to do, and a call of each that does it."""

import json
import re
import shutil

from book_files import pdf
from fake_books import MONTE_CRISTO, SICP
from fake_catalogues import BOOK_DOI
from fake_weather import NOW
from probes import saved_books, write_books_csv

# What the services gave is in the cache, so no call waits for a rate limit.
FLAGS = ["--offline", "--now", NOW]
LONG = "Long enough to need pages of its own. " * 400
FILE = "00000000-0000-7000-8000-000000000000"
PAIR = {"ids": [2, 3]}
EDITS = {
    "addBook": {"title": "Persuasion", "review": LONG, "notes": [{"text": "One"}]},
    "updateBook": {"id": 1, "review": LONG, "addTags": ["new"]},
    "removeBook": {"id": 1},
    "logReading": {"id": 1, "page": 9},
    "updateBooks": {"where": PAIR, "set": {"review": LONG}},
    "removeBooks": {"where": PAIR},
    "completeBooks": {"where": {"ids": [4]}},
    "addNote": {"bookId": 2, "text": LONG},
    "updateNote": {"id": 1, "text": LONG},
    "removeNote": {"id": 1},
    "mergeBooks": PAIR,
    "markDistinct": PAIR,
    "mergeDuplicates": {},
    "addFile": {"id": 2, "url": "{folder}/own.pdf"},
    "removeFile": {"id": 1, "file": FILE},
    "splitBook": {"id": 1, "files": [FILE]},
    "renameTag": {"name": "novels", "newName": "fiction"},
    "renameAuthor": {"name": "Jane Austen", "newName": "J. Austen"},
    "renameSeries": {"name": "Highbury", "newName": "Surrey"},
    "undo": {},
    "restoreBook": {"id": 5},
    "purgeHistory": {},
    "importBooks": {"path": "{folder}/books.csv"},
    "addCity": {"name": "Cabin", "latitude": 61, "longitude": 8},
    "updateCity": {"city": 1, "label": "Home"},
    "removeCity": {"city": 1},
    "updateSettings": {"ignoreArticles": True},
    "restoreBackup": {"path": "{folder}/early.db"},
}
# These write beside the library, or nowhere.
OTHERS = {
    "lookupISBN": {"isbn": SICP.isbn}, "lookupDOI": {"doi": BOOK_DOI}, "getBook": {"id": 1},
    "searchBooks": {"query": "earthsea"}, "listBooks": {}, "searchLibrary": {"query": "emna"},
    "listSections": {}, "listAuthors": {}, "listSeries": {}, "readingStats": {}, "listNotes": {},
    "getCover": {"id": 1}, "getFile": {"id": 1}, "getPage": {"id": 1, "page": 1}, "indexFiles": {},
    "findInFile": {"id": 1, "query": "marseilles"},
    "findDuplicates": {}, "listChanges": {"bookId": 1}, "listRemovedBooks": {}, "listCities": {},
    "exportBooks": {"format": "markdown", "path": "{folder}/data/notes/"}, "getSettings": {},
    "backup": {"path": "{folder}/data/backup.db", "overwrite": True}, "forecastAll": {},
    "searchCities": {"query": "London"}, "forecast": {"include": ["alerts", "air", "minutes"]},
    "loadCatalog": {"url": "{url}/catalog"}, "subscribe": {}, "serverInfo": {}, "rpc.discover": {},
    "listBackups": {}, "formatReferences": {"ids": [1]}, "syncStatus": {},
    "dismissSyncConflicts": {}, "stopSync": {},
}  # fmt: skip
CALLS = EDITS | OTHERS


class Furnished:
    def __init__(self, start, services, data_dir, folder):
        self._start, self._data_dir, self._copy = start, data_dir, folder / "furnished"
        self._places = {"{folder}": str(folder), "{url}": services.url}
        self._services = services

    def prepare(self, method):
        """Returns the method's parameters, with the library ready for them."""
        folder = self._copy.parent
        text = json.dumps(CALLS[method])
        for name, place in self._places.items():
            text = text.replace(name, place)
        params = json.loads(text)
        write_books_csv(folder / "books.csv", 20)
        pdf(folder / "own.pdf", "Marseilles")
        self._services.routes["/catalog"] = [{"title": "Pro Git"}]
        emma = {
            "title": "Emma",
            "authors": ["Jane Austen"],
            "series": "Highbury",
            "tags": ["novels"],
        }
        cover = MONTE_CRISTO.isbn if method == "getCover" else None
        almanac = self._start("--now", NOW, "--allow-private-hosts")
        almanac.call(
            "addBook",
            title="The Count",
            isbn=cover,
            files=[{"uid": FILE, "url": str(folder / "own.pdf")}],
            notes=[{"text": "Wait"}],
        )
        almanac.call("backup", path=str(folder / "early.db"))
        for _ in range(2):
            almanac.call("addBook", **emma, notes=[{"text": "Badly done"}], allowDuplicate=True)
        almanac.call("addBook", title="Programs", isbn=SICP.isbn)
        almanac.call("removeBook", id=almanac.call("addBook", title="Gone")["book"]["id"])
        almanac.call("addCity", name="Detroit", latitude=42.33, longitude=-83.05, countryCode="US")
        almanac.call("updateBooks", where=PAIR, set={"rating": 4})
        if method in ("completeBooks", "lookupISBN"):
            almanac.call("lookupISBN", isbn=SICP.isbn)
        elif re.match("lookup|search[BC]|forecast|getCover|loadCatalog", method):
            almanac.call(method, **params)
        assert almanac.close() == 0
        shutil.copytree(self._data_dir, self._copy)
        return params

    def reset(self):
        shutil.rmtree(self._data_dir)
        shutil.copytree(self._copy, self._data_dir)

    def start(self):
        return self._start(*FLAGS)

    def state(self):
        """All that a client can see of the library, as a new process finds it."""
        almanac = self.start()
        lists = ["listCities", "listChanges", "listRemovedBooks", "getSettings", "findDuplicates"]
        seen = [saved_books(almanac), *map(almanac.call, lists)]
        assert almanac.close() == 0
        return re.sub(r'"uid": ".*?"', "", json.dumps(seen))
