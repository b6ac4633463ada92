import Foundation

/// A moment, to the second, in the years 1 to 9999.
///
/// Read and written here because every book in a reply holds two, and Foundation's parser takes
/// 30 February for a date.
package struct Instant: Sendable, Hashable, Comparable {
  package let unixSeconds: Int

  /// Clamps to the years that ISO 8601 writes with four digits, so arithmetic cannot overflow.
  package init(unixSeconds: Int) {
    self.unixSeconds = min(max(unixSeconds, -62_135_596_800), 253_402_300_799)
  }

  package static let epoch = Instant(unixSeconds: 0)

  package static func < (left: Instant, right: Instant) -> Bool {
    left.unixSeconds < right.unixSeconds
  }

  /// The seconds from `right` to `left`.
  package static func - (left: Instant, right: Instant) -> Int {
    left.unixSeconds - right.unixSeconds
  }

  package func adding(seconds: Int) -> Instant {
    let (sum, overflow) = unixSeconds.addingReportingOverflow(seconds)
    return Instant(unixSeconds: overflow ? seconds : sum)
  }

  package var date: Date { Date(timeIntervalSince1970: Double(unixSeconds)) }

  /// The calendar day in UTC.
  package var day: CalendarDay { CalendarDay(daysSince1970: (unixSeconds - secondOfDay) / 86_400) }

  private var secondOfDay: Int { (unixSeconds % 86_400 + 86_400) % 86_400 }

  /// Its day in the system's time zone, which `TZ` may name.
  package var localDay: CalendarDay { onLocalClock.day }

  /// The instant that reads in UTC as `self` reads in the system's time zone.
  package var onLocalClock: Instant {
    var seconds = unixSeconds
    var parts = tm()
    tzset()
    return localtime_r(&seconds, &parts) == nil ? self : adding(seconds: parts.tm_gmtoff)
  }

  /// The reverse of `onLocalClock`. A time that the clocks skipped gives the moment after it.
  package var fromLocalClock: Instant {
    let guesses = [-86_400, 86_400].map { shift in
      let near = adding(seconds: shift)
      return adding(seconds: near.unixSeconds - near.onLocalClock.unixSeconds)
    }
    return guesses.sorted().first { $0.onLocalClock >= self } ?? self
  }

  /// Its local day. Midnight in UTC is how a day with no time is stored, and is that day in every zone.
  package var userDay: CalendarDay { unixSeconds % 86_400 == 0 ? day : localDay }

  /// `2026-03-14T09:26:53Z`.
  package var iso8601: String { wallClockText(isUTC: true) }

  /// `2026-03-14T04:26:53-05:00`. Seconds in the offset, which only old dates have, are dropped.
  package func iso8601(utcOffset: Int) -> String {
    let minutes = utcOffset / 60
    return adding(seconds: minutes * 60).wallClockText(isUTC: false) + (minutes < 0 ? "-" : "+")
      + "\((abs(minutes) / 60).padded(2)):\((abs(minutes) % 60).padded(2))"
  }

  private func wallClockText(isUTC: Bool) -> String {
    let day = day
    let second = secondOfDay
    return String(unsafeUninitializedCapacity: 20) { text in
      _ = text.initialize(fromContentsOf: "0000-00-00T00:00:00Z".utf8)
      func put(_ twoDigits: Int, at index: Int) {
        text[index] += UInt8(truncatingIfNeeded: twoDigits / 10)
        text[index + 1] += UInt8(truncatingIfNeeded: twoDigits % 10)
      }
      put(day.year / 100, at: 0)
      put(day.year % 100, at: 2)
      put(day.month, at: 5)
      put(day.day, at: 8)
      put(second / 3600, at: 11)
      put(second / 60 % 60, at: 14)
      put(second % 60, at: 17)
      return isUTC ? 20 : 19
    }
  }

  /// Reads a date, then an optional time, fraction and offset. No offset means UTC.
  package init?(iso8601 text: String) {
    var rest = Array(text.utf8)[...]
    func take(_ choices: String) -> Bool {
      guard let next = rest.first, choices.utf8.contains(next) else { return false }
      rest.removeFirst()
      return true
    }
    func number(digits: Int, below limit: Int) -> Int? {
      let run = rest.prefix(digits)
      guard run.count == digits, run.allSatisfy(\.isDigit) else { return nil }
      rest.removeFirst(digits)
      let value = run.reduce(0) { $0 * 10 + Int($1 - 48) }
      return value < limit ? value : nil
    }
    /// `hh:mm` or `hh:mm:ss`, in seconds; offsets may leave out the colon or the minutes.
    func time(isOffset: Bool) -> Int? {
      guard let hour = number(digits: 2, below: 24) else { return nil }
      if isOffset, rest.isEmpty { return hour * 3600 }
      guard take(":") || isOffset, let minute = number(digits: 2, below: 60),
        let second = take(":") ? number(digits: 2, below: 61) : 0
      else { return nil }
      return hour * 3600 + minute * 60 + second
    }

    guard let year = number(digits: 4, below: 10_000), take("-"),
      let month = number(digits: 2, below: 13), take("-"), let day = number(digits: 2, below: 32),
      let calendarDay = CalendarDay(year: year, month: month, day: day)
    else { return nil }
    var seconds = calendarDay.start.unixSeconds
    if take("Tt ") {
      guard let sinceMidnight = time(isOffset: false) else { return nil }
      seconds += sinceMidnight
      if take(".,") { rest = rest.drop(while: \.isDigit) }
      let isBehindUTC = rest.first == UInt8(ascii: "-")
      if !take("Zz"), take("+-") {
        guard let offset = time(isOffset: true) else { return nil }
        seconds += isBehindUTC ? offset : -offset
      }
    }
    guard rest.isEmpty else { return nil }
    self.init(unixSeconds: seconds)
  }
}

/// The time for dates and cache ages, which `--now` can freeze. Timeouts do not use it.
package struct WallClock: Sendable {
  private let frozen: Instant?

  package init(frozenAt frozen: Instant? = nil) { self.frozen = frozen }

  package var now: Instant { frozen ?? Instant(unixSeconds: time(nil)) }
}
