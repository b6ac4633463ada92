-- A library into which Almanac 1.1.0 imported four small files. It is never made anew.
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
  (1, 'ash', 'ruiz  ana', 1, -3358287112179206108, 'Ash', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 'read', 2.0, NULL, 'Draft.', 'ruizash', NULL, 1767225600, 1767225600, X'019B76DAA800700080011F06BB515432', 1, NULL, NULL, NULL, NULL, 'Ana Ruiz', 'old', 'goodreads1', NULL, NULL, 16133783540, NULL, NULL),
  (2, 'emma', 'vale  t', 1, 7602544039791198648, 'Emma', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, 3.0, NULL, 'First view', 'valeemma', NULL, 1767225600, 1767225600, X'019B76DAA800700080021B6FBD6C85D5', 1, NULL, NULL, NULL, NULL, 'T Vale', 'y2021', NULL, NULL, NULL, 16167862260, NULL, NULL),
  (3, 'moor', 'lee  a', 0, 5042629452378182716, 'Moor', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'leemoor', NULL, 1767225600, 1767225600, X'019B76DAA80070008003D7F8BD0D8BE4', 1, NULL, NULL, NULL, NULL, 'A Lee', NULL, NULL, NULL, NULL, 16173236212, NULL, NULL),
  (4, 'rivers', 'vale  tom', 1, 5576158756603346475, 'Rivers', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'vale99', NULL, 1767225600, 1767225600, X'019B76DAA80070008004BDD67EBB185C', 1, NULL, NULL, NULL, NULL, 'Tom Vale', 'thesis', NULL, NULL, NULL, 16164716532, NULL, NULL),
  (5, 'salt', 'vale  tom', 0, 7665506036500430968, 'Salt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'valesalt', NULL, 1767225600, 1767225600, X'019B76DAA8007000800593520FA4933D', 1, NULL, NULL, NULL, NULL, 'Tom Vale', NULL, NULL, NULL, NULL, 16173236212, NULL, NULL);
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
  (5, 0, 2);
CREATE TABLE author (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  sort_key TEXT NOT NULL, person_key INTEGER, collated_key TEXT, -- shared by spellings that differ in case, accents or spacing
  UNIQUE (sort_key, name)
) STRICT;
INSERT INTO author (id, name, sort_key, person_key, collated_key) VALUES
  (1, 'Ana Ruiz', 'ruiz  ana', -2528296568839535004, NULL),
  (2, 'T Vale', 'vale  t', 8249171324467708618, NULL),
  (3, 'A Lee', 'lee  a', 5537674334455675153, NULL),
  (4, 'Tom Vale', 'vale  tom', 7985244414481168506, NULL);
CREATE TABLE book_author (
  book_id INTEGER NOT NULL REFERENCES book ON DELETE CASCADE,
  position INTEGER NOT NULL,
  author_id INTEGER NOT NULL REFERENCES author,
  PRIMARY KEY (book_id, position)
) STRICT, WITHOUT ROWID;
INSERT INTO book_author (book_id, position, author_id) VALUES
  (1, 0, 1),
  (2, 0, 2),
  (3, 0, 3),
  (4, 0, 4),
  (5, 0, 4);
CREATE INDEX book_author_author ON book_author (author_id);
CREATE TABLE tag (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  lowercase_name TEXT NOT NULL UNIQUE
) STRICT;
INSERT INTO tag (id, name, lowercase_name) VALUES
  (1, 'old', 'old'),
  (2, 'y2021', 'y2021'),
  (3, 'thesis', 'thesis');
CREATE TABLE book_tag (
  book_id INTEGER NOT NULL REFERENCES book ON DELETE CASCADE,
  position INTEGER NOT NULL,
  tag_id INTEGER NOT NULL REFERENCES tag,
  PRIMARY KEY (book_id, position)
) STRICT, WITHOUT ROWID;
INSERT INTO book_tag (book_id, position, tag_id) VALUES
  (1, 0, 1),
  (2, 0, 2),
  (4, 0, 3);
CREATE INDEX book_tag_tag ON book_tag (tag_id);
CREATE TABLE book_import (
  book_id INTEGER NOT NULL REFERENCES book ON DELETE CASCADE,
  source TEXT NOT NULL,
  record_id TEXT NOT NULL,
  PRIMARY KEY (book_id, source),
  UNIQUE (source, record_id)
) STRICT, WITHOUT ROWID;
INSERT INTO book_import (book_id, source, record_id) VALUES
  (1, 'goodreads', '1');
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
  (1, 5, 'quote', 'The tide.', NULL, 1767225600, 1767225600, X'019B76DAA800700080017372F6A989FA', NULL, '40', 'Mostly true');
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
  ('books', 4),
  ('notes', 1),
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
  (0, -7819784687335448827, 5),
  (0, -5027844606789786008, 4),
  (0, -3799083200524837471, 2),
  (0, -3453712415780818590, 3),
  (0, 3515330573621337607, 1);
CREATE TABLE fact (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT NOT NULL,
  key INTEGER NOT NULL, -- a hash
  book_uid BLOB,
  value BLOB NOT NULL
) STRICT;
INSERT INTO fact (id, kind, key, book_uid, value) VALUES
  (1, 'record', 4725380906408879759, X'019B76DAA800700080011F06BB515432', X'D7D7D495247C81CEAC4D28CA71E3F1F2014A9790FA976D1C759EE9752A6B151A56E5AB26CC57FD5B7554AA72DF5F66EEA4729BA87E8550C8771783371A7DAC86F35407EAAD'),
  (2, 'record', 3643573307115162876, X'019B76DAA800700080021B6FBD6C85D5', X'8BF4AB6AD7E1A1722742F608BBC25A6501838B627EFB5F82C39FE9752A513C48044DAB26CCFDA7DD1F0F9BA87E95428C90E483371A3B7B83156207EAAD'),
  (3, 'record', 2533418540465917318, X'019B76DAA80070008003D7F8BD0D8BE4', X'8BF4AB6AD7E1A172BA8417DEBC0839FA016D9A3E4A0DD1A19620E9752A7F781D9D4EAB26CC'),
  (4, 'record', -7977613391062314493, X'019B76DAA80070008004BDD67EBB185C', X'B58273CF9FFE8563AA5AC3C0E63CA6990182BD5A9FCF2199D899E9752A335E19FA3AAB26CC49CC4B5EE8007E60E9972DEA8807EAAD'),
  (5, 'record', -6280191432911036796, X'019B76DAA8007000800593520FA4933D', X'F7FEBF2E8D15428E7C9B827776327A2D0113B88C996188C1E5D1E9752A335E19FA3AAB26CCCB109EF2D38E83C1331DFC47CCE48F6E');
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
  (1, 1767225600, 'importBooks', 0, NULL, 0, 'Added "Ash"'),
  (2, 1767225600, 'importBooks', 0, NULL, 0, 'Added 2 books'),
  (3, 1767225600, 'importBooks', 0, NULL, 0, 'Added "Rivers"'),
  (4, 1767225600, 'importBooks', 0, NULL, 0, 'Added "Salt"');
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
  (1, 1, 'add', 'book', X'019B76DAA800700080011F06BB515432', 1, NULL, NULL, NULL),
  (2, 2, 'add', 'book', X'019B76DAA800700080021B6FBD6C85D5', 2, NULL, NULL, NULL),
  (3, 2, 'add', 'book', X'019B76DAA80070008003D7F8BD0D8BE4', 3, NULL, NULL, NULL),
  (4, 3, 'add', 'book', X'019B76DAA80070008004BDD67EBB185C', 4, NULL, NULL, NULL),
  (5, 4, 'add', 'book', X'019B76DAA8007000800593520FA4933D', 5, NULL, NULL, NULL);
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
CREATE INDEX removed_note_book ON removed_note (book_uid);
CREATE VIRTUAL TABLE book_search USING fts5 (
  title, authors, other,
  tokenize = "ascii tokenchars '+#'", prefix = '1 2 3', columnsize = 0
);
INSERT INTO book_search (rowid, title, authors, other) VALUES
  (1, 'ash', 'ana ruiz', 'old'),
  (2, 'emma', 't vale', 'y2021'),
  (3, 'moor', 'a lee', ''),
  (4, 'rivers', 'tom vale', 'thesis'),
  (5, 'salt', 'tom vale', '');
CREATE VIRTUAL TABLE detail_search USING fts5 (
  text, tokenize = "ascii tokenchars '+#'", prefix = '1 2', columnsize = 0, detail = none
);
INSERT INTO detail_search (rowid, text) VALUES
  (1, 'draft ruizash'),
  (2, 'first view valeemma'),
  (3, 'leemoor'),
  (4, 'vale99'),
  (5, 'valesalt');
CREATE VIRTUAL TABLE note_search USING fts5 (
  text, tokenize = "ascii tokenchars '+#'", prefix = '1 2', columnsize = 0
);
INSERT INTO note_search (rowid, text) VALUES
  (1, 'the tide mostly true');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence (name, seq) VALUES
  ('fact', 5),
  ('book', 5),
  ('change', 4),
  ('note', 1);
COMMIT;
