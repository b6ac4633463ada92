import Basics

/// A write in progress, which notes what it changes so that subscribers hear of it.
package final class Transaction {
  private static let maxIDs = 1_000

  package let db: Connection
  /// Runs once the commit is on disk, and before any other write can start.
  package var afterCommit: (() -> Void)?
  /// Nil ids stand for unknown or very many.
  private(set) var changed: [Topic: Set<Int>?] = [:]

  private let hasRepeatableUIDs: Bool
  private var lastIDs: [String: Int] = [:]
  private lazy var entropy = UInt64.random(in: 0...(.max))

  init(db: Connection, hasRepeatableUIDs: Bool) {
    self.db = db
    self.hasRepeatableUIDs = hasRepeatableUIDs
  }

  /// An id that `table` has never had, known before the row is inserted.
  package func newID(in table: String) throws -> Int {
    let last =
      try lastIDs[table] ?? db.int("SELECT seq FROM sqlite_sequence WHERE name = \(table)") ?? 0
    guard last < .max else {
      throw Failure(.storage, "The \(table) ids are used up. Restore a backup.")
    }
    lastIDs[table] = last + 1
    return last + 1
  }

  /// An id for a row that goes into another table for now.
  package func reserveID(in table: String) throws -> Int {
    let id = try newID(in: table)
    try db.run("DELETE FROM sqlite_sequence WHERE name = \(table)")
    try db.run("INSERT INTO sqlite_sequence VALUES (\(table), \(id))")
    return id
  }

  /// Random, or under record and replay made from its arguments alone.
  package func newUID(
    in table: String, id: Int, at now: Instant, content: @autoclosure () -> String
  ) throws -> UID {
    guard hasRepeatableUIDs else {
      // Drawing anew for each record would be a system call for each.
      entropy = entropy &* 0x5851_F42D_4C95_7F2D &+ 1
      return UID(time: now, id: id, entropy: entropy >> 16)
    }
    var hash = StableHash(table, content())
    while true {
      // An import may have brought the same one from another replay.
      let uid = UID(time: now, id: id, content: hash)
      if try db.int("SELECT 1 FROM \(raw: table) WHERE uid = \(uid)") == nil { return uid }
      hash.add("again")
    }
  }

  package func touch(_ topic: Topic, id: Int?) {
    if case .some(nil) = changed[topic] { return }
    var ids = changed.removeValue(forKey: topic) ?? []
    if let id, (ids?.count ?? 0) < Self.maxIDs { ids?.insert(id) } else { ids = nil }
    changed[topic] = .some(ids)
  }
}

extension UID: SQLBindable {
  package var sqlValue: ColumnValue { .blob(bytes) }
}

extension Row {
  package func uid(_ column: Int32) -> UID? { UID(bytes: bytes(column)) }
}
