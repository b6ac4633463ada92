import AlmanacCore
import JSON
import SQLite

package struct NoteFilter: Sendable {
  package var bookID: Int?
  package var kind: Note.Kind?
  package var query: String?

  package init(bookID: Int? = nil, kind: Note.Kind? = nil, query: String? = nil) {
    (self.bookID, self.kind, self.query) = (bookID, kind, query)
  }

  fileprivate var sql: SQL {
    var conditions: [SQL] = ["true"]
    if let bookID { conditions.append("book_id = \(bookID)") }
    if let kind { conditions.append("kind = \(kind.rawValue)") }
    if let query = query?.nonBlank {
      conditions.append(
        Words(of: query).matchExpression.map {
          "id IN (SELECT rowid FROM note_search WHERE note_search MATCH \($0))"
        } ?? "instr(text, \(query))")
    }
    return conditions.joined(separator: " AND ")
  }
}

extension Library {
  private static let selectNotes: SQL =
    "SELECT id, book_id, kind, text, page, created_at, updated_at FROM note"

  /// By book, then page, with notes that have no page last.
  package func notes(_ filter: NoteFilter, window: Window) throws -> Page<Note> {
    if let bookID = filter.bookID { try requireBook(id: bookID) }
    var budget = ReplyBudget()
    let ids = try db.ints(
      "SELECT id FROM note WHERE \(filter.sql) ORDER BY book_id, page NULLS LAST, id \(window.sql)"
    )
    let notes = try ids.map { id in
      let note = try note(id: id)
      try budget.spend((note.text?.utf8.count ?? 0) + 100)
      return note
    }
    return Page(
      items: notes, total: try db.int("SELECT count(*) FROM note WHERE \(filter.sql)") ?? 0)
  }

  /// Each note of a book in the order written, however many there are.
  package func forEachNote(of bookID: Int, _ body: (Note) throws -> Void) throws {
    try db.forEach("\(Self.selectNotes) WHERE book_id = \(bookID) ORDER BY id") {
      try body(Self.note(from: $0))
    }
  }

  func note(id: Int) throws -> Note {
    guard let note = try db.first("\(Self.selectNotes) WHERE id = \(id)", Self.note(from:)) else {
      throw Failure(
        .notFound, "There is no note with the id \(id). listNotes shows the ids.",
        facts: ["value": .integer(id)])
    }
    return note
  }

  private static func note(from row: Row) -> Note {
    var note = Note(text: row.optionalString(3))
    (note.id, note.bookID, note.page) = (row.int(0), row.int(1), row.optionalInt(4))
    note.kind = Note.Kind(rawValue: row.string(2)) ?? .note
    note.createdAt = Instant(unixSeconds: row.int(5))
    note.updatedAt = Instant(unixSeconds: row.int(6))
    return note
  }
}

extension LibraryEditor {
  @discardableResult
  package func addNote(_ note: Note, to bookID: Int) throws -> Note {
    var note = try note.validated()
    try library.requireBook(id: bookID)
    let (created, updated) = (note.createdAt ?? now, note.updatedAt ?? note.createdAt ?? now)
    try db.run(
      """
      INSERT INTO note (book_id, kind, text, page, created_at, updated_at)
      VALUES (\(bookID), \(note.kind.rawValue), \(note.text), \(note.page),
        \(created.unixSeconds), \(updated.unixSeconds))
      """)
    (note.id, note.bookID) = (db.lastInsertedID, bookID)
    (note.createdAt, note.updatedAt) = (created, updated)
    try searchIndex.add(note)
    transaction.touch(.notes, id: note.id)
    return note
  }

  package func updateNote(id: Int, _ edit: (inout Note) throws -> Void) throws -> Note {
    let before = try library.note(id: id)
    var note = before
    try edit(&note)
    note = try note.validated()
    guard note != before else { return before }
    note.updatedAt = now
    try db.run(
      """
      UPDATE note SET kind = \(note.kind.rawValue), text = \(note.text), page = \(note.page),
        updated_at = \(now.unixSeconds)
      WHERE id = \(id)
      """)
    try searchIndex.remove(note: id)
    try searchIndex.add(note)
    transaction.touch(.notes, id: id)
    return note
  }

  @discardableResult
  package func removeNote(id: Int) throws -> Note {
    let note = try library.note(id: id)
    try db.run("DELETE FROM note WHERE id = \(id)")
    try searchIndex.remove(note: id)
    transaction.touch(.notes, id: id)
    return note
  }
}
