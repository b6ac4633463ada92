import BookModel
import Database

/// The books and notes that have every word of a query.
struct SearchMatches {
  /// Up to this many rows, reading each row is quicker than asking the index for a common word.
  private static let maxRowsToTest = 500

  let text: String
  let terms: [SearchTerm]
  private(set) var books = SortedIDs(all: [])
  private(set) var notes = SortedIDs(all: [])

  var count: Int { books.all.count + notes.all.count }
  var isEmpty: Bool { count == 0 }

  init(of text: String, in scopes: Set<SearchScope>, library: Library) throws {
    let db = library.db
    self.text = text
    terms = try SearchTerm.terms(of: Words(of: text).searched, in: db)
    if scopes.contains(.books) {
      books =
        try Self.books(having: terms, db: db)
        ?? SortedIDs("SELECT id FROM book WHERE instr(title, \(text))", in: db)
      if let byISBN = try BookFilter().isbnSelection(for: text, in: library) {
        books = books.union(try SortedIDs(byISBN, in: db))
      }
    }
    if scopes.contains(.notes) {
      let words = Words(of: terms.map(\.word.text).joined(separator: " "))
      notes = try SortedIDs(
        words.selection(from: "note_search", columns: ["text"])
          ?? "SELECT id FROM note WHERE instr(text, \(text))",
        in: db)
    }
  }

  mutating func keep(books allowed: SortedIDs, db: Connection) throws {
    books = books.intersection(allowed)
    var kept: [Int] = []
    let rows: SQL =
      notes.all.count <= 10 * Self.maxRowsToTest
      ? "\(notes.table) CROSS JOIN note ON note.id = value" : "note INDEXED BY note_order"
    try db.forEach("SELECT note.id, book_id FROM \(rows)") {
      if allowed.contains($0.int(1)) { kept.append($0.int(0)) }
    }
    notes = notes.intersection(SortedIDs(all: kept.sorted()))
  }

  /// Each word may be in either table. The longest words go first, as they leave the fewest books.
  private static func books(having terms: [SearchTerm], db: Connection) throws -> SortedIDs? {
    var remaining = terms.sorted { $0.word.text.utf8.count > $1.word.text.utf8.count }[...]
    var books: SortedIDs?
    while books?.all.count ?? .max > maxRowsToTest, let term = remaining.popFirst() {
      let found = try SortedIDs(term.inNames, in: db).union(SortedIDs(term.inDetails, in: db))
      books = books?.intersection(found) ?? found
    }
    guard let books, !remaining.isEmpty else { return books }
    var kept: [Int] = []
    try db.forEach(
      """
      SELECT value, title || ' | ' || authors || ' | ' || other, text FROM \(books.table)
      CROSS JOIN book_search ON book_search.rowid = value CROSS JOIN detail_search ON detail_search.rowid = value
      """
    ) { row in
      let names = IndexedText(row.string(1))
      let details = IndexedText(row.string(2))
      if remaining.allSatisfy({
        names.match(of: $0) != .none || details.match(of: SearchTerm($0.word)) != .none
      }) {
        kept.append(row.int(0))
      }
    }
    return SortedIDs(all: kept)
  }
}
