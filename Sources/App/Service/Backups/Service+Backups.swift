import Basics
import Database
import Library
import RPC
import Sync

package struct LibraryCounts: Sendable {
  package let books: Int
  package let notes: Int
  package let cities: Int

  init(in db: Connection) throws {
    books = try db.int("SELECT count(*) FROM book") ?? 0
    notes = try db.int("SELECT count(*) FROM note") ?? 0
    cities = try db.int("SELECT count(*) FROM city") ?? 0
  }

  var summary: String {
    "\(books.counting("book")), \(notes.counting("note")), \(cities.counting("city", plural: "cities"))"
  }
}

extension Service {
  package typealias SavedBackup = (entry: BackupFolder.Entry, counts: LibraryCounts)

  /// Runs in a turn that holds every lane. Returns the size of the copy.
  package func backUp(to path: String, overwrite: Bool, _ context: RequestContext) throws -> Int {
    try context.fileAccess.require(path, parameter: "path")
    let destination = try Destination(
      path: path, overwrite: overwrite, store: store, isBackup: true)
    return try Backup.write(store.database, to: destination, activity: context.activity)
  }

  /// Newest first. The library itself is not opened, since it may be what is damaged.
  package func savedBackups() -> [SavedBackup] {
    automaticBackups.finish()
    return store.backups.all().filter { $0.kind != .setAside }.compactMap { entry in
      try? (
        entry,
        LibraryCounts(in: Connection(path: entry.path, access: .immutable, busyTimeout: .zero))
      )
    }
  }

  /// Runs in a turn that holds every lane.
  package func restoreBackup(from path: String, _ context: RequestContext) throws -> (
    value: LibraryCounts, previous: String?
  ) {
    automaticBackups.finish()
    let restored = try store.database.restore(
      from: path, today: clock.now.localDay, activity: context.activity
    ) { db, replaced in
      switch replaced {
      case .readable(let former):
        try Library(db).raiseRevisions(above: Library(former))
        try SyncState.pause(restored: db, replacing: former)
      case .unusable(let laterChanges):
        try Library(db).raiseRevisions(by: laterChanges)
        try SyncState.pause(restored: db, replacing: nil)
      }
      return try LibraryCounts(in: db)
    }
    try? store.database.read { try attachments.reclaimCovers(for: Library($0)) }
    store.pollChanges()
    return restored
  }
}
