import Foundation

@testable import Basics
@testable import BookFormats
@testable import BookImport
@testable import BookModel
@testable import Database
@testable import Documents
@testable import LanguageServer
@testable import Library
@testable import Weather

func fuzzISBN(_ bytes: [UInt8]) throws {
  _ = WrittenISBN(bytes.text)
  let isbn = try ISBN(bytes.text)
  for spelling in [isbn.digits, isbn.isbn10].compactMap(\.self) {
    require((try? ISBN(spelling)) == isbn, "Both forms read back as the same ISBN")
  }
}

func fuzzDates(_ bytes: [UInt8]) {
  let text = bytes.text
  if let instant = Instant(iso8601: text) {
    require(Instant(iso8601: instant.iso8601) == instant, "An instant reads back the same")
  }
  let written = WrittenDate(text, thisYear: 2026)
  let dates = [
    PartialDate(iso8601: text), PartialDate(freeText: text), written?.date(in: .dayFirst),
    written?.date(in: .monthFirst),
  ]
  for date in dates.compactMap(\.self) {
    require(PartialDate(iso8601: date.iso8601) == date, "A date reads back the same")
  }
}

func fuzzText(_ bytes: [UInt8]) {
  func isControl(_ scalar: Unicode.Scalar) -> Bool {
    scalar.properties.generalCategory == .control && scalar != "\n" && scalar != "\t"
  }
  let text = bytes.text
  let cleaned = text.cleaned
  require(!cleaned.unicodeScalars.contains(where: isControl), "Control characters are dropped")
  // Longer text may hold a run of marks that is cut. `==` overlooks composition and nothing else.
  if text.unicodeScalars.count <= 30, !text.unicodeScalars.contains(where: isControl) {
    require(cleaned == text, "Nothing else is lost")
  }
  let words = Words(of: text)
  require(!words.indexText.utf8.contains(UInt8(ascii: "\"")), "No word can end an FTS5 string")
  _ = (
    words.selection(from: "t", columns: ["c"]), SortKey.natural(words), try? HTML.plainText(text)
  )
  let name = PersonName(text)
  _ = (SortKey.author(name), LanguageCode.tag(for: text))
  _ = (WrittenSeries(text), WrittenPublication(text), WrittenNames.person(text))
  for order in [nil, NameOrder.givenFirst, .familyFirst] {
    _ = WrittenNames.people(in: text, order: order)
  }
  let key = CitationKey.proposal(for: Book(title: text), familyName: name.family)
  require(CitationKey.isValid(key), "A key of our own making is valid")
  _ = (PlaceQuery(text)?.key, text.transliterated)
  if let place = PlaceQuery(text)?.name {
    _ = (Respelling.needsCitySuffix(place), Respelling.key(of: place))
    require(Respelling.prefixes(of: place).count <= 6, "A name costs few searches")
  }
  var book = Book(title: text)
  book.authors = [text]
  require(BookProfile(book).resemblance(to: BookProfile(book)) != nil, "A book resembles itself")
  let snippet = Snippet(of: text, terms: words.searched.suffix(2).map(SearchTerm.init))
  let length = snippet.text.unicodeScalars.count
  require(snippet.matches.allSatisfy { $0.upperBound <= length }, "Matches are within the snippet")
  _ = (KindleDetails(text), MarkdownWriter.line(text), Baseline(bytes: bytes))
  _ = (TeX.plainText(text), BibTeXFiles.paths(in: text), CitationKey.unescaped(text))
}

func fuzzCSV(_ bytes: [UInt8]) throws {
  func rows(in bytes: [UInt8], pieceSize: Int) throws -> [CSVReader.Row] {
    var reader = CSVReader(try TextFile(bytes: bytes, pieceSize: pieceSize), separator: .comma)
    var rows: [CSVReader.Row] = []
    while let row = try reader.next() { rows.append(row) }
    return rows
  }
  let whole = try rows(in: bytes, pieceSize: 1 << 16)
  let inPieces = try? rows(in: bytes, pieceSize: 4 + bytes.count % 7)
  require(whole == inPieces, "Where the file is cut makes no difference")
  let written = Array("\u{FEFF}".utf8) + whole.flatMap { CSVWriter.line($0.cells) }
  let again = try? rows(in: written, pieceSize: 1 << 16)
  require(again?.map(\.cells) == whole.map(\.cells), "What is written reads back the same")
}

func fuzzDocument(_ bytes: [UInt8]) {
  let text = SourceText(bytes.text)
  let positions = Positions(in: text)
  for citation in Syntaxes.all.flatMap({ $0.scan(text).citations }) {
    let range = try? positions.offsets(of: positions.range(of: citation.range))
    require(range.map { text[$0] } == citation.key, "A key's range holds the key")
    _ = positions.range(of: citation.whole)
  }
  _ = BookNumber.all(in: 0..<text.count, of: text)
}
