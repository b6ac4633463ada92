import Basics
import JSON

/// Walks the outer arrays and objects of a JSON file and parses one value of them at a time.
package struct JSONSplitter {
  package enum Value: Equatable {
    case parsed(JSON)
    /// The value's end was found, so the values after it can be read. The text says what is wrong.
    case unusable(String)
  }

  /// An escape takes six bytes for one.
  private static let stringLimit = Limits.text * 6
  var sizeLimit = Limits.reply
  /// Once parsed, a part takes far more memory than its two bytes in the file.
  var maxParts = 1_000_000

  private var cursor: TextCursor
  private var buffer = BoundedBuffer()

  package init(_ file: TextFile) { cursor = TextCursor(file) }

  /// The first byte of the next value.
  mutating func peek() throws -> UInt8? { try cursor.skip(while: \.isWhiteSpace) }

  /// `body` must read each element, whole or by walking into it.
  package mutating func forEachElement(_ body: (inout JSONSplitter) throws -> Void) throws {
    try forEach(between: "[", and: "]", body)
  }

  /// `body` must read each member's value, whole or by walking into it.
  mutating func forEachMember(_ body: (String, inout JSONSplitter) throws -> Void) throws {
    try forEach(between: "{", and: "}") { splitter in
      guard try splitter.peek() == .quote, case .parsed(.string(let key)) = try splitter.value()
      else { throw try splitter.unexpected("a key in double quotes") }
      try splitter.expect(":")
      try body(key, &splitter)
    }
  }

  package mutating func expectEnd() throws {
    guard try peek() == nil else { throw try unexpected("the end") }
  }

  package mutating func value() throws -> Value {
    if let problem = try copyValue() { return .unusable(problem) }
    let isSound = !cursor.file.hasStrayBytes
    let bytes = isSound ? buffer.bytes : Array(String(decoding: buffer.bytes, as: UTF8.self).utf8)
    do { return .parsed(try JSON(parsing: bytes)) } catch {
      return .unusable("It is not valid JSON: \(error) of the record.")
    }
  }

  private mutating func forEach(
    between opening: Unicode.Scalar, and closing: Unicode.Scalar,
    _ body: (inout JSONSplitter) throws -> Void
  ) throws {
    try expect(opening)
    while try peek() != UInt8(ascii: closing) {
      try body(&self)
      guard try peek() == .comma else { break }
      cursor.advance()
    }
    try expect(closing)
  }

  /// Copies the next value into `buffer`. Returns the reason if the value is too large.
  private mutating func copyValue() throws -> String? {
    func endsWord(_ byte: UInt8) -> Bool { byte == .comma || byte.isCloser || byte.isWhiteSpace }
    buffer.reset(limit: sizeLimit)
    guard let first = try peek(), !endsWord(first) else { throw try unexpected("a value") }
    var depth = 0
    var parts = 0
    var longest = 0
    if first != .quote, !first.isOpener {
      buffer.lowerLimit(to: Limits.text)
      _ = try cursor.copy(to: &buffer, until: endsWord)
    } else {
      repeat {
        let stop = try cursor.copy(to: &buffer) {
          $0 == .quote || $0 == .comma || $0.isOpener || $0.isCloser
        }
        guard let stop else { throw try unexpected("more") }
        cursor.advance()
        buffer.append(stop)
        if stop == .quote { longest = max(longest, try copyRestOfString()) }
        depth += stop.isOpener ? 1 : stop.isCloser ? -1 : 0
        if stop == .comma || stop.isOpener { parts += 1 }
        if parts > maxParts { buffer.lowerLimit(to: 0) }
      } while depth > 0
    }
    if longest > Self.stringLimit { return ImportRecord.tooLong("A text in it") }
    return buffer.hasOverflowed ? "It is too large for one record." : nil
  }

  /// Returns the string's length.
  private mutating func copyRestOfString() throws -> Int {
    var length = 0
    while true {
      let stop = try cursor.copy(to: &buffer) { byte in
        length += 1
        return byte == .quote || byte == .backslash || length == Self.stringLimit + 1
      }
      guard let stop else { throw try unexpected("more") }
      if length > Self.stringLimit { buffer.lowerLimit(to: 0) }
      cursor.advance()
      buffer.append(stop)
      if stop == .quote { return length }
      if stop == .backslash, let escaped = try cursor.peek() {
        cursor.advance()
        buffer.append(escaped)
      }
    }
  }

  private mutating func expect(_ symbol: Unicode.Scalar) throws {
    guard try peek() == UInt8(ascii: symbol) else { throw try unexpected("'\(symbol)'") }
    cursor.advance()
  }

  private mutating func unexpected(_ expected: String) throws -> Failure {
    guard try peek() != nil else {
      return cursor.file.failure("its JSON ends too early, so it may have been cut short")
    }
    let text = String(utf8: try cursor.take(upTo: 40) { !$0.isLineEnd }).excerpt
    return cursor.file.failure("it is not valid JSON, as \(expected) should come before: \(text)")
  }
}

extension UInt8 {
  fileprivate var isOpener: Bool { self == UInt8(ascii: "[") || self == UInt8(ascii: "{") }
  fileprivate var isCloser: Bool { self == UInt8(ascii: "]") || self == UInt8(ascii: "}") }
}
