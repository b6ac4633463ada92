@testable import Basics
@testable import BookFiles
@testable import BookFormats
@testable import BookModel
@testable import Documents
@testable import Library

/// The bytes stand for any part of an EPUB, and for anything that poppler's programs print.
func fuzzBookFile(_ bytes: [UInt8]) throws {
  var metadata = PDFInfo(bytes).metadata
  _ = OutlineEntry.entries(inPopplerXML: bytes)
  if let root = try? XMLElement(parsing: bytes) {
    let package = EPUBPackage(root, named: "book/package.opf") { _ in true }
    _ = OutlineEntry.entries(inEPUBContents: root) { package.page(at: $0, from: "book/toc") }
    metadata = package.metadata
    metadata.add(xmp: bytes)
  }
  let text = try HTML.text(ofPage: bytes, activity: Activity())
  var pages = OuterPages()
  pages.first = [text, bytes.text]
  let record = try ImportRecord(metadata, path: text, text: pages, thisYear: 2026) { _ in false }
  require(!record.book.normalized.title.isEmpty, "Every file has a title")
  _ = ISBNClaims(metadata, path: text, text: pages)
  _ = Headings(title: metadata.title, fileName: text, pages: pages.first).page(of: record.book)

  let line = PassageWords.line(from: text)
  _ = PassageWords.indexText(of: line)
  let query = PassageQuery(String(line.suffix(30)))
  _ = (query.expression, query.expressionInARow)
  let snippet = Snippet(of: line, terms: query.terms)
  let length = snippet.text.unicodeScalars.count
  require(snippet.matches.allSatisfy { $0.upperBound <= length }, "Matches are within the snippet")
}

/// The bytes stand for an `.xls` file, its stream of records, and a number's format. `fuzzImport` takes whole archives.
func fuzzWorkbook(_ bytes: [UInt8]) {
  let stream = CompoundFile(bytes).stream(namedAnyOf: ["Workbook"]) ?? bytes
  for var sheet in XLSExtras(stream).sheets.values {
    for (number, cells) in sheet.cells.sorted(by: { $0.key < $1.key }) {
      var row = SheetRow(number: number)
      for (column, text) in cells { row.set(text, at: column) }
      _ = sheet.merged.applying(to: row)
    }
  }
  let value = Double(bitPattern: UInt64(truncatingIfNeeded: bytes[...].integer(at: 0, size: 8)))
  _ = NumberFormat(code: bytes.text).text(of: value)
}
