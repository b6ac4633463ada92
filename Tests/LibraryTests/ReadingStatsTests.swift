import BookModel
import TestSupport
import Testing

@testable import Library

struct ReadingStatsTests {
  private static let dates = ["2020", "2020-03", "2020-03-14", "2020-12-31", "2021-01-01", "2022"]
    .compactMap { PartialDate(iso8601: $0) }

  @Test(arguments: [nil, 2020, 2021]) func theyCountWhatTheBooksSay(year: Int?) throws {
    var dice = SeededRandom(seed: 1)
    let library = try TemporaryLibrary()
    let books = try library.edit { editor in
      try (0..<300).map { number in
        var book = Book(title: "Book \(number)")
        book.authors = dice.some(of: ["Ana Ruiz", "ANA RUIZ", "Bo Moss", "Émile Vale"])
        book.tags = dice.some(of: ["a", "é", "a longer name than fits in a word"])
        book.pages = dice.pick([nil, 10, 20])
        book.status = dice.pick([nil, .read, .toRead])
        book.readings = dice.some(of: Self.dates).map { Book.Reading(started: nil, finished: $0) }
        return try editor.add(book, notes: []).book
      }
    }.value
    let finishes = books.flatMap { book -> [(date: String, book: Book)] in
      guard !book.readings.isEmpty else {
        return book.status == .read && year == nil ? [("", book)] : []
      }
      return book.readings.compactMap(\.finished).filter { $0.year == year ?? $0.year }
        .map { ($0.iso8601, book) }
    }
    func counts(_ names: (Book) -> [String]) -> [String: Int] {
      Dictionary(
        finishes.flatMap { Set(names($0.book).map { $0.lowercased() }).map { ($0, 1) } },
        uniquingKeysWith: +)
    }

    let stats = try library.read {
      try $0.readingStats(year: year, among: BookFilter(), maxNames: 10, maxFinishes: 7)
    }
    #expect(stats.total.books == finishes.count)
    #expect(stats.total.pages == finishes.compactMap(\.book.pages).reduce(0, +))
    #expect(stats.byYear[2020]?.books ?? 0 == finishes.count { $0.date.hasPrefix("2020") })
    #expect(stats.byMonth["2020-03"]?.books ?? 0 == finishes.count { $0.date.hasPrefix("2020-03") })
    #expect(!stats.byMonth.keys.contains { $0.utf8.count != 7 })
    for (listed, names) in [(stats.byAuthor, \Book.authors), (stats.byTag, \Book.tags)] {
      let found = Dictionary(uniqueKeysWithValues: listed.map { ($0.name.lowercased(), $0.books) })
      #expect(found == counts { $0[keyPath: names] })
    }
    let latest = finishes.sorted { ($0.date, $0.book.id) < ($1.date, $1.book.id) }.suffix(7)
    #expect(stats.finished.map(\.book.id) == latest.map(\.book.id))
  }
}
