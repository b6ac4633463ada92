import Basics
import BookModel
import Database
import JSON
import Library

/// A value that lost in a sync. It is listed until the user dismisses it.
package struct SyncConflict: Sendable {
  static let maxListed = 1_000

  package let id: Int
  package var conflict: RecordConflict

  init(saving conflict: RecordConflict, in db: Connection) throws {
    try db.run(
      """
      INSERT OR FAIL INTO sync_conflict (uid, title, field, kept, offered)
      VALUES (\(conflict.uid), \(conflict.title), \(conflict.field), \(conflict.kept.text), \(conflict.offered.text))
      """)
    id = db.lastInsertedID
    self.conflict = conflict
  }

  private init(_ row: Row) {
    func json(_ column: Int32) -> JSON { (try? JSON(parsing: row.bytes(column))) ?? .null }
    id = row.int(0)
    conflict = RecordConflict(
      MergeConflict(field: row.string(3), kept: json(4), offered: json(5)), in: row.uid(1),
      titled: row.string(2))
  }

  /// Newest first.
  static func page(in db: Connection, window: Window) throws -> Page<SyncConflict> {
    Page(
      items: try db.all(
        "SELECT id, uid, title, field, kept, offered FROM sync_conflict ORDER BY id DESC \(window.sql)",
        Self.init),
      total: try db.int("SELECT count(*) FROM sync_conflict") ?? 0)
  }

  static func lastID(in db: Connection) throws -> Int {
    try db.int("SELECT max(id) FROM sync_conflict") ?? 0
  }

  static func dismiss(after id: Int, in db: Connection) throws {
    try db.run("DELETE FROM sync_conflict WHERE id > \(id)")
  }

  /// All of them, unless `ids` are given. Returns how many there were.
  package static func dismiss(_ ids: [Int]?, in db: Connection) throws -> Int {
    let chosen: SQL =
      ids.map { "id IN (SELECT value FROM json_each(\(JSON.array($0.map(JSON.integer)).text)))" }
      ?? "true"
    return try db.ints("DELETE FROM sync_conflict WHERE \(chosen) RETURNING id").count
  }
}
