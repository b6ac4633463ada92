import BookModel
import JSON

/// Counts of finished readings. A book that was read twice counts twice, and an article not at all.
package struct ReadingStats: Sendable {
  package struct Tally: Sendable {
    package fileprivate(set) var books = 0
    package fileprivate(set) var pages = 0

    /// Page counts come from files, so their sum stops at what every JSON reader holds.
    fileprivate mutating func add(books count: Int = 1, pages more: Int?) {
      books += count
      pages += min(max(more ?? 0, 0), Int.largestInJSON - pages)
    }
  }

  /// One finished reading.
  package struct Finish: Sendable {
    package let book: Book
    package let started: PartialDate?
    /// Nil for a book that was read on no known date.
    package let finished: PartialDate?
  }

  package fileprivate(set) var total = Tally()
  /// Books whose status is `read` and that have no finish date. They are in no year.
  package fileprivate(set) var undated = 0
  package fileprivate(set) var withoutPages = 0
  package fileprivate(set) var byYear: [Int: Tally] = [:]
  /// By `2025-03`.
  package fileprivate(set) var byMonth: [String: Tally] = [:]
  package fileprivate(set) var byRating: [Double: Int] = [:]
  /// `byAuthor`, `byTag` and `byLanguage` begin with the most read.
  package fileprivate(set) var byAuthor: [(name: String, books: Int)] = []
  package fileprivate(set) var byTag: [(name: String, books: Int)] = []
  package fileprivate(set) var byLanguage: [(name: String, books: Int)] = []

  /// The earliest first.
  package fileprivate(set) var finished: [Finish] = []
  package fileprivate(set) var longest, best: Finish?

  package var averageRating: Double? {
    let count = byRating.values.reduce(0, +)
    let sum = byRating.sorted(by: <).reduce(0) { $0 + $1.key * Double($1.value) }
    return count == 0 ? nil : (100 * sum / Double(count)).rounded() / 100
  }
}

extension Library {
  /// A filter on the finish date also chooses which of a book's readings count.
  package func readingStats(year: Int?, among filter: BookFilter, maxNames: Int, maxFinishes: Int)
    throws
    -> ReadingStats
  {
    let whole = year.flatMap { PartialDate(year: $0) }
    let ranges = try
      ([DateRange(from: whole, to: whole)] + ([filter] + parts(of: filter)).map(\.finishedRange))
      .compactMap { $0 }
    var stats = ReadingStats()
    var byMonth: [Int: ReadingStats.Tally] = [:]
    var (authors, tags, languages) = (NameCounter(), NameCounter(), NameCounter())
    authors.spellings = try laterSpellingsOfAuthors()
    var latest = Latest(count: maxFinishes)
    var longest: (pages: Int, finish: Finish)?
    var best: (rating: Double, finish: Finish)?
    try forEachReadBook(among: matches(of: filter)) { book in
      var count = book.finishes.isEmpty && ranges.isEmpty ? 1 : 0
      var last = Finish(id: book.id, date: nil)
      let pages = book.pages
      if book.finishes.isEmpty { stats.undated += 1 }
      for date in book.finishes where ranges.allSatisfy({ $0.contains(date) }) {
        count += 1
        last = Finish(id: book.id, date: date)
        byMonth[last.order / 100, default: .init()].add(pages: pages)
        latest.add(last)
      }
      guard count > 0 else { return }
      for _ in 0..<count { stats.total.add(pages: pages) }
      if pages == nil { stats.withoutPages += count }
      // Of two that are equal, the one that was read later.
      if let pages, longest.map({ (pages, last.order) > ($0.pages, $0.finish.order) }) ?? true {
        longest = (pages, last)
      }
      if let rating = book.rating {
        stats.byRating[rating, default: 0] += count
        if best.map({ (rating, last.order) > ($0.rating, $0.finish.order) }) ?? true {
          best = (rating, last)
        }
      }
      authors.add(count, toEachOf: book.authors)
      tags.add(count, toEachOf: book.tags)
      languages.add(count, toEachOf: book.language)
    }

    for (number, tally) in byMonth {
      stats.byYear[number / 100, default: .init()].add(books: tally.books, pages: tally.pages)
      if let month = PartialDate(year: number / 100, month: number % 100) {
        stats.byMonth[month.iso8601] = tally
      }
    }
    stats.finished = try latest.sorted.map(described)
    stats.longest = try longest.map { try described($0.finish) }
    stats.best = try best.map { try described($0.finish) }
    stats.byAuthor = authors.highest(maxNames)
    stats.byTag = tags.highest(maxNames)
    stats.byLanguage = languages.highest(maxNames)
    return stats
  }

  /// With only as much of the book as a list shows, since there may be a thousand.
  private func described(_ finish: Finish) throws -> ReadingStats.Finish {
    let book = try book(id: finish.id)
    var brief = Book(title: book.title.excerpt)
    brief.id = book.id
    brief.authors = book.authors.prefix(10).map(\.excerpt)
    brief.pages = book.pages
    brief.rating = book.rating
    let reading = finish.date.flatMap { date in
      book.readings.first { !$0.isAbandoned && $0.finished == date }
    }
    return ReadingStats.Finish(book: brief, started: reading?.started, finished: finish.date)
  }

  /// By each further spelling of a person, the first one, which the others count as.
  private func laterSpellingsOfAuthors() throws -> [String: String] {
    var spellings: [String: String] = [:]
    try db.forEach(
      """
      SELECT name, (SELECT name FROM author WHERE id = first) FROM author JOIN (
        SELECT sort_key, min(id) AS first FROM author GROUP BY sort_key HAVING count(*) > 1
      ) USING (sort_key) WHERE id != first
      """
    ) { spellings[$0.string(0)] = $0.string(1) }
    return spellings
  }
}

private struct Finish {
  let id: Int
  let date: PartialDate?
  let order: Int

  init(id: Int, date: PartialDate?) {
    self.id = id
    self.date = date
    order = date?.number() ?? 0
  }
}

/// The last few of many finishes, found without sorting them all.
private struct Latest {
  let count: Int
  private var kept: [Finish] = []
  private var earliest = 0

  init(count: Int) { self.count = count }

  var sorted: [Finish] { kept.sorted { ($0.order, $0.id) < ($1.order, $1.id) }.suffix(count) }

  mutating func add(_ finish: Finish) {
    guard finish.order >= earliest else { return }
    kept.append(finish)
    guard kept.count / 2 > count + 32 else { return }
    kept = sorted
    earliest = kept.first?.order ?? .max
  }
}
