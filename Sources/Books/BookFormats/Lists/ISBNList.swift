import Basics

/// One ISBN a line, as a barcode scanner leaves them. Lines that begin with `#` are comments.
struct ISBNList: RecordReader {
  let format = ImportFormat.isbnList
  private let file: TextFile

  init(_ file: TextFile) { self.file = file }

  /// When a good share of the first lines begin with an ISBN.
  static func recognizes(_ file: TextFile) throws -> Bool {
    var lines = 0
    var isbns = 0
    try forEachLine(of: file.head()) { line in
      guard lines < 100 else { return }
      lines += 1
      if let line, WrittenISBN.resemblesOne(isbnPart(of: line)) { isbns += 1 }
    }
    return isbns > 0 && isbns * 3 >= lines
  }

  func survey(_ visit: (RecordPreview) throws -> Void) throws {
    try forEachRecord { try visit(RecordPreview(loneISBN: $0.loneISBN)) }
  }

  func forEachRecord(_ body: (ImportRecord) throws -> Void) throws {
    var isFirst = true
    try Self.forEachLine(of: file) { line in
      defer { isFirst = false }
      guard let line else { return try body(ImportRecord(rejected: "It is too long for an ISBN.")) }
      if isFirst, ["isbn", "isbns", "isbn10", "isbn13"].contains(line.keyword) { return }
      var record = ImportRecord()
      switch WrittenISBN(Self.isbnPart(of: line)) {
      case .valid(let isbn): record.book.isbn = isbn
      case .invalid(let reason): record.rejection = reason
      case .rounded: record.rejection = ImportRecord.roundedISBN(line)
      }
      record.unusedColumns = Self.otherColumns(in: line)
      try body(record)
    }
  }

  /// Scanners may add the barcode's type or the time, in cells of their own.
  private static func isbnPart(of line: String) -> String {
    let cells = [line] + line.pieces(between: "\t;,").prefix(4)
    return cells.lazy.map { FormulaGuard.text(in: $0).pieces(between: "\"").joined() }
      .first(where: WrittenISBN.resemblesOne) ?? line
  }

  private static func otherColumns(in line: String) -> [String] {
    let cells = line.pieces(between: "\t;,", keepingBlanks: true)
    guard cells.count > 1,
      let used = cells.firstIndex(where: { WrittenISBN.resemblesOne(isbnPart(of: $0)) })
    else { return [] }
    return cells.indices.filter { $0 != used && !cells[$0].isEmpty }.map { "Column \($0 + 1)" }
  }

  /// Gives nil for a line that is too long to keep.
  private static func forEachLine(of file: TextFile, _ body: (String?) throws -> Void) throws {
    var cursor = TextCursor(file)
    var buffer = BoundedBuffer()
    while let first = try cursor.skip(while: \.isWhiteSpace) {
      buffer.reset(limit: 1_000)
      _ = try cursor.copy(to: &buffer, until: \.isLineEnd)
      guard first != UInt8(ascii: "#") else { continue }
      if buffer.hasOverflowed {
        try body(nil)
      } else if let line = String(utf8: buffer.bytes).nonBlank, !line.hasPrefix("```") {
        try body(line)
      }
    }
  }
}

extension FileFormat {
  static let isbnList = text("a list of ISBNs", [.isbnList]) { sample, file, _, _ in
    guard try sample.named.map({ $0 == .isbnList }) ?? ISBNList.recognizes(file) else { return nil }
    return { ISBNList(file) }
  }
}
