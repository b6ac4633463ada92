import Basics
import JSON

extension Command {
  static var duplicates: [Command] { [listDuplicates, merge, keepApart] }

  private static var listDuplicates: Command {
    Command(
      "duplicates", "", "Find the books that may be there twice.",
      details:
        "In a pipe each line has the ids of one group, with spaces between, then its kind, its title and the reason.",
      examples: ["almanac duplicates"], options: [.limit, .all]
    ) { session in
      try session.list(
        "findDuplicates", "groups", [:], noun: "group", whenEmpty: "No duplicates.",
        rows: { groups in
          groups.map {
            [
              ids(in: $0), $0["kind"].plain, $0["books"].items.first?["title"].plain ?? "",
              $0["reason"].plain,
            ]
          }
        },
        lines: { groups, width in
          let keys = ["id", "title", "authors", "published", "publisher", "isbn", "status"]
          let tables = groups.map {
            Text(of: $0["reason"], .bold).wrapped(to: width)
              + BookTable($0["books"].items, keys: keys).lines(width: width)
          }
          let advice = groups.prefix(1).map { group in
            let ids = ids(in: group)
            return Text(
              "almanac duplicates merge \(ids) makes them one book, and almanac duplicates keep \(ids) stops the question.",
              .dim
            ).wrapped(to: width)
          }
          return (tables + advice).spaced
        })
    }
  }

  private static var merge: Command {
    let all = Option(
      "all", nil, "Merge every group that an import would have joined, and leave the doubtful ones."
    )
    return Command(
      "duplicates merge", "BOOK BOOK…",
      "Merge books into the first, with their notes, tags and readings.",
      examples: ["almanac duplicates merge 12 57", "almanac duplicates merge --all --dry-run"],
      completion: .books, options: [all],
      parameters: [
        .init(
          "mergeDuplicates", only: ["dryRun"],
          help: ["dryRun": "With --all, only say what would be merged."])
      ]
    ) { session in
      guard session.arguments.has(all) ? session.operands.isEmpty : session.params == [:] else {
        throw session.usageError(
          "Name the books to merge, or give --all. Only --all has a dry run.")
      }
      if session.arguments.has(all) { return try session.mergeAllDuplicates() }
      let result = try session.call("mergeBooks", ["ids": session.severalIDs()])
      session.confirm(
        result, "Merged into \(Text(book: result["book"]))",
        fields: ["merged"] + result["book"].fields("id", "title"))
      session.warn(ofConflictsIn: result)
    }
  }

  private static var keepApart: Command {
    Command(
      "duplicates keep", "BOOK BOOK…", "Say that books are different ones.",
      examples: ["almanac duplicates keep 12 57"],
      completion: .books
    ) { session in
      let ids = try session.severalIDs()
      let result = try session.call("markDistinct", ["ids": ids])
      session.confirm(
        result, "Books \(ids.items.map(\.plain).listed(with: "and")) stay apart.",
        fields: ["distinct"] + ids.items.map(\.plain))
    }
  }

  private static func ids(in group: JSON) -> String {
    group["books"].items.map { $0["id"].plain }.joined(separator: " ")
  }
}

extension Session {
  fileprivate func mergeAllDuplicates() throws {
    let result = try call("mergeDuplicates", params)
    let groups = result["groups"].items.map {
      [$0["ids"].items.map(\.plain).joined(separator: " "), $0["title"].plain]
    }
    let isDryRun = params["dryRun"] == true
    show(result, rows: groups.map { [isDryRun ? "mergeable" : "merged"] + $0 }) { width in
      let rest =
        result["doubtful"] == 0
        ? "" : " almanac duplicates shows \(result["doubtful"].counting("doubtful group"))."
      let summary = Text(
        "\(isDryRun ? "Would merge" : "Merged") \(result["total"].counting("group")).\(rest)")
      return groups.prefix(40).map { (Text($0.joined(separator: "  "))).truncated(to: width) }
        + summary.wrapped(to: width, after: result["change"].isNull ? .skipped : .done)
    }
  }

  fileprivate func severalIDs() throws -> JSON {
    let ids = try operands.map { try book(named: $0)["id"] }.uniqued { $0 }
    guard ids.count > 1 else { throw usageError("Name two books or more.") }
    return .array(ids)
  }
}
