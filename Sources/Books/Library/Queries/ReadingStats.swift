import BookModel
import JSON

/// Counts of finished readings. A book that was read twice counts twice, and an article not at all.
package struct ReadingStats: Sendable {
  package struct Tally: Sendable {
    package fileprivate(set) var books = 0
    package fileprivate(set) var pages = 0

    /// Page counts come from files, so their sum stops at what every JSON reader holds.
    fileprivate mutating func add(pages more: Int?) {
      books += 1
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

/// A book that has been read, with the dates on which its readings ended.
struct ReadBook {
  let id: Int
  let finishes: [String]
  let pages: Int?
  let rating: Double?
  let language: String?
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
    var weights = [Int: Int]()
    var languages = [String: Int]()
    var dated: [(date: String, id: Int)] = []
    var longest: (pages: Int, date: String, id: Int)?
    var best: (rating: Double, date: String, id: Int)?
    try forEachReadBook(among: matches(of: filter)) { book in
      let finishes = book.finishes.filter { date in ranges.allSatisfy { $0.contains(date) } }
      if book.finishes.isEmpty { stats.undated += 1 }
      let count = book.finishes.isEmpty && ranges.isEmpty ? 1 : finishes.count
      guard count > 0 else { return }
      for _ in 0..<count { stats.total.add(pages: book.pages) }
      for date in finishes {
        stats.byYear[Int(date.prefix(4)) ?? 0, default: .init()].add(pages: book.pages)
        if date.utf8.count > 4 {
          stats.byMonth[String(date.prefix(7)), default: .init()].add(pages: book.pages)
        }
      }
      weights[book.id] = count
      dated += finishes.map { ($0, book.id) }
      // Of two that are equal, the one that was read later.
      let last = finishes.last ?? ""
      if let pages = book.pages, longest.map({ (pages, last) > ($0.pages, $0.date) }) ?? true {
        longest = (pages, last, book.id)
      }
      if let rating = book.rating, best.map({ (rating, last) > ($0.rating, $0.date) }) ?? true {
        best = (rating, last, book.id)
      }
      if book.pages == nil { stats.withoutPages += count }
      if let rating = book.rating { stats.byRating[rating, default: 0] += count }
      if let language = book.language { languages[language, default: 0] += count }
    }
    stats.finished = try dated.sorted(by: <).suffix(maxFinishes).map {
      try finish(of: $0.id, on: $0.date)
    }
    stats.longest = try longest.map { try finish(of: $0.id, on: $0.date) }
    stats.best = try best.map { try finish(of: $0.id, on: $0.date) }
    stats.byAuthor = try authorCounts(weights: weights, limit: maxNames)
    stats.byTag = try tagCounts(weights: weights, limit: maxNames)
    stats.byLanguage = languages.highest(maxNames)
    return stats
  }

  /// With only as much of the book as a list shows, since there may be a thousand.
  private func finish(of id: Int, on date: String) throws -> ReadingStats.Finish {
    let book = try book(id: id)
    var brief = Book(title: book.title.excerpt)
    (brief.id, brief.authors, brief.pages, brief.rating) = (
      id, book.authors.prefix(10).map(\.excerpt), book.pages, book.rating
    )
    let reading = book.readings.first { !$0.isAbandoned && $0.finished?.iso8601 == date }
    return ReadingStats.Finish(book: brief, started: reading?.started, finished: reading?.finished)
  }

  func forEachReadBook(among matches: SortedIDs?, _ body: (ReadBook) throws -> Void) throws {
    try db.forEach(
      """
      SELECT id, last_finished, earlier_finishes, pages, rating, language FROM book INDEXED BY book_facets
      WHERE (last_finished IS NOT NULL OR +status = 'read') AND type IS NULL
      """
    ) { row in
      guard matches?.contains(row.int(0)) ?? true else { return }
      let earlier =
        row.isNull(2) ? [] : (try? JSON(parsing: row.bytes(2)))?.array?.compactMap(\.string) ?? []
      try body(
        ReadBook(
          id: row.int(0), finishes: row.isNull(1) ? [] : earlier + [row.string(1)],
          pages: row.optionalInt(3),
          rating: row.optionalDouble(4), language: row.optionalString(5)))
    }
  }

  private func tagCounts(weights: [Int: Int], limit: Int) throws -> [(name: String, books: Int)] {
    var byID = [Int: Int]()
    var byName = [String: Int]()
    try db.forEach("SELECT book_id, tag_id FROM book_tag") { row in
      if let weight = weights[row.int(0)] { byID[row.int(1), default: 0] += weight }
    }
    try db.forEach("SELECT id, name FROM tag") { row in byName[row.string(1)] = byID[row.int(0)] }
    return byName.highest(limit)
  }

  /// The spellings of one person count as the first spelling.
  private func authorCounts(weights: [Int: Int], limit: Int) throws -> [(name: String, books: Int)]
  {
    var firstSpellings: [Int: Int] = [:]
    try db.forEach(
      """
      SELECT id, first FROM author JOIN (
        SELECT sort_key, min(id) AS first FROM author GROUP BY sort_key HAVING count(*) > 1
      ) USING (sort_key)
      """
    ) { firstSpellings[$0.int(0)] = $0.int(1) }
    var counts = [Int: Int]()
    var lastBooks = [Int: Int]()
    try db.forEach("SELECT book_id, author_id FROM book_author NOT INDEXED") { row in
      guard case let book = row.int(0), let weight = weights[book] else { return }
      let first = firstSpellings[row.int(1)]
      if let first, lastBooks.updateValue(book, forKey: first) == book { return }
      counts[first ?? row.int(1), default: 0] += weight
    }
    let lowest = counts.values.sorted(by: >).prefix(limit).last ?? .max
    var byName: [String: Int] = [:]
    for (id, count) in counts where count >= lowest {
      try db.forEach("SELECT name FROM author WHERE id = \(id)") { byName[$0.string(0)] = count }
    }
    return byName.highest(limit)
  }
}

extension [String: Int] {
  fileprivate func highest(_ count: Int) -> [(name: String, books: Int)] {
    sorted { ($1.value, $0.key) < ($0.value, $1.key) }.prefix(count).map { ($0.key, $0.value) }
  }
}
