import BookModel
import JSON

/// CSL-JSON, which pandoc, Zotero and other citation processors read. One item a line.
struct CSLWriter: BookWriter {
  let separator = ","

  func begin(_ output: inout ExportOutput) throws { try output.write("[") }

  func write(_ book: Book, context: some WriterContext, to output: inout ExportOutput) throws {
    var members: [JSON.Member] = []
    func add(_ key: String, _ value: JSON) {
      if !value.isNull, value != [], value != "" { members.append(JSON.Member(key, value)) }
    }
    func names(_ names: [String]) throws -> JSON {
      .array(try names.map { Self.name(try CitedName($0, in: context)) })
    }
    add("id", JSON(book.citationKey))
    add("type", "book")
    add("citation-key", JSON(book.citationKey))
    add("title", .string(book.fullTitle))
    add("author", try names(book.authors))
    for role in ["editor", "translator", "illustrator", "narrator"] {
      add(role, try names(book.contributors(as: role)))
    }
    if let date = book.published {
      let parts = [date.year, date.month, date.day].compactMap { $0.map(JSON.integer) }
      add("issued", ["date-parts": [.array(parts)]])
    }
    add("publisher", JSON(book.publisher))
    add("publisher-place", JSON(book.publisherPlace))
    add("edition", JSON(book.edition))
    add("collection-title", JSON(book.series))
    add("collection-number", JSON(book.seriesIndex.map { JSON($0).text }))
    add("volume", JSON(book.extra[ExtraKey.volume]))
    add("number-of-pages", JSON(book.pages.map(String.init)))
    add("ISBN", JSON(book.isbn?.digits))
    add("DOI", JSON(book.identifiers[Identifier.doi]))
    add("language", JSON(book.language))
    add("abstract", JSON(book.description))
    // A tag may hold one of the two separators. The other separator is then used, and also ends the
    // list to show which separator counts.
    let inTags = [",", ";"].first { mark in book.tags.contains { $0.contains(mark) } }
    let separator = inTags == "," ? ";" : ","
    add(
      "keyword",
      .string(book.tags.joined(separator: separator + " ") + (inTags == nil ? "" : separator)))
    add("URL", JSON(JSON(book.fileURL).webURL))
    try output.write("\n")
    try output.write(JSON.object(members).bytes)
  }

  func end(_ output: inout ExportOutput) throws { try output.write("\n]\n") }

  private static func name(_ name: CitedName) -> JSON {
    guard let person = name.person else { return ["literal": .string(name.whole)] }
    let parts = [
      ("family", person.family), ("given", person.given),
      ("non-dropping-particle", person.particle), ("suffix", person.suffix),
    ]
    return .object(parts.filter { !$1.isEmpty }.map { JSON.Member($0, .string($1)) })
  }
}
