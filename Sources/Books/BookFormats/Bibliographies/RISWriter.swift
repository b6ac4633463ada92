import Basics
import BookModel
import JSON

/// RIS, with the tags that Zotero gives a book.
struct RISWriter: BookWriter {
  let separator = "\r\n"

  func write(_ book: Book, context: some WriterContext, to output: inout ExportOutput) throws {
    var entry = ""
    // On one line, since a second line could pass for a tag.
    func add(_ tag: String, _ text: String?) {
      if let text = text?.singleSpaced, !text.isEmpty { entry += "\(tag)  - \(text)\r\n" }
    }
    add("TY", "BOOK")
    add("ID", book.citationKey)
    add("TI", book.fullTitle)
    let people = [
      ("AU", book.authors), ("A2", book.contributors(as: "series editor")),
      ("A3", book.contributors(as: "editor")), ("A4", book.contributors(as: "translator")),
    ]
    for (tag, names) in people {
      for name in names { add(tag, try Self.name(name, in: context)) }
    }
    add("T2", book.series)
    add("M1", book.seriesIndex.map { JSON($0).text })
    add("VL", book.extra[ExtraKey.volume])
    add("ET", book.edition)
    add("PB", book.publisher)
    add("CY", book.publisherPlace)
    if let date = book.published {
      add("PY", date.year.padded(4))
      add(
        "DA",
        date.month.map { "\(date.year.padded(4))/\($0.padded(2))/\(date.day?.padded(2) ?? "")/" })
    }
    add("SP", book.pages.map(String.init))
    add("SN", book.isbn?.digits)
    add("DO", book.identifiers[Identifier.doi])
    add("LA", book.language)
    add("AB", book.description)
    for tag in book.tags { add("KW", tag) }
    add("L1", book.fileURL.map { $0.hasPrefix("/") ? Files.url(of: $0) : $0 })
    try output.write(entry + "ER  - \r\n")
  }

  private static func name(_ name: String, in context: some WriterContext) throws -> String {
    try CitedName(name, in: context).familyFirst ?? (name.has(" ") ? name + "," : name)
  }
}
