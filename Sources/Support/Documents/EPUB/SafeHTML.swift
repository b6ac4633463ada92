import Basics
import Foundation

/// Writes a section anew from an allow-list. Nothing of the source is copied but text, which is escaped, and
/// values that have been checked. So the result runs nothing, and loads nothing.
///
/// Outside `<rt>` it has exactly the section's text, which a `TextSpan` relies on.
struct SafeHTML {
  private static let maxDepth = 100
  private static let elements = Set(
    """
    a abbr article aside b bdi bdo blockquote br caption cite code dd del dfn div dl dt em figcaption figure footer
    h1 h2 h3 h4 h5 h6 header hr i img ins kbd li ol p pre q ruby rt s samp section small span strong sub sup table
    tbody td tfoot th thead tr u ul var wbr
    math semantics annotation menclose mfrac mi mn mo mover mroot mrow ms mspace msqrt mstyle msub msubsup msup mtable
    mtd mtext mtr munder munderover
    """.split(whereSeparator: \.isWhitespace).map(String.init))
  private static let renamed = [
    "center": "div", "nav": "div", "main": "div", "address": "div", "details": "div",
    "summary": "p", "tt": "code",
    "strike": "s", "big": "span", "font": "span", "image": "img",
  ]
  private static let void: Set = ["br", "hr", "img", "wbr"]
  private static let roles = [
    "noteref": "doc-noteref", "footnote": "doc-footnote", "endnote": "doc-footnote",
    "rearnote": "doc-footnote", "pagebreak": "doc-pagebreak",
  ]

  var styles = TextStyles()
  var language: String?
  var direction: String?
  /// The page and offset that a link within the book leads to.
  let place: (_ link: String) -> (page: Int, offset: Int)?
  /// A picture of the book, as a `data:` URL.
  let picture: (_ link: String) -> String?

  private var body = ""
  /// Nil for an element that is left out.
  private var open: [String?] = []

  init(
    place: @escaping (String) -> (page: Int, offset: Int)?, picture: @escaping (String) -> String?
  ) {
    self.place = place
    self.picture = picture
  }

  var text: String {
    "<div\(Self.written([("lang", language), ("dir", direction ?? "auto")]))>\(body)</div>"
  }

  /// For `html` and `body`.
  mutating func inherit(_ attributes: (String) -> String?) {
    language = Self.language(attributes) ?? language
    direction = Self.direction(attributes) ?? direction
  }

  mutating func add(_ event: MarkupEvent) {
    switch event {
    case .text(let text): body += Self.escaped(text.cleaned)
    case .start("body", let attributes): inherit(attributes)
    case .start(let source, let attributes):
      let element = Self.renamed[source] ?? source
      guard Self.elements.contains(element), open.count < Self.maxDepth else {
        return open.append(nil)
      }
      body +=
        "<\(element)\(Self.written(self.attributes(of: element, source: source, attributes)))>"
      open.append(Self.void.contains(element) ? nil : element)
    case .end: if let element = open.popLast() ?? nil { body += "</\(element)>" }
    }
  }

  mutating func add(hidden text: String, of element: String) {
    if element == "rt", open.contains("rt") { body += Self.escaped(text.cleaned) }
  }

  private func attributes(of element: String, source: String, _ given: (String) -> String?) -> [(
    String, String?
  )] {
    func number(_ name: String) -> (String, String?) {
      (
        name,
        given(name).flatMap { Int($0) }.flatMap { (0...100_000).contains($0) ? String($0) : nil }
      )
    }
    let classes = styles.classes(of: source, given) + (source == "center" ? ["center"] : [])
    let types = (given("epub:type") ?? given("role") ?? "").split(separator: " ").map {
      $0.trimmingPrefix("doc-")
    }
    var attributes: [(String, String?)] = [
      ("lang", Self.language(given)), ("dir", Self.direction(given)),
      ("class", classes.joined(separator: " ").nonBlank),
      ("role", types.lazy.compactMap { Self.roles[String($0)] }.first),
    ]
    switch element {
    case "a":
      guard let link = given("href")?.trimmed else { break }
      if link.isWebURL {
        attributes += [("href", link), ("rel", "noreferrer")]
      } else if let (page, offset) = place(link) {
        attributes += [("href", "#"), ("data-page", String(page)), ("data-offset", String(offset))]
      }
    case "img":
      let link = given("src") ?? given("xlink:href") ?? given("href")
      attributes += [("src", link.flatMap(picture)), ("alt", given("alt")?.cleaned ?? "")]
    case "td", "th": attributes += [number("colspan"), number("rowspan")]
    case "ol":
      attributes += [
        number("start"),
        ("type", given("type").flatMap { ["a", "A", "i", "I"].contains($0) ? $0 : nil }),
      ]
    case "li": attributes.append(number("value"))
    case "math": attributes.append(("display", given("display") == "block" ? "block" : nil))
    default: break
    }
    return attributes
  }

  private static func language(_ attributes: (String) -> String?) -> String? {
    (attributes("lang") ?? attributes("xml:lang")).flatMap {
      try? Schema.languageTag.decode(.string($0))
    }
  }

  private static func direction(_ attributes: (String) -> String?) -> String? {
    (attributes("dir")?.lowercased()).flatMap { ["ltr", "rtl", "auto"].contains($0) ? $0 : nil }
  }

  private static func written(_ attributes: [(String, String?)]) -> String {
    attributes.compactMap { name, value in value.map { " \(name)=\"\(escaped($0))\"" } }.joined()
  }

  private static func escaped(_ text: String) -> String {
    var bytes: [UInt8] = []
    bytes.reserveCapacity(text.utf8.count)
    for byte in text.utf8 {
      switch byte {
      case UInt8(ascii: "&"): bytes += "&amp;".utf8
      case UInt8(ascii: "<"): bytes += "&lt;".utf8
      case UInt8(ascii: ">"): bytes += "&gt;".utf8
      case UInt8(ascii: "\""): bytes += "&quot;".utf8
      default: bytes.append(byte)
      }
    }
    return String(decoding: bytes, as: UTF8.self)
  }
}
