import BookImport
import Database
import Library

extension Migration {
  static let format3 = Migration { db in
    try db.execute(script: format3Schema)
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
    """
}
