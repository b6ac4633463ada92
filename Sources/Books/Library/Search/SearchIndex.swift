import Basics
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

  /// In the order in which they were made. No values stand for a removal.
  private typealias Changes = [(id: Int, values: [ColumnValue])]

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
      books.append((book.id, []))
      add(
        title: Self.words(of: &book, in: .title), authors: Self.words(of: &book, in: .authors),
        other: Self.words(of: &book, in: .other), of: book.id)
    }
    if changed.overlaps(Self.detailInputs) {
      details.append((book.id, []))
      add(details: Self.words(of: &book, in: .details), of: book.id)
    }
    try flushIfFull()
  }

  private mutating func add(title: String, authors: String, other: String, of id: Int) {
    books.append((id, [.integer(id), .text(title), .text(authors), .text(other)]))
    pendingBytes += title.utf8.count + authors.utf8.count + other.utf8.count
  }

  private mutating func add(details text: String, of id: Int) {
    details.append((id, [.integer(id), .text(text)]))
    pendingBytes += text.utf8.count
  }

  mutating func add(_ note: Note) throws {
    guard let text = note.searchedText.map({ Words(of: $0).indexText }) else { return }
    notes.append((note.id, [.integer(note.id), .text(text)]))
    pendingBytes += text.utf8.count
    try flushIfFull()
  }

  mutating func remove(book id: Int) throws {
    books.append((id, []))
    details.append((id, []))
    try flushIfFull()
  }

  mutating func remove(note id: Int) throws {
    notes.append((id, []))
    try flushIfFull()
  }

  mutating func flush() throws {
    try write(books, to: "book_search", "(rowid, title, authors, other) VALUES (?, ?, ?, ?)")
    try write(details, to: "detail_search", "(rowid, text) VALUES (?, ?)")
    try write(notes, to: "note_search", "(rowid, text) VALUES (?, ?)")
    books = Changes()
    details = Changes()
    notes = Changes()
    pendingBytes = 0
  }

  /// In the order of their ids, which FTS5 also needs to keep to one segment. Of one row's changes the last
  /// stands, as the sort is stable.
  private func write(_ changes: Changes, to table: String, _ columns: String) throws {
    let (insert, delete) = (
      "INSERT INTO \(table) \(columns)", "DELETE FROM \(table) WHERE rowid = ?"
    )
    let changes = changes.sorted { $0.id < $1.id }
    var isRemoved = false
    for (index, change) in changes.enumerated() {
      isRemoved = isRemoved || change.values.isEmpty
      guard index + 1 == changes.count || changes[index + 1].id != change.id else { continue }
      if exchange(&isRemoved, with: false) {
        try db.run(SQL(text: delete, values: [.integer(change.id)]))
      }
      if !change.values.isEmpty { try db.insert(SQL(text: insert, values: change.values)) }
    }
  }

  /// Called once for each row, which takes room beside its text.
  private mutating func flushIfFull() throws {
    pendingBytes += 100
    if pendingBytes >= Self.batchBytes { try flush() }
  }
}
