import Basics
import JSON

/// What one change did to one record.
package struct Edit: Sendable {
  package enum Kind: String, Sendable {
    case book, note, city
    /// The spelling of a tag, which its books share.
    case tag
    /// A record that the library keeps beside its books, such as what an import last said of a book.
    case auxiliary = "fact"
  }

  package enum Action: String, Sendable { case add, update, remove }

  /// Rises with time.
  package private(set) var id = 0
  package let kind: Kind
  package let action: Action
  package let uid: UID?
  /// The id that the record had then.
  package let recordID: Int?
  /// The book that a note belongs to.
  package let bookUID: UID?
  /// Objects of the fields that an update changed. Adding a book or a note stores no value, since
  /// the record itself has them, and a removed one keeps them in a table of its own.
  package let before: JSON
  package let after: JSON
  /// The edit that this one takes back, if that leaves the record exactly as it was before.
  let restores: Int?
  /// The one that a book had before an update. Nil before database format 3.
  package let revision: Int?
  package private(set) var change = 0

  package init(
    _ action: Action, _ kind: Kind, uid: UID? = nil, id recordID: Int? = nil,
    book bookUID: UID? = nil,
    before: JSON = .null, after: JSON = .null, restores: Int? = nil, revision: Int? = nil
  ) {
    self.restores = restores
    self.revision = revision
    self.kind = kind
    self.action = action
    self.uid = uid
    self.recordID = recordID
    self.bookUID = bookUID
    self.before = before
    self.after = after
  }

  static let select: SQL =
    "SELECT id, action, kind, uid, record_id, book_uid, before, after, restores, revision, change_id FROM edit"

  init(_ row: Row) throws {
    func json(_ column: Int32) -> JSON? {
      row.isNull(column) ? .some(.null) : try? JSON(parsing: row.bytes(column))
    }
    guard let action = Action(rawValue: row.string(1)), let kind = Kind(rawValue: row.string(2)),
      let before = json(6), let after = json(7)
    else { throw Failure.damagedHistory }
    self.init(
      action, kind, uid: row.uid(3), id: row.optionalInt(4), book: row.uid(5), before: before,
      after: after, restores: row.optionalInt(8), revision: row.optionalInt(9))
    change = row.int(10)
    id = row.int(0)
  }
}

/// A field that an undo left alone.
package struct Conflict: Sendable, Hashable {
  package let uid: UID
  package let field: String

  package init(_ uid: UID, _ field: String) {
    self.uid = uid
    self.field = field
  }
}

extension Failure {
  package static let damagedHistory = Failure(
    .storage, "The history is damaged. Purge it, or restore a backup.")
}
