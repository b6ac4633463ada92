import SQLite

/// Writes the two full-text tables in batches.
///
/// FTS5 writes out a new segment whenever another statement of the transaction needs a savepoint,
/// so indexing each row as it is saved would make an import several times slower.
struct SearchIndex {
  private static let batchBytes = 1 << 20

  private let db: Connection
  private var books = Changes()
  private var notes = Changes()
  private var pendingBytes = 0

  private struct Changes {
    var removed: Set<Int> = []
    var added: [Int: SQL] = [:]

    mutating func remove(_ id: Int) {
      added[id] = nil
      removed.insert(id)
    }
  }

  init(db: Connection) { self.db = db }

  mutating func add(_ book: Book, titleWords: Words) throws {
    func text(_ parts: [String?]) -> String {
      Words(of: parts.compactMap { $0 }.joined(separator: " ")).indexText
    }
    let title = titleWords.indexText + (book.subtitle.map { " " + text([$0]) } ?? "")
    let (authors, other) = (text(book.authors), text([book.series, book.publisher] + book.tags))
    books.added[book.id] = """
      INSERT INTO book_search (rowid, title, authors, other)
      VALUES (\(book.id), \(title), \(authors), \(other))
      """
    try grow(by: title.utf8.count + authors.utf8.count + other.utf8.count)
  }

  mutating func add(_ note: Note) throws {
    guard let text = note.text.map({ Words(of: $0).indexText }) else { return }
    notes.added[note.id] = "INSERT INTO note_search (rowid, text) VALUES (\(note.id), \(text))"
    try grow(by: text.utf8.count)
  }

  mutating func remove(book id: Int) throws {
    books.remove(id)
    try grow(by: 0)
  }

  mutating func remove(note id: Int) throws {
    notes.remove(id)
    try grow(by: 0)
  }

  /// In the order of their ids, which FTS5 also needs to keep to one segment.
  mutating func flush() throws {
    for (table, changes) in [("book_search", books), ("note_search", notes)] {
      for id in changes.removed.sorted() {
        try db.run("DELETE FROM \(raw: table) WHERE rowid = \(id)")
      }
      for id in changes.added.keys.sorted() { try changes.added[id].map(db.run) }
    }
    (books, notes, pendingBytes) = (Changes(), Changes(), 0)
  }

  private mutating func grow(by bytes: Int) throws {
    pendingBytes += bytes + 100
    if pendingBytes >= Self.batchBytes { try flush() }
  }
}
