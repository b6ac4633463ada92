import Basics
import Database
import JSON

extension Migration {
  static let format2 = Migration(changesDerivedData: true) { db in
    for (table, time, content) in [
      ("book", "added_at", "title"), ("note", "created_at", "text"), ("city", "added_at", "name"),
    ] {
      try db.execute(script: "ALTER TABLE \(table) ADD COLUMN uid BLOB")
      // Made from the record, so that two copies of one library agree on them.
      for id in try db.ints("SELECT id FROM \(raw: table)") {
        let uid = try db.first(
          "SELECT \(raw: time), \(raw: content) FROM \(raw: table) WHERE id = \(id)"
        ) { row in
          UID(
            time: Instant(unixSeconds: row.int(0)), id: id,
            content: StableHash(table, row.string(1)))
        }
        try db.run("UPDATE \(raw: table) SET uid = \(uid) WHERE id = \(id)")
      }
      try db.execute(script: "CREATE UNIQUE INDEX \(table)_uid ON \(table) (uid)")
    }
    try db.execute(script: format2Schema)
    try db.run(
      "INSERT INTO fact (kind, key, value) SELECT 'format1', 0, CAST(id AS BLOB) FROM book ORDER BY id DESC LIMIT 1"
    )
  }

  private static let format2Schema = """
    ALTER TABLE book ADD COLUMN revision INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE book ADD COLUMN progress TEXT; -- JSON
    ALTER TABLE book ADD COLUMN loan TEXT; -- JSON
    ALTER TABLE book ADD COLUMN edition TEXT;
    ALTER TABLE book ADD COLUMN publisher_place TEXT;

    -- What the link tables say, joined with U+001F, so that reading a book needs only its row.
    ALTER TABLE book ADD COLUMN authors TEXT;
    ALTER TABLE book ADD COLUMN tags TEXT;
    ALTER TABLE book ADD COLUMN import_ids TEXT; -- each source, then its id
    UPDATE OR FAIL book SET
      authors = (SELECT group_concat(name, char(31))
        FROM book_author CROSS JOIN author ON author.id = author_id WHERE book_id = book.id),
      tags = (SELECT group_concat(name, char(31))
        FROM book_tag CROSS JOIN tag ON tag.id = tag_id WHERE book_id = book.id),
      import_ids = (SELECT group_concat(source || char(31) || record_id, char(31))
        FROM book_import WHERE book_id = book.id);

    -- These five are derived.
    ALTER TABLE book ADD COLUMN series_key TEXT;
    ALTER TABLE book ADD COLUMN publisher_key INTEGER; -- a hash
    ALTER TABLE book ADD COLUMN empty_fields INTEGER; -- a bit for each field, in their order
    ALTER TABLE book ADD COLUMN last_finished TEXT;
    ALTER TABLE book ADD COLUMN earlier_finishes TEXT; -- JSON
    -- One narrow copy to scan for filters, sorts and statistics. It grows at its end, so it costs an
    -- import far less than an index for each would.
    CREATE INDEX book_facets ON book (
      id, empty_fields, rating, pages, published, last_finished, earlier_finishes, status, language,
      publisher_key, added_at, updated_at, favorite, series_key, series_index
    );
    CREATE INDEX book_cover ON book (cover_url) WHERE cover_url IS NOT NULL;
    CREATE INDEX book_file ON book (file_url) WHERE file_url IS NOT NULL;
    CREATE INDEX book_language ON book (language COLLATE NOCASE) WHERE language IS NOT NULL;
    CREATE INDEX book_series ON book (series_key, series_index) WHERE series_key IS NOT NULL;

    ALTER TABLE author ADD COLUMN person_key INTEGER; -- a hash that all spellings of a name share
    ALTER TABLE author ADD COLUMN collated_key TEXT; -- its order, if there is a collation
    CREATE INDEX author_person ON author (person_key);

    -- One row: the rules that the sort keys were made by.
    CREATE TABLE sort_rules (
      id INTEGER PRIMARY KEY,
      ignores_articles INTEGER NOT NULL,
      collation TEXT,
      collator_version TEXT
    ) STRICT;

    -- Books that may be the same share a hash. Derived, for removed books too.
    CREATE TABLE match_key (
      removed INTEGER NOT NULL,
      hash INTEGER NOT NULL,
      book_id INTEGER NOT NULL,
      PRIMARY KEY (removed, hash, book_id)
    ) STRICT, WITHOUT ROWID;

    -- What imports last said, and how the user has tidied up.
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

    ALTER TABLE note ADD COLUMN file_page INTEGER;
    ALTER TABLE note ADD COLUMN location TEXT;
    ALTER TABLE note ADD COLUMN comment TEXT;
    DROP INDEX note_book;
    CREATE INDEX note_order ON note (book_id, page IS NULL, page);
    DROP TABLE note_search;
    CREATE VIRTUAL TABLE note_search USING fts5 (
      text, tokenize = "ascii tokenchars '+#'", prefix = '1 2', columnsize = 0
    );

    -- The words of a book that are not in book_search: its description, review and the like.
    CREATE VIRTUAL TABLE detail_search USING fts5 (
      text, tokenize = "ascii tokenchars '+#'", prefix = '1 2', columnsize = 0, detail = none
    );
    -- The words of each index, to correct typos from.
    CREATE VIRTUAL TABLE book_search_word USING fts5vocab (book_search, row);
    CREATE VIRTUAL TABLE detail_search_word USING fts5vocab (detail_search, row);
    CREATE VIRTUAL TABLE note_search_word USING fts5vocab (note_search, row);

    ALTER TABLE city ADD COLUMN label TEXT;
    ALTER TABLE city ADD COLUMN sort_order REAL NOT NULL DEFAULT 0;
    UPDATE city SET sort_order = id;

    -- One request that changed books, notes or cities.
    CREATE TABLE change (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      at INTEGER NOT NULL,
      method TEXT NOT NULL,
      by_hand INTEGER NOT NULL DEFAULT 0, -- its values are the user's own, not a file's
      undoes INTEGER,
      undone INTEGER NOT NULL DEFAULT 0,
      summary TEXT NOT NULL DEFAULT ''
    ) STRICT;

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
    """
}
