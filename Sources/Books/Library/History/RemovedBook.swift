import Basics
import BookModel
import Database
import JSON

/// A book that has left the library, and can be restored until it is purged.
package struct RemovedBook: Sendable {
  package enum Reason: String, Sendable {
    case byUser = "user"
    /// The change that added it was undone.
    case undo
    /// It lives on in another book.
    case merge
  }

  package let book: Book
  package let reason: Reason

  /// Whether `other` is this book added anew, rather than a namesake.
  func isSame(as other: Book) -> Bool {
    if book.isbn != nil || other.isbn != nil { return book.isbn == other.isbn }
    return book.importIDs.contains { other.importIDs[$0] == $1 }
      || reason == .undo && Identity(of: book) == Identity(of: other)
  }
}

extension Library {
  /// The last removed first. Merged books are left out, since they are still there.
  package func removedBookIDs(window: Window) throws -> Page<Int> {
    let listed: SQL = "FROM removed_book WHERE reason != 'merge'"
    return Page(
      items: try db.ints("SELECT id \(listed) ORDER BY change_id DESC, id DESC \(window.sql)"),
      total: try db.int("SELECT count(*) \(listed)") ?? 0)
  }

  package func hasRemovedBooks() throws -> Bool { try db.int("SELECT 1 FROM removed_book") != nil }

  package func removedBook(id: Int) throws -> RemovedBook {
    guard let removed = try removedBooks(where: "id = \(id)").first else {
      throw Failure(
        .notFound, "No removed book has the id \(id).", facts: ["value": .integer(id)],
        remedy: .findRemovedBook)
    }
    return removed
  }

  package func removedBook(uid: UID) throws -> RemovedBook? {
    try removedBooks(where: "uid = \(uid)").first
  }

  func removedBooks(citationKey key: String) throws -> [RemovedBook] {
    guard storedHashes?.mayContain(unique: key) ?? true else { return [] }
    return try removedBooks(where: "citation_key = \(key) COLLATE NOCASE LIMIT 10")
  }

  /// Whether the user took a removed note away, and not an undo or the removal of its book.
  package func isRemovedByUser(note uid: UID) throws -> Bool {
    try removal(ofNote: uid)?.reason == .byUser
  }

  /// Nil for a note that is in the library, or that has left it only with its book.
  func removal(ofNote uid: UID) throws -> Removal? {
    try db.first(
      "SELECT reason, change_id, \(Self.removalTime) FROM removed_note WHERE uid = \(uid) AND NOT with_book"
    ) { row in
      let reason =
        try RemovedBook.Reason(rawValue: row.string(0))
        ?? (History(db).rootMethod(ofChange: row.int(1)) == "removeNote" ? .byUser : .undo)
      return Removal(reason, at: Instant(unixSeconds: row.int(2)))
    }
  }

  static var removalTime: SQL { "ifnull(removed_at, (SELECT at FROM change WHERE id = change_id))" }

  package func removedNote(uid: UID) throws -> (note: Note, book: UID)? {
    try db.first("SELECT id, fields, book_uid FROM removed_note WHERE uid = \(uid)") { row in
      guard let book = row.uid(2) else { throw Failure.damagedHistory }
      var note = try Self.record(in: row, blank: Note(), Note.declarations)
      note.id = row.int(0)
      return (note, book)
    }
  }

  func hasEverHad(book uid: UID) throws -> Bool {
    try id(uid: uid) != nil || db.int("SELECT 1 FROM removed_book WHERE uid = \(uid)") != nil
  }

  func hasEverHad(note uid: UID) throws -> Bool {
    try db.int(
      "SELECT 1 FROM note WHERE uid = \(uid) UNION ALL SELECT 1 FROM removed_note WHERE uid = \(uid)"
    ) != nil
  }

  private func removedBooks(where condition: SQL) throws -> [RemovedBook] {
    try db.all("SELECT id, fields, reason FROM removed_book WHERE \(condition)") { row in
      var book = try Self.record(in: row, blank: Book(), Book.declarations)
      book.id = row.int(0)
      return RemovedBook(book: book, reason: RemovedBook.Reason(rawValue: row.string(2)) ?? .byUser)
    }
  }

  private static func record<Root>(in row: Row, blank: Root, _ fields: [RecordField<Root>]) throws
    -> Root
  {
    guard let values = try? JSON(parsing: row.bytes(1)), values["uid"].string != nil else {
      throw Failure.damagedHistory
    }
    var record = blank
    try fields.restore(values, in: &record)
    return record
  }
}

extension Array {
  /// Sets the fields that the history holds in `values`.
  func restore<Root>(_ values: JSON, in root: inout Root) throws
  where Element == RecordField<Root> {
    for member in values.members ?? [] {
      do { try first { $0.name == member.key }?.restore(&root, member.value) } catch {
        throw Failure.damagedHistory
      }
    }
  }
}
