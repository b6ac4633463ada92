import Basics
import BookModel

/// Where a saved quote stands in a page.
package struct QuoteMark: Sendable {
  /// A shorter text says nothing by itself of where it came from. In bytes of letters and digits.
  static let minTelling = 20

  package let noteID: Int
  package let span: TextSpan

  /// A quote that knows its place is there, unless the text has changed. Any other is found by its words.
  package static func all(of quotes: [Note], in text: String, page: Int, label: String?, file: UID?)
    -> [QuoteMark]
  {
    guard !quotes.isEmpty else { return [] }
    let searchable = SearchablePage(text, .loose)
    let length = text.countedLength
    return quotes.compactMap { quote in
      let ownPage = quote.file ?? file == file ? quote.filePage : nil
      guard [nil, page, page - 1].contains(ownPage) else { return nil }
      let wanted = SearchablePage(quote.text ?? "", .loose)
      let isHere =
        ownPage == page
        || ownPage == nil && label != nil && label == quote.page.map(String.init) ?? quote.location
      let whole =
        isHere || ownPage == nil && wanted.bytes.count >= minTelling
        ? searchable.spans(of: wanted) : []
      var span = whole.first
      if ownPage == page, let offset = quote.fileOffset {
        span = whole.min { abs($0.offset - offset) < abs($1.offset - offset) }
        // Its text may have been corrected since.
        if span == nil, offset < length, let extent = quote.fileLength, extent > 0 {
          span = TextSpan(offset: offset, length: min(extent, length - offset))
        }
      }
      return
        (span
        ?? searchable.span(ofPartOf: wanted, mayEnd: ownPage != page, mayStart: ownPage != page - 1))
        .map { QuoteMark(noteID: quote.id, span: $0) }
    }.sorted { ($0.span.offset, $0.noteID) < ($1.span.offset, $1.noteID) }
  }
}

extension SearchablePage {
  /// With the punctuation that `quote` has at its ends.
  fileprivate func spans(of quote: SearchablePage) -> [TextSpan] {
    func marks(_ scalars: some Sequence<Unicode.Scalar>) -> Int {
      scalars.prefix { !$0.isLetterOrNumber }.count(where: \.isCounted)
    }
    return ranges(of: quote.bytes[...], limit: 1000).map { range in
      let span = span(of: range)
      let (before, after) = surroundings(of: range)
      let lead = min(marks(quote.scalars), marks(before.suffix(8).reversed()))
      let tail = min(marks(quote.scalars.reversed()), marks(after.prefix(8)))
      return TextSpan(offset: span.offset - lead, length: span.length + lead + tail)
    }
  }

  /// For a quote that runs over the edge of the page, where a header or a page number may come between its parts.
  fileprivate func span(ofPartOf quote: SearchablePage, mayEnd: Bool, mayStart: Bool) -> TextSpan? {
    let (wanted, least, margin) = (quote.bytes, QuoteMark.minTelling, 200)
    guard wanted.count > least else { return nil }
    func isWhole(_ byte: UInt8) -> Bool { byte & 0xC0 != 0x80 }
    if mayStart, let cut = wanted[least...].firstIndex(where: isWhole),
      let found = ranges(of: wanted[..<cut], limit: 1).first
    {
      let end = found.lowerBound + zip(bytes[found.lowerBound...], wanted).prefix(while: ==).count
      if bytes.count - end <= margin { return span(of: found.lowerBound..<end) }
    }
    if mayEnd, let cut = wanted.dropLast(least - 1).lastIndex(where: isWhole),
      let found = ranges(of: wanted[cut...], limit: 1).first
    {
      let start =
        found.upperBound
        - zip(bytes[..<found.upperBound].reversed(), wanted.reversed()).prefix(while: ==).count
      if start <= margin { return span(of: start..<found.upperBound) }
    }
    return nil
  }
}
