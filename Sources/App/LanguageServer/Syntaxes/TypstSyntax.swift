import Basics
import BookModel

/// Typst: `@key[p. 7]`, `#cite(<key>)` and `#cite(label("any/key"))`.
struct TypstSyntax: Syntax {
  let names = ["typ", "typst"]

  func scan(_ text: SourceText) -> Scan {
    var scan = Scan()
    var offset = 0
    while offset < text.count { offset = read(at: offset, in: text, into: &scan) ?? offset + 1 }
    // `@name` also refers to a label. Only a whole document shows that no label has that name.
    let isWhole = !scan.bibliographies.isEmpty && text.find("#include", from: 0) == nil
    scan.citations.removeAll { $0.form == .bare && scan.definitions.contains($0.key) }
    for index in scan.citations.indices
    where scan.citations[index].isCertain && scan.citations[index].form == .bare {
      let key = scan.citations[index].key
      let isLabel = ["fig", "tab", "tbl", "sec", "eq", "lst", "ch", "app"].contains {
        key.hasPrefix($0 + ":") || key.hasPrefix($0 + "-")
      }
      scan.citations[index].isCertain =
        !isLabel && (isWhole || key.utf8.count(where: \.isDigit) >= 4)
    }
    return scan
  }

  func allows(_ scalar: Unicode.Scalar) -> Bool { CitationKey.suitsBibTeX(scalar) }

  func spelling(of key: String, in form: Citation.Form) -> (text: String, replacesMark: Bool) {
    form == .bare && !Self.isLabel(key) ? (citation(of: key, page: nil), true) : (key, false)
  }

  func citation(of key: String, page: Int?) -> String {
    guard !Self.isLabel(key) else { return "@\(key)\(page.map { "[p. \($0)]" } ?? "")" }
    return "#cite(label(\"\(key)\")\(page.map { ", supplement: [p. \($0)]" } ?? ""))"
  }

  func quotation(of text: String) -> String {
    let escaped = text.singleSpaced.unicodeScalars.map {
      $0.isOne(of: "\\#*_`$@<>[]~/") ? "\\\($0)" : String($0)
    }
    return "“\(escaped.joined().replacing("--", with: "\\-\\-"))”"
  }

  private static func isLabel(_ key: String) -> Bool {
    endOfLabel(at: 0, in: SourceText(key)) == key.utf8.count
  }

  private static func isInLabel(_ scalar: Unicode.Scalar) -> Bool {
    scalar.properties.isXIDContinue || scalar.isOne(of: "-:.")
  }

  private static func endOfLabel(at start: Int, in text: SourceText) -> Int {
    var end = text.skip(from: start, while: isInLabel)
    while end > start, text[end - 1].isOne(of: ".:") { end -= 1 }
    return end
  }

  private func read(at offset: Int, in text: SourceText, into scan: inout Scan) -> Int? {
    switch text[offset] {
    case "\\": return offset + 2
    case "/" where text[offset + 1] == "*": return text.find("*/", from: offset + 2) ?? text.count
    // After a colon `//` is part of an address, which ends at a space.
    case "/" where text[offset + 1] == "/":
      return text[offset - 1] == ":"
        ? text.skip(from: offset) { !$0.isSpace && !$0.isOne(of: "\"])") }
        : text.endOfLine(from: offset)
    case "`":
      let opened = text.skip(from: offset) { $0 == "`" }
      guard opened - offset != 2 else { return opened }
      return text.find(text[offset..<opened], from: opened).map { $0 + opened - offset }
        ?? text.count
    case "$":
      return text.find("$", from: offset + 1, before: offset + SourceText.reach).map { $0 + 1 }
    case "\"" where isInCode(quoteAt: offset, in: text):
      return endOfString(at: offset, in: text).map { $0 + 1 }
    case "<":
      let end = text.skip(from: offset + 1, while: Self.isInLabel)
      if text[end] == ">" { scan.definitions.insert(text[offset + 1..<end]) }
      return end
    case "@":
      let end = Self.endOfLabel(at: offset + 1, in: text)
      // Typst would take an e-mail address for a reference too, but no writer means that.
      guard end > offset + 1, !text.scalar(before: offset).isLetterOrNumber else { return nil }
      let whole = offset..<(text[end] == "[" ? text.endOfGroup(at: end, closedBy: "]") ?? end : end)
      scan.citations.append(
        Citation(key: text[offset + 1..<end], range: offset + 1..<end, whole: whole))
      return end
    case "c" where text.has("cite(", at: offset) && !text[offset - 1].isASCIILetter:
      return readCite(at: offset, in: text, into: &scan)
    case "#" where text.has("#include \"", at: offset):
      let start = offset + "#include ".count
      guard let end = endOfString(at: start, in: text) else { return nil }
      scan.includes.append(text[start + 1..<end])
      return end + 1
    case "b" where text.has("bibliography(", at: offset):
      let open = offset + "bibliography".count
      guard let end = text.endOfGroup(at: open, closedBy: ")") else { return nil }
      scan.bibliographies += text[open..<end].split(separator: "\"").map(String.init).filter {
        name in
        [".bib", ".yml", ".yaml"].contains(where: name.hasSuffix)
      }
      return end
    default: return nil
    }
  }

  private func readCite(at start: Int, in text: SourceText, into scan: inout Scan) -> Int? {
    let open = start + "cite".count
    let argument = text.skip(from: open + 1, while: \.isSpace)
    let isQuoted = text.has("label(\"", at: argument)
    guard isQuoted || text[argument] == "<" else { return nil }
    let key = argument + (isQuoted ? "label(\"".count : 1)
    let end = text.skip(from: key) { !$0.isSpace && !$0.isOne(of: "\">),") }
    let close = text.endOfGroup(at: open, closedBy: ")") ?? end
    let whole = (text[start - 1] == "#" ? start - 1 : start)..<close
    if end > key {
      scan.citations.append(
        Citation(
          key: text[key..<end], range: key..<end, whole: whole, form: isQuoted ? .quoted : .enclosed
        ))
    }
    return end + 1
  }

  /// In prose a quotation mark opens no string. A string follows a bracket, `=`, or a keyword.
  private func isInCode(quoteAt offset: Int, in text: SourceText) -> Bool {
    let before = text[max(0, offset - 10)..<offset]
    return text[offset - 1].isOne(of: "(#") && !text[offset - 2].isBlank
      || ["= ", "import ", "include "].contains(where: before.hasSuffix)
      || before.hasSuffix(": ")
        && text[(endOfString(at: offset, in: text) ?? offset) + 1].isOne(of: ",)")
  }

  private func endOfString(at start: Int, in text: SourceText) -> Int? {
    let end = text.skip(from: start + 1) { $0 != "\"" && !$0.isLineBreak }
    return text[end] == "\"" ? end : nil
  }
}
