/// A part of a page, measured in Unicode scalars other than white space and hyphens. Those are what layout
/// adds and takes away, so a span means the same in a page's text, its HTML and its words.
package struct TextSpan: Sendable, Hashable {
  package var offset: Int
  package var length: Int

  package init(offset: Int, length: Int) {
    self.offset = offset
    self.length = length
  }

  /// Of a range of a page's scalars.
  package init(of range: Range<Int>, in scalars: [Unicode.Scalar]) {
    self.init(
      offset: scalars[..<range.lowerBound].count(where: \.isCounted),
      length: scalars[range].count(where: \.isCounted))
  }
}

extension Unicode.Scalar {
  package var isHyphen: Bool {
    self == "-" || self == "\u{AD}" || self == "\u{2010}" || self == "\u{2011}"
  }

  /// Whether a `TextSpan` counts it.
  package var isCounted: Bool { !isSpace && !isHyphen }
}

extension String {
  /// As a `TextSpan` measures it.
  package var countedLength: Int { unicodeScalars.count(where: \.isCounted) }
}
