import AlmanacCore
import Foundation
import JSON
import SQLite

/// The steps from an empty file to the current schema. `user_version` counts those applied.
enum Migrations {
  /// Append only: a released step never changes.
  static let all = [version1]

  /// "Alma".
  private static let applicationID = 0x416C_6D61

  /// Whether the database can be used as it is. Throws if it must not be touched.
  static func isReady(_ db: Connection, path: String) throws -> Bool {
    try db.transaction(writing: false) {
      try checkedVersion(db, path: path) == all.count && journalMode(db) == "wal"
    }
  }

  /// The caller holds the write lock.
  static func apply(to db: Connection, path: String) throws {
    _ = try checkedVersion(db, path: path)
    try useWriteAheadLog(db, path: path)
    try db.transaction(writing: true) {
      let version = try checkedVersion(db, path: path)
      guard version < all.count else { return }
      for step in all.dropFirst(version) { try db.execute(script: step) }
      try db.execute(
        script: "PRAGMA application_id = \(applicationID); PRAGMA user_version = \(all.count)")
    }
  }

  /// Run in every transaction, since another process may upgrade the file at any time.
  static func requireCurrent(_ db: Connection, path: String) throws {
    let version = try db.int("PRAGMA user_version") ?? 0
    guard version == all.count else { throw refusal(path, version: version) }
  }

  private static func checkedVersion(_ db: Connection, path: String) throws -> Int {
    let version = try db.int("PRAGMA user_version") ?? 0
    let owner = try db.int("PRAGMA application_id")
    if owner == applicationID, version > 0 {
      guard version <= all.count else { throw refusal(path, version: version) }
      return version
    }
    guard owner == 0, version == 0, try db.int("SELECT count(*) FROM sqlite_schema") == 0 else {
      throw refusal(path, version: 0)
    }
    return 0
  }

  private static func journalMode(_ db: Connection) throws -> String? {
    try db.first("PRAGMA journal_mode") { $0.string(0) }
  }

  /// This switch ignores the busy timeout, so it is retried here.
  private static func useWriteAheadLog(_ db: Connection, path: String) throws {
    let deadline = ContinuousClock.now + .seconds(30)
    while true {
      do {
        try db.execute(script: "PRAGMA journal_mode = WAL")
        break
      } catch let error as SQLiteError where error.cause == .busy && .now < deadline {
        usleep(5_000)
      }
    }
    guard try journalMode(db) == "wal" else {
      throw Failure(.storage, "\(path) cannot keep a write-ahead log. Use a local disk.")
    }
  }

  private static func refusal(_ path: String, version: Int) -> Failure {
    let message =
      version > all.count
      ? "\(path) belongs to a newer Almanac (format \(version); this one reads up to "
        + "\(all.count)). Upgrade Almanac."
      : "\(path) is not an Almanac database. Move it, or choose another data folder."
    return Failure(.storage, message, facts: ["path": .string(path)])
  }
}
