import BookModel
import Database

/// Writes the full-text tables in batches.
///
/// FTS5 writes out a new segment whenever another statement of the transaction needs a savepoint,
/// so indexing each row as it is saved would make an import several times slower.
struct SearchIndex {
  static let tables = ["book_search", "detail_search", "note_search"]

  /// The fields that each table is made from.
  private static let bookInputs = FieldSet<Book> { $0.search != nil && $0.search != .details }
  private static let detailInputs = FieldSet<Book> { $0.search == .details }
  static let noteInputs = FieldSet<Note> { $0.search != nil }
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
      title = words(of: &book, in: .title)
      authors = words(of: &book, in: .authors)
      other = words(of: &book, in: .other)
      details = words(of: &book, in: .details)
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

  private static func words(of book: inout Book, in column: RecordField<Book>.Search) -> String {
    var text = ""
    forEachText(of: &book, in: column) { text += text.isEmpty ? $0 : " " + $0 }
    return Words(of: text).indexText
  }

  mutating func add(_ words: Entry, of id: Int) throws {
    add(title: words.title, authors: words.authors, other: words.other, of: id)
    add(details: words.details, of: id)
    try flushIfFull()
  }

  /// Replaces the book's row in each table that is made from a field that has `changed`.
  mutating func update(_ book: inout Book, changed: FieldSet<Book>) throws {
    if changed.overlaps(Self.bookInputs) {
      books.remove(book.id)
      add(
        title: Self.words(of: &book, in: .title), authors: Self.words(of: &book, in: .authors),
        other: Self.words(of: &book, in: .other), of: book.id)
    }
    if changed.overlaps(Self.detailInputs) {
      details.remove(book.id)
      add(details: Self.words(of: &book, in: .details), of: book.id)
    }
    try flushIfFull()
  }

  private mutating func add(title: String, authors: String, other: String, of id: Int) {
    books.added[id] = SQL(
      text: "INSERT INTO book_search (rowid, title, authors, other) VALUES (?, ?, ?, ?)",
      values: [.integer(id), .text(title), .text(authors), .text(other)])
    pendingBytes += title.utf8.count + authors.utf8.count + other.utf8.count
  }

  private mutating func add(details text: String, of id: Int) {
    details.added[id] = SQL(
      text: "INSERT INTO detail_search (rowid, text) VALUES (?, ?)",
      values: [.integer(id), .text(text)])
    pendingBytes += text.utf8.count
  }

  mutating func add(_ note: Note) throws {
    guard let text = note.searchedText.map({ Words(of: $0).indexText }) else { return }
    notes.added[note.id] = "INSERT INTO note_search (rowid, text) VALUES (\(note.id), \(text))"
    pendingBytes += text.utf8.count
    try flushIfFull()
  }

  mutating func remove(book id: Int) throws {
    books.remove(id)
    details.remove(id)
    try flushIfFull()
  }

  mutating func remove(note id: Int) throws {
    notes.remove(id)
    try flushIfFull()
  }

  /// In the order of their ids, which FTS5 also needs to keep to one segment.
  mutating func flush() throws {
    for (table, changes) in zip(Self.tables, [books, details, notes]) {
      let delete = "DELETE FROM \(table) WHERE rowid = ?"
      for id in changes.removed.union(changes.added.keys).sorted() {
        if changes.removed.contains(id) { try db.run(SQL(text: delete, values: [.integer(id)])) }
        try changes.added[id].map(db.run)
      }
    }
    books = Changes()
    details = Changes()
    notes = Changes()
    pendingBytes = 0
  }

  /// Called once for each row, which takes room beside its text.
  private mutating func flushIfFull() throws {
    pendingBytes += 100
    if pendingBytes >= Self.batchBytes { try flush() }
  }
}
