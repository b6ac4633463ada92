/// A day of the Gregorian calendar, in no time zone.
package struct CalendarDay: Sendable, Hashable, Comparable {
  package let year: Int
  package let month: Int
  package let day: Int

  /// Nil unless the day exists, in the years 1 to 9999.
  package init?(year: Int, month: Int, day: Int) {
    guard (1...9999).contains(year), (1...12).contains(month) else { return nil }
    let isLeapYear = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
    let length =
      switch month {
      case 2: isLeapYear ? 29 : 28
      case 4, 6, 9, 11: 30
      default: 31
      }
    guard (1...length).contains(day) else { return nil }
    self.year = year
    self.month = month
    self.day = day
  }

  // Both conversions count years from 1 March, which puts the leap day last.
  private static let daysFromYearZeroTo1970 = 719_468

  private static func daysBefore(year: Int) -> Int {
    year * 365 + year / 4 - year / 100 + year / 400
  }

  private static func daysBefore(monthFromMarch month: Int) -> Int { (month * 153 + 2) / 5 }

  init(daysSince1970: Int) {
    let days = daysSince1970 + Self.daysFromYearZeroTo1970
    var year = days * 400 / 146_097 + 1
    while Self.daysBefore(year: year) > days { year -= 1 }
    let dayOfYear = days - Self.daysBefore(year: year)
    let monthFromMarch = (dayOfYear * 5 + 2) / 153
    self.day = dayOfYear - Self.daysBefore(monthFromMarch: monthFromMarch) + 1
    self.month = (monthFromMarch + 2) % 12 + 1
    self.year = month <= 2 ? year + 1 : year
  }

  /// Midnight UTC.
  package var start: Instant {
    let days =
      Self.daysBefore(year: month <= 2 ? year - 1 : year)
      + Self.daysBefore(monthFromMarch: (month + 9) % 12) + day - 1
    return Instant(unixSeconds: (days - Self.daysFromYearZeroTo1970) * 86_400)
  }

  /// `2026-03-14`.
  package var iso8601: String { "\(year.padded(4))-\(month.padded(2))-\(day.padded(2))" }

  package static func < (left: CalendarDay, right: CalendarDay) -> Bool {
    (left.year, left.month, left.day) < (right.year, right.month, right.day)
  }
}
