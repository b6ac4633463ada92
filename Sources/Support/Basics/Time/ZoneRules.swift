import Foundation
import Synchronization

/// A time zone's offsets, from the system's tzdata file for it (RFC 8536).
///
/// Read here because no library at hand does it: Foundation uses a copy of the data that is as old
/// as the toolchain, and glibc reads only the one zone that the whole process is set to.
package struct ZoneRules: Sendable {
  package static let folder = "/usr/share/zoneinfo"
  private static let loaded = Mutex<[String: ZoneRules]>([:])

  private let firstOffset: Int
  private let transitions: [(time: Int, offset: Int)]
  /// For the time after the last transition.
  private let yearly: YearlyRule?

  /// Nil when the system has no such zone.
  package static func named(_ name: String) -> ZoneRules? {
    if let rules = loaded.withLock({ $0[name] }) { return rules }
    guard !name.contains("."), let file = FileManager.default.contents(atPath: "\(folder)/\(name)"),
      let rules = ZoneRules(tzif: Array(file))
    else { return nil }
    loaded.withLock { if $0.count < 2_000 { $0[name] = rules } }
    return rules
  }

  package func utcOffset(at instant: Instant) -> Int {
    let time = instant.unixSeconds
    if let yearly, time >= transitions.last?.time ?? .min { return yearly.utcOffset(at: instant) }
    return transitions.last { $0.time <= time }?.offset ?? firstOffset
  }

  /// Reads version 2 and later, which repeat the data with 64-bit times after a block of 32-bit ones.
  package init?(tzif bytes: [UInt8]) {
    var rest = bytes[...]
    func take(_ count: Int) -> ArraySlice<UInt8>? {
      guard (0...rest.count).contains(count) else { return nil }
      defer { rest = rest.dropFirst(count) }
      return rest.prefix(count)
    }
    /// The signed number in the first `width` bytes of each of `count` records.
    func numbers(_ count: Int, width: Int, recordSize: Int? = nil) -> [Int]? {
      let size = recordSize ?? width
      guard let records = take(count * size) else { return nil }
      return (0..<count).map { index in
        let digits = records.dropFirst(index * size).prefix(width)
        return digits.reduce(digits.first ?? 0 < 0x80 ? 0 : -1) { $0 << 8 | Int($1) }
      }
    }
    func block(timeWidth: Int) -> (times: [Int], types: ArraySlice<UInt8>, offsets: [Int])? {
      guard take(20)?.starts(with: "TZif".utf8) == true, let counts = numbers(6, width: 4) else {
        return nil
      }
      let flags = counts[0] + counts[1]
      let leaps = counts[2]
      let times = counts[3]
      let types = counts[4]
      let letters = counts[5]
      guard let instants = numbers(times, width: timeWidth), let indexes = take(times),
        let offsets = numbers(types, width: 4, recordSize: 6),
        take(letters + leaps * (timeWidth + 4) + flags) != nil
      else { return nil }
      return (instants, indexes, offsets)
    }
    guard block(timeWidth: 4) != nil, let (times, types, offsets) = block(timeWidth: 8),
      let first = offsets.first, types.allSatisfy({ Int($0) < offsets.count }),
      offsets.allSatisfy({ abs($0) < 86_400 })
    else { return nil }
    firstOffset = first
    transitions = zip(times, types).map { ($0, offsets[Int($1)]) }
    yearly = YearlyRule(posix: String(decoding: rest, as: UTF8.self).trimmed)
  }
}
