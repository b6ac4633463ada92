import Basics

/// Cuts a `.bib` file into its entries without reading them, so that a broken one costs only itself.
/// Written here, since the toolchain has no reader of BibTeX.
package struct BibTeXSplitter {
  package struct Piece {
    /// In lower case.
    package let type: String
    /// What is between its outer brackets.
    package let body: [UInt8]
    var problem: String?
  }

  private var cursor: TextCursor
  private var buffer = BoundedBuffer()

  package init(_ file: TextFile) { cursor = TextCursor(file) }

  /// Text between entries is a comment.
  package mutating func next() throws -> Piece? {
    while let byte = try cursor.skip(while: { $0 != UInt8(ascii: "@") && $0 != UInt8(ascii: "%") })
    {
      guard byte == UInt8(ascii: "@") else {
        try cursor.skip { !$0.isLineEnd }
        continue
      }
      guard let (type, bracket) = try cursor.takeEntryStart() else { continue }
      var piece = try readBody(of: type, isRound: bracket == UInt8(ascii: "("))
      if piece.problem == nil, try isBeforeField() {
        piece.problem = "it has a closing brace too many"
      }
      return piece
    }
    return nil
  }

  /// Like BibTeX, counts a brace even after a backslash.
  private mutating func readBody(of type: String, isRound: Bool) throws -> Piece {
    buffer.reset(limit: 4 * Limits.text)
    var depth = 0
    var isQuoted = false
    var isLineStart = false
    while let byte = try cursor.peek() {
      if isLineStart, byte == UInt8(ascii: "@"), try isBeforeEntry() { break }
      cursor.advance()
      if depth == 0, isRound ? byte == UInt8(ascii: ")") && !isQuoted : byte == UInt8(ascii: "}") {
        let problem =
          buffer.hasOverflowed ? "it is longer than \(Limits.describe(4 * Limits.text))" : nil
        return Piece(type: type, body: buffer.bytes, problem: problem)
      }
      depth += byte == UInt8(ascii: "{") ? 1 : byte == UInt8(ascii: "}") ? -1 : 0
      if depth == 0, byte == .quote { isQuoted.toggle() }
      isLineStart = byte.isLineEnd || isLineStart && byte.isWhiteSpace
      buffer.append(byte)
    }
    return Piece(type: type, body: buffer.bytes, problem: "a brace in it is never closed")
  }

  private func isBeforeEntry() throws -> Bool {
    var ahead = cursor
    guard let (type, _) = try ahead.takeEntryStart() else { return false }
    if ["string", "comment", "preamble"].contains(type) { return true }
    _ = try ahead.take(upTo: 250) {
      $0 != .comma && $0 != UInt8(ascii: "}") && $0 != UInt8(ascii: "@")
    }
    return try ahead.peek() == .comma
  }

  private func isBeforeField() throws -> Bool {
    var ahead = cursor
    _ = try ahead.take(upTo: 100) { $0 == .comma || $0.isWhiteSpace }
    let name = try ahead.take(upTo: 40) {
      $0.lowercased.isLowercaseLetter || $0 == UInt8(ascii: "-")
    }
    _ = try ahead.take(upTo: 40, while: \.isWhiteSpace)
    return try !name.isEmpty && ahead.peek() == UInt8(ascii: "=")
  }
}

extension TextCursor {
  /// Passes the `@` that is next, and the rest of `@book{` if that is what follows.
  fileprivate mutating func takeEntryStart() throws -> (type: String, bracket: UInt8)? {
    advance()
    _ = try take(upTo: 40) { $0 == .space }
    let type = try take(upTo: 40) { $0.lowercased.isLowercaseLetter }
    _ = try take(upTo: 40, while: \.isWhiteSpace)
    guard !type.isEmpty, let bracket = try peek(), "{(".utf8.contains(bracket) else { return nil }
    advance()
    return (String(utf8: type).lowercased(), bracket)
  }
}
