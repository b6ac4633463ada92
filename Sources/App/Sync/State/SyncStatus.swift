import Basics
import Database

/// What can be said of a sync without asking the remote.
package struct SyncStatus: Sendable {
  /// Nil while sync is off.
  package let state: SyncState?
  package let syncedAt: Instant?
  package private(set) var unsent = SyncReport.Counts()
  package let conflicts: Page<SyncConflict>
  /// The folders that another machine has named, and this one has not.
  package let unplacedFolders: [String]

  package init(in db: Connection, dataFolder: String, conflicts window: Window) throws {
    state = try SyncState(in: db)
    syncedAt = try db.int("SELECT synced_at FROM sync_state WHERE synced_at IS NOT NULL").map(
      Instant.init(unixSeconds:))
    conflicts = try SyncConflict.page(in: db, window: window)
    let folder = SharedFolders.unplaced(in: dataFolder)
    unplacedFolders = try [folder, Files.url(of: folder)].flatMap { prefix in
      try db.all(
        """
        SELECT DISTINCT substr(rest, 1, instr(rest, '/') - 1) FROM (
          SELECT substr(url, length(\(prefix)) + 1) AS rest FROM book_file
          WHERE url >= \(prefix) AND url < \(prefix + "\u{10FFFF}")
        )
        """
      ) { $0.string(0) }
    }.uniqued { $0 }.sorted()
    for kind in RecordName.Kind.allCases {
      unsent.add(try UnsentEdits(in: db).count(of: kind), to: kind)
    }
  }
}
