"""The same work in SQLite alone: one table, two indexes and FTS5."""

import sqlite3
import time
from contextlib import closing

SCHEMA = """
PRAGMA journal_mode = WAL;
CREATE TABLE book (
  id INTEGER PRIMARY KEY, title, author, isbn, publisher, published, pages, tags, status, rating,
  favorite, added
);
CREATE UNIQUE INDEX book_isbn ON book (isbn);
CREATE INDEX book_title ON book (title COLLATE NOCASE);
CREATE VIRTUAL TABLE search USING fts5 (
  title, author, publisher, tags, content = book, prefix = '2 3',
  tokenize = 'unicode61 remove_diacritics 2'
);
"""


def load(path, rows):
    """Seconds to store rows that are already parsed, in one transaction."""
    for file in path.parent.glob(path.name + "*"):
        file.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.executescript(SCHEMA)
        start = time.perf_counter()
        with db:
            db.executemany(f"INSERT INTO book VALUES (NULL{', ?' * 11})", rows)
            db.execute("INSERT INTO search (search) VALUES ('rebuild')")
        return time.perf_counter() - start


def total(db, prefix):
    return db.execute(
        "SELECT count(*) FROM search WHERE search MATCH ?", [f'"{prefix}"*']
    ).fetchone()[0]


def first_page(db, prefix):
    return db.execute(
        """SELECT book.* FROM search JOIN book ON book.id = search.rowid WHERE search MATCH ?
           ORDER BY book.title COLLATE NOCASE LIMIT 50""",
        [f'"{prefix}"*'],
    ).fetchall()
