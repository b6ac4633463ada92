import Basics
import JSON

extension Command {
  static var complete: Command {
    Command(
      "complete", "[BOOK]", "Fill in what books lack, from the online catalogues.",
      details:
        "With no BOOK and no filter it takes the whole library. No value is replaced, and almanac undo takes it all back.",
      examples: ["almanac complete monte cristo", "almanac complete --missing pages --dry-run"],
      completion: .books,
      parameters: [.init("completeBooks", only: ["source", "dryRun"], help: fieldHelp), .filters]
    ) { session in
      let filter =
        session.operands.isEmpty
        ? try session.filters() : try session.chosenByFilter() ?? session.namedBooks().asFilter
      let result = try session.call("completeBooks", session.params.adding("where", filter))
      let books = result["books"].items
      let isDryRun = session.params["dryRun"] == true
      session.show(
        result,
        rows: books.map {
          [isDryRun ? "completable" : "completed"] + $0.fields("id", "title", "fields")
        }
      ) { width in
        let lines = books.map { book -> Text in
          let fields = book["fields"].items.map { $0.plain.asWords.lowercased() }.joined(
            separator: ", ")
          return "\(book["id"].plain, .cyan)  \(book["title"].plain): \(fields, .dim)"
        }
        let summary =
          "\(isDryRun ? "Would complete" : "Completed") \(result["count"].plain) of \(result["matched"].counting("book"))."
        return lines.flatMap { $0.wrapped(to: width) }
          + Text(summary).wrapped(to: width, after: result["change"].isNull ? .skipped : .done)
          + result.credits.flatMap { Text($0, .dim).wrapped(to: width) }
      }
      for problem in result["problems"].items where !session.wantsJSON {
        session.warn(
          "\(problem["title"].plain) (id \(problem["id"].plain)): \(problem["reason"].plain)")
      }
      if result["failed"] != 0 { session.fail() }
    }
  }
}
