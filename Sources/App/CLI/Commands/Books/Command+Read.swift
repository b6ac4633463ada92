import JSON

extension Command {
  static var read: Command {
    Command(
      "read", "[BOOK]", "Start a book, say how far you are, or finish it.",
      details: "With no book it lists those that you are reading. " + Session.bookNames,
      examples: [
        "almanac read monte cristo", "almanac read monte cristo --page 120",
        "almanac read monte cristo --finished --date 2026-03-01", "almanac read",
      ], completion: .books, options: [.limit, .all],
      parameters: [
        .init(
          "logReading", only: ["page", "percent", "finished", "date"],
          help: ["finished": "It is finished."])
      ]
    ) { session in
      var params = session.params
      guard session.words != nil || params != [:] else { return try session.listReading() }
      let before = try session.namedBook()
      if params.removing(["date"]) == [:] {
        // Starting a book that is being read must not lose its place.
        guard before["status"] != "reading" else {
          return session.confirmReading(["book": before, "change": .null])
        }
        let progress = before["status"] == "paused" ? before["progress"] : .null
        let key = progress["page"].isNull && !progress["percent"].isNull ? "percent" : "page"
        params = params.adding(key, progress[key].isNull ? 0 : progress[key])
          .adding("filePage", progress["filePage"]).adding("fileOffset", progress["fileOffset"])
        if before["files"].items.contains(where: { $0["uid"] == progress["file"] }) {
          params = params.adding("file", progress["file"])
        }
      }
      session.confirmReading(try session.call("logReading", params.adding("id", before["id"])))
    }
  }
}

extension Session {
  fileprivate func listReading() throws {
    let keys = ["id", "title", "authors", "progress"]
    try list(
      "listBooks", "books", ["status": "reading", "sort": "updated", "descending": true],
      noun: "book",
      whenEmpty: "You are not reading anything. almanac read BOOK starts one.",
      rows: {
        $0.map { $0.fields("id", "title", "authors") + $0["progress"].fields("page", "percent") }
      },
      lines: { BookTable($0, keys: keys).lines(width: $1) })
  }

  fileprivate func confirmReading(_ result: JSON) {
    let book = result["book"]
    let progress = Text(progress: book["progress"], gaugeWidth: 10)
    confirm(
      result,
      book["status"] == "read"
        ? "Finished \(Text(book: book))" : "Reading \(Text(book: book)) \(progress)",
      fields: book.fields("status", "id", "title") + book["progress"].fields("page", "percent"))
  }
}
