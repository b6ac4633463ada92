import Basics
import JSON

/// What one request did to books, notes or cities.
package struct Change: Sendable {
  package let id: Int
  package let at: Instant
  package let method: String
  package let summary: String
  package let isUndone: Bool
  /// Of an undo, the change that its chain of undos began with.
  let root: Int?
  /// Whether that change, or this one if it is no undo, stands just after it.
  let isRedo: Bool
}

/// Reads the changes, inside a transaction that the caller holds.
package struct History {
  /// An undo is undone when the last of its chain went the other way, so no undo has to walk its chain.
  private static let select: SQL = """
    SELECT id, at, method, summary,
      iif(root IS NULL, undone,
        is_redo != (SELECT is_redo FROM change AS last WHERE root = change.root ORDER BY id DESC)),
      root, root IS NULL OR is_redo
    FROM change
    """

  private let db: Connection

  package init(_ db: Connection) { self.db = db }

  /// Newest first; with `book`, only those that touched it or its notes.
  package func changes(of book: UID?, window: Window) throws -> Page<Change> {
    let condition: SQL =
      book.map { "id IN (SELECT change_id FROM edit WHERE \(Self.isAbout($0)))" } ?? "true"
    return Page(
      items: try db.all(
        "\(Self.select) WHERE \(condition) ORDER BY id DESC \(window.sql)", Self.change),
      total: try db.int("SELECT count(*) FROM change WHERE \(condition)") ?? 0)
  }

  /// The edits of a book and its notes, oldest first.
  package func forEachEdit(
    ofBook uid: UID, after id: Int = 0, _ body: (Edit, _ change: Int) throws -> Void
  ) throws {
    let edits = try db.all(
      "SELECT id, change_id FROM edit WHERE \(Self.isAbout(uid)) AND id > \(id) ORDER BY id"
    ) {
      ($0.int(0), $0.int(1))
    }
    for (id, change) in edits { try edit(id: id).map { try body($0, change) } }
  }

  /// The edits of one record, oldest first.
  package func edits(of uid: UID, after id: Int = 0) throws -> [Edit] {
    try db.all("\(Edit.select) WHERE uid = \(uid) AND id > \(id) ORDER BY id", Edit.init)
  }

  /// Oldest first.
  package func forEachEdit(ofChange id: Int, _ body: (Edit) throws -> Void) throws {
    try db.forEach("\(Edit.select) WHERE change_id = \(id) ORDER BY id") { try body(Edit($0)) }
  }

  /// The changes that the user made by hand and that still stand, oldest first.
  package func changesByHand() throws -> [Change] {
    try db.all("\(Self.select) WHERE by_hand AND NOT undone ORDER BY id", Self.change)
  }

  package func firstEdit(of uid: UID) throws -> Edit? {
    try db.first("\(Edit.select) WHERE uid = \(uid) ORDER BY id", Edit.init)
  }

  /// Nil for a change that is undone, or is itself an undo.
  package func isByHand(change id: Int) throws -> Bool? {
    try db.first("SELECT by_hand FROM change WHERE id = \(id) AND NOT undone AND undoes IS NULL") {
      $0.bool(0)
    }
  }

  /// The method of a change, or of the one that it undoes or redoes.
  package func rootMethod(ofChange id: Int) throws -> String? {
    try db.first(
      "SELECT method FROM change WHERE id = (SELECT ifnull(root, id) FROM change WHERE id = \(id))"
    ) { $0.string(0) }
  }

  /// The edits of one record after the edit `id`, newest first, without those that an undo has taken
  /// back exactly. So undoing thousands of edits, one by one, reads each once.
  package func forEachLastingEdit(of uid: UID, after id: Int, _ body: (Edit) -> Void) throws {
    var end = Int.max
    while let edit = try db.first(
      "\(Edit.select) WHERE uid = \(uid) AND id > \(id) AND id < \(end) ORDER BY id DESC", Edit.init
    ) {
      if let restored = edit.restores, restored > id, restored < edit.id {
        end = restored
      } else {
        body(edit)
        end = edit.id
      }
    }
  }

  /// The newest change that a purge takes: all are older than `before` up to it. Zero for none.
  package func lastChange(before: Instant?) throws -> Int {
    let firstToStay = try before.flatMap {
      try db.int("SELECT min(id) FROM change WHERE at >= \($0.unixSeconds)")
    }
    return try db.int("SELECT max(id) FROM change WHERE id < \(firstToStay ?? .max)") ?? 0
  }

  package func count(through last: Int) throws -> Int {
    try db.int("SELECT count(*) FROM change WHERE id <= \(last)") ?? 0
  }

  package func removedCities(through last: Int) throws -> [UID] {
    try db.all(
      "SELECT DISTINCT uid FROM edit WHERE change_id <= \(last) AND kind = 'city' AND action = 'remove'"
    ) { $0.uid(0) }.compactMap(\.self)
  }

  /// Takes these records out of every change. A summary may name them, and goes too.
  package func purge(records uids: [UID]) throws {
    var changes = Set<Int>()
    for uid in uids {
      changes.formUnion(
        try db.ints("DELETE FROM edit WHERE \(Self.isAbout(uid)) RETURNING change_id"))
    }
    let names: SQL = "(SELECT value FROM json_each(\(JSON(uids.map(\.text)).text)))"
    try db.run(
      "DELETE FROM edit WHERE kind = 'fact' AND json_extract(ifnull(after, before), '$[2]') IN \(names)"
    )
    for id in changes {
      try db.run(
        try db.int("SELECT 1 FROM edit WHERE change_id = \(id) AND kind != 'fact'") == nil
          ? "DELETE FROM change WHERE id = \(id)"
          : "UPDATE change SET summary = 'Partly purged' WHERE id = \(id)")
    }
    try db.run("DELETE FROM edit WHERE change_id NOT IN (SELECT id FROM change)")
  }

  package func purge(through last: Int) throws {
    try db.run("DELETE FROM edit WHERE change_id <= \(last)")
    try db.run("DELETE FROM change WHERE id <= \(last)")
  }

  package func has(change id: Int) throws -> Bool { try change(id: id) != nil }

  fileprivate func change(id: Int) throws -> Change? {
    try db.first("\(Self.select) WHERE id = \(id)", Self.change)
  }

  fileprivate func latestToUndo() throws -> Change? {
    try db.first("\(Self.select) WHERE NOT undone AND undoes IS NULL ORDER BY id DESC", Self.change)
  }

  fileprivate func edit(id: Int) throws -> Edit? {
    try db.first("\(Edit.select) WHERE id = \(id)", Edit.init)
  }

  private static func isAbout(_ book: UID) -> SQL {
    "id IN (SELECT id FROM edit WHERE uid = \(book) UNION ALL SELECT id FROM edit WHERE book_uid = \(book))"
  }

  private static func change(_ row: Row) -> Change {
    Change(
      id: row.int(0), at: Instant(unixSeconds: row.int(1)), method: row.string(2),
      summary: row.string(3),
      isUndone: row.bool(4), root: row.optionalInt(5), isRedo: row.bool(6))
  }
}

extension Journal {
  /// Makes this change the undo of another: by default the latest that is neither undone nor an
  /// undo. `revert` is given its edits, newest first. Returns its id.
  package func undo(_ id: Int?, activity: Activity, revert: (Edit) throws -> Void) throws -> Int {
    let db = transaction.db
    let history = History(transaction.db)
    guard let target = try id.map(history.change(id:)) ?? history.latestToUndo() else {
      throw Failure(
        .notFound,
        id.map { "There is no change with the id \($0)." } ?? "There is nothing to undo.",
        facts: ["value": JSON(id)], remedy: .findChange)
    }
    guard !target.isUndone else {
      throw Failure(
        .conflict, "Change \(target.id) is undone already. To make it again, undo its undo.",
        facts: ["param": "change", "value": .integer(target.id)])
    }
    let edits = try db.ints("SELECT id FROM edit WHERE change_id = \(target.id) ORDER BY id DESC")
    try activity.forEach(edits, "Undoing") { try history.edit(id: $0).map(revert) }
    let rootID = target.root ?? target.id
    let isRedo = !target.isRedo
    try db.run("UPDATE change SET undone = \(!isRedo) WHERE id = \(rootID)")
    undoing = (target.id, rootID, isRedo)
    isByHand = false
    let effect =
      try summaryOfEdits
      ?? (hasEdits ? (history.change(id: rootID) ?? target).summary : "Nothing could be reverted")
    summary = "\(isRedo ? "Redid" : "Undid") change \(rootID): \(effect)"
    return target.id
  }
}
