import Basics

/// A year, a month or a day: as much of a date as is known.
package struct PartialDate: Sendable, Hashable {
  package let year: Int
  package let month: Int?
  package let day: Int?

  /// Nil unless the date exists. A day needs a month.
  package init?(year: Int, month: Int? = nil, day: Int? = nil) {
    guard month != nil || day == nil,
      CalendarDay(year: year, month: month ?? 1, day: day ?? 1) != nil
    else { return nil }
    self.year = year
    self.month = month
    self.day = day
  }

  package init(_ day: CalendarDay) {
    year = day.year
    month = day.month
    self.day = day.day
  }

  /// Reads exactly `2009`, `2009-03` or `2009-03-14`.
  package init?(iso8601 text: String) {
    guard let date = text.withBytes(PartialDate.init(iso8601:)) else { return nil }
    self = date
  }

  package init?(iso8601 bytes: UnsafeBufferPointer<UInt8>) {
    guard bytes.count == 4 || bytes.count == 7 || bytes.count == 10,
      bytes.indices.allSatisfy({
        $0 == 4 || $0 == 7 ? bytes[$0] == UInt8(ascii: "-") : bytes[$0].isDigit
      })
    else { return nil }
    func number(_ place: Range<Int>) -> Int? {
      place.upperBound <= bytes.count ? bytes[place].reduce(0) { $0 * 10 + Int($1 - 48) } : nil
    }
    self.init(year: number(0..<4) ?? 0, month: number(5..<7), day: number(8..<10))
  }

  /// Such as 20090314, with `missing` for a month or a day that is not known. With zero, the numbers
  /// are in the order of the texts.
  package func number(missing: Int = 0) -> Int {
    year * 10_000 + (month ?? missing) * 100 + (day ?? missing)
  }

  /// Reads a cataloguer's date, such as `March 2009`, `Jun 11, 2002` or `c1994`, keeping only the
  /// parts that are certain: `03/04/2002` is just 2002.
  package init?(freeText text: String) {
    guard WrittenNumber.yearBC(text) == nil else { return nil }
    let text = text.folded.trimmed
    if let exact = Self(iso8601: String(text.prefix(10))) {
      self = exact
      return
    }
    let numbers = text.split { !$0.isASCII || !$0.isNumber }
    guard let year = numbers.first(where: { $0.count == 4 }).flatMap({ Int($0) }) else {
      return nil
    }
    let month = text.split { !$0.isLetter }.lazy.compactMap { Self.month(named: String($0)) }.first
    let days = numbers.filter { $0.count <= 2 }.compactMap { Int($0) }
    let full = days.count == 1 ? Self(year: year, month: month, day: days[0]) : nil
    guard let date = full ?? Self(year: year, month: month) else { return nil }
    self = date
  }

  /// 1 to 12 for an English month's name in lower case, or its first three letters or more.
  package static func month(named word: String) -> Int? {
    let names = [
      "january", "february", "march", "april", "may", "june", "july", "august", "september",
      "october", "november", "december",
    ]
    return word.count < 3 ? nil : names.firstIndex { $0.hasPrefix(word) }.map { $0 + 1 }
  }

  package var calendarDay: CalendarDay? {
    guard let month, let day else { return nil }
    return CalendarDay(year: year, month: month, day: day)
  }

  /// In Unix seconds, taking its days to be in UTC.
  package var span: Range<Int> {
    let first = CalendarDay(year: year, month: month ?? 1, day: day ?? 1)
    let last = (day.map { [$0] } ?? [31, 30, 29, 28]).lazy.compactMap {
      CalendarDay(year: year, month: month ?? 12, day: $0)
    }.first
    guard let first, let last else { return 0..<0 }
    return first.start.unixSeconds..<last.start.unixSeconds + 86_400
  }

  package var iso8601: String {
    var text = year.padded(4)
    if let month { text += "-" + month.padded(2) }
    if let day { text += "-" + day.padded(2) }
    return text
  }
}
