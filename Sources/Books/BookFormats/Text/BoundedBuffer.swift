import Basics

/// Collects bytes up to a limit and only counts the rest, so no input decides how much memory is used.
struct BoundedBuffer {
  private(set) var bytes: [UInt8] = []
  private(set) var count = 0
  private var limit = 0

  var hasOverflowed: Bool { count > limit }

  mutating func reset(limit: Int) {
    bytes.removeAll(keepingCapacity: true)
    count = 0
    self.limit = limit
  }

  mutating func lowerLimit(to limit: Int) { self.limit = min(self.limit, limit) }

  mutating func append(_ byte: UInt8) {
    count += 1
    if !hasOverflowed { bytes.append(byte) }
  }

  mutating func append(_ run: UnsafeBufferPointer<UInt8>) {
    count += run.count
    guard !hasOverflowed else { return }
    // Doubling would leave as much again behind in the heap. Unused room takes no memory.
    if count > Limits.text { bytes.reserveCapacity(min(limit, Limits.reply)) }
    bytes.append(contentsOf: run)
  }
}
