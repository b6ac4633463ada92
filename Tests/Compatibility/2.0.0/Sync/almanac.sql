PRAGMA application_id = 1097624929;
PRAGMA user_version = 3;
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
INSERT INTO book (id, title_key, author_key, tagged, identity_hash, title, subtitle, contributors, isbn, publisher, published, pages, language, description, subjects, series, series_index, cover_url, identifiers, favorite, status, rating, readings, review, citation_key, extra, added_at, updated_at, uid, revision, progress, loan, edition, publisher_place, authors, tags, import_ids, series_key, publisher_key, empty_fields, last_finished, earlier_finishes, format, first_published, owned, shelf_mark, editions, files, type, csl, bib_entry, other_formats, shelf_key) VALUES
  (1, 'etranger', 'camus  albert', 1, -8641589909586220948, 'L''Étranger', 'Roman', '[{"name":"Matthew Ward","role":"translator"}]', NULL, 'Gallimard', '1942-05', 185, 'fr', 'Lines,
"quoted".', '["Algeria"]', 'Cycle de l''absurde', 1.5, 'https://example.org/cover.jpg', '{"wikidata":"Q163297"}', 1, 'read', 4.5, '[{"started":"2019","finished":"2020-02-29","abandoned":false}]', 'Hot.', 'camus42', '{"Shelf":"3"}', 1546398245, 1767268800, X'019B796DD60070008001DEAB9A2FB766', 1, NULL, NULL, NULL, NULL, 'Albert Camus', 'Classicsfrançais', 'goodreads1', 'cycle de labsurde', -4548833177432891264, 8245263466528, '2020-02-29', NULL, NULL, NULL, 0, NULL, NULL, '[{"uid":"00000000-0000-7bc9-be44-f9150623341c","url":"https://example.org/book.epub","mimeType":"application/epub+zip"}]', NULL, NULL, NULL, NULL, NULL),
  (2, 'ash', 'moss  b', 0, -335711876065145386, 'Ash', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"citationKey":"mosselm"}', 0, NULL, NULL, NULL, NULL, 'mossash', NULL, 1767268800, 1767268800, X'019B796DD60070008002FEADB989E6CB', 4, NULL, NULL, NULL, NULL, 'B. Moss', NULL, NULL, NULL, NULL, 8451480551412, NULL, NULL, NULL, NULL, 1, NULL, '[{"uid":"00000000-0000-7d43-96a4-854a8136ea9b","isbn":"9788437604947","format":null,"publisher":null,"published":null,"pages":null,"edition":null,"publisherPlace":null,"coverUrl":null,"identifiers":{},"importIds":{},"citationKey":null}]', NULL, NULL, NULL, NULL, NULL, NULL),
  (4, 'oak', 'moss  b', 0, 907776682511490397, 'Oak', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'mossoak', NULL, 1767268800, 1767268800, X'019B796DD60070008004636CDBB177A5', 2, NULL, NULL, NULL, NULL, 'B. Moss', NULL, NULL, NULL, NULL, 8795078000628, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
  (6, 'ponds', '􏿿', 0, -4295610997868967155, 'Ponds', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'ponds', NULL, 1767268800, 1767268800, X'019B796DD6007000800642613DA94FB2', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 5496543117308, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, 'article-journal', '{"volume":"7"}', NULL, NULL, NULL),
  (7, 'walden', 'thoreau  henry david', 0, -8185318322341145337, 'Walden', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, 3.0, NULL, NULL, 'thoreauwalden', NULL, 1767268800, 1770033600, X'019B796DD60070008007FE2B8AD4E37F', 3, NULL, NULL, NULL, NULL, 'Henry David Thoreau', NULL, NULL, NULL, NULL, 8795076952052, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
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
  (5, 1, 4);
CREATE TABLE author (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  sort_key TEXT NOT NULL, person_key INTEGER, collated_key TEXT, -- shared by spellings that differ in case, accents or spacing
  UNIQUE (sort_key, name)
) STRICT;
INSERT INTO author (id, name, sort_key, person_key, collated_key) VALUES
  (1, 'Albert Camus', 'camus  albert', 6221858926895376261, NULL),
  (3, 'B. Moss', 'moss  b', 7431820030949892692, NULL),
  (4, 'Henry David Thoreau', 'thoreau  henry david', -1829518983278596754, NULL);
CREATE TABLE book_author (
  book_id INTEGER NOT NULL REFERENCES book ON DELETE CASCADE,
  position INTEGER NOT NULL,
  author_id INTEGER NOT NULL REFERENCES author,
  PRIMARY KEY (book_id, position)
) STRICT, WITHOUT ROWID;
INSERT INTO book_author (book_id, position, author_id) VALUES
  (1, 0, 1),
  (2, 0, 3),
  (4, 0, 3),
  (7, 0, 4);
CREATE INDEX book_author_author ON book_author (author_id);
CREATE TABLE tag (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  lowercase_name TEXT NOT NULL UNIQUE
) STRICT;
INSERT INTO tag (id, name, lowercase_name) VALUES
  (1, 'Classics', 'classics'),
  (2, 'français', 'français');
CREATE TABLE book_tag (
  book_id INTEGER NOT NULL REFERENCES book ON DELETE CASCADE,
  position INTEGER NOT NULL,
  tag_id INTEGER NOT NULL REFERENCES tag,
  PRIMARY KEY (book_id, position)
) STRICT, WITHOUT ROWID;
INSERT INTO book_tag (book_id, position, tag_id) VALUES
  (1, 0, 1),
  (1, 1, 2);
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
, uid BLOB, file_page INTEGER, location TEXT, comment TEXT, file BLOB, position REAL, file_offset INTEGER, file_length INTEGER) STRICT;
INSERT INTO note (id, book_id, kind, text, page, created_at, updated_at, uid, file_page, location, comment, file, position, file_offset, file_length) VALUES
  (1, 1, 'quote', 'Aujourd''hui, maman est morte.', 9, 1767268800, 1767268800, X'019B796DD600700080010FE75BA209FA', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
  (2, 7, 'note', 'Not sent yet.', NULL, 1772366400, 1772366400, X'019CA9450A00700080024ED9E356FBD7', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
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
INSERT INTO city (id, name, region, country, country_code, latitude, longitude, time_zone, added_at, uid, label, sort_order) VALUES
  (1, 'Cabin', NULL, NULL, NULL, 61.0, 8.0, NULL, 1767268800, X'019B796DD60070008001A4C92724EE3F', NULL, 1.0);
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
INSERT INTO setting (name, value) VALUES
  ('ignoreArticles', 'true'),
  ('readingGoals', '{"2026":12}');
CREATE TABLE revision (
  topic TEXT PRIMARY KEY,
  commits INTEGER NOT NULL
) STRICT;
INSERT INTO revision (topic, commits) VALUES
  ('books', 14),
  ('notes', 2),
  ('cities', 1),
  ('settings', 1);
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
INSERT INTO sort_rules (id, ignores_articles, collation, collator_version) VALUES
  (1, 1, NULL, NULL);
CREATE TABLE match_key (
  removed INTEGER NOT NULL,
  hash INTEGER NOT NULL,
  book_id INTEGER NOT NULL,
  PRIMARY KEY (removed, hash, book_id)
) STRICT, WITHOUT ROWID;
INSERT INTO match_key (removed, hash, book_id) VALUES
  (0, -8995457594933436855, 6),
  (0, -8481416543280552276, 4),
  (0, -3025250049538870485, 2),
  (0, -2371035563059705091, 2),
  (0, -300450458140898053, 2),
  (0, 340285164620229922, 1),
  (0, 5877625419522181676, 7),
  (1, 2284381699494659478, 5),
  (1, 3116456402744420687, 3);
CREATE TABLE fact (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT NOT NULL,
  key INTEGER NOT NULL, -- a hash
  book_uid BLOB,
  value BLOB NOT NULL
) STRICT;
INSERT INTO fact (id, kind, key, book_uid, value) VALUES
  (1, 'merged', 7815181854790086634, X'019B796DD60070008002FEADB989E6CB', X''),
  (2, 'distinct', 5038534607322869092, X'019B796DD60070008002FEADB989E6CB', X''),
  (3, 'distinct', 5038534607322869092, X'019B796DD60070008004636CDBB177A5', X''),
  (4, 'renamed', -8585870560828159649, NULL, X'422E204D6F7373'),
  (5, 'sortName', 7431820030949892692, NULL, X'4D6F73732C20422E'),
  (6, 'record', -7571091266977958775, X'019B796DD60070008007FE2B8AD4E37F', X'EFA91633000000008FDC499F9300D29A800000000069D95ADDE5E9752A8507A9E6FBAB26CC838F0D968B9BA87E'),
  (7, 'file', -6006090207282110439, NULL, X'EFA91633010000000000000000000000000000000000000000000000000000000000000034970DDF0F7CF61800000000000000008974B7258974B725');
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
INSERT INTO change (id, at, method, by_hand, undoes, undone, summary, root, is_redo) VALUES
  (1, 1767268800, 'addBook', 1, NULL, 0, 'Added "L''Étranger"', NULL, 0),
  (2, 1767268800, 'addBook', 1, NULL, 0, 'Added "Ash"', NULL, 0),
  (3, 1767268800, 'addBook', 1, NULL, 0, 'Added "Elm"', NULL, 0),
  (4, 1767268800, 'addBook', 1, NULL, 0, 'Added "Oak"', NULL, 0),
  (5, 1767268800, 'addBook', 1, NULL, 0, 'Added "Yew"', NULL, 0),
  (6, 1767268800, 'updateBook', 1, NULL, 0, 'Changed owned, editions of "Ash"', NULL, 0),
  (7, 1767268800, 'mergeBooks', 0, NULL, 0, 'Merged 1 book into "Ash"', NULL, 0),
  (8, 1767268800, 'markDistinct', 1, NULL, 0, 'Marked 2 books as distinct: "Ash", "Oak"', NULL, 0),
  (9, 1767268800, 'removeBook', 1, NULL, 0, 'Removed "Yew"', NULL, 0),
  (10, 1767268800, 'renameAuthor', 0, NULL, 0, 'Renamed the author "Bo Moss" to "B. Moss" in 2 books', NULL, 0),
  (11, 1767268800, 'addBook', 1, NULL, 0, 'Added "Ponds"', NULL, 0),
  (12, 1767268800, 'addCity', 1, NULL, 0, 'Added Cabin', NULL, 0),
  (13, 1767268800, 'importBooks', 0, NULL, 0, 'Added "Walden"', NULL, 0),
  (14, 1769947200, 'updateBook', 1, NULL, 0, 'Changed rating of "Walden"', NULL, 0),
  (15, 1769947200, 'sync', 0, NULL, 0, 'Received 1 book', NULL, 0),
  (16, 1772366400, 'addNote', 1, NULL, 0, 'Added a note to "Walden"', NULL, 0);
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
INSERT INTO edit (id, change_id, action, kind, uid, record_id, book_uid, before, after, restores, revision) VALUES
  (1, 1, 'add', 'book', X'019B796DD60070008001DEAB9A2FB766', 1, NULL, NULL, NULL, NULL, NULL),
  (2, 2, 'add', 'book', X'019B796DD60070008002FEADB989E6CB', 2, NULL, NULL, NULL, NULL, NULL),
  (3, 3, 'add', 'book', X'019B796DD6007000800309AF9C0B2F2E', 3, NULL, NULL, NULL, NULL, NULL),
  (4, 4, 'add', 'book', X'019B796DD60070008004636CDBB177A5', 4, NULL, NULL, NULL, NULL, NULL),
  (5, 5, 'add', 'book', X'019B796DD60070008005AC2DB42EA0FB', 5, NULL, NULL, NULL, NULL, NULL),
  (6, 6, 'update', 'book', X'019B796DD60070008002FEADB989E6CB', 2, NULL, '{"owned":false,"editions":[]}', '{"owned":true,"editions":[{"uid":"00000000-0000-7d43-96a4-854a8136ea9b","isbn":"9788437604947","format":null,"publisher":null,"published":null,"pages":null,"edition":null,"publisherPlace":null,"coverUrl":null,"identifiers":{},"importIds":{},"citationKey":null}]}', NULL, 1),
  (7, 7, 'add', 'fact', NULL, 1, NULL, NULL, '["merged","7815181854790086634","019b796d-d600-7000-8002-feadb989e6cb",""]', NULL, NULL),
  (8, 7, 'remove', 'book', X'019B796DD6007000800309AF9C0B2F2E', 3, NULL, NULL, NULL, NULL, NULL),
  (9, 7, 'update', 'book', X'019B796DD60070008002FEADB989E6CB', 2, NULL, '{"identifiers":{}}', '{"identifiers":{"citationKey":"mosselm"}}', NULL, 2),
  (10, 8, 'add', 'fact', NULL, 2, NULL, NULL, '["distinct","5038534607322869092","019b796d-d600-7000-8002-feadb989e6cb",""]', NULL, NULL),
  (11, 8, 'add', 'fact', NULL, 3, NULL, NULL, '["distinct","5038534607322869092","019b796d-d600-7000-8004-636cdbb177a5",""]', NULL, NULL),
  (12, 9, 'remove', 'book', X'019B796DD60070008005AC2DB42EA0FB', 5, NULL, NULL, NULL, NULL, NULL),
  (13, 10, 'update', 'book', X'019B796DD60070008002FEADB989E6CB', 2, NULL, '{"authors":["Bo Moss"]}', '{"authors":["B. Moss"]}', NULL, 3),
  (14, 10, 'update', 'book', X'019B796DD60070008004636CDBB177A5', 4, NULL, '{"authors":["Bo Moss"]}', '{"authors":["B. Moss"]}', NULL, 1),
  (15, 10, 'add', 'fact', NULL, 4, NULL, NULL, '["renamed","-8585870560828159649",null,"Qi4gTW9zcw=="]', NULL, NULL),
  (16, 10, 'add', 'fact', NULL, 5, NULL, NULL, '["sortName","7431820030949892692",null,"TW9zcywgQi4="]', NULL, NULL),
  (17, 11, 'add', 'book', X'019B796DD6007000800642613DA94FB2', 6, NULL, NULL, NULL, NULL, NULL),
  (18, 12, 'add', 'city', X'019B796DD60070008001A4C92724EE3F', 1, NULL, NULL, NULL, NULL, NULL),
  (19, 13, 'add', 'book', X'019B796DD60070008007FE2B8AD4E37F', 7, NULL, NULL, NULL, NULL, NULL),
  (20, 13, 'add', 'fact', NULL, 7, NULL, NULL, '["file","-6006090207282110439",null,"76kWMwEAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAANJcN3w989hgAAAAAAAAAAIl0tyWJdLcl"]', NULL, NULL),
  (21, 14, 'update', 'book', X'019B796DD60070008007FE2B8AD4E37F', 7, NULL, '{"rating":4,"updatedAt":"2026-01-01T12:00:00Z"}', '{"rating":2,"updatedAt":"2026-02-01T12:00:00Z"}', NULL, 1),
  (22, 15, 'update', 'book', X'019B796DD60070008007FE2B8AD4E37F', 7, NULL, '{"rating":2,"updatedAt":"2026-02-01T12:00:00Z"}', '{"rating":3,"updatedAt":"2026-02-02T12:00:00Z"}', NULL, 2),
  (23, 16, 'add', 'note', X'019CA9450A00700080024ED9E356FBD7', 2, X'019B796DD60070008007FE2B8AD4E37F', NULL, NULL, NULL, NULL);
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
INSERT INTO removed_book (id, uid, change_id, reason, citation_key, isbn, cover_url, fields, removed_at) VALUES
  (3, X'019B796DD6007000800309AF9C0B2F2E', 7, 'merge', 'mosselm', NULL, NULL, '{"id":3,"title":"Elm","authors":["Bo Moss"],"citationKey":"mosselm","addedAt":"2026-01-01T12:00:00Z","updatedAt":"2026-01-01T12:00:00Z","uid":"019b796d-d600-7000-8003-09af9c0b2f2e","revision":1}', NULL),
  (5, X'019B796DD60070008005AC2DB42EA0FB', 9, 'user', 'mossyew', NULL, NULL, '{"id":5,"title":"Yew","authors":["Bo Moss"],"citationKey":"mossyew","addedAt":"2026-01-01T12:00:00Z","updatedAt":"2026-01-01T12:00:00Z","uid":"019b796d-d600-7000-8005-ac2db42ea0fb","revision":1}', NULL);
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
INSERT INTO book_file (book_id, position, uid, url, mime_type) VALUES
  (1, 0, X'0000000000007BC9BE44F9150623341C', 'https://example.org/book.epub', 'application/epub+zip');
CREATE INDEX book_file_url ON book_file (url);
CREATE TABLE last_commit (
  id INTEGER PRIMARY KEY,
  link TEXT NOT NULL
) STRICT;
INSERT INTO last_commit (id, link) VALUES
  (1, 'almanac-commit:f486a4c263d45a5589e8fc87250a556c');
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
INSERT INTO sync_state (id, remote, folders, library, generation, base, reader, paused, synced_at, sequence) VALUES
  (1, '$REMOTE', '{}', '019b796d-d600-7000-8000-c2b3d70206e1', 1, 'a1c4bf4e419b48b4fcb4eea9cbbf24da9305e5fa', '2.0.0 b89f2222a10ab56d', 0, 1769947200, 5);
CREATE TABLE sync_dirty (
  kind TEXT NOT NULL,
  key TEXT NOT NULL,
  field TEXT NOT NULL,
  at INTEGER NOT NULL,
  by_hand INTEGER NOT NULL,
  sequence INTEGER NOT NULL,
  PRIMARY KEY (kind, key, field)
) STRICT, WITHOUT ROWID;
INSERT INTO sync_dirty (kind, key, field, at, by_hand, sequence) VALUES
  ('notes', '019ca945-0a00-7000-8002-4ed9e356fbd7', 'book', 1772366400, 0, 5),
  ('notes', '019ca945-0a00-7000-8002-4ed9e356fbd7', 'removed', 1772366400, 1, 5),
  ('notes', '019ca945-0a00-7000-8002-4ed9e356fbd7', 'uid', 1772366400, 0, 5);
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
INSERT INTO sync_conflict (id, uid, title, field, kept, offered) VALUES
  (1, X'019B796DD60070008007FE2B8AD4E37F', 'Walden', 'rating', '3', '2');
CREATE VIRTUAL TABLE book_search USING fts5 (
  title, authors, other,
  tokenize = "ascii tokenchars '+#'", prefix = '1 2 3', columnsize = 0
);
INSERT INTO book_search (rowid, title, authors, other) VALUES
  (1, 'letranger roman etranger', 'albert camus', 'gallimard cycle de labsurde classics francais absurde'),
  (2, 'ash', 'b moss', ''),
  (4, 'oak', 'b moss', ''),
  (6, 'ponds', '', ''),
  (7, 'walden', 'henry david thoreau', '');
CREATE VIRTUAL TABLE detail_search USING fts5 (
  text, tokenize = "ascii tokenchars '+#'", prefix = '1 2', columnsize = 0, detail = none
);
INSERT INTO detail_search (rowid, text) VALUES
  (1, 'matthew ward 1942 lines quoted algeria hot camus42 3'),
  (2, 'mossash'),
  (4, 'mossoak'),
  (6, 'ponds'),
  (7, 'thoreauwalden');
CREATE VIRTUAL TABLE note_search USING fts5 (
  text, tokenize = "ascii tokenchars '+#'", prefix = '1 2', columnsize = 0
);
INSERT INTO note_search (rowid, text) VALUES
  (1, 'aujourdhui maman est morte hui'),
  (2, 'not sent yet');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence (name, seq) VALUES
  ('fact', 7),
  ('book', 7),
  ('change', 16),
  ('note', 2),
  ('city', 1),
  ('sync_conflict', 1);
COMMIT;
