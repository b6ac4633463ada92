import Basics
import JSON

package enum Backup {
  /// Copies one snapshot of the database into a file that needs no other. Returns its size.
  package static func write(_ database: Database, to destination: Destination, activity: Activity)
    throws -> Int
  {
    let path = destination.path
    try database.read(activity) { db in
      do {
        // Damaged pages would be copied as they are, perhaps over the last good copy.
        try db.requireUndamaged()
        try db.copy(to: destination.file.temporaryPath) { done, total in
          try activity.checkCancellation()
          activity.report("Copying the database", done: done, total: total)
        }
      } catch let error as SQLiteError where error.cause != .damaged && error.cause != .interrupted
      {
        throw Failure(
          .storage, "Cannot write the backup to \(path.excerpt): \(error).",
          facts: ["path": JSON(path).excerpt])
      }
    }
    try activity.checkCancellation()
    return try destination.publish()
  }
}
