"""Run by calibre-debug: adds a CSV's books through calibre's database API, then times searches."""

import csv
import json
import statistics
import sys
import time

from calibre.ebooks.metadata.book.base import Metadata
from calibre.library import db as open_library

source, folder, *queries = sys.argv[1:]
library = open_library(folder).new_api

books = []
with open(source, newline="", encoding="utf-8") as file:
    for row in csv.DictReader(file):
        book = Metadata(row["Title"], [row["Author"]])
        book.isbn, book.publisher = row["ISBN13"], row["Publisher"]
        book.tags = [tag for tag in row["Tags"].split(", ") if tag]
        books.append((book, {}))
start = time.perf_counter()
library.add_books(books, run_hooks=False)
added_per_second = len(books) / (time.perf_counter() - start)


def search(query):
    # A repeated search would come from calibre's cache of results.
    library.clear_search_caches()
    start = time.perf_counter()
    ids = library.multisort([("title", True)], library.search(query))
    [library.field_for("title", id) for id in ids[:50]]
    return time.perf_counter() - start


searches = {query: statistics.median(search(query) for _ in range(5)) for query in queries}
print(json.dumps({"addedPerSecond": added_per_second, "searches": searches}))
