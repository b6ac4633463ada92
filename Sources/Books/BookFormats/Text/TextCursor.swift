import Basics

/// A place in a `TextFile`. It is a value, so a copy is a bookmark to come back to.
struct TextCursor {
  let file: TextFile
  private var piece: [UInt8] = []
  private var index = 0
  private var nextOffset: Int

  init(_ file: TextFile) {
    self.file = file
    nextOffset = file.start
  }

  /// The next byte, or nil at the end.
  @inline(__always)
  mutating func peek() throws -> UInt8? {
    if index >= piece.count { try refill() }
    return index < piece.count ? piece[index] : nil
  }

  /// Passes the byte that was last peeked at.
  mutating func advance() { index += 1 }

  @inline(__always)
  mutating func take(_ byte: UInt8) throws -> Bool {
    guard try peek() == byte else { return false }
    advance()
    return true
  }

  mutating func take(upTo limit: Int, while fits: (UInt8) -> Bool) throws -> [UInt8] {
    var bytes: [UInt8] = []
    while bytes.count < limit, let byte = try peek(), fits(byte) {
      bytes.append(byte)
      advance()
    }
    return bytes
  }

  /// Returns the first byte that is not skipped.
  @discardableResult @inline(__always)
  mutating func skip(while isSkipped: (UInt8) -> Bool) throws -> UInt8? {
    while let byte = try peek() {
      guard isSkipped(byte) else { return byte }
      advance()
    }
    return nil
  }

  /// Copies up to the first byte that stops it, and returns that byte without passing it.
  @inline(__always)
  mutating func copy(to buffer: inout BoundedBuffer, until stops: (UInt8) -> Bool) throws -> UInt8?
  {
    while try peek() != nil {
      let start = index
      index = piece.withUnsafeBufferPointer { bytes in
        var end = start
        while end < bytes.count, !stops(bytes[end]) { end += 1 }
        buffer.append(UnsafeBufferPointer(rebasing: bytes[start..<end]))
        return end
      }
      if index < piece.count { return piece[index] }
    }
    return nil
  }

  /// The rest of the line, without its end or a byte-order mark, which joined files have on any
  /// line. `isWhole` is false when it was cut at the limit of a text.
  mutating func line() throws -> (text: String, isWhole: Bool)? {
    guard try peek() != nil else { return nil }
    var line = BoundedBuffer()
    line.reset(limit: Limits.text)
    _ = try copy(to: &line, until: \.isLineEnd)
    if try take(.carriageReturn) {
      // A file whose line ends were converted twice has CR CR LF.
      var ahead = self
      if try ahead.take(.carriageReturn), try ahead.peek() == .lineFeed { self = ahead }
    }
    _ = try take(.lineFeed)
    let text = String(utf8: line.bytes).unicodeScalars.drop { $0 == "\u{FEFF}" }
    return (String(text), !line.hasOverflowed)
  }

  private mutating func refill() throws {
    (piece, nextOffset) = try file.piece(at: nextOffset)
    index = 0
  }
}
