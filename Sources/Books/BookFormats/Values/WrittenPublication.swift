import Basics
import BookModel

/// A line on a book's publication: a shop's `Elm (1995), Edition: 2nd, Paperback, 840 pages`, or a
/// library's `London : Elm, c1995. xii, 840 p.`
struct WrittenPublication: Equatable {
  var publisher: String?
  var year: Int?
  var pages: Int?
  var edition: String?
  var place: String?

  var isEmpty: Bool { self == WrittenPublication() }
}

extension WrittenPublication {
  init(_ line: String) {
    self.init()
    guard line.utf8.count <= 1_000 else { return }
    let line = line.singleSpaced
    let date = Self.date(in: Array(line.utf8))
    year = date?.year
    pages = Self.pages(in: line)
    var imprint: [String] = []
    for piece in (date?.before ?? line).piecesOutsideBrackets(around: [", ", "; "]) {
      if let found = Self.edition(in: piece, mayBePublisher: imprint.isEmpty) {
        edition = edition ?? found
      } else if Self.pages(in: piece) == nil, !Self.bindings.contains(piece.keyword) {
        imprint.append(piece)
      }
    }
    for piece in date?.after.piecesOutsideBrackets(around: [", ", "; "]) ?? [] {
      edition =
        edition
        ?? Self.edition(in: String(piece.drop(while: " .])".contains)), mayBePublisher: false)
    }
    publisher = Self.publisher(in: imprint, hasNoPlace: date?.isInRoundBrackets == true)
    if date?.isInRoundBrackets != true { place = Self.place(in: imprint) }
  }

  /// The first of the places before the colon in a library's line.
  private static func place(in pieces: [String]) -> String? {
    guard pieces.contains(where: { $0.has(":") }), let first = pieces.first else { return nil }
    let name = (first.halves(at: ":")?.before ?? first).trimming("[]? ,;")
    return name.lowercased().hasPrefix("s.l") ? nil : name.nonBlank
  }

  /// A year in round brackets comes first, since a publisher's name may hold another year.
  private static func date(in bytes: [UInt8])
    -> (before: String, year: Int?, after: String, isInRoundBrackets: Bool)?
  {
    func text(_ part: ArraySlice<UInt8>) -> String { String(utf8: part).trimmed }
    for open in bytes.indices where bytes[open] == UInt8(ascii: "(") {
      let inside = bytes[(open + 1)...].prefix { $0 != UInt8(ascii: ")") }
      let year = firstYear(in: inside)?.year
      guard year != nil || noDates.contains(text(inside).lowercased()) else { continue }
      return (text(bytes[..<open]), year, text(bytes[inside.endIndex...]), true)
    }
    // The year follows the publisher, who follows the colon.
    let colon = bytes.firstIndex(of: UInt8(ascii: ":")) ?? 0
    guard let (year, range) = firstYear(in: bytes[colon...]) ?? firstYear(in: bytes[...]) else {
      return nil
    }
    var words = text(bytes[..<range.lowerBound]).pieces(between: " ")
    while let last = words.last, yearMarks.contains(last.keyword), !last.hasSuffix(".,") {
      words.removeLast()
    }
    return (words.joined(separator: " "), year, text(bytes[range.upperBound...]), false)
  }

  private static func firstYear(in bytes: ArraySlice<UInt8>) -> (year: Int, range: Range<Int>)? {
    for digits in bytes.split(whereSeparator: { !$0.isDigit }) where digits.count == 4 {
      let next = bytes[digits.endIndex...].drop { $0 == .space }.prefix { $0 != .space }
      guard let year = Int(String(utf8: digits)), (1450...2100).contains(year),
        !WrittenNumber.isPageWord(String(utf8: next))
      else { continue }
      return (year, digits.indices)
    }
    return nil
  }

  /// `840 pages`, `1,024 Seiten` or `[840]p.`
  private static func pages(in text: String) -> Int? {
    let words = text.pieces(between: " ;:()[]")
    for (index, word) in words.enumerated() where word.utf8.first?.isDigit == true {
      let number = word.utf8.prefix { $0.isDigit || $0 == .comma || $0 == UInt8(ascii: ".") }
      let rest = String(utf8: word.utf8.dropFirst(number.count))
      let unit = rest.isEmpty ? words.dropFirst(index + 1).first ?? "" : rest
      guard number.last?.isDigit == true, WrittenNumber.isPageWord(unit), rest != "s",
        let pages = WrittenNumber.whole(String(utf8: number)), pages > 0
      else { continue }
      return pages
    }
    return nil
  }

  /// `Edition: First Edition` or `2nd ed.`
  private static func edition(in piece: String, mayBePublisher: Bool) -> String? {
    if let (label, value) = piece.halves(at: ":") {
      return editionWords.contains(label.keyword) ? value.nonBlank : nil
    }
    let words = piece.pieces(between: " ")
    guard
      let last = words.indices.dropFirst().last(where: { editionWords.contains(words[$0].keyword) }
      ),
      !mayBePublisher || piece.utf8.first?.isDigit == true
    else { return nil }
    return words[...last].joined(separator: " ")
  }

  private static func publisher(in pieces: [String], hasNoPlace: Bool) -> String? {
    var names = WrittenNames.commaList(pieces.joined(separator: ", ").trimming(" ,;"))
    if let (_, rest) = names.joined(separator: ", ").halves(at: ":") {
      // After a second colon comes another publisher, and before that colon its place.
      let first = rest.halves(at: ":")?.before
      names = [first.flatMap { WrittenNames.commaList($0).first } ?? rest]
    } else if !hasNoPlace {
      names.removeAll { places.contains($0.keyword) }
      // Of two unknown names, nothing says which is the place.
      guard names.count == 1 else { return nil }
    }
    var name = names.joined(separator: ", ").trimming(" ,;:")
    if name.hasPrefix("[") || name.has("[") != name.has("]") { name = name.trimming("[] ,") }
    // A full stop ends the line, unless it ends an abbreviation such as "Co."
    if name.hasSuffix("."), let last = name.pieces(between: " ").last,
      last.utf8.count > 5 || last == name
    {
      name = name.trimming(".")
    }
    return name.keyword.isEmpty || unknowns.contains(name.keyword) ? nil : name
  }

  private static let noDates: Set = ["no date", "n.d.", "s.d.", "o.j.", "unknown"]
  private static let unknowns = "s.n. unknown publisher-not-identified".keywordSet
  /// What may come just before a year. Any lone mark has the same keyword as the bracket.
  private static let yearMarks = "[ c ca cop copyright © impr DL".keywordSet

  private static let editionWords = """
    edition ed edn éd ausgabe ausg auflage aufl edición edizione edição editie druk utgåva upplaga
    udgave utgave painos wydanie
    """.keywordSet

  private static let bindings = """
    paperback hardcover hardback mass-market-paperback trade-paperback unknown-binding board-book
    library-binding kindle-edition ebook audio-cd audiobook poche broché relié taschenbuch
    gebundene-ausgabe broschiert tapa-blanda tapa-dura
    """.keywordSet

  /// Where most books are published, for lines that put only a comma after the place.
  private static let places = """
    amsterdam antwerpen barcelona berlin bologna boston bruxelles budapest buenos-aires cambridge
    chicago dublin edinburgh firenze frankfurt frankfurt-am-main genève hamburg helsinki köln
    københavn leipzig lisboa london madrid melbourne méxico milano moskva münchen new-york n.y. oslo
    oxford paris philadelphia porto praha rio-de-janeiro roma san-francisco são-paulo stockholm
    stuttgart sydney tokyo torino toronto warszawa wien zürich
    """.keywordSet
}
