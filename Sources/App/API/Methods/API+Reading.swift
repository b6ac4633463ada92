import Basics
import BookModel
import Library
import RPC
import Service

private typealias Report = (stats: ReadingStats, goal: Int?)

extension API {
  var readingMethods: [Method] { [logReading, readingStats] }

  private var logReading: Method {
    Method(
      "logReading", "Say how far a book has been read, or that it is finished.",
      details:
        "Give one of `page`, `percent` and `finished`; `filePage` may join or replace the first two. "
        + "It opens or closes a reading, sets the status, and keeps the earlier readings.",
      effect: .replaces, errors: [.notFound], example: #"{"id": 1, "page": 120}"#,
      result: Schema.book.changed(as: "book", "The book as it is stored.")
    ) { [self] params in
      let id = params.bookID()
      let page = params.optional("page", .count, "The page reached.")
      let percent = params.optional("percent", .number(0...100), "The share read.")
      let finished = params.optional(
        "finished", .boolean, default: false, "True when it is finished.")
      let filePage = params.optional("filePage", .count, "The page reached in the book's file.")
      let fileOffset = params.optional("fileOffset", .count, "The spot in that page.")
      let file = params.file()
      let date = params.optional(
        "date", .partialDate, "When that was; today in the local time zone unless given.")
      return .inTurn(lanes.books) { call in
        let milestones: [Book.Milestone] = try [
          call[page].map { .page($0) }, call[percent].map { .percent($0) },
          call[finished] ? .finished : nil,
        ].compactMap { $0 }
        let filePage = try call[filePage]
        guard milestones.count == 1 || milestones.isEmpty && filePage != nil else {
          throw Failure.needsOne(of: ["page", "percent", "finished"])
        }
        guard try filePage == nil || !call[finished] else {
          throw Failure.invalidParameter("filePage", "A finished book keeps no 'filePage'.")
        }
        return try self.service.editLibrary(call.context) { editor in
          try editor.update(id: call[id]) {
            try $0.log(
              milestones.first, filePage: filePage, fileOffset: call[fileOffset], in: call[file],
              on: call[date], now: editor.now)
          }
        }
      }
    }
  }

  private var readingStats: Method {
    Method(
      "readingStats",
      "Count the books and pages read, by year, month, rating, author, tag and language.",
      details:
        "Each finished reading counts, so a book that was read twice counts twice, and an abandoned one not at all.",
      effect: .reads, result: Schema.readingStats
    ) { [self] params in
      let year = params.optional("year", .integer(1...9999), "Only the readings finished in it.")
      let filter = params.filter()
      let limit = params.optional(
        "limit", .integer(0...1000), default: 30, "The most authors, tags and languages to list.")
      return .inTurn(lanes.books) { call in
        try self.service.read(call.context) { db in
          let stats = try Library(db).readingStats(
            year: call[year], among: call[filter] ?? BookFilter(), maxNames: call[limit],
            maxFinishes: call[year] == nil ? call[limit] : 1000)
          let thisYear = self.service.clock.now.localDay.year
          return (
            stats,
            try Settings(readingFrom: db).inYear(thisYear).readingGoals[call[year] ?? thisYear]
          )
        }
      }
    }
  }
}

extension Schema where Value == Report {
  private static func tallies<Key>(_ name: String, _ key: Schema<Key>, _ summary: String)
    -> Schema<[(key: Key, value: ReadingStats.Tally)]>
  {
    .array(
      Schema<(key: Key, value: ReadingStats.Tally)>.object([
        Field(name, key, summary) { $0.key },
        Field("books", .integer, "The readings finished in it.") { $0.value.books },
        Field("pages", .integer, "Their pages.") { $0.value.pages },
      ]).named(name == "year" ? "YearCount" : "MonthCount", "What was read in one \(name)."))
  }

  private static let ratings = Schema<[(key: Double, value: Int)]>.array(
    Schema<(key: Double, value: Int)>.object([
      Field("rating", .number, "Stars.") { $0.key },
      Field("books", .integer, "The readings of books that have it.") { $0.value },
    ]).named("RatingCount", "What was read with one rating."))

  private static let names = Schema<[(name: String, books: Int)]>.array(
    Schema<(name: String, books: Int)>.object([
      Field("name", .string, "The author, tag or language tag.") { $0.name },
      Field("books", .integer, "The readings of books that have it.") { $0.books },
    ]).named("NameCount", "What was read of one author, tag or language."))

  private static let finish = Schema<ReadingStats.Finish>.object([
    Field("id", .id, "The book.") { $0.book.id },
    Field("title", .string, "Its title.") { $0.book.title },
    Field("authors", .array(.string), "Its authors.") { $0.book.authors },
    Field("started", Schema<PartialDate>.partialDate.nullable, "Null when unknown.") { $0.started },
    Field("finished", Schema<PartialDate>.partialDate.nullable, "Null when unknown.") {
      $0.finished
    },
    Field("pages", Schema<Int>.count.nullable, "Its pages.") { $0.book.pages },
    Field("rating", Schema<Double>.number.nullable, "Its stars.") { $0.book.rating },
  ]).named("FinishedReading", "One time that a book was read to its end.")

  fileprivate static let readingStats = object([
    Field("books", .integer, "The finished readings.") { $0.stats.total.books },
    Field("pages", .integer, "Their pages.") { $0.stats.total.pages },
    Field("averageRating", Schema<Double>.number.nullable, "Of those that are rated.") {
      $0.stats.averageRating
    },
    Field("byYear", tallies("year", .integer, "The year."), "The earliest first.") {
      $0.stats.byYear.sorted { $0.key < $1.key }
    },
    Field(
      "byMonth", tallies("month", .string, "Such as `2025-03`."),
      "The earliest first; none is empty."
    ) {
      $0.stats.byMonth.sorted { $0.key < $1.key }
    },
    Field("byRating", ratings, "The lowest first.") { $0.stats.byRating.sorted(by: <) },
    Field("byAuthor", names, "The most read first.") { $0.stats.byAuthor },
    Field("byTag", names, "The most read first.") { $0.stats.byTag },
    Field("byLanguage", names, "The most read first.") { $0.stats.byLanguage },
    Field(
      "undated", .integer,
      "Books with the status `read` and no finish date. Counted above unless `year` is given."
    ) { $0.stats.undated },
    Field("withoutPages", .integer, "Those of `books` that have no page count.") {
      $0.stats.withoutPages
    },
    Field(
      "goal", Schema<Int>.integer.nullable, "The books to read in `year`, or else in this year."
    ) { $0.goal },
    Field(
      "finished", .array(finish),
      "The earliest first: the last 1,000 of `year`, or with no year the last `limit`."
    ) { $0.stats.finished },
    Field("longest", finish.nullable, "The book with the most pages.") { $0.stats.longest },
    Field("best", finish.nullable, "The one with the most stars; of equals, the last read.") {
      $0.stats.best
    },
  ]).named("ReadingStats", "Counts of finished readings.")
}
