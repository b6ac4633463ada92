import Basics
import JSON

package enum Backup {
  /// Copies one snapshot of the database into a file that needs no other. Returns its size.
  package static func write(_ database: Database, to destination: Destination, activity: Activity)
    throws -> Int
  {
    try database.read(activity) { db in
      try db.withSmallCache {
        // Damaged pages would be copied as they are, perhaps over the last good copy.
        try db.requireUndamaged()
        try copy(db, into: destination.file, for: destination.path, activity: activity)
      }
    }
    try activity.checkCancellation()
    return try destination.publish()
  }

  /// The caller holds a transaction on `db`, and publishes `file` as `path`.
  static func copy(_ db: Connection, into file: AtomicFile, for path: String, activity: Activity)
    throws
  {
    do {
      try db.copy(to: file.temporaryPath) { done, total in
        _ = db.watcher.onProgress?()
        try activity.checkCancellation()
        activity.report("Copying the database", done: done, total: total)
      }
    } catch let error as SQLiteError where error.cause != .damaged && error.cause != .interrupted {
      throw Failure(
        .storage, "Cannot write the backup to \(path.excerpt): \(error).",
        facts: ["path": JSON(path).excerpt])
    }
  }
}
