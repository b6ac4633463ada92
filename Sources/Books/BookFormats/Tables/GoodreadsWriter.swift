import Basics
import BookModel
import JSON

/// The 24-column layout, in its order, since some programs read it by position.
struct GoodreadsWriter: BookWriter {
  private static let header = """
    Book Id,Title,Author,Author l-f,Additional Authors,ISBN,ISBN13,My Rating,Average Rating,\
    Publisher,Binding,Number of Pages,Year Published,Original Publication Year,Date Read,\
    Date Added,Bookshelves,Bookshelves with positions,Exclusive Shelf,My Review,Spoiler,\
    Private Notes,Read Count,Owned Copies\r\n
    """

  func begin(_ output: inout ExportOutput) throws { try output.write(Self.header) }

  func write(_ book: Book, context: some WriterContext, to output: inout ExportOutput) throws {
    var notes: [String] = []
    try context.forEachNote(of: book.id) { if let text = $0.text { notes.append(text) } }
    let author = try book.authors.first.map { try CitedName($0, as: context.name(of: $0)) }
    try output.write(CSVWriter.line(Self.cells(of: book, firstAuthor: author, notes: notes)))
  }

  /// The book as it would come back from this export, which holds less than the book does.
  static func record(of book: Book) throws -> ImportRecord {
    var record = try reader.record(from: cells(of: book, firstAuthor: nil, notes: []))
    record.book = record.book.normalized
    return record
  }

  private static let reader = RowReader(
    .goodreads, header: header.pieces(between: ","),
    conventions: Conventions(thisYear: 9999, statedOrder: nil))

  private static func cells(of book: Book, firstAuthor: CitedName?, notes: [String]) -> [String] {
    func text(_ text: String?) -> String { FormulaGuard.protect(text ?? "") }
    func number(_ value: Int?) -> String { value.map(String.init) ?? "" }
    func extra(_ name: String) -> String {
      book.extra[name].flatMap { Int($0) }.map(String.init) ?? text(book.extra[name])
    }
    let authors = book.authors.map(WrittenNames.inReadingOrder)
    let counted = book.readings.filter { !$0.isAbandoned }
    let finished = (book.status == .abandoned ? book.readings : counted).compactMap {
      $0.finished?.calendarDay
    }.max()
    let shelf = book.status.map(Self.shelf)
    let shelves =
      (book.status == .read ? [] : [shelf].compactMap { $0 }) + (book.favorite ? ["favorites"] : [])
      + book.tags.map { $0.pieces(between: ",").joined(separator: " ") }
    let readCount = max(
      counted.count, book.status == .read ? 1 : 0, Int(book.extra["Read Count"] ?? "") ?? 0)
    return [
      text(book.importIDs["goodreads"]), text(Self.title(of: book)), text(authors.first),
      text(firstAuthor.map { $0.familyFirst }),
      text(authors.dropFirst().joined(separator: ", ")),
      "=\"\(book.isbn?.isbn10 ?? "")\"", "=\"\(book.isbn?.digits ?? "")\"",
      number(Self.wholeStars(book.rating)), extra("Average Rating"), text(book.publisher),
      text(Self.binding(of: book)), number(book.pages), number(book.published?.year),
      book.firstPublished.map(String.init) ?? extra("Original Publication Year"),
      Self.date(finished), Self.date(book.addedAt?.userDay),
      text(shelves.joined(separator: ", ")), extra("Bookshelves with positions"), shelf ?? "",
      text(book.review.map(Self.html)), extra("Spoiler"),
      text(Self.html(notes.joined(separator: "\n\n"))), number(readCount),
      book.extra["Owned Copies"] == nil ? (book.isOwned ? "1" : "0") : extra("Owned Copies"),
    ]
  }

  /// The site's own word, unless the format has been changed since.
  private static func binding(of book: Book) -> String? {
    guard let format = book.format, book.extra["Binding"].flatMap(Vocabulary.format) != format
    else { return book.extra["Binding"] }
    return format == .ebook ? "ebook" : format.rawValue.capitalized
  }

  private static func title(of book: Book) -> String {
    guard let series = book.series else { return book.fullTitle }
    let imported = book.extra["Series"].flatMap { $0.hasPrefix(series) && $0.has("#") ? $0 : nil }
    let ending = imported ?? book.seriesIndex.map { "\(series), #\(JSON($0).text)" }
    return book.fullTitle + (ending.map { " (\($0))" } ?? "")
  }

  /// Nought stands for no rating, so the lowest that can be given is one star.
  private static func wholeStars(_ rating: Double?) -> Int {
    guard let rating, rating > 0 else { return 0 }
    return Int(min(max(rating.rounded(), 1), 5))
  }

  private static func shelf(for status: Book.Status) -> String {
    switch status {
    case .toRead: "to-read"
    case .reading: "currently-reading"
    case .paused: "paused"
    case .read: "read"
    case .abandoned: "did-not-finish"
    }
  }

  private static func date(_ day: CalendarDay?) -> String {
    day.map { "\($0.year.padded(4))/\($0.month.padded(2))/\($0.day.padded(2))" } ?? ""
  }

  private static func html(_ text: String) -> String {
    var html: [UInt8] = []
    for byte in text.utf8 {
      switch Unicode.Scalar(byte) {
      case "&": html += "&amp;".utf8
      case "<": html += "&lt;".utf8
      case "\n": html += "<br/>".utf8
      default: html.append(byte)
      }
    }
    return String(utf8: html)
  }
}
