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
"quoted".', '["Algeria"]', 'Cycle de l''absurde', 1.5, 'https://example.org/cover.jpg', '{"wikidata":"Q163297"}', 1, 'read', 4.5, '[{"started":"2019","finished":"2020-02-29","abandoned":false}]', 'Hot.', 'camus42', '{"Shelf":"3"}', 1546398245, 1773489600, X'019CEC37B60070008001B0FCBE62A760', 1, NULL, NULL, NULL, NULL, 'Albert Camus', 'Classicsfrançais', 'goodreads1', 'cycle de labsurde', -4548833177432891264, 8245263466528, '2020-02-29', NULL, NULL, NULL, 0, NULL, NULL, '[{"uid":"00000000-0000-7bc9-be44-f9150623341c","url":"https://example.org/book.epub","mimeType":"application/epub+zip"}]', NULL, NULL, NULL, NULL, NULL),
  (2, 'count of monte cristo', 'dumas  alexandre', 1, NULL, 'The Count of Monte Cristo', NULL, NULL, '9780140449266', 'Penguin Classics', '2003-05-27', 1276, 'en', NULL, NULL, NULL, NULL, 'https://covers.openlibrary.org/b/id/40449266-L.jpg', '{"openlibrary":"OL40449266M"}', 0, NULL, NULL, NULL, NULL, 'dumas2003count', NULL, 1773489600, 1773489600, X'019CEC37B600700080027C73D41B407C', 1, NULL, NULL, NULL, NULL, 'Alexandre Dumas', 'Classics', NULL, NULL, 7902319315748897560, 8795077786644, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
  (3, 'cien anos de soledad', 'marquez  gabriel garcia', 0, NULL, 'Cien años de soledad', NULL, NULL, '9788437604947', 'Cátedra', '2007', 550, 'es', NULL, NULL, NULL, NULL, 'https://covers.openlibrary.org/b/id/37604947-L.jpg', '{"openlibrary":"OL37604947M"}', 0, 'reading', NULL, '[{"started":"2026-03-14","finished":null,"abandoned":false}]', NULL, 'marquez2007cien', NULL, 1773489600, 1773489600, X'019CEC37B600700080034202E460314F', 4, '{"page":10,"percent":1.8,"at":"2026-03-14T12:00:00Z","filePage":null,"file":null,"fileOffset":null}', '{"to":"Bo","since":"2026"}', NULL, NULL, 'Gabriel García Márquez', NULL, NULL, NULL, 8877751597200974181, 8242098224148, NULL, NULL, NULL, NULL, 0, NULL, NULL, '[{"uid":"00000000-0000-73f8-8706-886d0905787b","url":"https://example.org/solitude.epub","mimeType":"application/epub+zip"}]', NULL, NULL, NULL, NULL, NULL),
  (4, '吾輩は猫である', 'natsume  soseki', 0, 8441103153574968321, '吾輩は猫である', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'xiamushuwu', NULL, 1773489600, 1773489600, X'019CEC37B600700080042BABA61A026D', 2, NULL, NULL, NULL, NULL, 'Natsume Sōseki', NULL, NULL, NULL, NULL, 8795078000628, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
  (5, 'book 0210', 'beethoven  ludwig van', 0, -7547744788259581489, 'Book 10', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'beethovenbook', NULL, 1773489600, 1773489600, X'019CEC37B60070008005AE10D146645F', 1, NULL, NULL, NULL, NULL, 'Ludwig van Beethoven', NULL, NULL, NULL, NULL, 8795078000628, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
  (6, 'pro git', 'chacon  scott', 0, 1494516424546762256, 'Pro Git', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'chaconpro', NULL, 1773489600, 1773489600, X'019CEC37B600700080060984FC0F1FA1', 1, NULL, NULL, NULL, NULL, 'Scott Chacon', NULL, 'hackerbookspro git / scott chacon', NULL, NULL, 8795044446196, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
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
  (6, 1, 4);
CREATE TABLE author (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  sort_key TEXT NOT NULL, person_key INTEGER, collated_key TEXT, -- shared by spellings that differ in case, accents or spacing
  UNIQUE (sort_key, name)
) STRICT;
INSERT INTO author (id, name, sort_key, person_key, collated_key) VALUES
  (1, 'Albert Camus', 'camus  albert', 6221858926895376261, NULL),
  (2, 'Alexandre Dumas', 'dumas  alexandre', -491533432677429102, NULL),
  (3, 'Gabriel García Márquez', 'marquez  gabriel garcia', -7877866983349124022, NULL),
  (5, 'Ludwig van Beethoven', 'beethoven  ludwig van', -5322177414462979519, NULL),
  (6, 'Scott Chacon', 'chacon  scott', -5030695592791924985, NULL),
  (7, 'Natsume Sōseki', 'natsume  soseki', 6469130564938679909, NULL);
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
  (5, 0, 5),
  (6, 0, 6),
  (4, 0, 7);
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
  (2, 0, 1),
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
  (1, 'goodreads', '1'),
  (6, 'hackerbooks', 'pro git / scott chacon');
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
  (1, 1, 'quote', 'Aujourd''hui, maman est morte.', 9, 1773489600, 1773489600, X'019CEC37B60070008001BE6266ABF5A6', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
  (2, 2, 'bookmark', NULL, 100, 1773489600, 1773489600, X'019CEC37B60070008002E3A93DF79DF6', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
CREATE TABLE catalog (
  url TEXT PRIMARY KEY,
  loaded_at INTEGER NOT NULL
) STRICT;
INSERT INTO catalog (url, loaded_at) VALUES
  ('https://openlibrary.org/catalog.json', 1773489600);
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
  (1, 'Paris', 'Texas', 'United States', 'US', 33.661, -95.556, 'America/Chicago', 1773489600, X'019CEC37B600700080014283993B974A', NULL, 1.0),
  (2, 'Bogotá', 'Bogota D.C.', 'Colombia', 'CO', 4.61, -74.082, 'America/Bogota', 1773489600, X'019CEC37B600700080028C12DC1D3423', NULL, 2.0);
CREATE TABLE city_query (
  key TEXT PRIMARY KEY, -- what was typed, without case, accents or punctuation
  city_id INTEGER NOT NULL REFERENCES city ON DELETE CASCADE,
  alternatives TEXT NOT NULL -- JSON
) STRICT;
INSERT INTO city_query (key, city_id, alternatives) VALUES
  ('paris tx', 1, '[{"name":"Paris","region":"Île-de-France","country":"France","countryCode":"FR","latitude":48.853,"longitude":2.349,"timeZone":"Europe/Paris"},{"name":"Paris","region":"Tennessee","country":"United States","countryCode":"US","latitude":36.302,"longitude":-88.327,"timeZone":"America/Chicago"}]'),
  ('bogota', 2, '[{"name":"Bogota","region":"New Jersey","country":"United States","countryCode":"US","latitude":40.876,"longitude":-74.03,"timeZone":"America/New_York"}]');
CREATE INDEX city_query_city ON city_query (city_id);
CREATE TABLE setting (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL -- JSON
) STRICT;
INSERT INTO setting (name, value) VALUES
  ('sort', '"author"'),
  ('favoritesFirst', 'true'),
  ('units', '"imperial"'),
  ('ignoreArticles', 'true');
CREATE TABLE revision (
  topic TEXT PRIMARY KEY,
  commits INTEGER NOT NULL
) STRICT;
INSERT INTO revision (topic, commits) VALUES
  ('books', 13),
  ('notes', 4),
  ('cities', 4),
  ('settings', 2);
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
  (0, -6633020220105153341, 5),
  (0, -5231254221264008708, 2),
  (0, -4125809153229522822, 5),
  (0, -4057323822718140820, 3),
  (0, -3280158394929487562, 6),
  (0, -2696538533097367395, 3),
  (0, -2572398147185989471, 6),
  (0, -1313964497568501933, 4),
  (0, 340285164620229922, 1),
  (0, 8686135777141173381, 2),
  (1, -193724902312804567, 7);
CREATE TABLE fact (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT NOT NULL,
  key INTEGER NOT NULL, -- a hash
  book_uid BLOB,
  value BLOB NOT NULL
) STRICT;
INSERT INTO fact (id, kind, key, book_uid, value) VALUES
  (1, 'record', 2074472075689566131, X'019CEC37B600700080060984FC0F1FA1', X'816C919800000000C693C63290E082EB8000000000ABFAEC6258E9752A37E2280090AB26CC'),
  (2, 'file', -7286831676286998547, NULL, X'816C919801000000000000000000000000000000000000000000000000000000000000000000000000000000F935FEF5DB4F0999B39FF19FB39FF19F'),
  (3, 'renamed', 930655218579586730, NULL, X'4E617473756D652053C58D73656B69'),
  (4, 'sortName', 6469130564938679909, NULL, X'4E617473756D652C2053C58D73656B69'),
  (5, 'distinct', 6475822131367956495, X'019CEC37B600700080042BABA61A026D', X''),
  (6, 'distinct', 6475822131367956495, X'019CEC37B60070008005AE10D146645F', X'');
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
  (1, 1773489600, 'addBook', 1, NULL, 0, 'Added "L''Étranger"', NULL, 0),
  (2, 1773489600, 'addBook', 1, NULL, 0, 'Added "The Count of Monte Cristo"', NULL, 0),
  (3, 1773489600, 'addBook', 1, NULL, 0, 'Added "Cien años de soledad"', NULL, 0),
  (4, 1773489600, 'addBook', 1, NULL, 0, 'Added "吾輩は猫である"', NULL, 0),
  (5, 1773489600, 'addBook', 1, NULL, 0, 'Added "Book 10"', NULL, 0),
  (6, 1773489600, 'loadCatalog', 0, NULL, 0, 'Added "Pro Git"', NULL, 0),
  (7, 1773489600, 'addNote', 1, NULL, 0, 'Added a bookmark to "The Count of Monte Cristo"', NULL, 0),
  (8, 1773489600, 'addBook', 1, NULL, 0, 'Added "Removed"', NULL, 0),
  (9, 1773489600, 'removeBook', 1, NULL, 0, 'Removed "Removed"', NULL, 0),
  (10, 1773489600, 'addCity', 1, NULL, 0, 'Added Paris, Texas, United States', NULL, 0),
  (11, 1773489600, 'addCity', 1, NULL, 0, 'Added Bogotá, Bogota D.C., Colombia', NULL, 0),
  (12, 1773489600, 'addCity', 1, NULL, 0, 'Added London, England, United Kingdom', NULL, 0),
  (13, 1773489600, 'removeCity', 1, NULL, 0, 'Removed London, England, United Kingdom', NULL, 0),
  (14, 1773489600, 'renameAuthor', 0, NULL, 0, 'Renamed the author "夏目漱石" to "Natsume Sōseki" in 1 book', NULL, 0),
  (15, 1773489600, 'logReading', 1, NULL, 0, 'Changed status, readings, progress of "Cien años de soledad"', NULL, 0),
  (16, 1773489600, 'updateBooks', 1, NULL, 0, 'Changed loan of "Cien años de soledad"', NULL, 0),
  (17, 1773489600, 'addFile', 1, NULL, 0, 'Changed fileUrl, files of "Cien años de soledad"', NULL, 0),
  (18, 1773489600, 'markDistinct', 1, NULL, 0, 'Marked 2 books as distinct: "吾輩は猫である", "Book 10"', NULL, 0);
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
  (1, 1, 'add', 'book', X'019CEC37B60070008001B0FCBE62A760', 1, NULL, NULL, NULL, NULL, NULL),
  (2, 2, 'add', 'book', X'019CEC37B600700080027C73D41B407C', 2, NULL, NULL, NULL, NULL, NULL),
  (3, 3, 'add', 'book', X'019CEC37B600700080034202E460314F', 3, NULL, NULL, NULL, NULL, NULL),
  (4, 4, 'add', 'book', X'019CEC37B600700080042BABA61A026D', 4, NULL, NULL, NULL, NULL, NULL),
  (5, 5, 'add', 'book', X'019CEC37B60070008005AE10D146645F', 5, NULL, NULL, NULL, NULL, NULL),
  (6, 6, 'add', 'book', X'019CEC37B600700080060984FC0F1FA1', 6, NULL, NULL, NULL, NULL, NULL),
  (7, 6, 'add', 'fact', NULL, 2, NULL, NULL, '["file","-7286831676286998547",null,"gWyRmAEAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAD5Nf71208JmbOf8Z+zn/Gf"]', NULL, NULL),
  (8, 7, 'add', 'note', X'019CEC37B60070008002E3A93DF79DF6', 2, X'019CEC37B600700080027C73D41B407C', NULL, NULL, NULL, NULL),
  (9, 8, 'add', 'book', X'019CEC37B6007000800774E57162DD6E', 7, NULL, NULL, NULL, NULL, NULL),
  (10, 9, 'remove', 'book', X'019CEC37B6007000800774E57162DD6E', 7, NULL, NULL, NULL, NULL, NULL),
  (11, 10, 'add', 'city', X'019CEC37B600700080014283993B974A', 1, NULL, NULL, NULL, NULL, NULL),
  (12, 11, 'add', 'city', X'019CEC37B600700080028C12DC1D3423', 2, NULL, NULL, NULL, NULL, NULL),
  (13, 12, 'add', 'city', X'019CEC37B6007000800344A105B3E78E', 3, NULL, NULL, NULL, NULL, NULL),
  (14, 13, 'remove', 'city', X'019CEC37B6007000800344A105B3E78E', 3, NULL, '{"city":{"id":3,"name":"London","region":"England","country":"United Kingdom","countryCode":"GB","latitude":51.509,"longitude":-0.126,"timeZone":"Europe/London","addedAt":"2026-03-14T12:00:00Z","uid":"019cec37-b600-7000-8003-44a105b3e78e","label":null},"position":3,"typedAs":{"london":"[{\"name\":\"London\",\"region\":\"Ontario\",\"country\":\"Canada\",\"countryCode\":\"CA\",\"latitude\":42.983,\"longitude\":-81.233,\"timeZone\":\"America/Toronto\"},{\"name\":\"London\",\"region\":\"Ohio\",\"country\":\"United States\",\"countryCode\":\"US\",\"latitude\":39.886,\"longitude\":-83.448,\"timeZone\":\"America/New_York\"}]"}}', NULL, NULL, NULL),
  (15, 14, 'update', 'book', X'019CEC37B600700080042BABA61A026D', 4, NULL, '{"authors":["夏目漱石"]}', '{"authors":["Natsume Sōseki"]}', NULL, 1),
  (16, 14, 'add', 'fact', NULL, 3, NULL, NULL, '["renamed","930655218579586730",null,"TmF0c3VtZSBTxY1zZWtp"]', NULL, NULL),
  (17, 14, 'add', 'fact', NULL, 4, NULL, NULL, '["sortName","6469130564938679909",null,"TmF0c3VtZSwgU8WNc2VraQ=="]', NULL, NULL),
  (18, 15, 'update', 'book', X'019CEC37B600700080034202E460314F', 3, NULL, '{"status":"toRead","readings":[],"progress":null}', '{"status":"reading","readings":[{"started":"2026-03-14","finished":null,"abandoned":false}],"progress":{"page":10,"percent":1.8,"at":"2026-03-14T12:00:00Z","filePage":null,"file":null,"fileOffset":null}}', NULL, 1),
  (19, 16, 'update', 'book', X'019CEC37B600700080034202E460314F', 3, NULL, '{"loan":null}', '{"loan":{"to":"Bo","since":"2026"}}', NULL, 2),
  (20, 17, 'update', 'book', X'019CEC37B600700080034202E460314F', 3, NULL, '{"fileUrl":null,"files":[]}', '{"fileUrl":"https://example.org/solitude.epub","files":[{"uid":"00000000-0000-73f8-8706-886d0905787b","url":"https://example.org/solitude.epub","mimeType":"application/epub+zip"}]}', NULL, 3),
  (21, 18, 'add', 'fact', NULL, 5, NULL, NULL, '["distinct","6475822131367956495","019cec37-b600-7000-8004-2baba61a026d",""]', NULL, NULL),
  (22, 18, 'add', 'fact', NULL, 6, NULL, NULL, '["distinct","6475822131367956495","019cec37-b600-7000-8005-ae10d146645f",""]', NULL, NULL);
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
  (7, X'019CEC37B6007000800774E57162DD6E', 9, 'user', 'removed', NULL, NULL, '{"id":7,"title":"Removed","citationKey":"removed","addedAt":"2026-03-14T12:00:00Z","updatedAt":"2026-03-14T12:00:00Z","uid":"019cec37-b600-7000-8007-74e57162dd6e","revision":1}', NULL);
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
INSERT INTO removed_note (id, uid, book_uid, change_id, with_book, fields, removed_at, reason) VALUES
  (3, X'019CEC37B6007000800360617CA01AB4', X'019CEC37B6007000800774E57162DD6E', 9, 1, '{"id":3,"bookId":7,"text":"Removed","createdAt":"2026-03-14T12:00:00Z","updatedAt":"2026-03-14T12:00:00Z","uid":"019cec37-b600-7000-8003-60617ca01ab4"}', NULL, NULL);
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
  (1, 0, X'0000000000007BC9BE44F9150623341C', 'https://example.org/book.epub', 'application/epub+zip'),
  (3, 0, X'00000000000073F88706886D0905787B', 'https://example.org/solitude.epub', 'application/epub+zip');
CREATE INDEX book_file_url ON book_file (url);
CREATE TABLE last_commit (
  id INTEGER PRIMARY KEY,
  link TEXT NOT NULL
) STRICT;
INSERT INTO last_commit (id, link) VALUES
  (1, 'almanac-commit:8d62b2dc3aa3a356490d1baf0e297d7e');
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
INSERT INTO book_search (rowid, title, authors, other) VALUES
  (1, 'letranger roman etranger', 'albert camus', 'gallimard cycle de labsurde classics francais absurde'),
  (2, 'the count of monte cristo', 'alexandre dumas', 'penguin classics classics'),
  (3, 'cien anos de soledad', 'gabriel garcia marquez', 'catedra'),
  (4, '吾 輩 は 猫 で あ る', 'natsume soseki', ''),
  (5, 'book 10', 'ludwig van beethoven', ''),
  (6, 'pro git', 'scott chacon', '');
CREATE VIRTUAL TABLE detail_search USING fts5 (
  text, tokenize = "ascii tokenchars '+#'", prefix = '1 2', columnsize = 0, detail = none
);
INSERT INTO detail_search (rowid, text) VALUES
  (1, 'matthew ward 1942 lines quoted algeria hot camus42 3'),
  (2, '2003 dumas2003count'),
  (3, '2007 marquez2007cien'),
  (4, 'xiamushuwu'),
  (5, 'beethovenbook'),
  (6, 'chaconpro');
CREATE VIRTUAL TABLE note_search USING fts5 (
  text, tokenize = "ascii tokenchars '+#'", prefix = '1 2', columnsize = 0
);
INSERT INTO note_search (rowid, text) VALUES
  (1, 'aujourdhui maman est morte hui');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence (name, seq) VALUES
  ('fact', 6),
  ('book', 7),
  ('change', 18),
  ('note', 3),
  ('city', 3);
COMMIT;
