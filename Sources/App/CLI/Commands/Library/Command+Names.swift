import Basics
import JSON

extension Command {
  static var names: [Command] {
    [
      listTags,
      rename("tag", by: "renameTag", completion: .tags, example: "scifi 'science fiction'"),
      listAuthors,
      rename(
        "author", by: "renameAuthor", completion: .authors,
        example: "'U. Le Guin' 'Ursula K. Le Guin'"),
      listSeries,
      rename(
        "series", by: "renameSeries", completion: .series, example: "'Earthsea Cycle' Earthsea"),
    ]
  }

  private static var listTags: Command {
    Command(
      "tag", "[WORDS…]", "List the tags, with their numbers of books.", examples: ["almanac tag"]
    ) { session in
      let typed = session.words?.folded
      let tags = try session.call("listSections")["sections"].items.filter { section in
        section["kind"] == "tag" && typed.map { section["name"].plain.folded.contains($0) } != false
      }
      session.show(["sections": .array(tags)], rows: tags.map { $0.fields("name", "total") }) {
        tags.isEmpty ? [Text("No tags.", .dim)] : counts(tags, heading: "tag", width: $0)
      }
    }
  }

  private static var listAuthors: Command {
    Command(
      "author", "[WORDS…]", "List the authors, with their numbers of books.",
      examples: ["almanac author", "almanac author guin"], options: [.limit, .all]
    ) { session in
      try session.list(
        "listAuthors", "authors", ["query": JSON(session.words)], noun: "author",
        whenEmpty: "No authors.",
        rows: { $0.map { $0.fields("name", "total") } },
        lines: { counts($0, heading: "author", width: $1) })
    }
  }

  private static var listSeries: Command {
    Command(
      "series", "[WORDS…]", "List the series, and what to read next in each.",
      details:
        "In a pipe each line has a name, its number of books, those that are read, and the next one's title.",
      examples: ["almanac series"], options: [.limit, .all]
    ) { session in
      let columns: [Table.Column] = [
        .init("series", minWidth: 16), .init("books", alignsRight: true),
        .init("read", alignsRight: true, rank: 1),
        .init("next", minWidth: 16, rank: 2),
      ]
      func fields(_ series: JSON) -> [String] {
        series.fields("name", "total", "read") + series["next"].fields("title")
      }
      try session.list(
        "listSeries", "series", ["query": JSON(session.words), "select": ["title"]], noun: "name",
        whenEmpty: "No series.",
        rows: { $0.map(fields) },
        lines: { Table(columns, rows: $0.map { fields($0).map { Text($0) } }).lines(width: $1) })
    }
  }

  private static func rename(
    _ noun: String, by method: String, completion: ShellCompletion, example: String
  ) -> Command {
    Command(
      "\(noun) rename", "NAME NEW",
      "Rename \(noun == "author" ? "an" : "a") \(noun) in every book. A name in use joins the two.",
      examples: ["almanac \(noun) rename \(example)"], completion: completion
    ) { session in
      guard session.operands.count == 2 else {
        throw session.usageError(
          "Give the old name and the new one, each in quotes if it has several words.")
      }
      let (old, new) = (session.operands[0], session.operands[1])
      let result = try session.call(method, ["name": .string(old), "newName": .string(new)])
      session.confirm(
        result, "Renamed \(old, .bold) to \(new, .bold) in \(result["count"].counting("book")).",
        fields: ["renamed", result["count"].plain])
    }
  }

  static func counts(_ items: [JSON], heading: String, width: Int) -> [Text] {
    Table(
      [.init(heading, minWidth: 10), .init("books", alignsRight: true)],
      rows: items.map { [Text(of: $0["name"]), Text(of: $0["total"])] }
    ).lines(width: width)
  }
}
