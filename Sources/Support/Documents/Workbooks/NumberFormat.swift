import Basics
import Foundation

/// What a cell's format says that its number is. Dates are written as in ISO 8601, whatever the format.
enum NumberFormat: Equatable {
  case number, percent, year, month, day, time

  /// One of Excel's own, which files name by number alone.
  init(builtIn id: Int) {
    switch id {
    case 9, 10: self = .percent
    case 17: self = .month
    case 14...16, 22, 27...31, 34...36, 50...58: self = .day
    case 18...21, 32, 33, 45...47: self = .time
    default: self = .number
    }
  }

  /// From a code such as `d/m/yyyy`. What is quoted, escaped or in brackets is only shown.
  init(code: String) {
    var letters = Set<Character>()
    var closer: Character?
    var rest = code.prefix(500).lowercased().replacing("general", with: "")[...]
    while let character = rest.popFirst() {
      if closer != nil {
        if character == closer { closer = nil }
      } else if character == "\"" || character == "[" && rest.first != "h" {
        closer = character == "[" ? "]" : "\""
      } else if "\\_*".contains(character) {
        _ = rest.popFirst()
      } else {
        letters.insert(character)
      }
    }
    let isTime = letters.contains("h") || letters.contains("s")
    self =
      letters.contains("d")
      ? .day
      : letters.contains("m") && (letters.contains("y") || !isTime)
        ? .month
        : letters.contains("y")
          ? .year : isTime ? .time : letters.contains("%") ? .percent : .number
  }

  /// A date counts days from 1900, or from 1904 in files from old Macs.
  func text(of value: Double, isFrom1904: Bool = false) -> String {
    guard self != .number, self != .percent, (self == .time ? 0 : -690_000)..<2_958_466 ~= value
    else {
      return self == .percent ? Self.digits(value * 100) + "%" : Self.digits(value)
    }
    let seconds = Int((value * 86_400).rounded())
    func clock(_ seconds: Int) -> String {
      "\((seconds / 3600).padded(2)):\((seconds / 60 % 60).padded(2)):\((seconds % 60).padded(2))"
    }
    guard self != .time else { return clock(seconds) }
    // Excel counts a 29 February 1900 that never was.
    let epoch = isFrom1904 ? 24_107 : (1..<60).contains(value) ? 25_568 : 25_569
    let day = Instant(unixSeconds: seconds - epoch * 86_400).day
    return seconds % 86_400 == 0 ? text(of: day) : day.iso8601 + " " + clock(seconds % 86_400)
  }

  /// A spreadsheet stores "March 2021" as its first day, and shows only the month.
  func text(of day: CalendarDay) -> String {
    guard day.day == 1, self != .day else { return day.iso8601 }
    return String(day.iso8601.dropLast(self == .year && day.month == 1 ? 6 : 3))
  }

  /// A whole number keeps all its digits, since it may be an ISBN. Others have the 15 that a spreadsheet shows.
  private static func digits(_ value: Double) -> String {
    Int(exactly: value).map(String.init) ?? String(format: "%.15g", value)
  }
}
