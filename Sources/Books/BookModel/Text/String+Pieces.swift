import Basics

// These work on bytes: splitting by `Character` costs more than the rest of reading a row.
extension String {
  package init(utf8 bytes: some Collection<UInt8>) { self.init(decoding: bytes, as: UTF8.self) }

  package func has(_ ascii: Unicode.Scalar) -> Bool { utf8.contains(UInt8(ascii: ascii)) }

  /// The trimmed parts between any of the ASCII `separators`.
  package func pieces(between separators: String, keepingBlanks: Bool = false) -> [String] {
    let marks = Array(separators.utf8)
    return utf8.split(omittingEmptySubsequences: !keepingBlanks, whereSeparator: marks.contains)
      .map { String(utf8: $0).trimmed }.filter { keepingBlanks || !$0.isEmpty }
  }

  /// The trimmed parts between each `word`.
  package func pieces(around word: String) -> [String] {
    let bytes = Array(utf8)
    let mark = Array(word.utf8)
    var pieces = [String]()
    var start = 0
    for index in bytes.indices
    where index >= start && bytes[index] == mark.first && bytes[index...].starts(with: mark) {
      pieces.append(String(utf8: bytes[start..<index]).trimmed)
      start = index + mark.count
    }
    return (pieces + [String(utf8: bytes[start...]).trimmed]).filter { !$0.isEmpty }
  }

  /// The trimmed parts between any of `marks`, where they are not in round or square brackets.
  package func piecesOutsideBrackets(around marks: [String]) -> [String] {
    let bytes = Array(utf8)
    let firstBytes = marks.compactMap(\.utf8.first)
    // A bracket that is never closed would hide every mark after it.
    let lastCloser = bytes.lastIndex { $0 == UInt8(ascii: ")") || $0 == UInt8(ascii: "]") } ?? 0
    var pieces = [String]()
    var start = 0
    var depth = 0
    for (index, byte) in bytes.enumerated() where index >= start {
      if index < lastCloser, byte == UInt8(ascii: "(") || byte == UInt8(ascii: "[") { depth += 1 }
      if byte == UInt8(ascii: ")") || byte == UInt8(ascii: "]") { depth = max(0, depth - 1) }
      guard depth == 0, firstBytes.contains(byte),
        let mark = marks.first(where: { bytes[index...].starts(with: $0.utf8) })
      else { continue }
      pieces.append(String(utf8: bytes[start..<index]).trimmed)
      start = index + mark.utf8.count
    }
    return (pieces + [String(utf8: bytes[start...]).trimmed]).filter { !$0.isEmpty }
  }

  /// Without any of the ASCII `marks` at either end.
  package func trimming(_ marks: String) -> String {
    var bytes = utf8.drop(while: marks.utf8.contains)
    while let last = bytes.last, marks.utf8.contains(last) { bytes = bytes.dropLast() }
    return String(utf8: bytes)
  }

  /// The trimmed text before and after the first `ascii`.
  package func halves(at ascii: Unicode.Scalar) -> (before: String, after: String)? {
    utf8.firstIndex(of: UInt8(ascii: ascii)).map { index in
      (String(utf8: utf8[..<index]).trimmed, String(utf8: utf8[index...].dropFirst()).trimmed)
    }
  }

  /// The two parts of `before (inside)`, where the inside may hold brackets of its own.
  package var bracketedEnding: (before: String, inside: String)? {
    guard utf8.last == UInt8(ascii: ")") else { return nil }
    var depth = 0
    for index in utf8.indices.reversed() {
      depth += utf8[index] == UInt8(ascii: ")") ? 1 : utf8[index] == UInt8(ascii: "(") ? -1 : 0
      guard depth == 0 else { continue }
      let before = String(utf8: utf8[..<index]).trimmed
      return before.isEmpty
        ? nil : (before, String(utf8: utf8[index...].dropFirst().dropLast()).trimmed)
    }
    return nil
  }

  /// The two parts of `before (inside)` or `before [inside]`.
  package var anyBracketedEnding: (before: String, inside: String)? {
    guard utf8.last == UInt8(ascii: "]") else { return bracketedEnding }
    guard let index = utf8.lastIndex(of: UInt8(ascii: "[")),
      case let before = String(utf8: utf8[..<index]).trimmed, !before.isEmpty
    else { return nil }
    return (before, String(utf8: utf8[index...].dropFirst().dropLast()).trimmed)
  }

  /// The keywords of a list of words between spaces.
  package var keywordSet: Set<String> { Set(pieces(between: " \n").map(\.keyword)) }

  /// The form in which column names and keywords are compared: `Date Read` is `date_read`.
  /// A `#` stays, as it sets calibre's custom columns apart from its own.
  package var keyword: String {
    String(
      utf8: folded.utf8.filter {
        $0 >= 0x80 || $0.isDigit || $0.isLowercaseLetter || $0 == UInt8(ascii: "#")
      })
  }
}
