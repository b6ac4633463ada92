import Basics
import Foundation

extension HTML {
  /// libxml2 searches all open elements for each stray end tag, which takes quadratic time.
  private static let maxTagsAtOnce = 5_000

  /// The text of a whole page, as a browser would show it.
  package static func text(ofPage page: [UInt8], activity: Activity) throws -> String {
    var text = PageText()
    try Page(page).walkBody(activity: activity) { text.add($0) }
    return String(decoding: text.bytes, as: UTF8.self).trimmed
  }

  /// Where each element with an id starts, as a `TextSpan` counts.
  static func anchors(inPage page: [UInt8], activity: Activity) throws -> [String: Int] {
    var anchors: [String: Int] = [:]
    var offset = 0
    try Page(page).walkBody(activity: activity) { event in
      switch event {
      case .text(let text): offset += text.cleaned.countedLength
      case .start(let element, let attributes):
        guard let id = attributes("id") ?? (element == "a" ? attributes("name") : nil) else {
          return
        }
        anchors[id] = anchors[id] ?? offset
      case .end: break
      }
    }
    return anchors
  }

  /// It is read as HTML, since many XHTML files are not well formed, and so an entity that the page declares is
  /// never expanded.
  struct Page {
    /// A ruby's reading would part the characters of its word.
    private static let hidden: Set = ["title", "rt", "rp"]
    private static let cut = "cut" + String(UInt64.random(in: 0...(.max)))

    let head: ArraySlice<UInt8>
    private let body: ArraySlice<UInt8>

    init(_ page: [UInt8]) {
      let html = decoded(page)
      let start =
        html.withCString { start in strstr(start, "<body").map { start.distance(to: $0) } } ?? 0
      let bytes = Array(html.utf8)
      head = bytes[..<start]
      body = bytes[start...]
    }

    /// What is not shown as text goes to `hidden` instead. A long page is parsed in parts, and the elements that
    /// are open at a cut are opened again unseen.
    func walkBody(
      activity: Activity, hidden visitHidden: (_ element: String, String) -> Void = { _, _ in },
      _ visit: (MarkupEvent) -> Void
    ) throws {
      var open: [String] = []
      var hiding: String?
      var rest = body
      while !rest.isEmpty {
        try activity.checkCancellation()
        var tags = 0
        let part = rest.prefix { byte in
          if byte == UInt8(ascii: "<") { tags += 1 }
          return tags <= maxTagsAtOnce
        }
        rest = rest[part.endIndex...]
        while open.count > 64, let element = open.popLast() { visit(.end(element: element)) }
        var reopened = open[...]
        var isCut = false
        let start =
          part.starts(with: "<body".utf8) ? "" : "<body>" + open.map { "<\($0)>" }.joined()
        try LibXML2.loaded.get().walk(html: Array(start.utf8) + part + "<\(Self.cut)>".utf8) {
          event in
          switch event {
          case _ where isCut, .start("html", _), .end("html"), .end("body"): break
          case .start("body", _): visit(event)
          case .start(Self.cut, _): isCut = true
          case .start(let element, _):
            guard reopened.popFirst() != element else { return }
            reopened = []
            open.append(element)
            // The start of any block ends what is hidden, in case its end tag is missing.
            hiding =
              Self.hidden.contains(element) ? element : lineEnds[element] == nil ? hiding : nil
            visit(event)
          case .end(let element):
            if hiding == element || element == "ruby" { hiding = nil }
            if open.popLast() != nil { visit(event) }
          case .text(let text): if let hiding { visitHidden(hiding, text) } else { visit(event) }
          }
        }
      }
      for element in open.reversed() { visit(.end(element: element)) }
    }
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
  private static let moreLineEnds = ["aside": 2, "header": 2, "footer": 2, "nav": 2]

  var bytes: [UInt8] = []
  private var isPreformatted = false

  mutating func add(_ event: MarkupEvent) {
    switch event {
    case .text(let text): add(text)
    case .start("br", _): endLine(count: bytes.last == 0x0A ? 2 : 1)
    case .start("td", _), .start("th", _): add(" ")
    case .start(let element, _): pass(element, isOpen: true)
    case .end(let element): pass(element, isOpen: false)
    }
  }

  private mutating func pass(_ element: String, isOpen: Bool) {
    guard let count = HTML.lineEnds[element] ?? Self.moreLineEnds[element] else { return }
    endLine(count: count)
    isPreformatted = element == "pre" && isOpen
  }

  private mutating func add(_ text: String) {
    guard !isPreformatted else { return bytes += text.utf8 }
    var isInWord = bytes.last ?? 0 > 0x20
    bytes += text.withBytes { text in
      Array(unsafeUninitializedCapacity: text.count) { spaced, count in
        for byte in text where exchange(&isInWord, with: byte > 0x20) || isInWord {
          spaced.put(max(byte, 0x20), at: &count)
        }
      }
    }
  }

  private mutating func endLine(count: Int) {
    if bytes.last == 0x20 { bytes.removeLast() }
    bytes.end(withLineFeeds: count)
  }
}
