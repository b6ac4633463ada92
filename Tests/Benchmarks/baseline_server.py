"""The baseline: the same reply to `getBook` from the same database, in plain Python."""

import json
import sqlite3
import sys
import time

SELECT = """
SELECT id, title, subtitle, authors, contributors, isbn, publisher, published, pages, language,
  description, subjects, series, series_index, cover_url, NULL, identifiers, tags, favorite,
  status, rating, readings, review, citation_key, extra, import_ids, added_at, updated_at, uid,
  revision, progress, loan, edition, publisher_place, format, first_published, owned, shelf_mark,
  editions, files, coalesce(type, 'book'), csl, bib_entry
FROM book WHERE id = ?
"""
KEYS = [
    "id",
    "title",
    "subtitle",
    "authors",
    "contributors",
    "isbn",
    "publisher",
    "published",
    "pages",
    "language",
    "description",
    "subjects",
    "series",
    "seriesIndex",
    "coverUrl",
    "fileUrl",
    "identifiers",
    "tags",
    "favorite",
    "status",
    "rating",
    "readings",
    "review",
    "citationKey",
    "extra",
    "importIds",
    "addedAt",
    "updatedAt",
    "uid",
    "revision",
    "progress",
    "loan",
    "edition",
    "publisherPlace",
    "format",
    "firstPublished",
    "owned",
    "shelfMark",
    "editions",
    "files",
    "type",
    "csl",
    "bibEntry",
]

db = sqlite3.connect(sys.argv[1])
encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
for line in sys.stdin.buffer:
    request = json.loads(line)
    book = dict(zip(KEYS, db.execute(SELECT, [request["params"]["id"]]).fetchone(), strict=True))
    for key in ("authors", "tags", "importIds"):
        book[key] = book[key].split("\x1f") if book[key] else []
    book["importIds"] = dict(zip(book["importIds"][::2], book["importIds"][1::2], strict=True))
    for key in ("contributors", "subjects", "readings", "editions", "files"):
        book[key] = json.loads(book[key]) if book[key] else []
    for key in ("identifiers", "extra", "csl"):
        book[key] = json.loads(book[key]) if book[key] else {}
    for key in ("progress", "loan"):
        book[key] = json.loads(book[key]) if book[key] else None
    for key in ("addedAt", "updatedAt"):
        book[key] = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(book[key]))
    uid = book["uid"].hex()
    book["uid"] = f"{uid[:8]}-{uid[8:12]}-{uid[12:16]}-{uid[16:20]}-{uid[20:]}"
    book["favorite"], book["owned"] = bool(book["favorite"]), bool(book["owned"])
    book["fileUrl"] = book["files"][0]["url"] if book["files"] else None
    reply = {"jsonrpc": "2.0", "id": request["id"], "result": {"book": book}}
    sys.stdout.buffer.write(encode(reply).encode() + b"\n")
    sys.stdout.buffer.flush()
