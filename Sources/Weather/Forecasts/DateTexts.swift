import Basics
import Foundation
import Synchronization

/// Dates as a reader of one language writes them, on the clocks of one zone.
struct DateTexts {
  private enum Style: Hashable {
    /// The fields to show, which the locale arranges.
    case template(String)
    case pattern(String)
  }

  private struct Key: Hashable {
    let language: String
    let zone: TimeZone
    let style: Style
  }

  /// Making a formatter takes far longer than using one.
  private static let formatters = Mutex<[Key: DateFormatter]>([:])

  let language: String
  let zone: Zone

  /// "2:00 PM".
  func time(_ time: Instant) -> String { text(time, .template("jmm"), in: zone) }

  /// "Sat, Mar 14 at 2:00 PM".
  func dateAndTime(_ time: Instant) -> String { text(time, .template("EEEMMMdjmm"), in: zone) }

  /// "Sat, Mar 14".
  func date(_ day: CalendarDay) -> String { text(day.start, .template("EEEMMMd"), in: .utc) }

  func text(_ time: Instant, pattern: String) -> String { text(time, .pattern(pattern), in: zone) }

  private func text(_ time: Instant, _ style: Style, in zone: Zone) -> String {
    let zone = zone.formattable(at: time)
    return Self.formatters.withLock { formatters in
      let key = Key(language: language, zone: zone, style: style)
      if let formatter = formatters[key] { return formatter.string(from: time.date) }
      let formatter = DateFormatter()
      formatter.locale = Locale(readerOf: language)
      formatter.timeZone = zone
      switch style {
      case .template(let fields): formatter.setLocalizedDateFormatFromTemplate(fields)
      case .pattern(let pattern): formatter.dateFormat = pattern
      }
      if formatters.count >= 200 { formatters.removeAll() }
      formatters[key] = formatter
      return formatter.string(from: time.date)
    }
  }
}
