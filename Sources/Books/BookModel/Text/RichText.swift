import Basics

/// Text with the few tags that CSL allows in a variable: `<i>`, `<b>`, `<sup>` and the like.
package struct RichText: Equatable, Sendable {
  package enum Style: CaseIterable, Sendable {
    case italic, bold, smallCaps, superscript, `subscript`, upright
    /// A style must not change its case.
    case fixedCase

    fileprivate var tags: [(open: String, close: String)] {
      switch self {
      case .italic: [("<i>", "</i>")]
      case .bold: [("<b>", "</b>")]
      case .superscript: [("<sup>", "</sup>")]
      case .subscript: [("<sub>", "</sub>")]
      case .fixedCase: [(#"<span class="nocase">"#, "</span>")]
      case .upright: [(#"<span class="nodecor">"#, "</span>")]
      case .smallCaps:
        [
          (#"<span style="font-variant:small-caps;">"#, "</span>"),
          (#"<span style="font-variant: small-caps;">"#, "</span>"), ("<sc>", "</sc>"),
        ]
      }
    }
  }

  package enum Part: Equatable, Sendable {
    case text(String)
    case open(Style)
    case close(Style)
  }

  private static let tags = Style.allCases.flatMap { style in
    style.tags.map { (style: style, open: $0.open, close: $0.close) }
  }

  /// Each style that opens also closes.
  package var parts: [Part]

  package init(parts: [Part]) { self.parts = parts }

  package init(plain text: String) { parts = text.isEmpty ? [] : [.text(text)] }

  /// A tag that is not closed is text.
  package init(markup: String) {
    guard markup.has("<") else {
      self.init(plain: markup)
      return
    }
    var parts: [Part] = []
    var open: [(index: Int, style: Style, close: String)] = []
    var rest = Array(markup.utf8)[...]
    while !rest.isEmpty {
      var length = 1 + rest.dropFirst().prefix { $0 != UInt8(ascii: "<") }.count
      if let last = open.last, rest.starts(with: last.close.utf8) {
        parts[last.index] = .open(last.style)
        parts.append(.close(open.removeLast().style))
        length = last.close.utf8.count
      } else {
        if let tag = Self.tags.first(where: { rest.starts(with: $0.open.utf8) }) {
          open.append((parts.count, tag.style, tag.close))
          length = tag.open.utf8.count
        }
        parts.append(.text(String(utf8: rest.prefix(length))))
      }
      rest = rest.dropFirst(length)
    }
    self.init(parts: parts)
  }

  package var plain: String {
    parts.reduce(into: "") { if case .text(let text) = $1 { $0 += text } }
  }

  /// CSL has no escapes, so what would pass for a tag has its bracket in a span of its own.
  package var markup: String {
    parts.reduce(into: "") { markup, part in
      switch part {
      case .open(let style): markup += style.tags[0].open
      case .close(let style): markup += style.tags[0].close
      case .text(let text):
        markup +=
          !text.has("<")
          ? text
          : Self.tags.map(\.open).reduce(into: text) { text, tag in
            text = text.replacing(tag, with: "\u{1}" + tag.dropFirst())
          }.replacing("\u{1}", with: #"<span class="nocase"><</span>"#)
      }
    }
  }

  package static func + (left: RichText, right: RichText) -> RichText {
    RichText(parts: left.parts + right.parts)
  }

  /// From BibTeX's title case, in which only braces show a name, to CSL's sentence case.
  package var inSentenceCase: RichText {
    var (fixed, startsSentence, isInWord) = (0, true, false)
    return RichText(
      parts: parts.map { part in
        fixed += part == .open(.fixedCase) ? 1 : part == .close(.fixedCase) ? -1 : 0
        guard case .text(let text) = part else { return part }
        var (result, rest) = ("", text[...])
        while let first = rest.first {
          let word = rest.prefix { $0.isLetter || $0.isNumber || $0 == "’" || $0 == "'" }
          let isCapitalised =
            first.isUppercase && word != "I" && !word.dropFirst().contains(where: \.isUppercase)
          result +=
            word.isEmpty
            ? String(first)
            : isCapitalised && fixed == 0 && !startsSentence && !isInWord
              ? word.lowercased() : String(word)
          rest = rest.dropFirst(max(1, word.count))
          isInWord = !word.isEmpty
          startsSentence = word.isEmpty && (startsSentence || ":.?!".contains(first))
        }
        return .text(result)
      })
  }
}
