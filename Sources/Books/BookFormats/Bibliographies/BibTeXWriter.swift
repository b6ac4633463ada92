import Basics
import BookModel
import JSON

/// `@book` entries that classic BibTeX, BibLaTeX and pandoc all read.
package struct BibTeXWriter: BookWriter {
  package let separator = "\n"

  static let months = "jan feb mar apr may jun jul aug sep oct nov dec".pieces(between: " ")
  /// The names that babel gives to languages.
  private static let languages = [
    "ca": "catalan", "cs": "czech", "da": "danish", "de": "ngerman", "el": "greek", "en": "english",
    "es": "spanish", "fi": "finnish", "fr": "french", "hu": "hungarian", "it": "italian",
    "ja": "japanese", "la": "latin", "nb": "norsk", "nl": "dutch", "no": "norsk", "pl": "polish",
    "pt": "portuguese", "ro": "romanian", "ru": "russian", "sv": "swedish", "tr": "turkish",
    "uk": "ukrainian",
  ]

  package func write(_ book: Book, context: some WriterContext, to output: inout ExportOutput)
    throws
  {
    let key = try context.citationKey(of: book, isAllowed: CitationKey.suitsBibTeX)
    try output.write(Self.entry(for: book, key: key, in: context))
  }

  package static func entry(for book: Book, key: String, in context: some WriterContext) throws
    -> String
  {
    var entry = "@book{\(key),\n"
    func add(_ name: String, _ value: String?) {
      if let value, !value.isEmpty { entry += "  \(name) = {\(value)},\n" }
    }
    add("author", try Self.names(book.authors, in: context))
    for role in ["editor", "translator"] {
      add(role, try Self.names(book.contributors(as: role), in: context))
    }
    add("title", Self.keepingCapitals(book.fullTitle))
    add("series", book.series.map(Self.keepingCapitals))
    add("number", book.seriesIndex.map { JSON($0).text })
    add("volume", book.extra[ExtraKey.volume].map { TeX.escaped($0.singleSpaced) })
    add("publisher", book.publisher.map(Self.listItem))
    add("address", book.publisherPlace.map(Self.listItem))
    add("edition", book.edition.map { TeX.escaped($0.singleSpaced) })
    add("year", book.published.map { String($0.year) })
    if let date = book.published, let month = date.month {
      entry += "  month = \(Self.months[month - 1]),\n"
      add("date", date.iso8601)
    }
    add("isbn", book.isbn?.digits)
    add("pagetotal", book.pages.map(String.init))
    add("langid", book.language?.pieces(between: "-").first.flatMap { Self.languages[$0] })
    add("keywords", book.tags.map(keyword).joined(separator: ", "))
    // DOIs and links are read verbatim, where only a brace could do harm and nothing can escape it.
    let linkField = JSON(book.fileURL).webURL == nil ? "file" : "url"
    for (name, text) in [("doi", book.identifiers[Identifier.doi]), (linkField, book.fileURL)]
    where text?.utf8.contains(where: "{}\\\n".utf8.contains) == false {
      add(name, text)
    }
    return entry + "}\n"
  }

  private static func names(_ names: [String], in context: some WriterContext) throws -> String {
    try names.map { name in
      guard let parts = try CitedName(name, in: context).parts else {
        return "{\(TeX.escaped(name))}"
      }
      return [parts.family, parts.suffix, parts.given].filter { !$0.isEmpty }.map(TeX.escaped)
        .joined(separator: ", ")
    }.joined(separator: " and ")
  }

  private static func keyword(_ tag: String) -> String {
    tag.has(",") || tag.has(";") ? "{\(TeX.escaped(tag))}" : TeX.escaped(tag)
  }

  /// BibLaTeX reads a publisher as a list, which "and" would split.
  private static func listItem(_ text: String) -> String {
    words(of: text).map { $0.lowercased() == "and" ? "{\($0)}" : TeX.escaped($0) }
      .joined(separator: " ")
  }

  /// Styles lower the case of whatever is not in braces, and cannot tell a name from other words.
  private static func keepingCapitals(_ title: String) -> String {
    words(of: title).enumerated().map { index, word in
      let text = TeX.escaped(word)
      let letters = word.unicodeScalars.dropFirst(index == 0 ? 1 : 0)
      let startsLow = index == 0 && word.first?.isLowercase == true
      guard startsLow || letters.contains(where: \.properties.isUppercase) else { return text }
      // BibTeX takes a group that opens with a command for one letter, and changes its case.
      return text.utf8.first == .backslash ? "{{\(text)}}" : "{\(text)}"
    }.joined(separator: " ")
  }

  private static func words(of text: String) -> [String] { text.pieces(between: " \t\n") }
}
