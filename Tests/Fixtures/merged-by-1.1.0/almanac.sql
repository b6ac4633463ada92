-- A library in which Almanac 1.1.0 merged books with files. It is never made anew.
PRAGMA application_id = 1097624929;
PRAGMA user_version = 2;
PRAGMA journal_mode = WAL;
BEGIN;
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
, uid BLOB, revision INTEGER NOT NULL DEFAULT 1, progress TEXT, loan TEXT, edition TEXT, publisher_place TEXT, authors TEXT, tags TEXT, import_ids TEXT, series_key TEXT, publisher_key INTEGER, empty_fields INTEGER, last_finished TEXT, earlier_finishes TEXT) STRICT;
INSERT INTO book (id, title_key, author_key, tagged, identity_hash, title, subtitle, contributors, isbn, publisher, published, pages, language, description, subjects, series, series_index, cover_url, file_url, identifiers, favorite, status, rating, readings, review, citation_key, extra, added_at, updated_at, uid, revision, progress, loan, edition, publisher_place, authors, tags, import_ids, series_key, publisher_key, empty_fields, last_finished, earlier_finishes) VALUES
  (1, 'ash', 'ruiz  ana', 0, NULL, 'Ash', NULL, NULL, '9780140449266', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '/books/a.pdf', '{"citationKey":"ruizash-2","isbn":"9780306406157"}', 0, 'reading', NULL, '[{"started":"2025-12-01","finished":null}]', NULL, 'ruizash', '{"Room":"hall","fileUrl":"/books/b.epub"}', 1767225600, 1767225600, X'019B76DAA8007000800191B3D7484488', 5, '{"page":5,"percent":null,"at":"2025-12-01T00:00:00Z","filePage":7}', NULL, NULL, NULL, 'Ana Ruiz', NULL, NULL, NULL, NULL, 15071608788, NULL, NULL),
  (3, 'rivers 011', '􏿿', 0, NULL, 'Rivers 1', NULL, NULL, '9780262510875', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'rivers', NULL, 1767225600, 1767225600, X'019B76DAA800700080039350020B5576', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 16173236188, NULL, NULL),
  (4, 'rivers 012', '􏿿', 0, 8529054848099274035, 'Rivers 2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"isbn":"9780262510875"}', 0, NULL, NULL, NULL, NULL, 'rivers-2', NULL, 1767225600, 1767225600, X'019B76DAA80070008004454C87FDAEFD', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 16173170684, NULL, NULL);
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
INSERT INTO book_count (books, favorites, untagged) VALUES
  (3, 0, 3);
CREATE TABLE author (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  sort_key TEXT NOT NULL, person_key INTEGER, collated_key TEXT, -- shared by spellings that differ in case, accents or spacing
  UNIQUE (sort_key, name)
) STRICT;
INSERT INTO author (id, name, sort_key, person_key, collated_key) VALUES
  (1, 'Ana Ruiz', 'ruiz  ana', -2528296568839535004, NULL);
CREATE TABLE book_author (
  book_id INTEGER NOT NULL REFERENCES book ON DELETE CASCADE,
  position INTEGER NOT NULL,
  author_id INTEGER NOT NULL REFERENCES author,
  PRIMARY KEY (book_id, position)
) STRICT, WITHOUT ROWID;
INSERT INTO book_author (book_id, position, author_id) VALUES
  (1, 0, 1);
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
, uid BLOB, file_page INTEGER, location TEXT, comment TEXT) STRICT;
INSERT INTO note (id, book_id, kind, text, page, created_at, updated_at, uid, file_page, location, comment) VALUES
  (1, 1, 'note', 'In the PDF', NULL, 1767225600, 1767225600, X'019B76DAA800700080013BDE7BC0F27D', 3, NULL, NULL),
  (2, 1, 'note', 'In the EPUB', NULL, 1767225600, 1767225600, X'019B76DAA8007000800208A9EFF8F0E5', 2, NULL, NULL);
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
INSERT INTO revision (topic, commits) VALUES
  ('books', 10),
  ('notes', 6),
  ('cities', 0),
  ('settings', 0);
CREATE UNIQUE INDEX book_uid ON book (uid);
CREATE UNIQUE INDEX note_uid ON note (uid);
CREATE UNIQUE INDEX city_uid ON city (uid);
CREATE INDEX book_facets ON book (
  id, empty_fields, rating, pages, published, last_finished, earlier_finishes, status, language,
  publisher_key, added_at, updated_at, favorite, series_key, series_index
);
CREATE INDEX book_cover ON book (cover_url) WHERE cover_url IS NOT NULL;
CREATE INDEX book_file ON book (file_url) WHERE file_url IS NOT NULL;
CREATE INDEX book_language ON book (language COLLATE NOCASE) WHERE language IS NOT NULL;
CREATE INDEX book_series ON book (series_key, series_index) WHERE series_key IS NOT NULL;
CREATE INDEX author_person ON author (person_key);
CREATE TABLE sort_rules (
  id INTEGER PRIMARY KEY,
  ignores_articles INTEGER NOT NULL,
  collation TEXT,
  collator_version TEXT
) STRICT;
INSERT INTO sort_rules (id, ignores_articles, collation, collator_version) VALUES
  (1, 0, NULL, NULL);
CREATE TABLE match_key (
  removed INTEGER NOT NULL,
  hash INTEGER NOT NULL,
  book_id INTEGER NOT NULL,
  PRIMARY KEY (removed, hash, book_id)
) STRICT, WITHOUT ROWID;
INSERT INTO match_key (removed, hash, book_id) VALUES
  (0, -7002380299791402219, 1),
  (0, -5968944133507114393, 3),
  (0, -3658602030130862924, 4),
  (0, 2909283286774030382, 1),
  (0, 3515330573621337607, 1),
  (0, 7449339313246944019, 4),
  (1, -7002380299791402219, 2),
  (1, 3515330573621337607, 2),
  (1, 5623253883881641370, 5);
CREATE TABLE fact (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT NOT NULL,
  key INTEGER NOT NULL, -- a hash
  book_uid BLOB,
  value BLOB NOT NULL
) STRICT;
INSERT INTO fact (id, kind, key, book_uid, value) VALUES
  (1, 'merged', -8678607785967011107, X'019B76DAA8007000800191B3D7484488', X'');
CREATE INDEX fact_key ON fact (key);
CREATE INDEX fact_book ON fact (book_uid) WHERE book_uid IS NOT NULL;
CREATE INDEX fact_renamed ON fact (id) WHERE kind = 'renamed';
CREATE INDEX note_order ON note (book_id, page IS NULL, page);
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
) STRICT;
INSERT INTO change (id, at, method, by_hand, undoes, undone, summary) VALUES
  (1, 1767225600, 'addBook', 1, NULL, 0, 'Added "Ash"'),
  (2, 1767225600, 'updateBook', 1, NULL, 0, 'Changed fileUrl of "Ash"'),
  (3, 1767225600, 'updateNote', 1, NULL, 0, 'Changed a note in "Ash"'),
  (4, 1767225600, 'logReading', 1, NULL, 0, 'Changed status, readings, progress of "Ash"'),
  (5, 1767225600, 'addBook', 1, NULL, 0, 'Added "Ash"'),
  (6, 1767225600, 'mergeBooks', 0, NULL, 0, 'Merged 1 book into "Ash"'),
  (7, 1767225600, 'updateBook', 1, NULL, 0, 'Changed extra of "Ash"'),
  (8, 1767225600, 'addBook', 1, NULL, 0, 'Added "Rivers 1"'),
  (9, 1767225600, 'addBook', 1, NULL, 0, 'Added "Rivers 2"'),
  (10, 1767225600, 'addBook', 1, NULL, 0, 'Added "Gone"'),
  (11, 1767225600, 'removeBook', 1, NULL, 0, 'Removed "Gone"');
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
) STRICT;
INSERT INTO edit (id, change_id, action, kind, uid, record_id, book_uid, before, after) VALUES
  (1, 1, 'add', 'book', X'019B76DAA8007000800191B3D7484488', 1, NULL, NULL, NULL),
  (2, 2, 'update', 'book', X'019B76DAA8007000800191B3D7484488', 1, NULL, '{"fileUrl":"/old/a.pdf"}', '{"fileUrl":"/books/a.pdf"}'),
  (3, 3, 'update', 'note', X'019B76DAA800700080013BDE7BC0F27D', 1, X'019B76DAA8007000800191B3D7484488', '{"filePage":null}', '{"filePage":3}'),
  (4, 4, 'update', 'book', X'019B76DAA8007000800191B3D7484488', 1, NULL, '{"status":null,"readings":[],"progress":null}', '{"status":"reading","readings":[{"started":"2025-12-01","finished":null}],"progress":{"page":5,"percent":null,"at":"2025-12-01T00:00:00Z","filePage":7}}'),
  (5, 5, 'add', 'book', X'019B76DAA8007000800202E2786249D5', 2, NULL, NULL, NULL),
  (6, 6, 'update', 'note', X'019B76DAA8007000800208A9EFF8F0E5', 2, X'019B76DAA8007000800191B3D7484488', '{"book":"019b76da-a800-7000-8002-02e2786249d5"}', '{"book":"019b76da-a800-7000-8001-91b3d7484488"}'),
  (7, 6, 'add', 'fact', NULL, 1, NULL, NULL, '["merged","-8678607785967011107","019b76da-a800-7000-8001-91b3d7484488",""]'),
  (8, 6, 'remove', 'book', X'019B76DAA8007000800202E2786249D5', 2, NULL, NULL, NULL),
  (9, 6, 'update', 'book', X'019B76DAA8007000800191B3D7484488', 1, NULL, '{"identifiers":{},"extra":{}}', '{"identifiers":{"citationKey":"ruizash-2","isbn":"9780306406157"},"extra":{"fileUrl":"/books/b.epub"}}'),
  (10, 7, 'update', 'book', X'019B76DAA8007000800191B3D7484488', 1, NULL, '{"extra":{"fileUrl":"/books/b.epub"}}', '{"extra":{"Room":"hall","fileUrl":"/books/b.epub"}}'),
  (11, 8, 'add', 'book', X'019B76DAA800700080039350020B5576', 3, NULL, NULL, NULL),
  (12, 9, 'add', 'book', X'019B76DAA80070008004454C87FDAEFD', 4, NULL, NULL, NULL),
  (13, 10, 'add', 'book', X'019B76DAA800700080053AB72AC9D08F', 5, NULL, NULL, NULL),
  (14, 11, 'remove', 'book', X'019B76DAA800700080053AB72AC9D08F', 5, NULL, NULL, NULL);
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
  file_url TEXT,
  fields TEXT NOT NULL -- JSON
) STRICT;
INSERT INTO removed_book (id, uid, change_id, reason, citation_key, isbn, cover_url, file_url, fields) VALUES
  (2, X'019B76DAA8007000800202E2786249D5', 6, 'merge', 'ruizash-2', '9780306406157', NULL, '/books/b.epub', '{"id":2,"title":"Ash","authors":["Ana Ruiz"],"isbn":"9780306406157","fileUrl":"/books/b.epub","citationKey":"ruizash-2","addedAt":"2026-01-01T00:00:00Z","updatedAt":"2026-01-01T00:00:00Z","uid":"019b76da-a800-7000-8002-02e2786249d5","revision":1}'),
  (5, X'019B76DAA800700080053AB72AC9D08F', 11, 'user', 'gone', NULL, NULL, '/books/gone.pdf', '{"id":5,"title":"Gone","fileUrl":"/books/gone.pdf","readings":[{"started":null,"finished":"2020"}],"citationKey":"gone","addedAt":"2026-01-01T00:00:00Z","updatedAt":"2026-01-01T00:00:00Z","uid":"019b76da-a800-7000-8005-3ab72ac9d08f","revision":1}');
CREATE INDEX removed_book_change ON removed_book (change_id);
CREATE INDEX removed_book_citation_key ON removed_book (citation_key COLLATE NOCASE);
CREATE TABLE removed_note (
  id INTEGER PRIMARY KEY,
  uid BLOB NOT NULL UNIQUE,
  book_uid BLOB NOT NULL,
  change_id INTEGER NOT NULL,
  with_book INTEGER NOT NULL, -- it comes back when its book does
  fields TEXT NOT NULL -- JSON
) STRICT;
INSERT INTO removed_note (id, uid, book_uid, change_id, with_book, fields) VALUES
  (3, X'019B76DAA800700080036BD9C8B7D856', X'019B76DAA800700080053AB72AC9D08F', 11, 1, '{"id":3,"bookId":5,"text":"Lost","createdAt":"2026-01-01T00:00:00Z","updatedAt":"2026-01-01T00:00:00Z","uid":"019b76da-a800-7000-8003-6bd9c8b7d856","filePage":1}');
CREATE INDEX removed_note_book ON removed_note (book_uid);
CREATE VIRTUAL TABLE book_search USING fts5 (
  title, authors, other,
  tokenize = "ascii tokenchars '+#'", prefix = '1 2 3', columnsize = 0
);
INSERT INTO book_search (rowid, title, authors, other) VALUES
  (1, 'ash', 'ana ruiz', ''),
  (3, 'rivers 1', '', ''),
  (4, 'rivers 2', '', '');
CREATE VIRTUAL TABLE detail_search USING fts5 (
  text, tokenize = "ascii tokenchars '+#'", prefix = '1 2', columnsize = 0, detail = none
);
INSERT INTO detail_search (rowid, text) VALUES
  (1, 'ruizash hall books b epub'),
  (3, 'rivers'),
  (4, 'rivers 2');
CREATE VIRTUAL TABLE note_search USING fts5 (
  text, tokenize = "ascii tokenchars '+#'", prefix = '1 2', columnsize = 0
);
INSERT INTO note_search (rowid, text) VALUES
  (1, 'in the pdf'),
  (2, 'in the epub');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence (name, seq) VALUES
  ('fact', 1),
  ('book', 5),
  ('change', 11),
  ('note', 3);
COMMIT;
