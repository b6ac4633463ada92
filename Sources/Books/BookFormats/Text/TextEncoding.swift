import Basics

/// The encodings that spreadsheets and Windows save text in. Foundation's decoders are not used, as
/// they take a whole file at once and give up at its first bad byte.
enum TextEncoding: Equatable {
  case utf8
  /// Each bad byte becomes U+FFFD when a string is made of it.
  case utf8WithStrayBytes
  case utf16(isBigEndian: Bool)
  case windows1252

  /// From a byte-order mark, or from the zeros that UTF-16 puts beside each ASCII letter.
  static func evident(in head: [UInt8]) -> (encoding: TextEncoding, markLength: Int)? {
    if head.starts(with: [UInt8].byteOrderMark) { return (.utf8, 3) }
    if head.starts(with: [0xFF, 0xFE]) { return (.utf16(isBigEndian: false), 2) }
    if head.starts(with: [0xFE, 0xFF]) { return (.utf16(isBigEndian: true), 2) }
    let even = stride(from: 0, to: head.count, by: 2).count { head[$0] == 0 }
    let odd = stride(from: 1, to: head.count, by: 2).count { head[$0] == 0 }
    return abs(even - odd) > max(1, head.count / 8) ? (.utf16(isBigEndian: even > odd), 0) : nil
  }

  /// UTF-8 for all of `bytes` but a UTF-16 character that the next piece finishes.
  func decode(_ bytes: [UInt8], isLast: Bool) -> (text: [UInt8], used: Int) {
    switch self {
    case .utf8, .utf8WithStrayBytes:
      return (bytes, bytes.count)
    case .windows1252:
      var text: [UInt8] = []
      text.reserveCapacity(bytes.count + bytes.count / 8)
      for byte in bytes {
        if byte < 0x80 { text.append(byte) } else { text += Unicode.Scalar.windows1252(byte).utf8 }
      }
      return (text, bytes.count)
    case .utf16(let isBigEndian):
      var units = stride(from: 0, to: bytes.count - 1, by: 2).map { index in
        let unit = UInt16(bytes[index]) | UInt16(bytes[index + 1]) << 8
        return isBigEndian ? unit.byteSwapped : unit
      }
      if !isLast, units.last.map(UTF16.isLeadSurrogate) == true { units.removeLast() }
      let text = Array(String(decoding: units, as: UTF16.self).utf8)
      return (text, isLast ? bytes.count : units.count * 2)
    }
  }

  /// Counts how a whole file uses the bytes beyond ASCII.
  struct Census {
    private var sequences = 0
    private var strays = 0
    private var awaited = 0
    private var highBytes = 0
    private var highBytesInWords = 0
    private var run = 0

    mutating func count(_ bytes: [UInt8]) {
      for byte in bytes where byte >= 0x80 || run > 0 {
        run = byte >= 0x80 ? run + 1 : 0
        if run > 0 { highBytes += 1 }
        if run >= 4 { highBytesInWords += run == 4 ? 4 : 1 }
        if awaited > 0, UTF8.isContinuation(byte) {
          awaited -= 1
          if awaited == 0 { sequences += 1 }
          continue
        }
        if awaited > 0 { strays += 1 }
        awaited = (0xC2...0xF4).contains(byte) ? (~byte).leadingZeroBitCount - 1 : 0
        if awaited == 0, byte >= 0x80 { strays += 1 }
      }
    }

    /// Nil for the code pages of other scripts, which fill whole words with such bytes. Western
    /// text has such a byte here and there.
    func likeliest(isMarkedUTF8: Bool) -> TextEncoding? {
      let strays = strays + min(awaited, 1)
      if strays == 0 { return .utf8 }
      if isMarkedUTF8 || sequences >= strays { return .utf8WithStrayBytes }
      if highBytesInWords > max(7, highBytes / 2) { return nil }
      return sequences * 4 >= strays ? .utf8WithStrayBytes : .windows1252
    }
  }
}

extension String {
  /// Whether it shows a bad byte of `utf8WithStrayBytes`.
  var hasStrayByte: Bool { unicodeScalars.contains("\u{FFFD}") }
}
