import Basics
import JSON

/// A result, and the change in the history that its request made, if it changed anything.
package struct Changed<Value: Sendable>: Sendable {
  package var value: Value
  package var change: Int?

  package init(_ value: Value, change: Int? = nil) {
    self.value = value
    self.change = change
  }
}

/// Records the edits of one transaction as one change.
package final class Journal {
  private struct Tally {
    let kind: Edit.Kind
    let action: Edit.Action
    var count = 1
  }

  package let transaction: Transaction
  package let now: Instant
  /// Replaces the summary that is made from the edits.
  package var summary: String?
  /// False when the values came from a file or another book, and so are not the user's own edits.
  package var isByHand = true
  /// The change that this one undoes, and its place in the chain of undos.
  var undoing: (target: Int, root: Int, isRedo: Bool)?
  private let method: String
  private var id: Int?
  private var tallies: [Tally] = []
  private var firstSummary: String?

  private var db: Connection { transaction.db }
  package var hasEdits: Bool { id != nil }
  package var isUndo: Bool { undoing != nil }

  package static func recording<Value>(
    _ method: String, at now: Instant, in transaction: Transaction,
    _ body: (Journal) throws -> Value
  ) throws -> Changed<Value> {
    let journal = Journal(method, at: now, in: transaction)
    return try Changed(body(journal), change: journal.finish())
  }

  private init(_ method: String, at now: Instant, in transaction: Transaction) {
    self.method = method
    self.now = now
    self.transaction = transaction
  }

  /// The change's id. Its row is made on first use.
  package func changeID() throws -> Int {
    if let id { return id }
    try db.run("INSERT INTO change (at, method) VALUES (\(now.unixSeconds), \(method))")
    id = db.lastInsertedID
    return db.lastInsertedID
  }

  /// `summary` is the change's, if this stays its only edit. Edits of auxiliary records and tags make no change by
  /// themselves, unless the journal is given a summary.
  package func record(_ edit: Edit, summary: @autoclosure () throws -> String? = nil) throws {
    func text(_ json: JSON) -> String? { json.isNull ? nil : json.text }
    try db.insert(
      """
      INSERT INTO edit (change_id, action, kind, uid, record_id, book_uid, before, after, restores, revision)
      VALUES (\(try changeID()), \(edit.action.rawValue), \(edit.kind.rawValue), \(edit.uid),
        \(edit.recordID), \(edit.bookUID), \(text(edit.before)), \(text(edit.after)), \(edit.restores), \(edit.revision))
      """)
    guard edit.kind != .auxiliary, edit.kind != .tag else { return }
    if tallies.isEmpty { firstSummary = try summary() }
    if let index = tallies.firstIndex(where: { $0.kind == edit.kind && $0.action == edit.action }) {
      tallies[index].count += 1
    } else {
      tallies.append(Tally(kind: edit.kind, action: edit.action))
    }
  }

  private func finish() throws -> Int? {
    guard let summary = summary ?? summaryOfEdits else {
      guard let id else { return nil }
      try db.run("DELETE FROM edit WHERE change_id = \(id)")
      try db.run("DELETE FROM change WHERE id = \(id)")
      return nil
    }
    let id = try changeID()
    try db.run(
      "UPDATE change SET summary = \(summary), by_hand = \(isByHand), undoes = \(undoing?.target), root = \(undoing?.root), is_redo = \(undoing?.isRedo ?? false) WHERE id = \(id)"
    )
    return id
  }

  /// Such as "Added 2 books, changed 1 book".
  var summaryOfEdits: String? {
    guard let first = tallies.first else { return nil }
    if tallies.count == 1, first.count == 1, let firstSummary { return firstSummary }
    let text: String = tallies.map { tally -> String in
      let verb = tally.action == .add ? "added" : tally.action == .update ? "changed" : "removed"
      return
        "\(verb) \(tally.count.counting(tally.kind.rawValue, plural: tally.kind == .city ? "cities" : nil))"
    }.joined(separator: ", ")
    return text.prefix(1).uppercased() + text.dropFirst()
  }
}
