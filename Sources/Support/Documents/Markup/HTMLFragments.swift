import Basics

/// Prepares text that is part HTML and part prose for libxml2, which would take `Vec<T>` for a
/// tag, and lose everything after a `<script>` or `<!--` that is only being talked about.
struct HTMLFragments {
  /// Tags that count as markup wherever they appear.
  private static let commonTags: Set = [
    "a", "b", "big", "blockquote", "br", "center", "cite", "code", "del", "div", "em", "font",
    "h1", "h2", "h3", "h4", "h5", "h6", "hr", "i", "img", "ins", "li", "ol", "p", "pre", "s",
    "small", "span", "spoiler", "strike", "strong", "sub", "sup", "table", "tbody", "td", "th",
    "tr",
    "u", "ul", "wbr",
  ]
  /// Tags that count as markup only in a text that closes them too.
  private static let pairedTags = Set(HTML.lineEnds.keys).union([
    "abbr", "head", "mark", "o:p", "q", "script", "style", "tfoot", "thead", "tt",
  ])
  /// Tags that are left out, as libxml2 would take their end for the end of the text.
  private static let wrapperTags: Set = ["html", "body"]
  /// libxml2 searches all open elements for each stray end tag, which takes quadratic time.
  private static let maxTagsInFragment = 2_000
  private static let opening = Array("<body>".utf8)

  private let text: [UInt8]
  /// Where the last end tag of each name starts, and under "--" the last end of a comment.
  private var lastClosings: [String: Int] = [:]

  /// HTML documents which, read in order, hold all of `text`.
  static func split(_ text: String, allowingTags: Bool) -> [[UInt8]] {
    let source = HTMLFragments(text)
    var fragments = [[UInt8]]()
    var fragment = opening
    var tags = 0
    var index = 0
    while index < source.text.count {
      let byte = source.text[index]
      if byte == UInt8(ascii: "&"), let (spelling, end) = source.numericReference(at: index) {
        fragment += spelling.utf8
        index = end
        continue
      }
      if byte != UInt8(ascii: "<") {
        fragment.append(byte)
      } else if allowingTags, let tag = source.tag(at: index), wrapperTags.contains(tag.name) {
        index = tag.last
      } else if allowingTags, source.isMarkup(at: index) {
        tags += 1
        if tags.isMultiple(of: maxTagsInFragment) {
          fragments.append(exchange(&fragment, with: opening))
        }
        fragment.append(byte)
      } else {
        fragment += "&lt;".utf8
      }
      index += 1
    }
    return fragments + [fragment]
  }

  private init(_ string: String) {
    text = Array(string.cleaned.utf8)
    for index in text.indices {
      if text[index] == UInt8(ascii: "-"), text[index...].starts(with: "-->".utf8) {
        lastClosings["--"] = index
      } else if text[index] == UInt8(ascii: "<"), let tag = tag(at: index), tag.isEnd {
        lastClosings[tag.name] = index
      }
    }
  }

  private func isMarkup(at index: Int) -> Bool {
    if text[index...].starts(with: "<!--".utf8) {
      return lastClosings["--", default: 0] > index + 3
    }
    guard let name = tag(at: index)?.name else { return false }
    return Self.commonTags.contains(name)
      || Self.pairedTags.contains(name) && lastClosings[name, default: -1] >= index
  }

  /// Nil unless the tag ends, with no quote left open, before another begins.
  private func tag(at index: Int) -> (name: String, isEnd: Bool, last: Int)? {
    let inside = text[(index + 1)...].prefix { $0 != UInt8(ascii: ">") && $0 != UInt8(ascii: "<") }
    guard text[inside.endIndex...].first == UInt8(ascii: ">"), !Self.leavesQuoteOpen(inside) else {
      return nil
    }
    let isEnd = inside.first == UInt8(ascii: "/")
    let name = inside.dropFirst(isEnd ? 1 : 0).prefix { $0 > 0x20 && $0 != UInt8(ascii: "/") }
    return (String(decoding: name.map(\.lowercased), as: UTF8.self), isEnd, inside.endIndex)
  }

  private static func leavesQuoteOpen(_ tag: ArraySlice<UInt8>) -> Bool {
    var quote = UInt8?.none
    var previous = UInt8(0)
    for byte in tag where byte > 0x20 {
      if byte == quote {
        quote = nil
      } else if quote == nil, previous == UInt8(ascii: "="), "\"'".utf8.contains(byte) {
        quote = byte
      }
      previous = byte
    }
    return quote != nil
  }

  /// What to give libxml2 for the `&#…` at `index`. Before 2.14 it drops a reference that names no
  /// character, and does not read 128 to 159 as Windows-1252, as browsers do:
  /// https://html.spec.whatwg.org/multipage/parsing.html#numeric-character-reference-end-state
  private func numericReference(at index: Int) -> (spelling: String, end: Int)? {
    guard text[index...].starts(with: "&#".utf8) else { return nil }
    let written = text[(index + 2)...].prefix(10).prefix { $0 != UInt8(ascii: ";") }
    let isHexadecimal = written.first?.lowercased == UInt8(ascii: "x")
    let digits = String(decoding: written.dropFirst(isHexadecimal ? 1 : 0), as: UTF8.self)
    guard text[written.endIndex...].first == UInt8(ascii: ";"),
      let scalar = UInt32(digits, radix: isHexadecimal ? 16 : 10).flatMap(Unicode.Scalar.init)
    else { return ("&amp;", index + 1) }
    let meant = UInt8(exactly: scalar.value).map(Unicode.Scalar.windows1252) ?? scalar
    return ("&#\(meant.value);", written.endIndex + 1)
  }
}
