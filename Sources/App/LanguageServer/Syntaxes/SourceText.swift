import Basics
import Foundation

/// A document's UTF-8. Any offset may be asked for: outside the text there are zeros.
struct SourceText: Sendable {
  /// How far a scanner looks for the end of a bracket, which keeps a text of open ones linear.
  static let reach = 2000

  private(set) var bytes: [UInt8]

  init(_ text: String) { bytes = Array(text.utf8) }

  var count: Int { bytes.count }

  /// Only for comparing with ASCII.
  subscript(offset: Int) -> Unicode.Scalar {
    Unicode.Scalar(offset >= 0 && offset < bytes.count ? bytes[offset] : 0)
  }

  subscript(range: Range<Int>) -> String {
    String(decoding: bytes[range.clamped(to: bytes.indices)], as: UTF8.self)
  }

  mutating func replace(_ range: Range<Int>, with text: String) {
    bytes.replaceSubrange(range.clamped(to: 0..<count), with: text.utf8)
  }

  /// Hides a part from a later pass, and keeps every offset.
  mutating func blank(_ range: Range<Int>) {
    for offset in range.clamped(to: bytes.indices) { bytes[offset] = UInt8(ascii: "\n") }
  }

  func has(_ mark: String, at offset: Int, ignoringCase: Bool = false) -> Bool {
    guard offset >= 0, offset < count else { return false }
    return bytes[offset...].starts(with: mark.utf8) {
      ignoringCase ? $0.lowercased == $1 : $0 == $1
    }
  }

  /// Where the next `mark` starts.
  func find(_ mark: String, from start: Int, before end: Int = .max) -> Int? {
    guard case let end = min(end, count), start >= 0, start < end else { return nil }
    let mark = Array(mark.utf8)
    return bytes[start..<end].withUnsafeBytes { part in
      guard let base = part.baseAddress else { return nil }
      var offset = 0
      while let found = memchr(base + offset, Int32(mark[0]), part.count - offset) {
        offset = UnsafeRawPointer(found) - base
        if part[offset...].starts(with: mark) { return start + offset }
        offset += 1
      }
      return nil
    }
  }

  func skip(from start: Int, while fits: (Unicode.Scalar) -> Bool) -> Int {
    var offset = start
    while let (scalar, end) = scalar(at: offset), fits(scalar) { offset = end }
    return offset
  }

  func scalar(at offset: Int) -> (scalar: Unicode.Scalar, end: Int)? {
    guard offset >= 0, offset < count else { return nil }
    if bytes[offset] < 0x80 { return (Unicode.Scalar(bytes[offset]), offset + 1) }
    let length = max(1, (~bytes[offset]).leadingZeroBitCount)
    return (self[offset..<offset + length].unicodeScalars.first ?? "\u{FFFD}", offset + length)
  }

  func scalar(before offset: Int) -> Unicode.Scalar {
    var start = offset - 1
    while start > 0, start < count, bytes[start] & 0xC0 == 0x80 { start -= 1 }
    return scalar(at: start)?.scalar ?? "\n"
  }

  /// Before the line's break.
  func endOfLine(from start: Int) -> Int {
    var offset = start
    while offset < count, !self[offset].isLineBreak { offset += 1 }
    return offset
  }

  func startOfNextLine(from start: Int) -> Int {
    let end = endOfLine(from: start)
    return min(count, end + (has("\r\n", at: end) ? 2 : 1))
  }

  /// Whether a blank line follows the line break here.
  func endsParagraph(at offset: Int) -> Bool {
    self[offset].isLineBreak && !has("\r\n", at: offset)
      && self[skip(from: offset + 1, while: \.isBlank)].isLineBreak
  }

  /// After the partner of the bracket at `start`, if that is in its paragraph.
  func endOfGroup(at start: Int, closedBy closer: Unicode.Scalar) -> Int? {
    var offset = start
    var depth = 0
    while offset < min(count, start + Self.reach), !endsParagraph(at: offset) {
      depth += self[offset] == self[start] ? 1 : self[offset] == closer ? -1 : 0
      offset += self[offset] == "\\" ? 2 : 1
      if depth == 0 { return offset }
    }
    return nil
  }
}

extension Unicode.Scalar {
  var isLineBreak: Bool { self == "\n" || self == "\r" }
  var isBlank: Bool { self == " " || self == "\t" }
  var isASCIILetter: Bool { isASCII && UInt8(value).lowercased.isLowercaseLetter }
  var isASCIIDigit: Bool { isASCII && UInt8(value).isDigit }

  func isOne(of marks: String) -> Bool { marks.unicodeScalars.contains(self) }
}

extension Range<Int> {
  /// Unlike `overlaps`, this holds for a cursor at either end.
  func touches(_ other: Self) -> Bool {
    lowerBound <= other.upperBound && other.lowerBound <= upperBound
  }
}
