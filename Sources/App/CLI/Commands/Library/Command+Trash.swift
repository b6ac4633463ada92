import Basics
import JSON

extension Command {
  static var trash: [Command] { [listTrash, restoreFromTrash, emptyTrash] }

  fileprivate static let trashKeys = ["id", "title", "authors", "published"]

  private static var listTrash: Command {
    Command(
      "trash", "", "List the books that you have removed.", examples: ["almanac trash"],
      options: [.limit, .all]
    ) { session in
      try session.list(
        "listRemovedBooks", "books", [:], noun: "book", whenEmpty: "The trash is empty.",
        rows: { BookTable($0, keys: trashKeys).rows },
        lines: { BookTable($0, keys: trashKeys).lines(width: $1) })
    }
  }

  private static var restoreFromTrash: Command {
    Command(
      "trash restore", "BOOK", "Bring a removed book back, with its notes.",
      details:
        "A BOOK is its id, ISBN or key, or words of its title and author. Several ids bring several back.",
      examples: ["almanac trash restore monte cristo"]
    ) { session in
      let words = try session.requiredWords()
      var removed: [JSON] = []
      try session.forEachPage(of: "listRemovedBooks", "books", [:]) { removed += $0["books"].items }
      let names = session.operands.allSatisfy { Int($0) != nil } ? session.operands : [words]
      for book in try names.map({ try removedBook(named: $0, among: removed) }).uniqued(by: {
        $0["id"]
      }) {
        let result = try session.call("restoreBook", ["id": book["id"]])
        session.confirm(
          result, "Restored \(Text(book: result["book"]))",
          fields: ["restored"] + result["book"].fields("id", "title"))
        let lost = result["conflicts"].items.map { $0["field"].plain }
        if !lost.isEmpty { session.warn("Another book has its \(lost.listed(with: "and")) now.") }
      }
    }
  }

  private static var emptyTrash: Command {
    Command(
      "trash empty", "", "Erase the removed books and the history, for good.",
      details: "Nothing from before can be undone afterwards. No file of yours is deleted.",
      examples: ["almanac trash empty --yes"], options: [.yes]
    ) { session in
      let plan = try session.call("purgeHistory", ["dryRun": true])
      let backups = plan["backups"] == 0 ? [] : [plan["backups"].counting("automatic backup")]
      let losses = [
        plan["books"].counting("removed book"), plan["notes"].counting("note"),
        "the undo of \(plan["changes"].counting("change"))",
      ]
      try session.requireConsent(
        to: "This erases \((losses + backups).listed(with: "and")), for good.", isUndoable: false)
      let result = try session.call("purgeHistory")
      session.confirm(
        result, "Erased \(result["books"].counting("removed book")).",
        fields: ["erased"] + result.fields("books", "notes", "changes"))
      if let warning = result["warning"].string { session.warn(warning) }
    }
  }

  private static func removedBook(named name: String, among books: [JSON]) throws -> JSON {
    let words = name.nameWords
    let tests: [(JSON) -> Bool] = [
      {
        $0.fields("id", "isbn", "citationKey").contains {
          [name, String(name.trimmingPrefix("id:")), name.filter { $0 != "-" }].contains($0)
        }
      },
      { $0["title"].plain.nameWords == words },
      { book in
        let known = book.fields("title", "subtitle", "authors").flatMap(\.nameWords)
        return Int(name) == nil
          && words.allSatisfy { word in known.contains { $0.hasPrefix(word) } }
      },
    ]
    let found = words.isEmpty ? [] : tests.lazy.map { books.filter($0) }.first { !$0.isEmpty } ?? []
    guard found.count == 1, let book = found.first else {
      let message =
        found.isEmpty
        ? "No removed book fits '\(name.excerpt)'. almanac trash lists them."
        : "'\(name.excerpt)' fits \(found.count.counting("removed book")). Give an id."
      throw UnclearBook(message: message, candidates: Array(found.prefix(10)))
    }
    return book
  }
}
