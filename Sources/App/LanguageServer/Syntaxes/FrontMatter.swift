import Basics

/// The two things that are read from YAML, line by line, as no more of it is needed.
enum FrontMatter {
  /// Where the YAML at the top of a Markdown document ends, or 0.
  static func end(in text: SourceText) -> Int {
    var line = text.startOfNextLine(from: 0)
    guard text[0..<line].trimmed.trimmingPrefix("\u{FEFF}") == "---", !text[line].isLineBreak else {
      return 0
    }
    while line < text.count {
      let next = text.startOfNextLine(from: line)
      if ["---", "..."].contains(text[line..<next].trimmed) { return next }
      line = next
    }
    return 0
  }

  /// The files under `bibliography`, and the `id` of each reference that is written out.
  static func scan(_ yaml: String) -> Scan {
    var scan = Scan()
    var isInList = false
    for line in yaml.split(whereSeparator: \.isNewline).map({ String($0).trimmed }) {
      let item = String(line.trimmingPrefix("-")).trimmed
      if line.hasPrefix("bibliography:") {
        let value = String(line.dropFirst("bibliography:".count)).trimmed
        let isInline = value.hasPrefix("[")
        scan.bibliographies +=
          (isInline ? value.split(whereSeparator: "[,]".contains).map(String.init) : [value])
          .compactMap(unquoted)
        isInList = value.isEmpty
      } else if isInList, line.hasPrefix("- ") {
        scan.bibliographies += [unquoted(item)].compactMap { $0 }
      } else {
        isInList = false
        if item.hasPrefix("id:"), let key = unquoted(String(item.dropFirst(3))) {
          scan.definitions.insert(key)
        }
      }
    }
    return scan
  }

  private static func unquoted(_ value: String) -> String? {
    let value = value.trimmed
    guard let quote = value.first, quote == "\"" || quote == "'" else {
      return (" " + value).split(separator: " #", omittingEmptySubsequences: false).first.flatMap {
        String($0).nonBlank
      }
    }
    return String(value.dropFirst().prefix { $0 != quote }).nonBlank
  }
}
