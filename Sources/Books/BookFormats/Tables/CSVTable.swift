import Basics
import BookModel

/// A CSV or TSV file, or one sheet of a workbook, and which of its rows are books.
struct CSVTable: RecordReader {
  private let file: TextFile
  private let separator: UInt8
  /// The rows before the first book's.
  let headerRows: Int
  let header: [String]
  /// Up to the last column that has a name.
  private let width: Int
  private var reader: RowReader
  private var fillers: FillerRows
  private var rowCount = 0

  var format: ImportFormat { reader.layout.format }
  var isOwnExport: Bool { reader.layout.isOwnExport }

  /// Nil if no column gives a title or an ISBN.
  init?(
    _ file: TextFile, format: ImportFormat?, map: ColumnMap = ColumnMap(), conventions: Conventions
  ) throws {
    guard
      let found = try TableHeader.find(in: file, format: format, map: map, conventions: conventions)
    else { return nil }
    self.file = file
    separator = found.separator
    headerRows = found.rowCount
    header = found.names
    reader = found.reader
    fillers = FillerRows(thisYear: conventions.thisYear)
    width = (header.lastIndex { $0.nonBlank != nil } ?? 0) + 1
  }

  var summary: FileSummary {
    var summary = FileSummary()
    summary.warnings = reader.inferredScales.map {
      "\($0.column.excerpt): Its marks run to \(Int($0.best)), and are converted to five stars."
    }
    guard reader.layout.isSpreadsheet else { return summary }
    summary.columns = reader.columns
    if reader.lacksAuthors {
      summary.warnings.insert(
        "No column gives the author. \(Self.advice(naming: "authors", among: header))", at: 0)
    }
    return summary
  }

  /// How to say which of `header` holds `field`.
  static func advice(naming field: String, among header: [String]) -> String {
    let names = header.compactMap(\.nonBlank)
    let found =
      names.isEmpty
      ? "" : "The headers are \(names.prefix(30).map { "\"\($0.excerpt)\"" }.listed(with: "and")). "
    return found
      + "Name it by its header or its number: --column 'HEADER=\(field)', or the parameter columns."
  }

  mutating func survey(_ visit: (RecordPreview) throws -> Void) throws {
    var (reader, fillers, rowCount) = (reader, fillers, 0)
    try forEachRow { row in
      rowCount += 1
      fillers.observe(row)
      try visit(rejection(of: row) == nil ? reader.survey(row.cells) : RecordPreview())
    }
    self.reader = reader
    self.fillers = fillers
    self.rowCount = rowCount
  }

  func forEachRecord(_ body: (ImportRecord) throws -> Void) throws {
    var rowsLeft = rowCount
    try forEachRow { row in
      rowsLeft -= 1
      if let reason = rejection(of: row) { return try body(ImportRecord(rejected: reason)) }
      var record = try reader.record(from: row.cells)
      if row.cells.count < width, separator != .tab { record.warnings.append(miscount(of: row)) }
      if file.hasStrayBytes, row.cells.contains(where: \.hasStrayByte) {
        record.warnings.append(file.strayByteWarning)
      }
      let book = record.book
      if book.authors.allSatisfy({ $0.utf8.first?.isDigit == true }), book.isbn == nil,
        book.citationKey == nil
      {
        // Where no book has an author, only its place tells a total from a book called "Sum".
        if reader.hasAuthors || rowsLeft < 3, FillerRows.isTotal(row) {
          record.rejection = "It is a row of totals, not a book."
        } else if reader.hasAuthors, reader.layout.isSpreadsheet, fillers.isHeading(row) {
          record.rejection = "\"\(row.cells.joined().trimmed.excerpt)\" is a heading, not a book."
        }
      }
      try body(record)
    }
  }

  func forEachRow(_ body: (CSVReader.Row) throws -> Void) throws {
    var rows = CSVReader(file, separator: separator)
    rows.cellLimit = reader.layout.cellLimit
    for _ in 0..<headerRows { _ = try rows.next() }
    var isAfterBlank = true
    while var row = try rows.next() {
      guard !row.isBlank, row.fault != nil || !FillerRows.isEmpty(row.cells) else {
        isAfterBlank = true
        continue
      }
      row.isAfterBlank = exchange(&isAfterBlank, with: false)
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
    if reader.repeatsHeader(row.cells) { return "It repeats the header." }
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
}

extension FileFormat {
  static let table = text("plain text or a table", ImportFormat.tables) { sample, _, _, table in
    guard sample.named != .isbnList, let table else { return nil }
    return { table }
  }
}
