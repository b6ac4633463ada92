import Basics
import BookModel

/// Which comes first in a date such as 3/4/2021.
package enum DateOrder: String, Sendable, CaseIterable { case dayFirst, monthFirst }

/// A date as a person or a spreadsheet wrote it.
package enum WrittenDate: Equatable {
  case certain(PartialDate)
  /// Only one order makes it a date, as in 31/1/2024, which tells the order of its file.
  case showing(DateOrder, PartialDate)
  /// `usual` is set for 3.4.2021, since no country writes the month first with dots.
  case ambiguous(dayFirst: PartialDate, monthFirst: PartialDate, usual: DateOrder?)

  /// Any time of day is dropped. A two-digit year is the latest that is not after `thisYear`.
  package init?(_ text: String, thisYear: Int) {
    guard text.utf8.count <= 64, !text.hasPrefix("-"), let parts = Parts(text) else { return nil }
    func year(_ number: Number) -> Int? {
      guard number.digits == 2 else { return number.digits == 4 ? number.value : nil }
      return thisYear - ((thisYear - number.value) % 100 + 100) % 100
    }
    func date(_ yearNumber: Number, _ month: Int?, _ day: Number? = nil) -> PartialDate? {
      year(yearNumber).flatMap { PartialDate(year: $0, month: month, day: day?.value) }
    }
    let numbers = parts.numbers
    guard let first = numbers.first, let last = numbers.last else { return nil }
    let certain: PartialDate?
    switch (numbers.count, parts.month) {
    case (1, nil): certain = Self.date(from: first)
    // "Mar-21" may be a day as well as a year.
    case (1, let month?): certain = first.digits == 4 ? date(first, month) : nil
    case (2, let month?):
      certain = first.digits == 4 ? date(first, month, last) : date(last, month, first)
    case (2, nil) where first.digits == 4: certain = date(first, last.value)
    case (2, nil) where last.digits == 4: certain = date(last, first.value)
    case (3, nil) where first.digits == 4: certain = date(first, numbers[1].value, last)
    case (3, nil):
      switch (date(last, numbers[1].value, first), date(last, first.value, numbers[1])) {
      case (let date?, nil): self = .showing(.dayFirst, date)
      case (nil, let date?): self = .showing(.monthFirst, date)
      case (let one?, let other?):
        let usual = parts.hasDots ? DateOrder.dayFirst : nil
        self =
          one == other ? .certain(one) : .ambiguous(dayFirst: one, monthFirst: other, usual: usual)
      case (nil, nil): return nil
      }
      return
    default: certain = nil
    }
    guard let certain else { return nil }
    self = .certain(certain)
  }

  /// Nil when it takes an order to tell, and there is none.
  package func date(in order: DateOrder?) -> PartialDate? {
    switch self {
    case .certain(let date), .showing(_, let date): date
    case .ambiguous(let dayFirst, let monthFirst, let usual):
      (order ?? usual).map { $0 == .dayFirst ? dayFirst : monthFirst }
    }
  }

  /// The time after a date, such as `18:30` or `6:30:15 PM`. Zero when there is none.
  static func secondOfDay(in text: String) -> Int {
    guard let (before, after) = text.halves(at: ":") else { return 0 }
    let hourDigits = before.utf8.reversed().prefix(while: \.isDigit).reversed()
    let rest = after.pieces(between: ":").map {
      Int(String(utf8: $0.utf8.prefix(while: \.isDigit)))
    }
    guard var hour = Int(String(utf8: hourDigits)), hour < 24, let minute = rest.first ?? nil,
      case let second = (rest.dropFirst().first ?? nil) ?? 0, minute < 60, second < 60
    else { return 0 }
    if after.keyword.hasSuffix("am") { hour %= 12 }
    if after.keyword.hasSuffix("pm") { hour = hour % 12 + 12 }
    return hour * 3600 + minute * 60 + second
  }

  /// A year, `20210304`, or a spreadsheet's count of days.
  private static func date(from number: Number) -> PartialDate? {
    let value = number.value
    switch number.digits {
    case 4: return PartialDate(year: value)
    case 8: return PartialDate(year: value / 10_000, month: value / 100 % 100, day: value % 100)
    case 5 where (20_000...60_000).contains(value):
      return PartialDate(Instant(unixSeconds: (value - 25_569) * 86_400).day)
    default: return nil
    }
  }

  private struct Number {
    var value = 0
    var digits = 0
  }

  private struct Parts {
    var numbers: [Number] = []
    var month: Int?
    var hasDots = false

    /// Nil for a word that has no place in a date, since "before 2010" is not 2010.
    init?(_ text: String) {
      var rest = Array(text.folded.utf8)[...]
      numbers.reserveCapacity(3)
      while let byte = rest.first {
        if byte.isDigit {
          let digits = rest.prefix(while: \.isDigit)
          rest = rest.dropFirst(digits.count)
          if rest.first == UInt8(ascii: ":") { return }
          guard digits.count <= 8 else { return nil }
          let value = digits.reduce(0) { $0 * 10 + Int($1 - 48) }
          numbers.append(Number(value: value, digits: digits.count))
        } else if byte.isLowercaseLetter || byte >= 0x80 {
          let letters = rest.prefix { $0.isLowercaseLetter || $0 >= 0x80 }
          rest = rest.dropFirst(letters.count)
          let word = String(utf8: letters)
          if WrittenDate.fillers.contains(word) { continue }
          guard month == nil, let named = WrittenDate.month(named: word) else { return nil }
          month = named
        } else {
          guard "/-., []'".utf8.contains(byte) else { return nil }
          hasDots = hasDots || byte == UInt8(ascii: ".")
          rest = rest.dropFirst()
        }
      }
    }
  }

  private static let fillers = Set(
    """
    t st nd rd th er of at de del c г года r 年 月 日 년 월 일 – ‐ mon tue tues wed thu thur thurs fri sat sun \
    monday tuesday wednesday thursday friday saturday sunday
    """.pieces(between: " "))

  /// In Spanish, French, German, Italian, Portuguese and Dutch; then Russian and Polish, also as in a date.
  private static let monthNames = [
    "enero janvier januar gennaio janeiro januari январь января styczeń stycznia",
    "febrero fevrier februar febbraio fevereiro februari февраль февраля luty lutego",
    "marzo mars marz marco maart mrt март марта marzec marca",
    "abril avril aprile апрель апреля kwiecień kwietnia",
    "mayo mai maggio maio mei май мая maj maja",
    "junio juin juni giugno junho июнь июня czerwiec czerwca",
    "julio juillet juli luglio julho июль июля lipiec lipca",
    "agosto aout augustus август августа sierpień sierpnia",
    "septiembre septembre settembre setembro сентябрь сентября wrzesień września",
    "octubre octobre oktober ottobre outubro октябрь октября październik października",
    "noviembre novembre novembro ноябрь ноября listopad listopada",
    "diciembre decembre dezember dicembre dezembro декабрь декабря grudzień grudnia",
  ].map { $0.folded.pieces(between: " ") }

  static func month(named word: String) -> Int? {
    if let month = PartialDate.month(named: word) { return month }
    let fits = monthNames.indices.filter { monthNames[$0].contains { $0.hasPrefix(word) } }
    return word.count >= 3 && fits.count == 1 ? fits[0] + 1 : nil
  }
}
