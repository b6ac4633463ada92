import Basics
import BookModel

/// Org: `[cite/style:see @one p. 3;@two]`. An `@` anywhere else means nothing.
struct OrgSyntax: Syntax {
  let names = ["org"]

  func scan(_ text: SourceText) -> Scan {
    var scan = Scan()
    let prose = prose(of: text, into: &scan)
    var offset = 0
    while let start = prose.find("[cite", from: offset) {
      offset = prose.skip(from: start + "[cite".count) {
        $0.isLetterOrNumber || $0.isOne(of: "/_-")
      }
      guard prose[offset] == ":",
        offset == start + "[cite".count || prose[start + "[cite".count] == "/"
      else { continue }
      let close = prose.endOfGroup(at: start, closedBy: "]")
      let end = close ?? prose.endOfLine(from: start)
      while let mark = prose.find("@", from: offset, before: end) {
        offset = prose.skip(from: mark + 1, while: Self.isInKey)
        guard offset > mark + 1 else { continue }
        scan.citations.append(
          Citation(
            key: prose[mark + 1..<offset], range: mark + 1..<offset, whole: start..<end,
            isCertain: close != nil))
        // The rest of a reference is its suffix.
        offset = prose.find(";", from: offset, before: end) ?? end
      }
      offset = max(offset, end)
    }
    return scan
  }

  func allows(_ scalar: Unicode.Scalar) -> Bool {
    Self.isInKey(scalar) && CitationKey.suitsBibTeX(scalar)
  }

  func citation(of key: String, page: Int?) -> String {
    "[cite:@\(key)\(page.map { " p. \($0)" } ?? "")]"
  }

  /// Org has no escapes. Its manual advises a space of no width instead.
  func quotation(of text: String) -> String {
    let escaped = text.singleSpaced.unicodeScalars.map {
      $0.isOne(of: "*/=~+$")
        ? "\u{200B}\($0)" : $0.isOne(of: "_^[<{@\\") ? "\u{200B}\($0)\u{200B}" : String($0)
    }
    return "“\(escaped.joined())”"
  }

  private static func isInKey(_ scalar: Unicode.Scalar) -> Bool {
    scalar.isLetterOrNumber || scalar.isOne(of: "-.:?!`'/*@+|(){}<>&_^$#%~")
  }

  /// Blanks blocks of code, comments and verbatim text, and notes the bibliographies.
  private func prose(of text: SourceText, into scan: inout Scan) -> SourceText {
    var prose = text
    var line = 0
    var blockEnd = String?.none
    while line < text.count {
      let start = text.skip(from: line, while: \.isBlank)
      let end = text.endOfLine(from: line)
      line = text.startOfNextLine(from: line)
      func opens(with mark: String) -> Bool { text.has(mark, at: start, ignoringCase: true) }
      if let mark = blockEnd {
        if opens(with: mark) { blockEnd = nil }
      } else if text[start] != "#", !opens(with: ": ") {
        blankVerbatim(in: start..<end, of: &prose)
        continue
      } else if let kind = ["src", "example", "comment", "export"].first(where: {
        opens(with: "#+begin_" + $0)
      }) {
        blockEnd = "#+end_" + kind
      } else if opens(with: "#+bibliography:") {
        scan.bibliographies.append(
          text[start + "#+bibliography:".count..<end].trimmed.replacing("\"", with: ""))
      } else if opens(with: "#+include:") {
        scan.includes += text[start..<end].split(separator: "\"").dropFirst().prefix(1).map(
          String.init)
      } else if text[start + 1] != " " {
        continue
      }
      prose.blank(start..<end)
    }
    return prose
  }

  /// `=verbatim=` and `~code~`.
  private func blankVerbatim(in line: Range<Int>, of text: inout SourceText) {
    var start: Int?
    for offset in line where text[offset] == "=" || text[offset] == "~" {
      if let open = start, text[open] == text[offset], !text[offset - 1].isBlank,
        !text[offset + 1].isLetterOrNumber
      {
        text.blank(open..<offset + 1)
        start = nil
      } else if start == nil, offset == line.lowerBound || text[offset - 1].isOne(of: " \t('\"{-"),
        !text[offset + 1].isBlank
      {
        start = offset
      }
    }
  }
}
