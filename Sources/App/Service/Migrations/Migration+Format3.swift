import BookImport
import Database
import Library

extension Migration {
  static let format3 = Migration(changesDerivedData: true) { db in
    try db.execute(script: format3Schema)
    try EditionLift(db: db).run()
    try db.execute(
      script: "ALTER TABLE book DROP COLUMN file_url; ALTER TABLE removed_book DROP COLUMN file_url"
    )
    try ImportedFile.addForFormat2Baselines(in: Library(db))
    for id in try db.ints("SELECT id FROM change WHERE undoes IS NOT NULL ORDER BY id") {
      try db.run(
        """
        UPDATE change SET
          root = ifnull((SELECT root FROM change AS target WHERE id = change.undoes), undoes),
          is_redo = ifnull((SELECT root IS NOT NULL AND NOT is_redo FROM change AS target WHERE id = change.undoes), 0)
        WHERE id = \(id)
        """)
    }
  }

  private static let format3Schema = """
    ALTER TABLE book ADD COLUMN format TEXT;
    ALTER TABLE book ADD COLUMN first_published INTEGER;
    ALTER TABLE book ADD COLUMN owned INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE book ADD COLUMN shelf_mark TEXT;
    ALTER TABLE book ADD COLUMN editions TEXT; -- JSON
    ALTER TABLE book ADD COLUMN files TEXT; -- JSON
    ALTER TABLE book ADD COLUMN type TEXT; -- NULL for a book
    ALTER TABLE book ADD COLUMN csl TEXT; -- JSON
    ALTER TABLE book ADD COLUMN bib_entry TEXT;
    -- These two are derived.
    ALTER TABLE book ADD COLUMN other_formats TEXT;
    ALTER TABLE book ADD COLUMN shelf_key INTEGER; -- a hash
    ALTER TABLE note ADD COLUMN file BLOB; -- the uid of one of its book's files

    ALTER TABLE note ADD COLUMN position REAL;
    ALTER TABLE note ADD COLUMN file_offset INTEGER;
    ALTER TABLE note ADD COLUMN file_length INTEGER;
    DROP INDEX note_order;
    -- A location such as "398-399" counts as its first number.
    CREATE INDEX note_order ON note (
      book_id, page IS NULL, page, coalesce(file_page, position, nullif(CAST(location AS INTEGER), 0), 9e99),
      file_offset
    );
    DROP INDEX book_facets;
    CREATE INDEX book_facets ON book (
      id, empty_fields, rating, pages, published, last_finished, earlier_finishes, status, language,
      publisher_key, added_at, updated_at, favorite, series_key, series_index, format, other_formats,
      shelf_key, first_published, type
    );

    -- All that the statistics read.
    CREATE INDEX book_read ON book (
      id, last_finished, earlier_finishes, pages, rating, language, authors, tags, status, type
    ) WHERE (last_finished IS NOT NULL OR status = 'read') AND type IS NULL;

    DROP INDEX book_file;
    -- Derived from book.files.
    CREATE TABLE book_file (
      book_id INTEGER NOT NULL REFERENCES book ON DELETE CASCADE,
      position INTEGER NOT NULL,
      uid BLOB,
      url TEXT NOT NULL,
      mime_type TEXT,
      PRIMARY KEY (book_id, position)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX book_file_url ON book_file (url);

    -- One row, which each commit rewrites. It shows which database a write-ahead log belongs to.
    CREATE TABLE last_commit (
      id INTEGER PRIMARY KEY,
      link TEXT NOT NULL
    ) STRICT;

    -- Of an undo: the change that its chain of undos began with, and whether that stands again after it.
    ALTER TABLE change ADD COLUMN root INTEGER;
    ALTER TABLE change ADD COLUMN is_redo INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX change_root ON change (root) WHERE root IS NOT NULL;
    CREATE INDEX change_to_undo ON change (id) WHERE NOT undone AND undoes IS NULL;
    -- Of an undo's edit: the edit before which the record was exactly as it is after this one.
    ALTER TABLE edit ADD COLUMN restores INTEGER;
    -- Of a book's update: its revision before.
    ALTER TABLE edit ADD COLUMN revision INTEGER;

    -- These three are NULL for a removal that was made here, whose change tells.
    ALTER TABLE removed_book ADD COLUMN removed_at INTEGER;
    ALTER TABLE removed_note ADD COLUMN removed_at INTEGER;
    ALTER TABLE removed_note ADD COLUMN reason TEXT;

    -- One row while sync is on.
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
    -- The fields that the remote has yet to be sent.
    CREATE TABLE sync_dirty (
      kind TEXT NOT NULL,
      key TEXT NOT NULL,
      field TEXT NOT NULL,
      at INTEGER NOT NULL,
      by_hand INTEGER NOT NULL,
      sequence INTEGER NOT NULL,
      PRIMARY KEY (kind, key, field)
    ) STRICT, WITHOUT ROWID;
    -- Pushes whose outcome is not known.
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
    """
}
