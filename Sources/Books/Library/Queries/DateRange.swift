import BookModel
import Database

/// Partial dates between two bounds, both included. "1999" is within any range that 1999 overlaps.
struct DateRange {
  private let from: PartialDate?
  private let last: String
  private let numbers: (first: Int, last: Int)

  init?(from: PartialDate?, to: PartialDate?) {
    guard from != nil || to != nil else { return nil }
    self.from = from
    numbers = (from?.number() ?? 0, to?.number(missing: 99) ?? .max)
    // "~" sorts after every month and day.
    last = (to?.iso8601 ?? "") + "~"
  }

  func contains(_ date: PartialDate) -> Bool {
    date.number(missing: 99) >= numbers.first && date.number() <= numbers.last
  }

  func test(of date: SQL) -> SQL {
    guard let first = from?.iso8601 else { return "\(date) <= \(last)" }
    return """
      (\(date) <= \(last) AND \(date) >= \(String(first.prefix(4)))
        AND (\(date) >= \(first) OR \(date) || '~' >= \(first)))
      """
  }
}
