@testable import Basics
@testable import BookFiles
@testable import BookFormats
@testable import BookModel
@testable import Documents
@testable import JSON
@testable import Library

/// The bytes stand for any part of an EPUB, and for anything that poppler's programs print.
func fuzzBookFile(_ bytes: [UInt8]) throws {
  var metadata = PDFInfo(bytes).metadata
  _ = OutlineEntry.entries(inPopplerXML: bytes)
  if let root = try? XMLElement(parsing: bytes) {
    let package = EPUBPackage(root, named: "book/package.opf") { _ in true }
    _ = OutlineEntry.entries(inEPUBContents: root) { link in
      package.page(at: link, from: "book/toc").map { ($0, 0) }
    }
    metadata = package.metadata
    metadata.add(xmp: bytes)
  }
  let text = try HTML.text(ofPage: bytes, activity: Activity())
  try fuzzReading(bytes, text: text)
  var pages = OuterPages()
  pages.first = [text, bytes.text]
  let record = try ImportRecord(metadata, path: text, text: pages, thisYear: 2026) { _ in false }
  require(!record.book.normalized.title.isEmpty, "Every file has a title")
  _ = ISBNClaims(metadata, path: text, text: pages)
  _ = DOIClaims(metadata, text: pages)?.isOwn(record.book)
  _ = Headings(title: metadata.title, fileName: text, pages: pages.first).page(of: record.book)

  let line = PassageWords.line(from: text)
  _ = PassageWords.indexText(of: line)
  let query = PassageQuery(String(line.suffix(30)))
  _ = (query.expression, query.expressionInARow)
  let snippet = Snippet(of: line, terms: query.terms)
  let length = snippet.text.unicodeScalars.count
  require(snippet.matches.allSatisfy { $0.upperBound <= length }, "Matches are within the snippet")
}

/// The bytes stand for an `.xls` file, its stream of records, and a number's format. `fuzzSheets` takes the other workbooks.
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

/// A section as HTML, quotes in its text, and the output of qpdf and pdftotext.
private func fuzzReading(_ bytes: [UInt8], text: String) throws {
  var html = SafeHTML(place: { _ in (1, 0) }, picture: { _ in nil })
  html.styles.add(sheet: bytes)
  try HTML.Page(bytes).walkBody(activity: Activity()) { html.add($0) }
  let tags = html.text.split(separator: "<").map { $0.prefix { $0 != " " && $0 != ">" } }
  require(
    !tags.contains { ["script", "style", "iframe", "form", "svg"].contains($0) },
    "Only allowed elements")
  _ = try HTML.anchors(inPage: bytes, activity: Activity())

  var quote = Note(text: String(text.suffix(40)) + String(text.prefix(30)))
  quote.fileOffset = bytes.count / 3
  quote.fileLength = .max
  let quotes = [nil, 1, 2].map { page in
    quote.filePage = page
    return quote
  }
  for mark in QuoteMark.all(of: quotes, in: text, page: 2, label: nil, file: nil) {
    require(mark.span.offset >= 0 && mark.span.length > 0, "A mark has an extent")
  }
  _ = try FileMatch.all(
    of: String(text.suffix(5)), in: [text], window: Window(limit: 5, offset: 0),
    activity: Activity())

  var objects = PDFObjects()
  objects.read(bytes[...])
  _ = try Annotation.all(in: objects, activity: Activity())
  _ = PageLabels((try? JSON(parsing: bytes)) ?? .null)[3]
  _ = Instant(pdfDate: bytes.text)
  var words = PDF.WordReader(page: 1, geometries: PageGeometry.all(inPDFInfo: bytes))
  for line in bytes.split(separator: 0x0A) { words.read(Array(line)) { _, _, _ in } }
}
