import Foundation

@testable import Basics
@testable import BookFormats
@testable import BookImport
@testable import BookModel
@testable import Database
@testable import Documents
@testable import JSON
@testable import Library
@testable import Service

func fuzzImport(_ bytes: [UInt8]) throws { _ = try books(in: bytes) }

/// The first line has the `columns`, `encoding` and `sheet` of the file that follows it.
func fuzzImportHints(_ bytes: [UInt8]) throws {
  let line = Array(bytes.prefix { $0 != 0x0A })
  let given = try JSON(parsing: line)
  var hints = FileHints()
  hints.columns = given["columns"].isNull ? nil : try ColumnMap(given["columns"])
  hints.encoding = given["encoding"].string
  hints.sheet = given["sheet"].string
  hints.remembered = [RememberedColumns(given["remembered"], id: 1)]
  _ = try books(in: Array(bytes.dropFirst(line.count + 1)), hints: hints)
}

/// A book keeps its entry, which each writer of bibliographies reads again.
func fuzzBibliography(_ bytes: [UInt8]) throws {
  let books = try books(in: bytes).prefix(4)
  try fuzzedService.store.database.read { db in
    for format in [ExportFormat.bibtex, .biblatex, .ris, .cslJSON] {
      let writer = format.writer
      var output = ExportOutput(file: nil)
      try writer.begin(&output)
      for (index, book) in books.enumerated() {
        if index > 0 { try output.write(writer.separator) }
        try writer.write(book, context: Library(db), to: &output)
      }
      try writer.end(&output)
      guard format == .cslJSON, let text = try output.finish() else { continue }
      require((try? JSON(parsing: text))?.array != nil, "CSL-JSON is a list")
    }
  }
}

func fuzzCitationStyle(_ bytes: [UInt8]) throws {
  try withFile(bytes) { _ = try CitationStyle($0, access: .unrestricted) }
}

/// The XML of a workbook, with a zero byte between its parts. It is packed here, since hardly any change to
/// an archive gets past its compression and its checksums.
func fuzzSheets(_ bytes: [UInt8]) throws {
  let parts = bytes.split(separator: 0, omittingEmptySubsequences: false).map(Array.init)
  let names = [
    "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/styles.xml", "xl/sharedStrings.xml",
    "xl/sheet.xml",
  ]
  let entries =
    parts.count == 1
    ? [("mimetype", Array(ODS.mimeType.utf8)), ("content.xml", bytes)] : Array(zip(names, parts))
  _ = try books(in: archive(of: entries))
}

private func books(in bytes: [UInt8], hints: FileHints = FileHints()) throws -> [Book] {
  try withFile(bytes) { path in
    let sample = try FileSample(
      path: path, name: "the text", named: nil,
      conventions: Conventions(thisYear: 2026, statedOrder: nil), hints: hints,
      activity: Activity())
    guard case .records(var source) = try FileFormat.read(sample) else { return [] }
    var (surveyed, books) = (0, [Book]())
    try source.survey { _ in surveyed += 1 }
    try source.forEachRecord { books.append($0.book.normalized) }
    require(surveyed == books.count, "Both passes see every record")
    return books
  }
}

private func withFile<Value>(_ bytes: [UInt8], _ body: (String) throws -> Value) throws -> Value {
  let file = try AtomicFile(in: NSTemporaryDirectory())
  defer { file.close() }
  try file.append(bytes)
  return try body(file.temporaryPath)
}

/// A ZIP archive without compression.
private func archive(of entries: [(name: String, content: [UInt8])]) -> [UInt8] {
  func numbers(_ values: Int..., size: Int) -> [UInt8] {
    values.flatMap { value in (0..<size).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) } }
  }
  var (files, directory) = ([UInt8](), [UInt8]())
  for (name, content) in entries {
    var header = numbers(20, 0, 0, 0, 33, size: 2)
    header += numbers(crc32(of: content), content.count, content.count, size: 4)
    header += numbers(name.utf8.count, 0, size: 2)
    directory += [0x50, 0x4B, 1, 2, 20, 0] + header
    directory += numbers(0, 0, 0, size: 2) + numbers(0, files.count, size: 4)
    directory += name.utf8
    files += [0x50, 0x4B, 3, 4] + header
    files += Array(name.utf8) + content
  }
  var end: [UInt8] = [0x50, 0x4B, 5, 6] + numbers(0, 0, entries.count, entries.count, size: 2)
  end += numbers(directory.count, files.count, size: 4) + [0, 0]
  return files + directory + end
}

private func crc32(of bytes: [UInt8]) -> Int {
  var crc = UInt32.max
  for byte in bytes {
    crc ^= UInt32(byte)
    for _ in 0..<8 { crc = crc & 1 == 1 ? crc >> 1 ^ 0xEDB8_8320 : crc >> 1 }
  }
  return Int(~crc)
}
