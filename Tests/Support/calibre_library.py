"""A small calibre library, with just the tables and columns that an import reads."""

import json
import sqlite3
from contextlib import closing

from fake_books import PDF, png

HIGHLIGHT = {
    "highlighted_text": "Only in silence the word",
    "notes": "The epigraph.",
    "timestamp": "2024-01-20T21:00:00.500Z",
}
SCRIPT = f"""
CREATE TABLE books (id INTEGER PRIMARY KEY, title, timestamp, pubdate, series_index, path, uuid);
INSERT INTO books VALUES
  (1, 'A Wizard of Earthsea', '2023-12-02 09:30:00.25+00:00', '2012-09-10 22:00:00+00:00', 1.0,
   'Le Guin/Earthsea (1)', 'uuid-1'),
  (2, '=Untitled', '2024-04-05 08:00:00+00:00', '0101-01-01 00:00:00+00:00', 1.0, '..', 'uuid-2');
CREATE TABLE authors (id INTEGER PRIMARY KEY, name);
INSERT INTO authors VALUES (1, 'Example & Sons| Ltd'), (2, 'Ursula K. Le Guin'), (3, 'Unknown');
CREATE TABLE books_authors_link (id INTEGER PRIMARY KEY, book, author);
INSERT INTO books_authors_link VALUES (1, 1, 2), (2, 1, 1), (3, 2, 3);
CREATE TABLE tags (id INTEGER PRIMARY KEY, name);
INSERT INTO tags VALUES (1, 'Fantasy');
CREATE TABLE books_tags_link (id INTEGER PRIMARY KEY, book, tag);
INSERT INTO books_tags_link VALUES (1, 1, 1);
CREATE TABLE series (id INTEGER PRIMARY KEY, name);
INSERT INTO series VALUES (1, 'Earthsea Cycle');
CREATE TABLE books_series_link (id INTEGER PRIMARY KEY, book, series);
INSERT INTO books_series_link VALUES (1, 1, 1);
CREATE TABLE publishers (id INTEGER PRIMARY KEY, name);
CREATE TABLE books_publishers_link (id INTEGER PRIMARY KEY, book, publisher);
CREATE TABLE ratings (id INTEGER PRIMARY KEY, rating);
INSERT INTO ratings VALUES (2, 9);
CREATE TABLE books_ratings_link (id INTEGER PRIMARY KEY, book, rating);
INSERT INTO books_ratings_link VALUES (1, 1, 2);
CREATE TABLE identifiers (book, type, val);
INSERT INTO identifiers VALUES (1, 'isbn', '0547773749'), (1, 'uri', 'urn:uuid:1');
CREATE TABLE comments (book, text);
INSERT INTO comments VALUES (1, '<p>A shadow.</p><p>A name.</p>');
CREATE TABLE data (book, format, name);
INSERT INTO data VALUES (1, 'MOBI', 'Earthsea'), (1, 'EPUB', 'Gone'), (1, 'PDF', 'Earthsea');
CREATE TABLE custom_columns (id, label, datatype, normalized, mark_for_delete);
INSERT INTO custom_columns VALUES (1, 'read', 'bool', 0, 0), (2, 'sum', 'composite', 0, 0);
CREATE TABLE custom_column_1 (book, value);
INSERT INTO custom_column_1 VALUES (1, 1);
CREATE TABLE annotations (id INTEGER PRIMARY KEY, book, annot_data);
INSERT INTO annotations VALUES (1, 1, '{json.dumps(HIGHLIGHT)}'),
  (2, 1, '{json.dumps(HIGHLIGHT | {"removed": True})}');
"""


def make_library(folder, journal_mode="DELETE", more_sql=""):
    book = folder / "Le Guin/Earthsea (1)"
    book.mkdir(parents=True)
    (book / "cover.jpg").write_bytes(png(20, 30))
    (book / "Earthsea.pdf").write_bytes(PDF)
    with closing(sqlite3.connect(folder / "metadata.db")) as db:
        db.executescript(f"PRAGMA journal_mode = {journal_mode}; {SCRIPT} {more_sql}")
    return folder
