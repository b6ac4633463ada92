import Basics
import BookModel

/// A reader's highlights, gathered by book. A file lists them in any order, so it is read whole, and
/// each book with all of its highlights is one record.
struct Highlights: RecordReader {
  /// In bytes of text.
  static let sizeLimit = 64 << 20

  let format: ImportFormat
  private let fileName: String
  private var books:
    [(record: ImportRecord, quotes: QuoteIndex, remarks: [(note: Note, after: Int)])] = []
  private var places: [String: Int] = [:]
  private var size = 0

  init(_ format: ImportFormat, fileName: String) {
    self.format = format
    self.fileName = fileName
  }

  /// The place of the book that `key` names, which `describe` fills in if it is new.
  mutating func book(_ key: String, _ describe: (inout ImportRecord) throws -> Void) throws -> Int {
    if let place = places[key] { return place }
    var record = ImportRecord()
    try describe(&record)
    try spend(record.book.textSize.total + 1000)
    books.append((record, QuoteIndex(), []))
    places[key] = books.count - 1
    return books.count - 1
  }

  /// A Kindle lists each version of a highlight as it is resized, so there the last stays. Elsewhere the longer does.
  mutating func add(_ note: Note, to book: Int) throws {
    guard var note = try? note.validated() else { return }
    try spend(note.textSize.total + 200)
    let resized = format == .kindle ? books[book].quotes.earlierSize(of: note) : nil
    guard let index = resized ?? books[book].quotes.twin(of: note) else {
      return books[book].quotes.append(note)
    }
    var former = books[book].quotes.notes[index]
    former.add(comment: note.comment)
    note.comment = former.comment
    if resized != nil { books[book].record.earlierSizes[index, default: []].append(former) }
    books[book].quotes.replace(
      at: index, with: resized != nil || note.extends(former) ? note : former)
  }

  /// A note that is listed by itself, and belongs to the highlight at its place if there is one.
  mutating func add(remark: Note, to book: Int) throws {
    try spend(remark.textSize.total + 200)
    books[book].remarks.append((remark, books[book].quotes.notes.count))
  }

  /// Each warning is given once for a book.
  mutating func warn(_ message: String, about book: Int) {
    if !books[book].record.warnings.contains(message) {
      books[book].record.warnings.append(message)
    }
  }

  /// Nil, with a warning about the book, for a time that is unusable.
  mutating func time(_ timestamp: Timestamp, in book: Int) -> Instant? {
    timestamp.instant(warning: &books[book].record.warnings)
  }

  mutating func leaveOut(column: String, of book: Int) {
    if !books[book].record.unusedColumns.contains(column) { books[book].record.leaveOut(column) }
  }

  /// For an entry that belongs to no book.
  mutating func reject(_ reason: String) throws {
    try spend(1000)
    books.append((ImportRecord(rejected: reason), QuoteIndex(), []))
  }

  /// A remark may come before its highlight, so remarks and highlights are joined only now.
  mutating func survey(_ visit: (RecordPreview) throws -> Void) throws {
    for book in books.indices {
      for (remark, earlier) in exchange(&books[book].remarks, with: []) {
        guard let index = books[book].quotes.quote(under: remark, madeAfter: earlier) else {
          try add(remark, to: book)
          continue
        }
        var quote = books[book].quotes.notes[index]
        quote.add(comment: remark.text?.nonBlank)
        books[book].quotes.replace(at: index, with: quote)
      }
      try visit(RecordPreview())
    }
  }

  func forEachRecord(_ body: (ImportRecord) throws -> Void) throws {
    for (var record, quotes, _) in books {
      record.notes = quotes.notes
      if record.notes.isEmpty, record.rejection == nil, record.book.rating == nil,
        record.book.review == nil
      {
        record.rejection = (["\(record.book.label) has no highlights."] + record.warnings).joined(
          separator: " ")
      }
      try body(record)
    }
  }

  private mutating func spend(_ bytes: Int) throws {
    size += bytes
    guard size > Self.sizeLimit else { return }
    throw Failure.limitExceeded(
      "\(fileName.excerpt) has more than \(Limits.describe(Self.sizeLimit)) of highlights. Split it into parts.",
      limit: Self.sizeLimit)
  }
}

extension Note {
  init(_ kind: Kind, text: String?, comment: String? = nil, at time: Instant?) {
    self.init(text: text?.nonBlank)
    self.kind = kind
    self.comment = comment?.nonBlank
    createdAt = time
    // A remark on nothing is a note.
    if self.text == nil, self.comment != nil {
      self.kind = .note
      self.text = self.comment
      self.comment = nil
    }
  }

  /// A page such as `xiv` is a location.
  mutating func set(printedPage text: String) {
    page = WrittenNumber.whole(text).flatMap { UInt32(exactly: $0) }.map(Int.init)
    if page == nil { location = text }
  }
}

extension ImportRecord {
  mutating func addAuthors(in text: String?) {
    guard let text = text?.nonBlank, text != "Unknown" else { return }
    for person in WrittenNames.people(in: text) { add(person) }
  }
}
