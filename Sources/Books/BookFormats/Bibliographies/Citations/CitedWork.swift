import Basics
import BookModel
import JSON

/// A book as it is cited: its fields, and where they have not been edited, all that its entry said of them.
struct CitedWork {
  private(set) var item: CSLItem
  let source: SourceEntry?
  /// The variables that still say what `source` gave.
  private var unedited: Set<String> = []

  init(_ book: Book, in context: some WriterContext) throws {
    item = CSLItem(plainly: book)
    source = book.bibEntry.flatMap(SourceEntry.init(stored:))
    if let source {
      let first = CSLItem(
        plainly: try source.record(conventions: Conventions(thisYear: 2000, statedOrder: nil)).book
          .normalized)
      unedited = Set(source.item.values.keys).union(source.fields.map(\.variable)).filter {
        first.values[$0] == item.values[$0]
      }
      if case let notes = source.item.list("annote"), !notes.isEmpty {
        var missing = Set(notes.map(\.cleaned.singleSpaced))
        try context.forEachNote(of: book.id) { missing.remove($0.text?.singleSpaced ?? "") }
        if !missing.isEmpty { unedited.remove("annote") }
      }
    }
    for (variable, value) in item.values where !unedited.contains(variable) {
      guard case .names(let names) = value else { continue }
      let known = source?.item.names(variable) ?? []
      let spelt = Dictionary(known.map { ($0.spelling, $0) }) { first, _ in first }
      let cited = try names.map {
        try spelt[$0.family] ?? CitedName($0.family, as: context.name(of: $0.family))
      }
      item.values[variable] = .names(cited + known.suffix(1).filter { $0 == .others })
    }
    for variable in unedited { item.values[variable] = source?.item.values[variable] }
  }

  /// The fields that can be written as they came, if they came in `format`.
  func writtenFields(in format: ImportFormat) -> [SourceEntry.Field] {
    source?.format == format && source?.item.type == item.type
      ? source?.fields.filter { unedited.contains($0.variable) } ?? [] : []
  }

  /// The type as the file named it, if it came in `format` and is still that.
  func writtenType(in format: ImportFormat) -> String? {
    source?.format == format && source?.item.type == item.type ? source?.type : nil
  }

  /// The fields that CSL has no variable for, which only the format that they came in takes back.
  func customFields(in format: ImportFormat) -> [(variable: String, name: String, text: String)] {
    guard let source, source.format == format else { return [] }
    return source.item.values.keys.filter { $0.hasPrefix(CSLItem.customPrefix) }.sorted().compactMap
    { variable in
      item.text(variable).map {
        (variable, String(variable.dropFirst(CSLItem.customPrefix.count)), $0)
      }
    }
  }

  func cslValue(of variable: String) -> CSLItem.Value? {
    (unedited.contains(variable) || item.values[variable] == nil && unedited.contains("title")
      ? source?.cslSpellings[variable] : nil) ?? item.values[variable]
  }
}

extension CSLItem {
  /// Only what the book's fields say. Each name is whole.
  fileprivate init(plainly book: Book) {
    self.init(type: book.type)
    for (variable, text) in book.csl where !text.isEmpty && variable != "title" {
      values[variable] =
        Self.dateVariables.contains(variable) ? .date(CitedDate(text)) : .plain(text)
    }
    for (name, text) in book.extra { values[Self.customPrefix + name] = .plain(text) }
    let texts = [
      "title": book.title == Book.noTitle ? nil : book.fullTitle, "publisher": book.publisher,
      "publisher-place": book.publisherPlace, "edition": book.edition,
      "collection-title": book.series,
      "collection-number": book.seriesIndex.map { JSON($0).text }, "volume": book.volume,
      "number-of-pages": book.pages.map(String.init), "ISBN": book.isbn?.digits,
      "DOI": book.identifiers[Identifier.doi],
      "language": book.language, "abstract": book.description,
      "URL": book.csl[CSLKey.url] ?? JSON(book.fileURL).webURL,
      Self.customPrefix + "lccn": book.identifiers["lccn"],
    ]
    for case (let variable, let text?) in texts { values[variable] = .plain(text) }
    // A lookup keeps a title's italics there.
    if let marked = book.csl["title"].map(RichText.init(markup:)), marked.plain == book.fullTitle {
      values["title"] = .text(marked)
    }
    if !book.tags.isEmpty { values["keyword"] = .list(book.tags) }
    for name in book.authors { add(.names([CitedName(whole: name)]), as: "author") }
    for person in book.contributors {
      guard let variable = person.role.map(Self.variable), !Self.textVariables.contains(variable),
        !Self.dateVariables.contains(variable)
      else { continue }
      add(.names([CitedName(whole: person.name)]), as: variable)
    }
    if date("issued")?.published != book.published {
      values["issued"] = book.published.map { .date(CitedDate($0)) }
    }
    if date("original-date")?.year != book.firstPublished,
      book.firstPublished != nil || date("original-date")?.year != nil
    {
      let year = book.firstPublished.flatMap { $0 == date("issued")?.year ? nil : $0 }
      values["original-date"] = year.map { .date(CitedDate(ends: [[$0]])) }
    }
  }
}

extension Book {
  /// The book under each further key that a document may cite it by: as itself, or as the edition that had the key.
  var underOtherKeys: [Book] {
    let aliases = identifiers.sorted(by: <).filter {
      Identifier.scheme(of: $0.key) == Identifier.citationKey
    }.map { _, key in
      var book = self
      book.citationKey = key
      return book
    }
    let others = editions.filter { $0.citationKey != nil }.map { edition in
      var book = self
      book.mainEdition = edition
      return book
    }
    // BibTeX takes two keys that differ only in case for one.
    return Array(([self] + aliases + others).uniqued { $0.citationKey?.lowercased() }.dropFirst())
  }
}
