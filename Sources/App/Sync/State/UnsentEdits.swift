import Basics
import Database
import Library

/// How and when a field was set. In a true conflict the higher one wins.
struct Stamp: Comparable {
  /// False for an import, a lookup or a merge.
  let isByHand: Bool
  let time: Instant

  static func < (left: Stamp, right: Stamp) -> Bool {
    (left.isByHand ? 1 : 0, left.time) < (right.isByHand ? 1 : 0, right.time)
  }
}

/// The fields that the remote has yet to be sent. Each is marked in the transaction that edits it: the
/// history could not tell, since it can be purged.
package struct UnsentEdits {
  /// Marks a record that the remote may lack altogether.
  static let record = "uid"
  static let purged = "purged"

  let db: Connection
  /// What marks made through this value carry.
  private let sequence: Int

  /// For reading.
  init(in db: Connection) {
    self.db = db
    sequence = 0
  }

  /// Nil while sync is off.
  package init?(marking transaction: Transaction) throws {
    db = transaction.db
    guard let last = try db.int("SELECT sequence FROM sync_state") else { return nil }
    sequence = last &+ 1
    try db.run("UPDATE OR FAIL sync_state SET sequence = \(sequence)")
  }

  var isEmpty: Bool { get throws { try db.int("SELECT 1 FROM sync_dirty") == nil } }
  var lastSequence: Int { get throws { try db.int("SELECT sequence FROM sync_state") ?? 0 } }

  func names() throws -> Set<RecordName> {
    var names = Set<RecordName>()
    try db.forEach("SELECT DISTINCT kind, key FROM sync_dirty") { row in
      guard let kind = RecordName.Kind(rawValue: row.string(0)) else { return }
      names.insert(RecordName(kind: kind, key: row.string(1)))
    }
    return names
  }

  func count(of kind: RecordName.Kind) throws -> Int {
    try db.int(
      "SELECT count(DISTINCT iif(key = '', field, key)) FROM sync_dirty WHERE kind = \(kind.rawValue)"
    ) ?? 0
  }

  func fields(of name: RecordName) throws -> [String: Stamp] {
    var fields: [String: Stamp] = [:]
    try db.forEach("SELECT field, by_hand, at FROM sync_dirty WHERE \(name.condition)") {
      fields[$0.string(0)] = Stamp(isByHand: $0.bool(1), time: Instant(unixSeconds: $0.int(2)))
    }
    return fields
  }

  /// An edit by hand keeps its stamp when another kind follows.
  func mark(_ name: RecordName, _ fields: some Sequence<String>, _ stamp: Stamp) throws {
    let (isByHand, time) = (stamp.isByHand, stamp.time.unixSeconds)
    for field in fields {
      // An upsert would take a savepoint, for which FTS5 writes out a segment.
      try db.run(
        """
        UPDATE OR FAIL sync_dirty SET sequence = \(sequence), at = iif(by_hand > \(isByHand), at, \(time)),
          by_hand = max(by_hand, \(isByHand)) WHERE \(name.condition) AND field = \(field)
        """)
      try db.run(
        "INSERT OR IGNORE INTO sync_dirty VALUES (\(name.kind.rawValue), \(name.key), \(field), \(time), \(isByHand), \(sequence))"
      )
    }
  }

  func unmark(_ name: RecordName, _ fields: some Sequence<String>) throws {
    for field in fields {
      try db.run("DELETE FROM sync_dirty WHERE \(name.condition) AND field = \(field)")
    }
  }

  /// Keeps a record unsent when the marks so far are cleared.
  func postpone(_ name: RecordName) throws {
    try db.run("UPDATE sync_dirty SET sequence = \(sequence) WHERE \(name.condition)")
  }

  func clear(through sequence: Int) throws {
    try db.run("DELETE FROM sync_dirty WHERE sequence <= \(sequence)")
  }
}

extension RecordName {
  fileprivate var condition: SQL { "kind = \(kind.rawValue) AND key = \(key)" }
}
