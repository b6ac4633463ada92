import Basics

/// Every property of a book, declared once. Its JSON, row, CSV column, search words, merging and
/// size limits all come from here, in this order.
extension Book {
  package static let declarations: [RecordField<Book>] = [
    .init("id", \.id, .id, "The library's own number for it, never reused.", role: .local),
    .init(
      "title", \.title, .title, "The title, without subtitle or series.", role: .required,
      search: .title, merge: .title),
    .init(
      "subtitle", \.subtitle, .line, "The subtitle.", role: .info, search: .title, merge: .unmerged),
    .init(
      "authors", \.authors, .names, "The authors' names, in order.", role: .info,
      search: .authors, merge: .authors),
    .init(
      "contributors", \.contributors, .contributors, "Translators, editors and others.",
      role: .info,
      search: .details
    ),
    .init(
      "isbn", \.isbn, .isbn, "Read in any spelling, and written as 13 digits.", role: .info),
    .init(
      "publisher", \.publisher, .line, "The publisher of this edition.", role: .info, search: .other
    ),
    .init(
      "published", \.published, .date, "When this edition came out.", role: .info, search: .details,
      merge: .refinable),
    .init("pages", \.pages, .count, "The number of pages.", role: .info),
    .init(
      "language", \.language, .language, "A BCP 47 tag, such as `es`.", role: .info,
      merge: .refinable),
    .init(
      "description", \.description, .prose, "What the book is about, as plain text.", role: .info,
      search: .details, merge: .description),
    .init(
      "subjects", \.subjects, .lines, "A catalogue's subject headings.", role: .info,
      search: .details),
    .init(
      "series", \.series, .line, "The name of its series.", role: .info, search: .other,
      merge: .series),
    .init(
      "seriesIndex", \.seriesIndex, .number, "Its place there; may be 1.5.", role: .info,
      merge: .unmerged),
    .init(
      "coverUrl", \.coverURL, .line, "The cover: a web or `file:` URL, or an absolute path.",
      role: .info),
    .init(
      "fileUrl", \.fileURL, .line, "The `url` of its first file. Setting it replaces that file.",
      role: .info, merge: .unmerged),
    .init(
      "identifiers", \.identifiers, .map, "Its ids elsewhere, by the name of the site.",
      role: .info, merge: .map(\.identifiers)),
    .init(
      "tags", \.tags, .tags, "The user's shelves. Case is ignored.", search: .other, merge: .tags),
    .init("favorite", \.favorite, .flag, "Whether it is a favourite."),
    .init("status", \.status, .status, "How far the user has got.", merge: .status),
    .init("rating", \.rating, .rating, "Stars; fractions are allowed."),
    .init("readings", \.readings, .readings, "Each time that it was read.", merge: .readings),
    .init("review", \.review, .prose, "The user's review.", search: .details, merge: .text),
    .init(
      "citationKey", \.citationKey, .citationKey,
      "Unique in the library. Made when the book is added, and stable until it is set.",
      search: .details, merge: .citationKey),
    .init(
      "extra", \.extra, .map, "Imported columns that have no field of their own.", search: .details,
      merge: .map(\.extra)),
    .init(
      "importIds", \.importIDs, .recordIDs,
      "By source, the record it was imported from, which lets a later import recognise it.",
      merge: .recordIDs(\.importIDs)),
    .init(
      "addedAt", \.addedAt, .instant, "When it joined the library.", role: .managed,
      merge: .earliest(\.addedAt)),
    .init("updatedAt", \.updatedAt, .instant, "When it last changed.", role: .managed),
    .init("uid", \.uid, .uid, "Its permanent name, which exports carry.", role: .managed),
    .init(
      "revision", \.revision, .revision, "Rises with each edit; see `ifRevision`.", role: .managed),
    .init(
      "progress", \.progress, .progress, "How far the current reading has got; see `logReading`."),
    .init("loan", \.loan, .loan, "Who has borrowed it.", merge: .loan),
    .init(
      "edition", \.edition, .line, "As printed, such as `2nd ed.`", role: .info, search: .details),
    .init(
      "publisherPlace", \.publisherPlace, .line, "Where it was published.", role: .info,
      search: .details),
    .init("format", \.format, .format, "The binding or medium of this edition.", role: .info),
    .init(
      "firstPublished", \.firstPublished, .year, "The year of the work; negative for BC.",
      role: .info),
    .init("owned", \.isOwned, .flag, "Whether the user has a copy."),
    .init("shelfMark", \.shelfMark, .line, "Where it stands.", search: .details),
    .init(
      "editions", \.editions, .editions,
      "Its other editions, each with `isbn`, `format`, `publisher`, `published` and `pages`.",
      merge: .editions),
    .init(
      "files", \.files, .files, "Its files, each with `uid`, `url` and `mimeType`; see `addFile`.",
      merge: .files),
    .init(
      "type", \.type, .itemType,
      "Its CSL item type, such as `article-journal` or `chapter`; `book` unless given.", role: .info
    ),
    .init(
      "csl", \.csl, .cslVariables,
      "The CSL variables that have no field, such as `container-title`, `volume`, `issue`, `page` and `URL`.",
      role: .info, search: .other, merge: .variables(\.csl)),
    .init(
      "bibEntry", \.bibEntry, .prose,
      "Its entry in the bibliography that it came from. What is not edited is exported as it stands there.",
      merge: .value(ValueRule { _, _ in true })),
  ]

  package static let fields = declarations.map(\.json)
  /// What a service can know.
  package static let infoFields = declarations.json(.required, .info)
  package static let editableFields = declarations.json(.required, .info, .personal)

  package static let managedFields = declarations.json(.managed)

  /// The book as it would be stored: text cleaned and trimmed, and no blanks or repeats in lists.
  package var normalized: Book { Self.declarations.normalizing(self) }

  package var textSize: TextSize { Self.declarations.size(of: self) }
}

extension Schema where Value == Book {
  package static let book = record(blank: Book(), Book.declarations)
    .named("Book", "A book in the library.")
}
