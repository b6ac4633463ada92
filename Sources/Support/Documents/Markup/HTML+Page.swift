import Basics
import Foundation

extension HTML {
  /// libxml2 searches all open elements for each stray end tag, which takes quadratic time.
  private static let maxTagsAtOnce = 5_000

  /// The text of a whole page, as a browser would show it. It is read as HTML, since many XHTML
  /// files are not well formed, and so an entity that the page declares is never expanded.
  package static func text(ofPage page: [UInt8], activity: Activity) throws -> String {
    let html = decoded(page)
    let head = html.withCString { start in strstr(start, "<body").map { start.distance(to: $0) } }
    var text = PageText()
    var rest = Array(html.utf8).dropFirst(head ?? 0)
    while !rest.isEmpty {
      try activity.checkCancellation()
      var tags = 0
      let part = rest.prefix { byte in
        if byte == UInt8(ascii: "<") { tags += 1 }
        return tags <= maxTagsAtOnce
      }
      try LibXML2.loaded.get().walk(html: "<body>".utf8 + Array(part)) { text.add($0) }
      text.isHidden = false
      text.isPreformatted = false
      rest = rest[part.endIndex...]
    }
    return String(decoding: text.bytes, as: UTF8.self).trimmed
  }

  /// An EPUB must be in UTF-8 or UTF-16, but old ones declare a code page. Some keep that declaration after
  /// they were converted, so sound UTF-8 is read as such.
  private static func decoded(_ page: [UInt8]) -> String {
    let mark = Transcoder.encoding(markedIn: page)
    if mark == nil, let text = String(validating: page, as: UTF8.self) { return text }
    let head = String(decoding: page.prefix(1024), as: UTF8.self).lowercased()
    let declared = ["encoding=", "charset="].lazy.compactMap { head.range(of: $0) }.first.map {
      String(head[$0.upperBound...].drop(while: "\"' ".contains).prefix { !"\"' ;>".contains($0) })
    }
    let transcoder = (mark?.name ?? declared).flatMap(Transcoder.init)
    let text = transcoder?.convert(page.dropFirst(mark?.markLength ?? 0), isLast: true)
    return String(decoding: text ?? page, as: UTF8.self)
  }
}

private struct PageText {
  /// A ruby's reading would part the characters of its word.
  private static let hidden = ["title", "rt", "rp"]
  private static let moreLineEnds = ["aside": 2, "header": 2, "footer": 2, "nav": 2]

  var bytes: [UInt8] = []
  var isHidden = false
  var isPreformatted = false

  mutating func add(_ event: MarkupEvent) {
    switch event {
    case .text(let text): add(text)
    case .start("br"): endLine(count: bytes.last == 0x0A ? 2 : 1)
    case .start("td"), .start("th"): add(" ")
    case .start(let element): pass(element, isOpen: true)
    case .end(let element): pass(element, isOpen: false)
    }
  }

  private mutating func pass(_ element: String, isOpen: Bool) {
    // An empty element has no end, so the start of any block ends what is hidden.
    if let count = HTML.lineEnds[element] ?? Self.moreLineEnds[element] {
      endLine(count: count)
      isHidden = false
      isPreformatted = element == "pre" && isOpen
    } else if Self.hidden.contains(element) || element == "ruby" {
      isHidden = isOpen && element != "ruby"
    }
  }

  private mutating func add(_ text: String) {
    guard !isHidden else { return }
    guard !isPreformatted else { return bytes += text.utf8 }
    for byte in text.utf8 {
      if byte > 0x20 {
        bytes.append(byte)
      } else if let last = bytes.last, last > 0x20 {
        bytes.append(0x20)
      }
    }
  }

  private mutating func endLine(count: Int) {
    if bytes.last == 0x20 { bytes.removeLast() }
    bytes.end(withLineFeeds: count)
  }
}
