// For loops over whole pages of text, where `unicodeScalars` and `Array.append` take most of the time.

extension UnsafeBufferPointer<UInt8> {
  /// Visits each scalar of a string's bytes, with the bytes that spell it.
  @inlinable @inline(__always)
  package func forEachScalar(_ visit: (Unicode.Scalar, Range<Int>) -> Void) {
    var index = 0
    while index < count {
      let start = index
      var scalar = Unicode.Scalar(self[start])
      index &+= 1
      if !scalar.isASCII {
        var value = scalar.value & 0x7F >> UInt32((~self[start]).leadingZeroBitCount)
        while index < count, UTF8.isContinuation(self[index]) {
          value = value << 6 | UInt32(self[index] & 0x3F)
          index &+= 1
        }
        scalar = Unicode.Scalar(value) ?? "\u{FFFD}"
      }
      visit(scalar, Range(uncheckedBounds: (start, index)))
    }
  }

  /// Where the pieces are that are not empty.
  package func ranges(between separator: UInt8) -> [Range<Int>] {
    var ranges: [Range<Int>] = []
    ranges.reserveCapacity(8)
    forEachRange(between: separator) { ranges.append($0) }
    return ranges
  }

  @inlinable @inline(__always)
  package func forEachRange(between separator: UInt8, _ body: (Range<Int>) -> Void) {
    var start = 0
    for index in indices where self[index] == separator {
      if index > start { body(start..<index) }
      start = index + 1
    }
    if count > start { body(start..<count) }
  }

  package func text(in range: Range<Int>) -> String {
    String(decoding: UnsafeBufferPointer(rebasing: self[range]), as: UTF8.self)
  }
}

extension UnsafeMutableBufferPointer<UInt8> {
  /// Stores a byte after the first `length`, which it then counts. A full buffer takes no more.
  @inlinable @inline(__always)
  package func put(_ byte: UInt8, at length: inout Int) {
    guard length < count else { return }
    self[length] = byte
    length &+= 1
  }
}
