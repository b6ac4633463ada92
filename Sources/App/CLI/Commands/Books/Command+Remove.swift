import Basics
import JSON

extension Command {
  static var remove: Command {
    Command(
      "remove", "BOOK", "Remove a book, or several by their ids or by filters.",
      details: "almanac undo brings it back with its notes. No file of yours is deleted. "
        + Session.bookNames,
      examples: [
        "almanac remove monte cristo", "almanac remove 3 4 5", "almanac remove --tag sold",
      ], completion: .books,
      options: [.yes], parameters: [.filters]
    ) { session in
      let books = try session.chosenByFilter().map(session.booksToRemove) ?? session.namedBooks()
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

extension Session {
  /// Those that were counted are the ones that go, whatever is added while the user thinks.
  fileprivate func booksToRemove(by filter: JSON) throws -> [JSON] {
    // For its refusal of a filter that passes everything.
    try call("removeBooks", ["where": filter, "dryRun": true])
    var books: [JSON] = []
    try forEachPage(of: "listBooks", "books", filter.adding("select", ["title", "authors"])) {
      books += $0["books"].items
    }
    guard !books.isEmpty else { throw Failure(.notFound, "No book fits.") }
    let titles =
      books.prefix(3).map { "\"\($0["title"].plain.excerpt)\"" }
      + (books.count > 3 ? ["\(books.count - 3) more"] : [])
    try requireConsent(
      to: "This removes \(books.count.counting("book")): \(titles.listed(with: "and")).",
      isUndoable: true)
    return books
  }
}
