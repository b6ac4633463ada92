import Basics

/// A page's YAML front matter, as far as is needed to replace one property and leave the others as they are.
struct PageProperties {
  /// With both fences.
  private(set) var lines: [PageLine]
  let lineCount: Int

  init() {
    lines = [PageLine("---"), PageLine("---")]
    lineCount = 0
  }

  /// Nil unless the page begins with front matter.
  init?(_ page: [PageLine]) {
    guard let first = page.firstIndex(where: { !$0.text.isEmpty }), page[first].text == "---",
      let last = page[first...].dropFirst().firstIndex(where: {
        $0.text == "---" && $0.content.first != .space
      })
    else { return nil }
    lines = Array(page[...last])
    lineCount = lines.count
  }

  var keys: [String] { lines.compactMap(Self.key) }

  /// As it is written, with its lines joined.
  func value(of key: String) -> String? {
    range(of: key).map {
      String(lines[$0].map(\.text).joined(separator: " ").drop { $0 != ":" }.dropFirst()).trimmed
    }
  }

  mutating func set(_ key: String, to value: String) {
    let end = lines.count - 1
    lines.replaceSubrange(range(of: key) ?? end..<end, with: [PageLine("\(key): \(value)")])
  }

  mutating func remove(_ key: String) {
    if let range = range(of: key) { lines.removeSubrange(range) }
  }

  /// A merge of two copies of a page may leave a key twice.
  mutating func removeEvery(_ key: String) {
    var isRemoved = false
    lines =
      lines.dropLast().filter { line in
        if !Self.continuesValue(line) { isRemoved = Self.key(of: line) == key }
        return !isRemoved
      } + lines.suffix(1)
  }

  private func range(of key: String) -> Range<Int>? {
    guard let start = lines.firstIndex(where: { Self.key(of: $0) == key }) else { return nil }
    let further = lines[start...].dropFirst().dropLast().prefix(while: Self.continuesValue)
    return start..<further.endIndex
  }

  private static func continuesValue(_ line: PageLine) -> Bool {
    line.content.first.map { $0 == .space || $0 == UInt8(ascii: "\t") || $0 == UInt8(ascii: "-") }
      ?? false
  }

  private static func key(of line: PageLine) -> String? {
    guard !continuesValue(line), let colon = line.text.firstIndex(of: ":") else { return nil }
    return String(line.text[..<colon])
  }
}
