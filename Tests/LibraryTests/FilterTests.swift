import TestSupport
import Testing

@testable import Basics
@testable import BookModel
@testable import JSON
@testable import Library

struct FilterTests {
  private struct Rule {
    let filter: JSON
    let passes: @Sendable (Book) -> Bool

    init(_ filter: JSON, passes: @escaping @Sendable (Book) -> Bool) {
      self.filter = filter
      self.passes = passes
    }
  }

  /// Each filter, and what it means.
  private static let rules = [
    Rule(["tag": "LOFT"]) { $0.tags.contains("Loft") },
    Rule(["allTags": ["sf", "attic"]]) { $0.tags.contains("sf") && $0.tags.contains("attic") },
    Rule(["anyTags": ["sf", "attic"]]) { $0.tags.contains("sf") || $0.tags.contains("attic") },
    Rule(["notTags": ["sf"]]) { !$0.tags.contains("sf") },
    Rule(["untagged": true]) { $0.tags.isEmpty }, Rule(["untagged": false]) { !$0.tags.isEmpty },
    Rule(["favorite": true]) { $0.favorite }, Rule(["favorite": false]) { !$0.favorite },
    Rule(["status": "read"]) { $0.status == .read },
    Rule(["statuses": ["paused", .null]]) { $0.status == .paused || $0.status == nil },
    Rule(["author": "ann lee"]) { $0.authors.contains { $0.contains("Lee") } },
    Rule(["series": "fen tales"]) { $0.series == "Fen Tales" },
    Rule(["publisher": "ACE BOOKS"]) { $0.publisher == "Ace Books" },
    Rule(["language": "pt"]) { $0.language?.hasPrefix("pt") == true },
    Rule(["minRating": 0]) { $0.rating != nil }, Rule(["maxRating": 3]) { $0.rating ?? 5 <= 3 },
    Rule(["minPages": 120]) { $0.pages ?? 0 >= 120 },
    Rule(["maxPages": 120]) { $0.pages ?? 900 <= 120 },
    Rule(["publishedFrom": "1999-05-20"]) { $0.published?.year ?? 0 >= 1999 },
    Rule(["publishedTo": "1999"]) { $0.published?.year ?? 9999 <= 1999 },
    Rule(["finishedFrom": "2020", "finishedTo": "2020"]) {
      $0.readings.contains { $0.finished?.year == 2020 }
    },
    Rule(["missing": ["review", "pages"]]) { $0.review == nil && $0.pages == nil },
    Rule(["lent": true]) { $0.loan != nil }, Rule(["lent": false]) { $0.loan == nil },
    Rule(["query": "strass", "field": "title"]) { $0.title == "Die Straße" },
    Rule(["ids": [1, 2, 3, 5, 8, 999]]) { [1, 2, 3, 5, 8].contains($0.id) },
  ]

  private let library: TemporaryLibrary
  private let books: [Book]

  init() throws {
    library = try TemporaryLibrary()
    var dice = SeededRandom(seed: 1)
    books = try library.edit { editor in try (0..<120).map { _ in try editor.add(dice.book()) } }
      .value
  }

  private func ids(_ json: JSON) throws -> [Int] {
    try library.read { try $0.ids(Schema.bookFilter.decode(json)) }
  }

  @Test func eachFilterKeepsWhatItSays() throws {
    for rule in Self.rules {
      let expected = books.filter(rule.passes).map(\.id)
      #expect(
        (1..<books.count).contains(expected.count), "\(rule.filter.text) must tell books apart")
      #expect(try ids(rule.filter) == expected, "\(rule.filter.text)")
    }
  }

  @Test func filtersCombineAsAnIntersection() throws {
    var dice = SeededRandom(seed: 2)
    for _ in 0..<300 {
      let chosen = Array(Self.rules.shuffled(using: &dice).prefix(3)).uniqued {
        $0.filter.members?.first?.key
      }
      let filter = JSON.object(chosen.flatMap { $0.filter.members ?? [] })
      let expected = books.filter { book in chosen.allSatisfy { $0.passes(book) } }.map(\.id)
      #expect(try ids(filter) == expected, "\(filter.text)")
    }
  }

  @Test(arguments: BookSort.allCases)
  func pagesJoinUpToTheWholeList(sort: BookSort) throws {
    let filter = try Schema.bookFilter.decode(["untagged": false])
    let order = BookOrder(sort: sort, descending: true, favoritesFirst: true)
    try library.read { library in
      let whole = try library.ids(filter, order: order, window: .everything).items
      let pages = try stride(from: 0, to: books.count, by: 7).flatMap {
        try library.ids(filter, order: order, window: Window(limit: 7, offset: $0)).items
      }
      #expect(pages == whole)
      #expect(whole.sorted() == books.filter { !$0.tags.isEmpty }.map(\.id))
    }
  }
}
