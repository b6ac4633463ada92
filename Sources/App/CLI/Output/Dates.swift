import Basics
import Foundation
import JSON
import Weather

/// The ISO 8601 texts of results, as a reader of one language writes them.
final class Dates {
  private let locale: Locale
  private var formatters: [String: DateFormatter] = [:]

  init(language: String) { locale = Locale(readerOf: language) }

  /// A year, a month or a day, whichever it is. An instant gives its day in the user's zone.
  func date(_ value: JSON) -> String {
    let text = value.plain
    return switch text.utf8.count {
    case 7: format(Instant(iso8601: text + "-01"), "yMMM") ?? text
    case 10: format(Instant(iso8601: text), "yMMMd") ?? text
    case 11...: format(Instant(iso8601: text)?.userDay.start, "yMMMd") ?? text
    default: text
    }
  }

  func month(_ value: JSON) -> String {
    format(Instant(iso8601: value.plain + "-01"), "MMM") ?? value.plain
  }

  /// An instant on the user's own clock.
  func localTime(_ value: JSON) -> String {
    format(Instant(iso8601: value.plain)?.onLocalClock, "MMMdjmm") ?? ""
  }

  // `hour`, `time` and `dayAndTime` give the place's local time, by the offset in the text.
  func hour(_ value: JSON) -> String { format(wallClock(value), "j") ?? "" }
  func time(_ value: JSON) -> String { format(wallClock(value), "jmm") ?? "" }
  func dayAndTime(_ value: JSON) -> String { format(wallClock(value), "EEEjmm") ?? "" }

  private func wallClock(_ value: JSON) -> Instant? {
    Instant(iso8601: String(value.plain.prefix(19)))
  }

  private func format(_ time: Instant?, _ fields: String) -> String? {
    guard let time else { return nil }
    if let formatter = formatters[fields] { return formatter.string(from: time.date) }
    let formatter = DateFormatter()
    formatter.locale = locale
    formatter.timeZone = .gmt
    // Otherwise a date before October 1582 is moved by some days, into the Julian calendar.
    formatter.gregorianStartDate = .distantPast
    formatter.setLocalizedDateFormatFromTemplate(fields)
    formatters[fields] = formatter
    return formatter.string(from: time.date)
  }
}

extension Session {
  func dates() throws -> Dates { Dates(language: locale.language(given: try call("getSettings"))) }
}
