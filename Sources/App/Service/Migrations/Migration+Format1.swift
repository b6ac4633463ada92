import BookModel
import Database
import JSON

extension Migration {
  static let format1 = Migration { try $0.execute(script: format1Schema) }

  private static let format1Schema = """
    CREATE TABLE book (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      -- These four are derived, and come first so that sorting never reads past long text.
      title_key TEXT NOT NULL,
      author_key TEXT NOT NULL,
      tagged INTEGER NOT NULL,
      identity_hash INTEGER, -- finds the duplicates of a book that has no ISBN
      title TEXT NOT NULL,
      subtitle TEXT,
      contributors TEXT, -- JSON, like the other lists and maps; NULL when empty
      isbn TEXT,
      publisher TEXT,
      published TEXT,
      pages INTEGER,
      language TEXT,
      description TEXT,
      subjects TEXT,
      series TEXT,
      series_index REAL,
      cover_url TEXT,
      file_url TEXT,
      identifiers TEXT,
      favorite INTEGER NOT NULL,
      status TEXT,
      rating REAL,
      readings TEXT,
      review TEXT,
      citation_key TEXT NOT NULL,
      extra TEXT,
      added_at INTEGER NOT NULL, -- Unix seconds, like every instant
      updated_at INTEGER NOT NULL
    ) STRICT;
    CREATE UNIQUE INDEX book_isbn ON book (isbn) WHERE isbn IS NOT NULL;
    CREATE UNIQUE INDEX book_citation_key ON book (citation_key COLLATE NOCASE);
    CREATE INDEX book_identity ON book (identity_hash) WHERE identity_hash IS NOT NULL;
    CREATE INDEX book_title ON book (title_key);
    CREATE INDEX book_author_order ON book (author_key);
    CREATE INDEX book_added ON book (added_at);
    CREATE INDEX book_favorite_title ON book (title_key) WHERE favorite;
    CREATE INDEX book_favorite_author_order ON book (author_key) WHERE favorite;
    CREATE INDEX book_favorite_added ON book (added_at) WHERE favorite;
    CREATE INDEX book_status ON book (status) WHERE status IS NOT NULL;
    CREATE INDEX book_untagged ON book (id) WHERE NOT tagged;

    -- One row, so that totals need no scan.
    CREATE TABLE book_count (
      books INTEGER NOT NULL,
      favorites INTEGER NOT NULL,
      untagged INTEGER NOT NULL
    ) STRICT;
    INSERT INTO book_count VALUES (0, 0, 0);

    CREATE TABLE author (
      id INTEGER PRIMARY KEY,
      name TEXT NOT NULL,
      sort_key TEXT NOT NULL, -- shared by spellings that differ in case, accents or spacing
      UNIQUE (sort_key, name)
    ) STRICT;

    CREATE TABLE book_author (
      book_id INTEGER NOT NULL REFERENCES book ON DELETE CASCADE,
      position INTEGER NOT NULL,
      author_id INTEGER NOT NULL REFERENCES author,
      PRIMARY KEY (book_id, position)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX book_author_author ON book_author (author_id);

    CREATE TABLE tag (
      id INTEGER PRIMARY KEY,
      name TEXT NOT NULL,
      lowercase_name TEXT NOT NULL UNIQUE
    ) STRICT;

    CREATE TABLE book_tag (
      book_id INTEGER NOT NULL REFERENCES book ON DELETE CASCADE,
      position INTEGER NOT NULL,
      tag_id INTEGER NOT NULL REFERENCES tag,
      PRIMARY KEY (book_id, position)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX book_tag_tag ON book_tag (tag_id);

    -- The record a book was imported from, such as a Goodreads Book Id.
    CREATE TABLE book_import (
      book_id INTEGER NOT NULL REFERENCES book ON DELETE CASCADE,
      source TEXT NOT NULL,
      record_id TEXT NOT NULL,
      PRIMARY KEY (book_id, source),
      UNIQUE (source, record_id)
    ) STRICT, WITHOUT ROWID;

    -- Words are folded and split before they get here. The rowid is the book's id.
    CREATE VIRTUAL TABLE book_search USING fts5 (
      title, authors, other,
      tokenize = "ascii tokenchars '+#'", prefix = '1 2 3', columnsize = 0
    );

    CREATE TABLE note (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      book_id INTEGER NOT NULL REFERENCES book ON DELETE CASCADE,
      kind TEXT NOT NULL,
      text TEXT,
      page INTEGER,
      created_at INTEGER NOT NULL,
      updated_at INTEGER NOT NULL
    ) STRICT;
    CREATE INDEX note_book ON note (book_id);

    CREATE VIRTUAL TABLE note_search USING fts5 (
      text, tokenize = "ascii tokenchars '+#'", columnsize = 0
    );

    CREATE TABLE catalog (
      url TEXT PRIMARY KEY,
      loaded_at INTEGER NOT NULL
    ) STRICT;

    CREATE TABLE city (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      name TEXT NOT NULL,
      region TEXT,
      country TEXT,
      country_code TEXT,
      latitude REAL NOT NULL,
      longitude REAL NOT NULL,
      time_zone TEXT,
      added_at INTEGER NOT NULL
    ) STRICT;

    -- The names that a city was added under, so that none is looked up twice.
    CREATE TABLE city_query (
      key TEXT PRIMARY KEY, -- what was typed, without case, accents or punctuation
      city_id INTEGER NOT NULL REFERENCES city ON DELETE CASCADE,
      alternatives TEXT NOT NULL -- JSON
    ) STRICT;
    CREATE INDEX city_query_city ON city_query (city_id);

    CREATE TABLE setting (
      name TEXT PRIMARY KEY,
      value TEXT NOT NULL -- JSON
    ) STRICT;

    -- Commits so far on each topic, by which processes notice each other's changes.
    CREATE TABLE revision (
      topic TEXT PRIMARY KEY,
      commits INTEGER NOT NULL
    ) STRICT;
    INSERT INTO revision VALUES ('books', 0), ('notes', 0), ('cities', 0), ('settings', 0);
    """
}
