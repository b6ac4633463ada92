/// The permanent name of a book, note or city, in any library: a UUID of version 7.
package struct UID: Sendable, Hashable {
  private let high: UInt64
  private let low: UInt64

  /// The time and the record's id come first, so that new ones go at the end of an index.
  package init(time: Instant, id: Int, entropy: UInt64) {
    let milliseconds = UInt64(clamping: time.unixSeconds) * 1000
    let id = UInt64(truncatingIfNeeded: id)
    high = milliseconds << 16 | 0x7000 | (id >> 14) & 0xFFF
    low = 1 << 63 | (id & 0x3FFF) << 48 | entropy & 0xFFFF_FFFF_FFFF
  }

  /// The same for the same time, id and content.
  package init(time: Instant, id: Int, content: StableHash) {
    self.init(time: time, id: id, entropy: UInt64(truncatingIfNeeded: content.value >> 8))
  }

  package init?(bytes: [UInt8]) {
    guard bytes.count == 16 else { return nil }
    high = bytes[..<8].reduce(0) { $0 << 8 | UInt64($1) }
    low = bytes[8...].reduce(0) { $0 << 8 | UInt64($1) }
  }

  package init?(_ text: String) {
    let groups = text.utf8.split(separator: UInt8(ascii: "-"), omittingEmptySubsequences: false)
    let digits = Array(groups.joined())
    guard groups.map(\.count) == [8, 4, 4, 4, 12], !digits.contains(UInt8(ascii: "+")),
      let high = UInt64(String(decoding: digits[..<16], as: UTF8.self), radix: 16),
      let low = UInt64(String(decoding: digits[16...], as: UTF8.self), radix: 16)
    else { return nil }
    self.high = high
    self.low = low
  }

  /// When it was made.
  package var time: Instant { Instant(unixSeconds: Int(clamping: (high >> 16) / 1000)) }

  package var bytes: [UInt8] { withUnsafeBytes(of: (high.bigEndian, low.bigEndian)) { Array($0) } }

  package var text: String {
    String(unsafeUninitializedCapacity: 36) { text in
      var position = 0
      for digit in 0..<32 {
        if position == 8 || position == 13 || position == 18 || position == 23 {
          text[position] = UInt8(ascii: "-")
          position += 1
        }
        let value =
          UInt8(truncatingIfNeeded: (digit < 16 ? high : low) >> (60 - 4 * (digit % 16))) & 0xF
        text[position] = value + (value < 10 ? 48 : 87)
        position += 1
      }
      return position
    }
  }
}
