import AlmanacCore
import JSON
import JSONSchema

extension Book {
  /// What a service can know.
  package static let infoFields: [Field<Book>] = [
    Field("title", \.title, .nonBlank, "The title, without subtitle or series.", required: true),
    Field("subtitle", \.subtitle, text, "The subtitle."),
    Field("authors", \.authors, .array(.string), "The authors' names, in order."),
    Field("contributors", \.contributors, .array(.contributor), "Translators, editors and others."),
    Field("isbn", \.isbn, Schema.isbn.nullable, "Read in any spelling, and written as 13 digits."),
    Field("publisher", \.publisher, text, "The publisher of this edition."),
    Field("published", \.published, Schema.partialDate.nullable, "When this edition came out."),
    Field("pages", \.pages, Schema.count.nullable, "The number of pages."),
    Field("language", \.language, Schema.languageTag.nullable, "A BCP 47 tag, such as `es`."),
    Field("description", \.description, text, "What the book is about, as plain text."),
    Field("subjects", \.subjects, .array(.string), "A catalogue's subject headings."),
    Field("series", \.series, text, "The name of its series."),
    Field("seriesIndex", \.seriesIndex, Schema.number.nullable, "Its place there; may be 1.5."),
    Field("coverUrl", \.coverURL, text, "The cover: a web or `file:` URL, or an absolute path."),
    Field(
      "fileUrl", \.fileURL, text, "The PDF or EPUB: a web or `file:` URL, or an absolute path."),
    Field("identifiers", \.identifiers, .textMap, "Its ids elsewhere, by the name of the site."),
  ]

  /// Everything but the id and the two timestamps.
  package static let editableFields: [Field<Book>] =
    infoFields + [
      Field("tags", \.tags, .array(.string), "The user's shelves. Case is ignored."),
      Field("favorite", \.favorite, .boolean, "Whether it is a favourite."),
      Field("status", \.status, Schema<Status>.choice.nullable, "How far the user has got."),
      Field("rating", \.rating, Schema.number(0...5).nullable, "Stars; fractions are allowed."),
      Field("readings", \.readings, .array(.reading), "Each time that it was read."),
      Field("review", \.review, text, "The user's review."),
      Field(
        "citationKey", \.citationKey, Schema.citationKey.optional,
        "Unique in the library. Made when the book is added, and stable until it is set."),
      Field("extra", \.extra, .textMap, "Imported columns that have no field of their own."),
      Field(
        "importIds", \.importIDs, .textMap,
        "By source, the record it was imported from, which lets a later import recognise it."),
    ]

  package static let timestampFields: [Field<Book>] = [
    Field("addedAt", \.addedAt, Schema.instant.optional, "When it joined the library."),
    Field("updatedAt", \.updatedAt, Schema.instant.optional, "When it last changed."),
  ]

  package static let fields: [Field<Book>] =
    [Field("id", .id, "The library's own number for it, never reused.") { $0.id }] + editableFields
    + timestampFields

  private static let text = Schema.string.nullable
}

extension Schema where Value == Book {
  package static let book = Schema(
    describe: { declaredBook.describe($0) }, decode: { try declaredBook.decode($0) }, encode: \.json
  )

  private static let declaredBook = object(blank: Book(), Book.fields)
    .named("Book", "A book in the library.")

  package static let bookInfo = object(blank: Book(), Book.infoFields)
    .named("BookInfo", "What a service knows of one edition. `addBook` takes it as it is.")
}

extension Schema where Value == ISBN {
  /// An integer has lost any zeros that it began with.
  package static let isbn = Schema(
    describe: { $0.isInput ? ["type": ["string", "integer"]] : ["type": "string"] },
    decode: { json in
      if let number = json.int, number > 0 {
        return try ISBN(number.padded(number >= 1_000_000 ? 10 : 0))
      }
      if json.double != nil { return try ISBN(json.text) }
      return try ISBN(Schema<String>.string.decode(json))
    }, encode: { .string($0.digits) })
}

extension Schema where Value == PartialDate {
  package static let partialDate = Schema(
    ["type": "string", "pattern": "^[0-9]{4}(-[0-9]{2}){0,2}$"],
    expected: #"a date such as "2009", "2009-03" or "2009-03-14""#,
    decode: { $0.string.flatMap(PartialDate.init(iso8601:)) }, encode: { .string($0.iso8601) })
}

extension Schema where Value == Book.Contributor {
  static let contributor = object(
    blank: Book.Contributor(name: "", role: nil),
    [
      Field("name", \.name, .nonBlank, "The person's name.", required: true),
      Field("role", \.role, Schema<String>.string.nullable, "Such as `translator`."),
    ]
  ).named("Contributor", "Someone other than an author who worked on a book.")
}

extension Schema where Value == Book.Reading {
  static let reading = object(
    blank: Book.Reading(started: nil, finished: nil),
    [
      Field("started", \.started, Schema<PartialDate>.partialDate.nullable, "Null when unknown."),
      Field("finished", \.finished, Schema<PartialDate>.partialDate.nullable, "Null when unknown."),
    ]
  ).named("BookReading", "One time that a book was read.")
}

extension Schema where Value == String {
  static let citationKey = Schema(
    ["type": "string", "minLength": 1, "maxLength": 200],
    expected: "a key of up to 200 characters without spaces or any of \(CitationKey.forbidden)",
    decode: { ($0.string?.nonBlank).flatMap { CitationKey.isValid($0) ? $0 : nil } },
    encode: JSON.string)
}
