/// A set of row ids. Those of an import lie close together, and so take a bit each.
struct IDSet {
  private var words: [Int: UInt64] = [:]
  private(set) var count = 0

  var lowest: Int? { words.map { $0 << 6 | $1.trailingZeroBitCount }.min() }

  func contains(_ id: Int) -> Bool { words[id >> 6, default: 0] >> UInt64(id & 63) & 1 == 1 }

  mutating func insert(_ id: Int) {
    guard !contains(id) else { return }
    words[id >> 6, default: 0] |= 1 << UInt64(id & 63)
    count += 1
  }
}
