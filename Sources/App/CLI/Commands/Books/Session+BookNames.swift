import Basics
import JSON

/// A name that fits several books, or none. Nothing has been changed.
struct UnclearBook: Error {
  let message: String
  let candidates: [JSON]

  func show(in session: Session) {
    session.fail(Failure(.notFound, message))
    let table = BookTable(candidates, keys: ["id", "citationKey", "title", "authors", "published"])
    let screen = session.errors
    if screen.isTerminal {
      screen.write(table.lines(width: screen.width))
    } else {
      screen.write(rows: table.rows)
    }
  }
}

extension Session {
  static let bookNames =
    "A BOOK is its id, its ISBN, its citation key, or words of its title and author. A name that "
    + "fits several books lists them and changes nothing. id:N is always an id."

  private static let maxCandidates = 10

  /// The one book that the operands name.
  func namedBook() throws -> JSON { try book(named: requiredWords()) }

  /// Operands that are all numbers are a book each. Any others name one book together.
  func namedBooks() throws -> [JSON] {
    _ = try requiredWords()
    return try books(named: operands, mayBeTitles: false)
  }

  /// With `mayBeTitles`, names that fit no book together are tried one by one.
  func books(named names: [String], mayBeTitles: Bool) throws -> [JSON] {
    let areNumbers = names.allSatisfy { Int($0.trimmingPrefix("id:").filter { $0 != "-" }) != nil }
    let joined = names.joined(separator: " ")
    guard names.count > 1,
      try areNumbers
        || names.allSatisfy({
          try saved(["citationKey": .string(String($0.trimmingPrefix("@")))]) != nil
        })
        || mayBeTitles && call("listBooks", ["query": .string(joined), "limit": 0])["total"] == 0
    else { return [try book(named: joined)] }
    return try names.map(book(named:)).uniqued { $0["id"] }
  }

  func book(named name: String) throws -> JSON {
    let name = name.trimmed
    if name.hasPrefix("id:"), let id = Int(name.dropFirst(3)) {
      return try call("getBook", ["id": .integer(id)])["book"]
    }
    guard
      name.unicodeScalars.contains(where: {
        !$0.isSpace && $0.properties.generalCategory != .control
      })
    else { throw usageError("The book's name is blank.") }
    if let id = Int(name), let book = try saved(["id": .integer(id)]) {
      let namesakes = try titled(name).filter { $0["id"] != book["id"] }
      guard namesakes.isEmpty else {
        throw UnclearBook(
          message: "'\(name)' is both an id and a title. Give a citation key, or id:N.",
          candidates: [book] + (try namesakes.prefix(Self.maxCandidates).map(whole)))
      }
      return book
    }
    let key = String(name.trimmingPrefix("@"))
    if let book = try saved(["isbn": .string(name)]) ?? saved(["citationKey": .string(key)]) {
      return book
    }
    // A number is never a mere part of something, or a wrong id could remove "Catch-22".
    let isNumber = Int(name) != nil
    let found = try call(
      "listBooks", ["query": .string(name), "limit": .integer(Self.maxCandidates)])
    let books = found["books"].items
    let total = found["total"].int ?? 0
    if total == 1, !isNumber, let book = books.first,
      name.unicodeScalars.contains(where: \.isLetterOrNumber)
    {
      return book
    }
    if total > 0, case let exact = try titled(name), exact.count == 1, let book = exact.first {
      return try whole(book)
    }
    guard total <= (isNumber ? 1 : 0) else {
      throw UnclearBook(
        message:
          "'\(name.excerpt)' fits \(total.counting("book")). Give an id, a citation key or more words.",
        candidates: books)
    }
    let hits = try call("searchLibrary", ["query": .string(name), "scope": ["books"], "limit": 5])[
      "hits"
    ].items
    throw UnclearBook(
      message: "No saved book fits '\(name.excerpt)'. "
        + (hits.isEmpty ? "almanac list shows them." : "These come closest:"),
      candidates: hits.map { $0["book"] })
  }

  /// Nil when the value is no such name, or names no book.
  private func saved(_ params: JSON) throws -> JSON? {
    do { return try call("getBook", params)["book"] } catch {
      guard [.notFound, .invalidISBN, .invalidParams].contains(error.kind) else { throw error }
      return nil
    }
  }

  /// The ids and titles of the books whose whole title this is: "Dune" is not "Dune Messiah".
  private func titled(_ name: String) throws -> [JSON] {
    var books = [JSON]()
    let title = name.folded.singleSpaced
    try forEachPage(
      of: "listBooks", "books", ["query": .string(name), "field": "title", "select": ["title"]]
    ) {
      books += $0["books"].items.filter { $0["title"].plain.folded == title }
    }
    return books
  }

  private func whole(_ book: JSON) throws -> JSON {
    try call("getBook", ["id": book["id"]])["book"]
  }
}

extension Text {
  /// "The Hobbit, by J. R. R. Tolkien (id 3)".
  init(book: JSON) {
    let authors = book["authors"].plain
    self =
      "\(book["title"].plain, .bold)\(authors.isEmpty ? "" : ", by " + authors) \("(id \(book["id"].plain))", .dim)"
  }
}

extension [JSON] {
  /// The `where` that passes just these books.
  var asFilter: JSON { ["ids": .array(map { $0["id"] })] }
}
