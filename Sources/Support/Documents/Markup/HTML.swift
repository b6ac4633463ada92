import Basics

/// Turns the HTML in descriptions and reviews into plain text.
package enum HTML {
  /// How many line ends stand before and after each kind of block.
  static let lineEnds = [
    "li": 1, "tr": 1, "div": 1, "dt": 1, "dd": 1, "caption": 1, "figcaption": 1, "p": 2,
    "blockquote": 2, "ul": 2, "ol": 2, "dl": 2, "hr": 2, "h1": 2, "h2": 2, "h3": 2, "h4": 2,
    "h5": 2, "h6": 2, "pre": 2, "table": 2, "section": 2, "article": 2, "figure": 2,
  ]

  /// People type into these fields too, so "a < b", "Vec<T>" and their own line ends stay.
  package static func plainText(_ html: String) throws -> String {
    guard html.utf8.contains(where: { $0 == UInt8(ascii: "<") || $0 == UInt8(ascii: "&") }) else {
      return html.trimmed
    }
    return try text(of: html, allowingTags: true).trimmed
  }

  /// For text that has entities such as `&eacute;` but no tags.
  package static func decodingEntities(_ text: String) throws -> String {
    guard text.utf8.contains(UInt8(ascii: "&")) else { return text }
    return try Self.text(of: text, allowingTags: false)
  }

  private static func text(of html: String, allowingTags: Bool) throws -> String {
    var text = PlainText()
    for fragment in HTMLFragments.split(html, allowingTags: allowingTags) {
      try LibXML2.loaded.get().walk(html: fragment) { text.add($0) }
    }
    return text.result
  }

  private struct PlainText {
    private var bytes: [UInt8] = []

    var result: String { String(decoding: bytes, as: UTF8.self).cleaned }

    mutating func add(_ event: MarkupEvent) {
      switch event {
      case .text(let text): bytes += text.utf8
      case .start("br", _): bytes.append(0x0A)
      case .start("td", _), .start("th", _):
        if let last = bytes.last, last != 0x0A { bytes.append(0x09) }
      case .start(let element, _), .end(let element):
        bytes.end(withLineFeeds: lineEnds[element, default: 0])
      }
    }
  }
}

extension [UInt8] {
  /// Adds line feeds until the text ends in `count` of them. `count` is two at most.
  mutating func end(withLineFeeds count: Int) {
    let present = suffix(2).reversed().prefix { $0 == 0x0A }.count
    self += repeatElement(0x0A, count: Swift.max(0, count - present))
  }
}
