-- The schema of almanac.db, format 3. Written by `make golden`.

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
, uid BLOB, revision INTEGER NOT NULL DEFAULT 1, progress TEXT, loan TEXT, edition TEXT, publisher_place TEXT, authors TEXT, tags TEXT, import_ids TEXT, series_key TEXT, publisher_key INTEGER, empty_fields INTEGER, last_finished TEXT, earlier_finishes TEXT, format TEXT, first_published INTEGER, owned INTEGER NOT NULL DEFAULT 0, shelf_mark TEXT, editions TEXT, files TEXT, type TEXT, csl TEXT, bib_entry TEXT, other_formats TEXT, shelf_key INTEGER) STRICT;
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

CREATE TABLE book_count (
  books INTEGER NOT NULL,
  favorites INTEGER NOT NULL,
  untagged INTEGER NOT NULL
) STRICT;

CREATE TABLE author (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  sort_key TEXT NOT NULL, person_key INTEGER, collated_key TEXT, -- shared by spellings that differ in case, accents or spacing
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

CREATE TABLE book_import (
  book_id INTEGER NOT NULL REFERENCES book ON DELETE CASCADE,
  source TEXT NOT NULL,
  record_id TEXT NOT NULL,
  PRIMARY KEY (book_id, source),
  UNIQUE (source, record_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE note (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  book_id INTEGER NOT NULL REFERENCES book ON DELETE CASCADE,
  kind TEXT NOT NULL,
  text TEXT,
  page INTEGER,
  created_at INTEGER NOT NULL,
  updated_at INTEGER NOT NULL
, uid BLOB, file_page INTEGER, location TEXT, comment TEXT, file BLOB, position REAL, file_offset INTEGER, file_length INTEGER) STRICT;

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
, uid BLOB, label TEXT, sort_order REAL NOT NULL DEFAULT 0) STRICT;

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

CREATE TABLE revision (
  topic TEXT PRIMARY KEY,
  commits INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX book_uid ON book (uid);
CREATE UNIQUE INDEX note_uid ON note (uid);
CREATE UNIQUE INDEX city_uid ON city (uid);
CREATE INDEX book_cover ON book (cover_url) WHERE cover_url IS NOT NULL;
CREATE INDEX book_language ON book (language COLLATE NOCASE) WHERE language IS NOT NULL;
CREATE INDEX book_series ON book (series_key, series_index) WHERE series_key IS NOT NULL;
CREATE INDEX author_person ON author (person_key);

CREATE TABLE sort_rules (
  id INTEGER PRIMARY KEY,
  ignores_articles INTEGER NOT NULL,
  collation TEXT,
  collator_version TEXT
) STRICT;

CREATE TABLE match_key (
  removed INTEGER NOT NULL,
  hash INTEGER NOT NULL,
  book_id INTEGER NOT NULL,
  PRIMARY KEY (removed, hash, book_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE fact (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT NOT NULL,
  key INTEGER NOT NULL, -- a hash
  book_uid BLOB,
  value BLOB NOT NULL
) STRICT;
CREATE INDEX fact_key ON fact (key);
CREATE INDEX fact_book ON fact (book_uid) WHERE book_uid IS NOT NULL;
CREATE INDEX fact_renamed ON fact (id) WHERE kind = 'renamed';

CREATE VIRTUAL TABLE book_search_word USING fts5vocab (book_search, row);

CREATE VIRTUAL TABLE detail_search_word USING fts5vocab (detail_search, row);

CREATE VIRTUAL TABLE note_search_word USING fts5vocab (note_search, row);

CREATE TABLE change (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  at INTEGER NOT NULL,
  method TEXT NOT NULL,
  by_hand INTEGER NOT NULL DEFAULT 0, -- its values are the user's own, not a file's
  undoes INTEGER,
  undone INTEGER NOT NULL DEFAULT 0,
  summary TEXT NOT NULL DEFAULT ''
, root INTEGER, is_redo INTEGER NOT NULL DEFAULT 0) STRICT;

CREATE TABLE edit (
  id INTEGER PRIMARY KEY,
  change_id INTEGER NOT NULL,
  action TEXT NOT NULL, -- add, update or remove
  kind TEXT NOT NULL, -- book, note, city, tag or fact
  uid BLOB,
  record_id INTEGER,
  book_uid BLOB, -- of a note
  before TEXT, -- JSON: the fields that changed
  after TEXT
, restores INTEGER, revision INTEGER) STRICT;
CREATE INDEX edit_change ON edit (change_id);
CREATE INDEX edit_uid ON edit (uid) WHERE uid IS NOT NULL;
CREATE INDEX edit_book ON edit (book_uid) WHERE book_uid IS NOT NULL;

CREATE TABLE removed_book (
  id INTEGER PRIMARY KEY,
  uid BLOB NOT NULL UNIQUE,
  change_id INTEGER NOT NULL,
  reason TEXT NOT NULL, -- user, undo or merge
  citation_key TEXT NOT NULL, -- these four repeat what is in fields
  isbn TEXT,
  cover_url TEXT,
  fields TEXT NOT NULL -- JSON
, removed_at INTEGER) STRICT;
CREATE INDEX removed_book_change ON removed_book (change_id);
CREATE INDEX removed_book_citation_key ON removed_book (citation_key COLLATE NOCASE);

CREATE TABLE removed_note (
  id INTEGER PRIMARY KEY,
  uid BLOB NOT NULL UNIQUE,
  book_uid BLOB NOT NULL,
  change_id INTEGER NOT NULL,
  with_book INTEGER NOT NULL, -- it comes back when its book does
  fields TEXT NOT NULL -- JSON
, removed_at INTEGER, reason TEXT) STRICT;
CREATE INDEX removed_note_book ON removed_note (book_uid);
CREATE INDEX note_order ON note (
  book_id, page IS NULL, page, coalesce(file_page, position, nullif(CAST(location AS INTEGER), 0), 9e99),
  file_offset
);
CREATE INDEX book_facets ON book (
  id, empty_fields, rating, pages, published, last_finished, earlier_finishes, status, language,
  publisher_key, added_at, updated_at, favorite, series_key, series_index, format, other_formats,
  shelf_key, first_published, type
);
CREATE INDEX book_read ON book (
  id, last_finished, earlier_finishes, pages, rating, language, authors, tags, status, type
) WHERE (last_finished IS NOT NULL OR status = 'read') AND type IS NULL;

CREATE TABLE book_file (
  book_id INTEGER NOT NULL REFERENCES book ON DELETE CASCADE,
  position INTEGER NOT NULL,
  uid BLOB,
  url TEXT NOT NULL,
  mime_type TEXT,
  PRIMARY KEY (book_id, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX book_file_url ON book_file (url);

CREATE TABLE last_commit (
  id INTEGER PRIMARY KEY,
  link TEXT NOT NULL
) STRICT;
CREATE INDEX change_root ON change (root) WHERE root IS NOT NULL;
CREATE INDEX change_to_undo ON change (id) WHERE NOT undone AND undoes IS NULL;

CREATE TABLE sync_state (
  id INTEGER PRIMARY KEY,
  remote TEXT NOT NULL,
  folders TEXT NOT NULL, -- JSON: each name's path on this machine
  library TEXT, -- the remote's name for the library
  generation INTEGER NOT NULL,
  base TEXT, -- the last commit taken in
  reader TEXT NOT NULL, -- the version of Almanac that took it in
  paused INTEGER NOT NULL,
  synced_at INTEGER,
  sequence INTEGER NOT NULL DEFAULT 0 -- rises with each transaction that writes to sync_dirty
) STRICT;

CREATE TABLE sync_dirty (
  kind TEXT NOT NULL,
  key TEXT NOT NULL,
  field TEXT NOT NULL,
  at INTEGER NOT NULL,
  by_hand INTEGER NOT NULL,
  sequence INTEGER NOT NULL,
  PRIMARY KEY (kind, key, field)
) STRICT, WITHOUT ROWID;

CREATE TABLE sync_pending (
  hash TEXT PRIMARY KEY,
  parent TEXT,
  sequence INTEGER NOT NULL -- the highest of sync_dirty that it covers
) STRICT;

CREATE TABLE sync_conflict (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  uid BLOB,
  title TEXT NOT NULL,
  field TEXT NOT NULL,
  kept TEXT NOT NULL, -- JSON, as is the next
  offered TEXT NOT NULL
) STRICT;

CREATE VIRTUAL TABLE book_search USING fts5 (
  title, authors, other,
  tokenize = "ascii tokenchars '+#'", prefix = '1 2 3', columnsize = 0
);

CREATE VIRTUAL TABLE detail_search USING fts5 (
  text, tokenize = "ascii tokenchars '+#'", prefix = '1 2', columnsize = 0, detail = none
);

CREATE VIRTUAL TABLE note_search USING fts5 (
  text, tokenize = "ascii tokenchars '+#'", prefix = '1 2', columnsize = 0
);
