import Basics
import BookFormats
import BookModel

/// pandoc's Markdown, and Quarto's: `[see @key, p. 3]`, `@key` and `@{any/key.}`.
struct PandocSyntax: Syntax {
  let names = [
    "md", "markdown", "qmd", "quarto", "rmd", "pandoc", "markdown.pandoc", "gfm", "mdown", "mkd",
  ]

  private static let crossReferences = Set(
    "fig tbl lst tip nte wrn imp cau thm lem cor prp cnj def exm exr sol rem alg eq sec apx"
      .split(separator: " ").map(String.init))

  func scan(_ text: SourceText) -> Scan {
    let bodyStart = FrontMatter.end(in: text)
    let (prose, examples) = MarkdownBlocks.prose(of: text, from: bodyStart)
    var scanner = Scanner(text: prose, scan: FrontMatter.scan(text[0..<bodyStart]))
    scanner.run()
    var scan = scanner.scan
    scan.citations.removeAll {
      !$0.isCertain && examples.contains($0.key)
        || Self.isCrossReference($0.key, in: scanner.anchors)
    }
    return scan
  }

  func allows(_ scalar: Unicode.Scalar) -> Bool { CitationKey.suitsBibTeX(scalar) }

  func spelling(of key: String, in form: Citation.Form) -> (text: String, replacesMark: Bool) {
    let isBare = form != .bare || Self.endOfKey(at: 0, in: SourceText(key)) == key.utf8.count
    return (isBare ? key : "{\(key)}", false)
  }

  func citation(of key: String, page: Int?) -> String {
    "[@\(spelling(of: key, in: .bare).text)\(page.map { ", p. \($0)" } ?? "")]"
  }

  func quotation(of text: String) -> String { "“\(MarkdownWriter.line(text))”" }

  /// Quarto's `@fig-map`, pandoc-crossref's `@fig:map`, or a project's own kind that is labelled here.
  private static func isCrossReference(_ key: String, in anchors: Set<String>) -> Bool {
    let kind = key.prefix { $0 != "-" && $0 != ":" }
    return kind.count < key.count
      && (crossReferences.contains(kind.lowercased()) || anchors.contains(key))
  }

  private static func endOfKey(at start: Int, in text: SourceText) -> Int {
    func isRegular(_ scalar: Unicode.Scalar) -> Bool { scalar.isLetterOrNumber || scalar == "_" }
    var end = text.skip(from: start, while: isRegular)
    while end > start, text[end].isOne(of: ":.#$%&-+?<>~/"),
      text.scalar(at: end + 1).map({ isRegular($0.scalar) }) == true
        || text[end].isOne(of: ":/") && text[end + 1] == "/"
    {
      end = text.skip(from: end + 1, while: isRegular)
    }
    return end
  }

  private struct Scanner {
    let text: SourceText
    var scan: Scan
    var anchors: Set<String> = []
    /// Each open square bracket, with how many citations came before it.
    private var brackets: [(start: Int, citations: Int)] = []
    private var hasCommentEnd = true

    init(text: SourceText, scan: Scan) {
      self.text = text
      self.scan = scan
    }

    mutating func run() {
      var offset = 0
      while offset < text.count { offset = read(at: offset) ?? offset + 1 }
    }

    /// Returns where to go on, if more than one byte belongs together.
    private mutating func read(at offset: Int) -> Int? {
      switch text[offset] {
      case "\\": return text[offset + 1].isLineBreak ? nil : offset + 2
      case "`": return endOfCode(at: offset)
      case "$": return endOfMaths(at: offset)
      case "<": return endOfTag(at: offset)
      case "@": return readKey(at: offset)
      case "]": return closeBracket(at: offset)
      case "[": brackets.append((offset, scan.citations.count))
      case "#" where text[offset - 1].isOne(of: "{ "):
        anchors.insert(text[offset + 1..<Self.endOfLabel(at: offset + 1, in: text)])
      case "\n", "\r": if text.endsParagraph(at: offset) { brackets = [] }
      default: break
      }
      return nil
    }

    private static func endOfLabel(at start: Int, in text: SourceText) -> Int {
      text.skip(from: start) { $0.isLetterOrNumber || $0.isOne(of: "-_:") }
    }

    private mutating func readKey(at mark: Int) -> Int? {
      // After a word, `@` is part of an e-mail address.
      guard !text.scalar(before: mark).isLetterOrNumber,
        text[mark - 1] != "." || text[mark - 2] == "."
      else { return nil }
      var range = mark + 1..<PandocSyntax.endOfKey(at: mark + 1, in: text)
      var form = Citation.Form.bare
      var end = range.upperBound
      if text[mark + 1] == "{" {
        let close = text.skip(from: mark + 2) { !$0.isSpace && !$0.isOne(of: "{}") }
        range = mark + 2..<close
        form = .enclosed
        end = text[close] == "}" ? close + 1 : close
      }
      guard !range.isEmpty else { return nil }
      // With a locator, as in `@key [p. 3]`, the key cannot be a person's handle.
      let hasLocator = text.has(" [p.", at: end) || text.has(" [pp.", at: end)
      scan.citations.append(
        Citation(
          key: text[range], range: range, whole: mark..<end, form: form, isCertain: hasLocator))
      return end
    }

    private mutating func closeBracket(at offset: Int) -> Int? {
      guard let open = brackets.popLast() else { return nil }
      if text[offset + 1] == "(" { return text.endOfGroup(at: offset + 1, closedBy: ")") }
      // The text of a link, a span or a footnote is ordinary text.
      let isLink =
        text[offset + 1] == "{" || text[offset + 1] == "[" && !text[offset + 2].isOne(of: "^@")
      guard !isLink, text[open.start - 1] != "^", offset - open.start <= SourceText.reach else {
        return nil
      }
      for index in scan.citations.indices.dropFirst(open.citations)
      where text[scan.citations[index].whole.lowerBound] == "@"
        && text[scan.citations[index].whole.lowerBound - 1] != "/"
      {
        scan.citations[index].whole = open.start..<offset + 1
        scan.citations[index].isCertain = true
      }
      return nil
    }

    private func endOfCode(at start: Int) -> Int {
      let opened = text.skip(from: start) { $0 == "`" }
      var offset = opened
      while offset < min(text.count, start + SourceText.reach), !text.endsParagraph(at: offset) {
        let end = text.skip(from: offset) { $0 == "`" }
        if end - offset == opened - start { return end }
        offset = max(end, offset + 1)
      }
      return opened
    }

    /// A price such as $5 opens nothing: maths has no space inside its signs, and no digit after them.
    private func endOfMaths(at start: Int) -> Int? {
      let sign = text[start + 1] == "$" ? "$$" : "$"
      guard sign == "$$" || !text.scalar(before: start + 2).isSpace else { return nil }
      var offset = start + sign.count
      while offset < min(text.count, start + SourceText.reach), !text.endsParagraph(at: offset) {
        if text[offset] == "$", text.has(sign, at: offset) {
          let isMaths =
            sign == "$$" || !text.scalar(before: offset).isSpace && !text[offset + 1].isASCIIDigit
          return isMaths ? offset + sign.count : nil
        }
        offset += text[offset] == "\\" ? 2 : 1
      }
      return nil
    }

    /// A comment, an HTML tag, an address in angle brackets, or an element whose content is code.
    private mutating func endOfTag(at start: Int) -> Int? {
      if text.has("<!--", at: start) {
        let end = hasCommentEnd ? text.find("-->", from: start) : nil
        hasCommentEnd = end != nil
        return end.map { $0 + 3 }
      }
      let nameEnd = text.skip(from: start + 1) { $0.isASCIILetter || $0.isASCIIDigit }
      guard text[start + 1].isASCIILetter, let end = text.endOfGroup(at: start, closedBy: ">")
      else { return nil }
      let name = text[start + 1..<nameEnd].lowercased()
      if ["pre", "script", "style"].contains(name) {
        return text.find("</\(name)>", from: end) ?? text.count
      }
      let hasSpace = text.find(" ", from: start, before: end) != nil
      return !hasSpace || text.find("=", from: start, before: end) != nil ? end : nil
    }
  }
}
