import Basics

/// The field `file`, which each reference manager writes in its own way. It is not TeX.
enum BibTeXFiles {
  /// From a bare path, or from `label:path:type` items between semicolons.
  static func paths(in field: String) -> [String] {
    let text = field.trimmed.replacing("$\\backslash$", with: "\\")
    // A bare path may hold any mark.
    if text.hasPrefix("/") || text.hasPrefix("file:") || text.hasPrefix("~/"), text.namesABookFile,
      text.pieces(between: ";").count(where: \.namesABookFile) == 1
    {
      return [text]
    }
    // calibre puts commas between its items.
    return items(in: text.replacing(", :", with: ";:")).compactMap { parts in
      let whole = parts.joined(separator: ":")
      guard parts.count > 2, !whole.namesABookFile || parts[0].isEmpty else {
        return whole.nonBlank
      }
      // A drive's or an address's colon may not be escaped, and JabRef may add where the file is from.
      let end = parts.indices.dropFirst().first { parts[$0].namesABookFile } ?? parts.count - 2
      return parts[1...end].joined(separator: ":").nonBlank
    }
  }

  private static func items(in text: String) -> [[String]] {
    var items = [[String]]()
    var parts = [String]()
    var part = [UInt8]()
    var rest = Array((text + ";").utf8)[...]
    while let byte = rest.popFirst() {
      if byte == .backslash, rest.count > 1, let next = rest.first,
        #"\:;_&#%${}"#.utf8.contains(next)
      {
        part.append(next)
        rest.removeFirst()
      } else if byte == UInt8(ascii: ":") || byte == .semicolon {
        parts.append(String(utf8: exchange(&part, with: [])))
        if byte == .semicolon { items.append(exchange(&parts, with: [])) }
      } else {
        part.append(byte)
      }
    }
    return items
  }
}
