import Foundation

/// A time zone, with the system's rules for it, which are updated when a country changes its clocks.
package struct Zone: Sendable {
  package static let utc = Zone(rules: nil, builtIn: .gmt)

  private let rules: ZoneRules?
  /// Foundation's own copy of the zone, for a name or a system that has no file.
  private let builtIn: TimeZone?

  private init(rules: ZoneRules?, builtIn: TimeZone?) {
    self.rules = rules
    self.builtIn = builtIn
  }

  /// Foundation also takes offsets and odd spellings, which a service may not.
  package init?(ianaName name: String) {
    let isPlausible =
      name.utf8.count <= 64 && (name.contains("/") || name == "UTC" || name == "GMT")
      && name.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "/_+-".contains($0)) }
    guard isPlausible else { return nil }
    let builtIn = TimeZone(identifier: name)
    guard builtIn != nil || ZoneTable.names.contains(name) else { return nil }
    self.init(rules: ZoneRules.named(name), builtIn: builtIn)
  }

  /// No clock is further from UTC, and `DateFormatter` traps from 15 hours on.
  package init?(utcOffset: Int) {
    guard (-14 * 3600...14 * 3600).contains(utcOffset) else { return nil }
    self.init(rules: nil, builtIn: TimeZone(secondsFromGMT: utcOffset))
  }

  package func utcOffset(at time: Instant) -> Int {
    rules?.utcOffset(at: time) ?? builtIn?.secondsFromGMT(for: time.date) ?? 0
  }

  package func day(at time: Instant) -> CalendarDay {
    time.adding(seconds: utcOffset(at: time)).day
  }

  /// Midnight on this zone's clocks, or the moment at which they skip it.
  package func start(of day: CalendarDay) -> Instant {
    let estimate = day.start.adding(seconds: -utcOffset(at: day.start))
    let midnight = day.start.adding(seconds: -utcOffset(at: estimate))
    return self.day(at: midnight) == day ? midnight : estimate
  }

  package func iso8601(_ time: Instant) -> String { time.iso8601(utcOffset: utcOffset(at: time)) }

  /// What to give `DateFormatter` for `time`. Foundation's zone knows its own names, but may have
  /// outdated rules, and the formatter traps on a zone that the system has no file for:
  /// https://github.com/swiftlang/swift-corelibs-foundation/issues/3940
  package func formattable(at time: Instant) -> TimeZone {
    let offset = utcOffset(at: time)
    if rules != nil, let builtIn, builtIn.secondsFromGMT(for: time.date) == offset {
      return builtIn
    }
    return Zone(utcOffset: offset)?.builtIn ?? .gmt
  }
}
