import Basics
import BookModel

/// One book as a file gives it.
package struct ImportRecord: Sendable {
  package var book = Book()
  package var notes: [Note] = []
  /// By the index of a highlight among `notes`, what it was before it was resized.
  package var earlierSizes: [Int: [Note]] = [:]
  /// The fields that the file gives in full, so that an empty one, or one that lacks a member, says so.
  package var statedFields = FieldSet<Book>()
  /// The same for each of `notes`, in Almanac's own formats.
  package var statedNoteFields: [FieldSet<Note>] = []
  /// In Almanac's own formats, where `files` may say something else. Empty for none.
  package var statedFileURL: String?
  /// Whether it is from an export of Almanac 1.1 or earlier, which had no files or editions.
  package var predatesEditions = false
  /// By the name of their column, the values that did not fit their field.
  package var misfits: [String: String] = [:]
  /// By an author's name as it is in `book`, that name as "Family, Given", where the file tells it.
  package var sortNames: [String: String] = [:]
  /// The columns whose cell has no field, and went to `extra` or was left out.
  package var unusedColumns: [String] = []
  package var warnings: [String] = []
  /// Why the record cannot be imported.
  package var rejection: String?
  /// Other books that it may be about, where its title and author are one text.
  package var otherReadings: [Book] = []
  package var document: DocumentRecord?
  /// The item's type, if it is none that Almanac keeps.
  package private(set) var otherType: String?
  /// What the file calls its type.
  var writtenType: String?
  /// Cells that are read together, once the row's last one is known.
  var authorCells = AuthorCells()
  /// Where each reading's start was written.
  var startCells: [PartialDate: Cell] = [:]

  package init() {}

  package init(_ book: Book) { self.book = book }

  package init(rejected reason: String) { rejection = reason }

  package init(otherType type: String) { reject(otherType: type) }

  mutating func reject(otherType type: String) {
    otherType = type.excerpt
    rejection = "It is not a book: its type is \"\(type.excerpt)\"."
  }

  package mutating func reject(unlessOf types: [ItemType]) {
    guard rejection == nil, !types.contains(book.type) else { return }
    otherType = (writtenType ?? book.type.rawValue).excerpt
    rejection = "Its type \"\(book.type.rawValue)\" was not asked for."
  }

  package static let extraRemark = " It is kept in extra."

  package static func tooLong(_ subject: String) -> String {
    "\(subject) is longer than \(Limits.describe(Limits.text)). Shorten it."
  }

  package var loneISBN: ISBN? { rejection == nil && book.title.nonBlank == nil ? book.isbn : nil }

  /// Keeps a value that has no field, or does not fit its field, so that nothing is lost. The report
  /// tells of it either way: by a warning, or else among the unused columns.
  mutating func keep(_ cell: Cell, because reason: String? = nil) {
    book.extra[cell.name] = cell.text
    guard let reason else { return leaveOut(cell.name) }
    misfits[cell.name] = cell.text
    warnings.append("\(cell.name.excerpt): \(reason)\(Self.extraRemark)")
  }

  /// Keeps a cell that was read, but says more than its fields hold.
  mutating func keepWhole(_ cell: Cell) {
    book.extra[cell.name] = cell.text
    misfits[cell.name] = cell.text
  }

  mutating func leaveOut(_ column: String) {
    if unusedColumns.last != column { unusedColumns.append(column) }
  }

  /// Takes back a cell that was kept until the rest of its row was read.
  mutating func takeKept(_ column: String) -> String? {
    guard let text = book.extra.removeValue(forKey: column) else { return nil }
    unusedColumns.removeAll { $0 == column }
    return text
  }

  mutating func keep(_ cell: Cell, isNot expected: String) {
    guard !Vocabulary.isPlaceholder(cell.text) else { return }
    keep(cell, because: "\"\(cell.text.excerpt)\" is not \(expected).")
  }

  /// Of two columns for one field the first wins, and the second is kept if it differs.
  mutating func set<Value: Equatable>(
    _ field: WritableKeyPath<Book, Value?>, to value: Value, from cell: Cell
  ) {
    // One access, since following a key path takes longer than reading most cells.
    func fill(_ present: inout Value?) -> Bool {
      if present == nil { present = value }
      return present == value
    }
    if !fill(&book[keyPath: field]) { keep(cell) }
  }

  /// Sites have shelves where Almanac has a status, favourites and tags.
  mutating func shelve(on shelf: String) {
    if Vocabulary.isFavoritesShelf(shelf) {
      book.favorite = true
    } else if let status = Vocabulary.status(shelf), status == book.status ?? status {
      book.status = status
    } else {
      book.tags.append(shelf)
    }
  }

  /// For files whose dates are all that says how far the reader has got.
  mutating func inferStatus() {
    guard book.status == nil, let last = book.readings.last else { return }
    book.status = last.finished == nil ? .reading : .read
  }
}

extension FieldSet<Book> {
  package static let favorite: FieldSet = [\.favorite]
  package static let owned: FieldSet = [\.isOwned]
  package static let extra: FieldSet = [\.extra]
}
