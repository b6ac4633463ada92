import BookModel
import Database

/// Writes the full-text tables in batches.
///
/// FTS5 writes out a new segment whenever another statement of the transaction needs a savepoint,
/// so indexing each row as it is saved would make an import several times slower.
struct SearchIndex {
  static let tables = ["book_search", "detail_search", "note_search"]

  private static let batchBytes = 1 << 20

  private let db: Connection
  private var books = Changes()
  private var details = Changes()
  private var notes = Changes()
  private var pendingBytes = 0

  /// The words of a book, by column.
  struct Entry {
    fileprivate let title, authors, other: String
    fileprivate private(set) var details: String

    init(of book: Book) {
      var book = book
      func words(in column: RecordField<Book>.Search) -> String {
        var text = ""
        forEachText(of: &book, in: column) { text += text.isEmpty ? $0 : " " + $0 }
        return Words(of: text).indexText
      }
      (title, authors) = (words(in: .title), words(in: .authors))
      (other, details) = (words(in: .other), words(in: .details))
    }

    mutating func add(citationKey: String) {
      details += (details.isEmpty ? "" : " ") + Words(of: citationKey).indexText
    }
  }

  private struct Changes {
    var removed: Set<Int> = []
    var added: [Int: SQL] = [:]

    mutating func remove(_ id: Int) {
      added[id] = nil
      removed.insert(id)
    }
  }

  init(db: Connection) { self.db = db }

  private static let fields = Dictionary(grouping: Book.declarations, by: \.search)
    .mapValues { $0.map(\.forEachSearched) }

  /// The texts of a book that one column is made from.
  static func forEachText(
    of book: inout Book, in column: RecordField<Book>.Search, _ body: (String) -> Void
  ) {
    for forEachText in fields[column] ?? [] { forEachText(&book, body) }
  }

  /// Dropping a table is far quicker than deleting its rows, and works on a damaged index too.
  func clear() throws {
    for table in Self.tables {
      let create = try db.first("SELECT sql FROM sqlite_schema WHERE name = \(table)") {
        $0.string(0)
      }
      try db.execute(script: "DROP TABLE \(table); \(create ?? "")")
    }
  }

  mutating func add(_ words: Entry, of id: Int) throws {
    books.added[id] = SQL(
      text: "INSERT INTO book_search (rowid, title, authors, other) VALUES (?, ?, ?, ?)",
      values: [.integer(id), .text(words.title), .text(words.authors), .text(words.other)])
    details.added[id] = SQL(
      text: "INSERT INTO detail_search (rowid, text) VALUES (?, ?)",
      values: [.integer(id), .text(words.details)])
    try grow(
      by: words.title.utf8.count + words.authors.utf8.count + words.other.utf8.count
        + words.details.utf8.count)
  }

  mutating func add(_ note: Note) throws {
    guard let text = note.searchedText.map({ Words(of: $0).indexText }) else { return }
    notes.added[note.id] = "INSERT INTO note_search (rowid, text) VALUES (\(note.id), \(text))"
    try grow(by: text.utf8.count)
  }

  mutating func remove(book id: Int) throws {
    books.remove(id)
    details.remove(id)
    try grow(by: 0)
  }

  mutating func remove(note id: Int) throws {
    notes.remove(id)
    try grow(by: 0)
  }

  /// In the order of their ids, which FTS5 also needs to keep to one segment.
  mutating func flush() throws {
    for (table, changes) in zip(Self.tables, [books, details, notes]) {
      for id in changes.removed.sorted() {
        try db.run("DELETE FROM \(raw: table) WHERE rowid = \(id)")
      }
      for id in changes.added.keys.sorted() { try changes.added[id].map(db.run) }
    }
    (books, details, notes, pendingBytes) = (Changes(), Changes(), Changes(), 0)
  }

  private mutating func grow(by bytes: Int) throws {
    pendingBytes += bytes + 100
    if pendingBytes >= Self.batchBytes { try flush() }
  }
}
