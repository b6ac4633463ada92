import Basics

/// A line of a user's file, whose bytes are kept whatever their encoding.
struct PageLine {
  let content: [UInt8]
  /// Nil for a line that Almanac writes. That of a file's last line may have no line feed.
  let ending: [UInt8]?
  /// Without the white space around it.
  let text: String

  init(_ text: String) { self.init(Array(text.utf8), ending: nil) }

  private init(_ content: [UInt8], ending: [UInt8]?) {
    self.content = content
    self.ending = ending
    text =
      String(
        utf8: content.starts(with: [0xEF, 0xBB, 0xBF]) ? Array(content.dropFirst(3)) : content
      ).trimmed
  }

  static func all(in bytes: [UInt8]) -> [PageLine] {
    var lines: [PageLine] = []
    var rest = bytes[...]
    while !rest.isEmpty {
      var content = rest.prefix { $0 != .lineFeed }
      let whole = rest.prefix(content.count + 1)
      if content.last == .carriageReturn { content.removeLast() }
      lines.append(PageLine(Array(content), ending: Array(whole.dropFirst(content.count))))
      rest = rest.dropFirst(whole.count)
    }
    return lines
  }

  static func join(_ lines: [PageLine], ending: [UInt8]) -> [UInt8] {
    lines.enumerated().flatMap { index, line in
      line.content
        + (line.ending.flatMap { $0.last == .lineFeed || index == lines.count - 1 ? $0 : nil }
          ?? ending)
    }
  }
}
