import Basics
import JSON

extension Command {
  static var stats: Command {
    Command(
      "stats", "[YEAR]", "Draw what you have read, by year, rating, author and tag.",
      details:
        "In a pipe each line has what is counted, its name, the books and, for a time, the pages. Then come the longest, the best and the year's books, each with its title, id, pages, rating and date.",
      examples: ["almanac stats", "almanac stats 2026", "almanac stats --tag fantasy"],
      parameters: [
        .init(
          "readingStats", only: ["limit"],
          help: ["limit": "The highest authors, tags and languages: 8 on a terminal."]), .filters,
      ]
    ) { session in
      let year = try session.numericOperand("a year")
      let isDrawn = session.output.isTerminal && !session.wantsJSON
      let params: JSON = [
        "year": JSON(year), "where": try session.filters(), "limit": isDrawn ? 8 : .null,
      ]
      let stats = try session.call("readingStats", params.merging(session.params))
      let rows = ["Year", "Month", "Rating", "Author", "Tag", "Language"].flatMap { part in
        stats["by" + part].items.map { [part.lowercased()] + ($0.members ?? []).map(\.value.plain) }
      }
      let named =
        ["longest", "best"].map { ($0, stats[$0]) }
        + (year == nil ? [] : stats["finished"].items.map { ("finished", $0) })
      let readings = named.filter { !$1.isNull }.map {
        [$0] + $1.fields("title", "id", "pages", "rating", "finished")
      }
      try session.show(
        stats, rows: [["total", ""] + stats.fields("books", "pages")] + rows + readings
      ) {
        width in
        let thisYear = session.instance.service.clock.now.localDay.year
        return StatsPage(
          stats: session.typedFilters == [:] ? stats : stats.removing(["goal"]), year: year,
          thisYear: thisYear, dates: try session.dates(),
          width: min(width, 80)
        ).lines
      }
    }
  }
}

private struct StatsPage {
  typealias Bar = (label: Text, books: Int)

  let stats: JSON
  let year: Int?
  let thisYear: Int
  let dates: Dates
  let width: Int

  var lines: [Text] {
    guard stats["books"] != 0 else {
      let message =
        "No book was finished\(year.map { " in \($0)" } ?? ""). almanac read BOOK --finished counts one."
      return [Text(message, .dim).wrapped(to: width), goal].spaced
    }
    let languages = bars("byLanguage") { Text(of: $0["name"]) }
    let charts: [(String, [Bar])] = [
      year == nil ? ("By year", bars("byYear") { Text(of: $0["year"]) }) : ("By month", months),
      ("By rating", bars("byRating") { Text(rating: $0["rating"]) }.reversed()),
      ("Authors", bars("byAuthor") { Text(of: $0["name"]) }),
      ("Tags", bars("byTag") { Text(of: $0["name"]) }),
      ("Languages", languages.count > 1 ? languages : []),
    ]
    let labelWidth = min(width / 3, charts.flatMap(\.1).map(\.label.width).max() ?? 0)
    return
      ([summary + goal, extremes] + charts.map { chart($0, $1, labelWidth: labelWidth) } + [
        finished
      ]).spaced
  }

  private var extremes: [Text] {
    let (longest, best) = (stats["longest"], stats["best"])
    let facts: [(term: Text, meaning: Text)] = [
      (
        Text("Longest", .dim),
        longest.isNull ? "" : "\(Text(of: longest["title"])), \(longest["pages"].counting("page"))"
      ),
      (
        Text("Best", .dim),
        best.isNull ? "" : "\(Text(of: best["title"])) \(Text(rating: best["rating"]))"
      ),
    ]
    return Text.definitions(facts.filter { !$0.meaning.isEmpty }, width: width)
  }

  private var finished: [Text] {
    guard year != nil else { return [] }
    let rows = stats["finished"].items.map {
      [
        Text(dates.date($0["finished"]), .dim), Text(of: $0["title"]), Text(of: $0["pages"]),
        Text(rating: $0["rating"]),
      ]
    }
    let columns = [
      Table.Column(""), Table.Column("", minWidth: 12),
      Table.Column("", alignsRight: true, rank: 2), Table.Column("", rank: 1),
    ]
    return [Text("Finished", .bold)] + Table(columns, rows: rows).lines(width: width)
  }

  private var summary: [Text] {
    let facts: [Text] = [
      "\(stats["books"].counting("book"), .bold) read\(year.map { " in \($0)" } ?? "")",
      stats["pages"] == 0 ? "" : Text(stats["pages"].counting("page")),
      stats["averageRating"].isNull
        ? "" : "\("★", .yellow) \(stats["averageRating"].plain) on average",
      stats["undated"] == 0 || year != nil ? "" : "\(stats["undated"].plain) with no date",
    ]
    return facts.filling(width, separator: .dot)
  }

  private var goal: [Text] {
    guard let goal = stats["goal"].int, goal > 0 else { return [] }
    let year = year ?? thisYear
    let read = stats["byYear"].items.first { $0["year"].int == year }?["books"].int ?? 0
    let gauge = Chart.gauge(to: Double(read) / Double(goal), width: min(30, width / 3), .green)
    return (gauge + " \(read) of \(goal) in \(year)").wrapped(to: width)
  }

  /// All twelve, so that a month with no book shows as one.
  private var months: [Bar] {
    (1...12).map { number in
      let month = JSON("\((year ?? 0).padded(4))-\(number.padded(2))")
      return (
        Text(dates.month(month)),
        stats["byMonth"].items.first { $0["month"] == month }?["books"].int ?? 0
      )
    }
  }

  private func bars(_ key: String, label: (JSON) -> Text) -> [Bar] {
    stats[key].items.map { (label($0), $0["books"].int ?? 0) }
  }

  private func chart(_ heading: String, _ bars: [Bar], labelWidth: Int) -> [Text] {
    guard let highest = bars.map(\.books).max(), highest > 0 else { return [] }
    // A few books must not fill the line as a hundred would.
    let room = min(width - labelWidth - String(highest).count - 2, 4 * min(highest, width))
    return [Text(heading, .bold)]
      + bars.map { label, books in
        let bar = Chart.bar(Double(books) / Double(highest), width: room, .blue)
        return
          "\(label.truncated(to: labelWidth).padded(to: labelWidth)) \([bar, Text(String(books), .dim)].joined(by: " "))"
      }
  }
}
