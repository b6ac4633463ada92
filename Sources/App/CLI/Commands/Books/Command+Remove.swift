extension Command {
  static var remove: Command {
    Command(
      "remove", "BOOK", "Remove a book, or several by their ids.",
      details: "almanac undo brings it back with its notes. No file of yours is deleted. "
        + Session.bookNames,
      examples: ["almanac remove monte cristo", "almanac remove 3 4 5"], completion: .books
    ) { session in
      let books = try session.namedBooks()
      let result =
        if books.count == 1, let book = books.first {
          try session.call("removeBook", ["id": book["id"]])
        } else {
          try session.call("removeBooks", ["where": books.asFilter])
        }
      session.show(result, rows: books.map { ["removed"] + $0.fields("id", "title") }) { width in
        books.flatMap { ("Removed " + Text(book: $0)).wrapped(to: width, after: .done) }
          + Text("almanac undo brings \(books.count == 1 ? "it" : "them") back.", .dim).wrapped(
            to: width)
      }
    }
  }
}
