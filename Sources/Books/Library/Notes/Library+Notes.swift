import Basics
import BookModel
import Database

package struct NoteFilter: Sendable {
  package var bookID: Int?
  package var kind: Note.Kind?
  package var query: String?

  package init(bookID: Int? = nil, kind: Note.Kind? = nil, query: String? = nil) {
    self.bookID = bookID
    self.kind = kind
    self.query = query
  }

  /// Tests each note, which suits the few of one book.
  fileprivate var clause: SQL {
    var conditions: [SQL] = []
    if let bookID { conditions.append("book_id = \(bookID)") }
    if let kind { conditions.append("kind = \(kind.rawValue)") }
    if let query = query?.nonBlank {
      conditions.append(
        Words(of: query).test(of: "note_search.text").map {
          "EXISTS (SELECT 1 FROM note_search WHERE rowid = note.id AND \($0))"
        } ?? "instr(text, \(query))")
    }
    // Without a WHERE, SQLite counts whole pages rather than rows.
    return conditions.isEmpty ? "" : "WHERE \(conditions.joined(separator: " AND "))"
  }
}

extension Library {
  /// By book, and then in the book's order: by page, or else by any other place. The index `note_order` has the same terms.
  package func noteIDs(_ filter: NoteFilter, window: Window) throws -> Page<Int> {
    if let bookID = filter.bookID { try requireBook(id: bookID) }
    let order = RowOrder(
      table: "note",
      terms:
        "book_id, page IS NULL, page, coalesce(file_page, position, nullif(CAST(location AS INTEGER), 0), 9e99), file_offset, note.id"
    )
    guard filter.bookID == nil, let query = filter.query,
      let selection = Words(of: query).selection(from: "note_search", columns: ["text"])
    else {
      return Page(
        items: try db.ints(
          "SELECT id FROM note \(filter.clause) \(order.clause) \(window.sql)"),
        total: try db.int("SELECT count(*) FROM note \(filter.clause)") ?? 0)
    }
    var matches = try SortedIDs(selection, in: db)
    if let kind = filter.kind {
      matches = matches.intersection(
        try SortedIDs("SELECT id FROM note WHERE kind = \(kind.rawValue)", in: db))
    }
    let size = try db.int("SELECT max(id) FROM note") ?? 0
    return Page(
      items: try matches.page(in: order, tableSize: size, window: window, db: db),
      total: matches.all.count)
  }

  /// Each note of a book in the order written, however many there are.
  package func forEachNote(of bookID: Int, _ body: (Note) throws -> Void) throws {
    try db.forEach("\(raw: Note.table.select) WHERE book_id = \(bookID) ORDER BY id") {
      try body(Note.table.record(from: $0))
    }
  }

  package func note(id: Int) throws -> Note {
    guard let note = try Note.table.record(id: id, in: db) else {
      throw Failure(
        .notFound, "There is no note with the id \(id).",
        facts: ["value": .integer(id)], remedy: .findNoteID)
    }
    return note
  }

  package func note(uid: UID) throws -> Note? {
    try db.int("SELECT id FROM note WHERE uid = \(uid)").map(note(id:))
  }
}
