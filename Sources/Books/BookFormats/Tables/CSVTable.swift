import Basics
import BookModel
import Database

/// A CSV or TSV file: where its header is, and which of its rows are books.
struct CSVTable: RecordReader {
  /// A tab comes first so that a file of one column is not split at its commas.
  private static let separators: [UInt8] = [.tab, .comma, .semicolon, UInt8(ascii: "|")]
  private static let maxRowsAboveHeader = 50
  private static let totalLabels: Set = ["total", "totals", "grandtotal", "summe", "gesamt"]

  private let file: TextFile
  private let separator: UInt8
  let headerRow: Int
  let header: [String]
  /// Up to the last column that has a name.
  private let width: Int
  private var reader: RowReader
  private var rowCount = 0

  var format: ImportFormat { reader.layout.format }

  var isOwnExport: Bool { reader.layout.isOwnExport }

  /// The header is whichever early row, under whichever separator, names the most known columns.
  /// Nil if none names a title or an ISBN.
  init?(_ file: TextFile, format: ImportFormat?, conventions: Conventions) throws {
    let head = try file.head()
    var best: (separator: UInt8, row: Int, header: [String], reader: RowReader)?
    for separator in Self.separators {
      var rows = CSVReader(head, separator: separator)
      for number in 0...Self.maxRowsAboveHeader {
        guard let row = try rows.next() else { break }
        guard row.fault == nil, row.cells.contains(where: Self.namesABook) else { continue }
        let header = row.cells
        let reader = RowReader(
          .fitting(header, format: format), header: header, conventions: conventions)
        let toBeat = best.map { ($0.reader.recognized, $0.header.count) } ?? (0, 0)
        if reader.has(.title) || reader.has(.isbn), (reader.recognized, header.count) > toBeat {
          best = (separator, number, header, reader)
        }
      }
    }
    guard let best else { return nil }
    self.file = file
    (separator, headerRow, header, reader) = best
    width = (header.lastIndex { $0.nonBlank != nil } ?? 0) + 1
  }

  private static let bookKeywords = Set(
    TableLayout.all.flatMap(\.columns).filter { $0.kind == .title || $0.kind == .isbn }
      .flatMap(\.names).map(\.keyword))

  private static func namesABook(_ cell: String) -> Bool {
    // A quote shows a line of JSON, such as `"isbn": []`.
    cell.utf8.count < 100 && !cell.has("\"")
      && bookKeywords.contains((cell.bracketedEnding?.before ?? cell).keyword)
  }

  mutating func survey(_ visit: (RecordPreview) throws -> Void) throws {
    var reader = reader
    var rowCount = 0
    try forEachRow { row in
      rowCount += 1
      try visit(rejection(of: row) == nil ? reader.survey(row.cells) : RecordPreview())
    }
    self.reader = reader
    self.rowCount = rowCount
  }

  func forEachRecord(_ body: (ImportRecord) throws -> Void) throws {
    var rowsLeft = rowCount
    try forEachRow { row in
      rowsLeft -= 1
      if let reason = rejection(of: row) { return try body(ImportRecord(rejected: reason)) }
      var record = try reader.record(from: row.cells)
      if row.cells.count < width, separator != .tab { record.warnings.append(miscount(of: row)) }
      if file.encoding == .utf8WithStrayBytes, row.cells.contains(where: \.hasStrayByte) {
        record.warnings.append(ImportRecord.strayByteWarning)
      }
      if rowsLeft == 0, record.book.authors.isEmpty, record.book.citationKey == nil, isTotal(row) {
        record.rejection = "It is a row of totals, not a book."
      }
      try body(record)
    }
  }

  func forEachRow(_ body: (CSVReader.Row) throws -> Void) throws {
    var rows = CSVReader(file, separator: separator)
    rows.cellLimit = reader.layout.cellLimit
    for _ in 0...headerRow { _ = try rows.next() }
    while let row = try rows.next() {
      guard !row.isBlank, row.cells != ["```"] else { continue }
      try body(unwrapped(row) ?? row)
    }
  }

  /// A spreadsheet that expects another separator takes each line for one cell, and quotes it.
  private func unwrapped(_ row: CSVReader.Row) throws -> CSVReader.Row? {
    guard width > 1, row.cells.count == 1, let line = row.cells.first else { return nil }
    var rows = CSVReader(TextFile(utf8: Array(line.utf8)), separator: separator)
    guard let inner = try rows.next(), inner.cells.count == header.count, try rows.next() == nil
    else { return nil }
    // In a narrow table the line is likelier a title with a comma, whose other cells were left off.
    return width > 3 || line.has("\"") ? inner : nil
  }

  func rejection(of row: CSVReader.Row) -> String? {
    switch row.fault {
    case .unclosedQuote: return "It opens a quote that is never closed."
    case .cellTooLong(let column):
      let name = column < header.count ? header[column].nonBlank : nil
      return ImportRecord.tooLong(name.map { "The text in \($0.excerpt)" } ?? "A text in it")
    case .rowTooLong: return "It is longer than \(Limits.describe(CSVReader.rowLimit))."
    case .tooManyCells: return "It has more than \(CSVReader.maxCells) cells."
    case nil: break
    }
    if row.cells == header { return "It repeats the header." }
    if row.cells.dropFirst(header.count).contains(where: { !$0.trimmed.isEmpty }) {
      return miscount(of: row) + " Put quotes around text that holds the separator."
    }
    // A short row is fine in a person's own table, and where an editor may have stripped tabs. A
    // site always writes whole rows, so in its export a short row shows damage.
    return row.cells.count < width && format != .csv && separator != .tab ? miscount(of: row) : nil
  }

  private func miscount(of row: CSVReader.Row) -> String {
    let count = row.cells.count
    return "It has \(count) \(count == 1 ? "cell" : "cells") where the header has \(width)."
  }

  private func isTotal(_ row: CSVReader.Row) -> Bool {
    let filled = row.cells.filter { !$0.isEmpty }
    return filled.count > 1 && Self.totalLabels.contains(filled[0].keyword)
  }
}

extension FileFormat {
  static let table = text(
    "plain text or a table", [.csv, .goodreads, .storygraph, .librarything, .calibre]
  ) { sample, _, _, table in
    guard sample.named != .isbnList, let table else { return nil }
    return { table }
  }
}
