import Basics
import BookModel

/// How one file writes its dates, ratings and names, which no single cell can tell.
package struct Conventions {
  let thisYear: Int
  /// The order that the user asked for.
  var statedOrder: DateOrder?
  /// The order that the file's program writes.
  var statedNameOrder: NameOrder?
  private var names = (seen: 0, familyFirst: 0, givenFirst: 0)
  private var ordersSeen = (dayFirst: false, monthFirst: false)
  /// The best mark in the cell's column.
  var bestRating = 5.0

  package init(thisYear: Int, statedOrder: DateOrder?) {
    self.thisYear = thisYear
    self.statedOrder = statedOrder
  }

  var dateOrder: DateOrder? {
    if let statedOrder { return statedOrder }
    guard ordersSeen.dayFirst != ordersSeen.monthFirst else { return nil }
    return ordersSeen.dayFirst ? .dayFirst : .monthFirst
  }

  /// A person's own table may have a few inverted names among the others, so only a majority of
  /// inverted names says anything.
  var nameOrder: NameOrder? {
    statedNameOrder ?? (names.familyFirst > names.givenFirst ? .familyFirst : nil)
  }

  mutating func observe(names text: String) {
    // The first rows show the habit as well as all of them would.
    guard names.seen < 500, statedNameOrder == nil else { return }
    names.seen += 1
    guard let person = WrittenNames.people(in: text).first else { return }
    if person.sortName != nil {
      names.familyFirst += 1
    } else if !text.has(","), NamePart(person.name).isFullName {
      names.givenFirst += 1
    }
  }

  mutating func observe(date text: String) {
    // Most dates begin with their year, and so tell nothing of the order.
    guard !text.utf8.prefix(4).allSatisfy(\.isDigit),
      case .showing(let order, _) = WrittenDate(text, thisYear: thisYear)
    else { return }
    if order == .dayFirst { ordersSeen.dayFirst = true } else { ordersSeen.monthFirst = true }
  }
}
