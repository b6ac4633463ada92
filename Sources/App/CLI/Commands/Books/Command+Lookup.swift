import Basics
import BookModel
import JSON

extension Command {
  static var lookup: Command {
    Command(
      "lookup", "ISBN|DOI|WORDS…", "Look a book up online, and save nothing.",
      details:
        "In a pipe a book has a line for each field, and each result of a search has its ISBN, title, authors, date and publisher.",
      examples: ["almanac lookup 9780140449266", "almanac lookup wizard of earthsea"],
      options: [Option.limit.withHelp("The most results of a search: 10 unless given.")],
      parameters: [.init("lookupISBN", only: ["source"], help: fieldHelp)]
    ) { session in
      let words = try session.requiredWords()
      guard let key = words.bookNumberKey else {
        let found = try session.searchOnline(words, limit: session.number(.limit) ?? 10)
        return session.show(found.result, rows: found.rows) { found.lines(width: $0) }
      }
      let result =
        key == "doi"
        ? try session.call("lookupDOI", ["doi": .string(words)])
        : try session.call("lookupISBN", session.params.adding("isbn", .string(words)))
      let book = result["book"]
      try session.show(result, rows: (book.members ?? []).map { [$0.key, $0.value.plain] }) {
        width in
        let page = BookPage(
          book: book, notes: .null, missingFiles: [], dates: try session.dates(),
          width: min(width, 100))
        let remarks =
          (result["savedId"].int.map { ["It is in your library, with the id \($0)."] } ?? [])
          + result.credits
        return [page.lines, remarks.flatMap { Text($0, .dim).wrapped(to: width) }].spaced
      }
    }
  }
}

/// A result of `searchBooks`.
struct FoundBooks {
  let result: JSON

  var books: [JSON] { result["results"].items.map { $0["book"] } }
  var rows: [[String]] {
    books.map { $0.fields("isbn", "title", "authors", "published", "publisher") }
  }

  func lines(width: Int) -> [Text] {
    let numbered = result["results"].items.enumerated().map {
      $1["book"].merging(["number": .integer($0 + 1), "saved": $1["savedId"].isNull ? "" : "saved"])
    }
    let keys = ["number", "title", "authors", "published", "publisher", "isbn"]
    let table = BookTable(
      numbered, keys: keys + (numbered.contains { $0["saved"] != "" } ? ["saved"] : []))
    return [
      table.lines(width: width), result.credits.flatMap { Text($0, .dim).wrapped(to: width) },
    ].spaced
  }
}

extension Session {
  func searchOnline(_ words: String, limit: Int) throws -> FoundBooks {
    let result = try call(
      "searchBooks",
      ["query": .string(words), "source": params["source"], "limit": .integer(limit)])
    guard result["results"] != [] else {
      throw Failure(.noMatch, "No book was found for '\(words.excerpt)'.")
    }
    return FoundBooks(result: result)
  }
}

extension String {
  /// `isbn` or `doi` for a text that is meant as one, valid or not. A year is a title.
  var bookNumberKey: String? {
    if contains(/10\.\d{4,9}(\.\d{1,9}){0,9}(\/|%2[Ff])/) { return "doi" }
    let rest = lowercased().replacing(/isbn(-?1[03])?/, with: "")
    let digits = rest.count(where: \.isNumber)
    let letters = rest.count { $0.isLetter && $0 != "x" }
    return digits >= 9 && letters < digits || digits >= 5 && letters == 0 ? "isbn" : nil
  }
}

extension JSON {
  var credits: [String] { self["attributions"].items.map { $0["text"].plain } }
}
