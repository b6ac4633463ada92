import Basics
import BookModel

/// A date as a bibliography has it: `2001-03-14`, a range `1984/1986`, `-0380`, `1850~`, or words such as "forthcoming".
struct CitedDate: Equatable {
  /// The year, month and day of its start, and of its end if it is a range. An open end has none. Empty for words.
  private(set) var ends: [[Int]] = []
  private(set) var isApproximate = false
  private let words: String?

  init(ends: [[Int]], isApproximate: Bool = false) {
    self.ends = ends
    self.isApproximate = isApproximate
    words = nil
  }

  private init(words: String) { self.words = words }

  init(_ date: PartialDate) {
    self.init(ends: [[date.year, date.month, date.day].compactMap(\.self)])
  }

  init(_ text: String) {
    let halves =
      text.utf8.count > 60
      ? [] : text.replacing("–", with: "/").pieces(between: "/", keepingBlanks: true)
    let ends = halves.compactMap { half -> [Int]? in
      let date = String(half.prefix { $0 != "T" }).trimming("~?%")
      guard !date.isEmpty, date != ".." else { return [] }
      let parts = date.pieces(between: "-")
      let numbers = parts.compactMap { $0.utf8.allSatisfy(\.isDigit) ? Int($0) : nil }
      guard numbers.count == parts.count, (1...3).contains(numbers.count),
        (3...4).contains(parts[0].count) || date.hasPrefix("-") && numbers[0] < 10_000,
        zip(numbers.dropFirst(), [24, 31]).allSatisfy({ (1...$1).contains($0) })
      else { return nil }
      return [date.hasPrefix("-") ? -numbers[0] : numbers[0]] + numbers.dropFirst()
    }
    guard ends.count == halves.count, ends.count <= 2, ends.first?.isEmpty == false else {
      self.init(words: text)
      return
    }
    self.init(ends: ends, isApproximate: text.has("~") || text.has("%") || text.has("?"))
  }

  /// In ISO 8601's extended form, unless it is words.
  var text: String {
    words
      ?? ends.map { end in
        end.enumerated().map { $0 > 0 ? $1.padded(2) : ($1 < 0 ? "-" : "") + abs($1).padded(4) }
          .joined(separator: "-")
          + (isApproximate && !end.isEmpty ? "~" : "")
      }.joined(separator: "/")
  }

  var year: Int? {
    ends.first?.first
      ?? words.flatMap { WrittenNumber.yearBC($0) ?? PartialDate(freeText: $0)?.year }
  }

  /// As much of it as a book's `published` can hold.
  var published: PartialDate? {
    guard let start = ends.first, let year = start.first else {
      return words.flatMap(PartialDate.init(freeText:))
    }
    let (month, day) = (start.dropFirst().first, start.dropFirst(2).first)
    return year < 1
      ? nil
      : PartialDate(year: year, month: month, day: day) ?? PartialDate(year: year, month: month)
        ?? PartialDate(year: year)
  }

  /// BibLaTeX's dates have a year 0, and CSL's do not.
  var withoutYearZero: CitedDate {
    words != nil
      ? self
      : CitedDate(
        ends: ends.map { $0.enumerated().map { $0 == 0 && $1 <= 0 ? $1 - 1 : $1 } },
        isApproximate: isApproximate)
  }
}
