import AlmanacCore
import AlmanacStore
import JSON
import SQLite

package enum Backup {
  /// Copies one snapshot of the database into a file that needs no other. Returns its size.
  package static func write(_ database: Database, to destination: Destination, activity: Activity)
    throws -> Int
  {
    let path = destination.path
    // SQLite would replay another database's log into the copy.
    for log in [path + "-wal", path + "-journal"] where Files.exists(log) {
      throw Failure(
        .conflict, "\(log.excerpt) shows that a database is in use there. Choose another path.",
        facts: ["path": JSON(path).excerpt])
    }
    try database.read { db in
      do {
        try copy(db, to: destination.file.temporaryPath, activity: activity)
      } catch let error as SQLiteError where error.cause != .damaged {
        throw Failure(
          .storage, "Cannot write the backup to \(path.excerpt): \(error).",
          facts: ["path": JSON(path).excerpt])
      }
    }
    try activity.checkCancellation()
    return try destination.publish()
  }

  private static func copy(_ db: Connection, to path: String, activity: Activity) throws {
    let copy = try Connection(path: path, access: .readWrite, busyTimeout: .zero)
    // Nothing needs a journal, as the file has no name until it is whole and synced.
    try copy.execute(script: "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
    try db.backUp(to: copy) { done, total in
      try activity.checkCancellation()
      activity.report("Copying the database", done: done, total: total)
    }
    // The copy has inherited the write-ahead log, for which even a reader would create side files.
    try copy.execute(script: "PRAGMA journal_mode = DELETE")
  }
}
