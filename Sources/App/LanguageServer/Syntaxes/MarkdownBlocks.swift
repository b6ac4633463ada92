import Basics

/// Finds the lines of a Markdown document that hold no prose.
enum MarkdownBlocks {
  /// Blanks code blocks and the definitions of links, and gives the labels of numbered examples.
  static func prose(of text: SourceText, from start: Int) -> (
    text: SourceText, examples: Set<String>
  ) {
    var prose = text
    var examples = Set<String>()
    // Where the content of each open list item starts.
    var listIndents: [Int] = []
    var fence: (mark: Unicode.Scalar, length: Int, start: Int)?
    var line = start
    var isInParagraph = false
    while line < text.count {
      let end = text.endOfLine(from: line)
      let next = text.startOfNextLine(from: line)
      defer { line = next }
      var (offset, indent) = content(ofLineAt: line, in: text)
      if let open = fence {
        let marks = text.skip(from: offset) { $0 == open.mark }
        guard marks - offset >= open.length, text.skip(from: marks, while: \.isBlank) == end else {
          continue
        }
        prose.blank(open.start..<end)
        fence = nil
        continue
      }
      guard offset < end else {
        isInParagraph = false
        continue
      }
      let mayStartItem = !isInParagraph || !listIndents.isEmpty
      if !isInParagraph || listMarker(at: offset, in: text) != nil {
        listIndents.removeAll { $0 > indent }
      }
      if !isInParagraph, indent >= (listIndents.last ?? 0) + 4 {
        prose.blank(line..<end)
        continue
      }
      while let marker = listMarker(at: offset, in: text), listIndents.count < 100,
        mayStartItem || text[offset].isOne(of: "[:~")
      {
        if let label = exampleLabel(at: offset, in: text) { examples.insert(text[label]) }
        // What continues a footnote, a definition or an example is indented by four, whatever its marker.
        indent += text[offset].isOne(of: "[:~(@") ? 4 : marker - offset
        listIndents.append(indent)
        offset = marker
      }
      let marks = text.skip(from: offset) { $0 == text[offset] }
      if text[offset].isOne(of: "`~"), marks - offset >= 3,
        text.find("`", from: marks, before: end) == nil
      {
        fence = (text[offset], marks - offset, line)
        isInParagraph = false
      } else if !isInParagraph, isLinkDefinition(at: offset, in: text) {
        prose.blank(line..<end)
      } else {
        isInParagraph = text[offset] != "#"
      }
    }
    // Unlike pandoc, take an open fence for code: the block is still being typed.
    if let fence { prose.blank(fence.start..<text.count) }
    return (prose, examples)
  }

  /// Past the marks of block quotes, and the indentation.
  private static func content(ofLineAt start: Int, in text: SourceText) -> (
    offset: Int, indent: Int
  ) {
    var offset = start
    var indent = 0
    while true {
      switch text[offset] {
      case " ": indent += 1
      case "\t": indent += 4 - indent % 4
      case ">" where indent < 4:
        offset = text[offset + 1] == " " ? offset + 1 : offset
        indent = 0
      default: return (offset, indent)
      }
      offset += 1
    }
  }

  /// Where the text after a bullet, number, example label or footnote label starts.
  private static func listMarker(at offset: Int, in text: SourceText) -> Int? {
    var end = offset + 1
    if let label = exampleLabel(at: offset, in: text) {
      end = label.upperBound + 1
    } else if text.has("[^", at: offset) {
      end = text.skip(from: offset + 2) { !$0.isOne(of: "] \n\r") } + 2
      guard text.has("]:", at: end - 2) else { return nil }
    } else if !text[offset].isOne(of: "-+*:~") {
      end = max(text.skip(from: offset, while: \.isASCIIDigit), offset + 1)
      guard text[offset].isASCIIDigit || text[offset] == "#" || ("a"..."z").contains(text[offset]),
        text[end].isOne(of: ".)")
      else { return nil }
      end += 1
    }
    return text[end].isBlank ? min(text.skip(from: end, while: \.isBlank), end + 4) : nil
  }

  /// In `(@label)`, `@label)` or `@label.`
  private static func exampleLabel(at offset: Int, in text: SourceText) -> Range<Int>? {
    let start = offset + (text[offset] == "(" ? 2 : 1)
    guard text[start - 1] == "@" else { return nil }
    let end = text.skip(from: start) { $0.isLetterOrNumber || $0.isOne(of: "_-") }
    return text[end].isOne(of: text[offset] == "(" ? ")" : ".)") ? start..<end : nil
  }

  private static func isLinkDefinition(at offset: Int, in text: SourceText) -> Bool {
    guard text[offset] == "[", !text[offset + 1].isOne(of: "^@"),
      let end = text.endOfGroup(at: offset, closedBy: "]")
    else { return false }
    return text[end] == ":" && text.find("@", from: offset, before: end) == nil
  }
}
