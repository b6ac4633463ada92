import AlmanacCore

/// Turns the HTML fragments in descriptions and reviews into plain text.
package enum HTML {
  private static let lineBreaks = [
    "br": 1, "li": 1, "tr": 1, "div": 1, "p": 2, "blockquote": 2, "ul": 2, "ol": 2, "hr": 2,
    "h1": 2, "h2": 2, "h3": 2, "h4": 2, "h5": 2, "h6": 2, "pre": 2, "table": 2,
  ]
  private static let inlineTags: Set = [
    "a", "b", "big", "body", "center", "cite", "code", "del", "em", "font", "html", "i", "img",
    "ins", "s", "small", "span", "spoiler", "strike", "strong", "sub", "sup", "tbody", "td", "th",
    "u",
  ]
  private static let entities = [
    "amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'", "nbsp": "\u{A0}", "ndash": "–",
    "mdash": "—", "hellip": "…", "lsquo": "‘", "rsquo": "’", "ldquo": "“", "rdquo": "”",
    "laquo": "«", "raquo": "»", "copy": "©", "reg": "®", "trade": "™", "bull": "•", "middot": "·",
    "deg": "°", "euro": "€", "pound": "£", "iexcl": "¡", "iquest": "¿", "szlig": "ß", "aelig": "æ",
    "AElig": "Æ", "oelig": "œ", "OElig": "Œ", "oslash": "ø", "Oslash": "Ø", "eth": "ð", "ETH": "Ð",
    "thorn": "þ", "THORN": "Þ",
  ]
  /// `&eacute;` is a letter followed by one of these.
  private static let accents = [
    "grave": "\u{300}", "acute": "\u{301}", "circ": "\u{302}", "tilde": "\u{303}", "uml": "\u{308}",
    "ring": "\u{30A}", "caron": "\u{30C}", "cedil": "\u{327}",
  ]

  /// Only known tags are markup, so "a < b" and "Vec<T>" stay as they are.
  package static func plainText(_ html: String) -> String {
    var text: [UInt8] = []
    var rest = Array(html.utf8)[...]
    while let byte = rest.popFirst() {
      guard byte == UInt8(ascii: "<"), let (name, after) = tag(startingAt: rest) else {
        text.append(byte)
        continue
      }
      rest = after
      let present = name == "br" ? 0 : text.reversed().prefix(2).prefix { $0 == 0x0A }.count
      text += repeatElement(0x0A, count: max(0, lineBreaks[name, default: 0] - present))
    }
    return decodingEntities(String(decoding: text, as: UTF8.self)).trimmed
  }

  package static func decodingEntities(_ text: String) -> String {
    guard text.utf8.contains(UInt8(ascii: "&")) else { return text }
    var decoded: [UInt8] = []
    var rest = Array(text.utf8)[...]
    while let byte = rest.popFirst() {
      if byte == UInt8(ascii: "&"), let end = rest.prefix(12).firstIndex(of: UInt8(ascii: ";")),
        let meaning = meaning(of: String(decoding: rest[..<end], as: UTF8.self))
      {
        decoded += meaning.utf8
        rest = rest[(end + 1)...]
      } else {
        decoded.append(byte)
      }
    }
    return String(decoding: decoded, as: UTF8.self).cleaned
  }

  private static func tag(startingAt rest: ArraySlice<UInt8>) -> (String, ArraySlice<UInt8>)? {
    let inside = rest.prefix { $0 != UInt8(ascii: ">") && $0 != UInt8(ascii: "<") }
    guard rest.dropFirst(inside.count).first == UInt8(ascii: ">") else { return nil }
    let spelled = inside.trimmingPrefix("/".utf8).prefix { $0 > 0x20 && $0 != UInt8(ascii: "/") }
    let name = String(decoding: spelled, as: UTF8.self).lowercased()
    guard lineBreaks[name] != nil || inlineTags.contains(name) else { return nil }
    return (name, rest.dropFirst(inside.count + 1))
  }

  private static func meaning(of entity: String) -> String? {
    guard entity.hasPrefix("#") else {
      return entities[entity] ?? accents[String(entity.dropFirst())].map { entity.prefix(1) + $0 }
    }
    let isHexadecimal = entity.lowercased().hasPrefix("#x")
    return UInt32(entity.dropFirst(isHexadecimal ? 2 : 1), radix: isHexadecimal ? 16 : 10)
      .flatMap(Unicode.Scalar.init).map(String.init)
  }
}
