import Basics
import BookModel

/// Which books are wanted. Every part that is set must hold.
package struct BookFilter: Sendable, Equatable {
  enum QueryField: String, Sendable, CaseIterable { case any, title, author, isbn }

  var query: String?
  var field = QueryField.any
  var author, tag, series, language, publisher: String?
  var shelfMark: String?
  var untagged, favorite, lent, owned: Bool?
  var formats: [Book.Format] = []
  var types: [ItemType] = []
  var firstPublishedFrom, firstPublishedTo: Int?
  var status: Book.Status?
  var ids: [Int]?
  var allTags: [String] = []
  var anyTags: [String] = []
  var notTags: [String] = []
  var statuses: [Book.Status?] = []
  var missing: [String] = []
  var minRating, maxRating: Double?
  var minPages, maxPages: Int?
  var publishedFrom, publishedTo, finishedFrom, finishedTo, addedFrom, addedTo: PartialDate?

  package var saved: String?
  /// Further filters that must hold.
  package var others: [BookFilter] = []

  package init() {}

  /// Whether the filter says anything. An empty list or a blank text is more likely a client's
  /// slip.
  package var narrows: Bool {
    Self.fields.contains { field in
      let value = field.encode(self)
      return field.name != "field" && !value.isNull && value != []
        && (value.string ?? "-").nonBlank != nil
    }
  }

  /// The filters that `exportBooks` also takes as parameters of its own.
  package static let basicFields: [Field<BookFilter>] = [
    Field(
      "query", \.query, text,
      "Plain text. Each word must start a word of the title, subtitle, authors, series, "
        + "publisher or tags, ignoring case and accents. An ISBN matches in any spelling."),
    Field("field", \.field, .choice, "Where `query` looks; `any` unless given."),
    Field("author", \.author, text, "An author's whole name."),
    Field("tag", \.tag, text, "A whole tag."),
    Field("untagged", \.untagged, flag, "Whether the books have no tag."),
    Field("favorite", \.favorite, flag, "Whether they are favourites."),
    Field("status", \.status, Schema<Book.Status>.choice.optional, "Their reading status."),
  ]

  package static let fields: [Field<BookFilter>] =
    basicFields + [
      Field("ids", \.ids, Schema<[Int]>.array(.id).optional, "Only these books."),
      Field("allTags", \.allTags, .array(.string), "They have each of these tags."),
      Field("anyTags", \.anyTags, .array(.string), "They have one of these tags at least."),
      Field("notTags", \.notTags, .array(.string), "They have none of these tags."),
      Field(
        "statuses", \.statuses,
        .array(
          Schema<Book.Status>.choice.named("ReadingStatus", "How far a book has been read.")
            .nullable),
        "Their status is one of these; null stands for none."),
      Field("series", \.series, text, "A series' whole name."),
      Field("language", \.language, Schema.languageTag.optional, "`pt` takes in `pt-BR`."),
      Field("publisher", \.publisher, text, "A publisher's whole name."),
      Field("minRating", \.minRating, Schema.number(0...5).optional, "The fewest stars."),
      Field("maxRating", \.maxRating, Schema.number(0...5).optional, "The most stars."),
      Field("minPages", \.minPages, Schema.count.optional, "The fewest pages."),
      Field("maxPages", \.maxPages, Schema.count.optional, "The most pages."),
      Field(
        "publishedFrom", \.publishedFrom, date, "Published in or after this year, month or day."),
      Field("publishedTo", \.publishedTo, date, "Published in or before it."),
      Field("finishedFrom", \.finishedFrom, date, "A reading finished in or after it."),
      Field("finishedTo", \.finishedTo, date, "That reading finished in or before it."),
      Field("addedFrom", \.addedFrom, date, "Added in or after it, by the local day."),
      Field("addedTo", \.addedTo, date, "Added in or before it."),
      Field(
        "missing", \.missing,
        .array(
          Schema<String>.oneOf(Book.editableFields.map(\.name)).named(
            "BookField", "A field of a Book that can be set."
          ).abridged),
        "Each of these fields is empty."),
      Field("lent", \.lent, flag, "Whether they have a `loan`."),
      Field("formats", \.formats, .array(.choice), "An edition of theirs has one of these."),
      Field("owned", \.owned, flag, "Whether they are owned."),
      Field("shelfMark", \.shelfMark, text, "A whole shelf mark."),
      Field(
        "firstPublishedFrom", \.firstPublishedFrom, Schema.year.optional,
        "The work came out in or after this year."),
      Field("firstPublishedTo", \.firstPublishedTo, Schema.year.optional, "In or before it."),
      Field("types", \.types, .array(.itemType), "Their `type` is one of these."),
      Field("saved", \.saved, text, "The name of one of the setting `savedSearches`."),
    ]

  private static let text = Schema<String>.string.optional
  private static let flag = Schema<Bool>.boolean.optional
  private static let date = Schema<PartialDate>.partialDate.optional
}

extension Schema where Value == BookFilter {
  package static let bookFilter = object(blank: BookFilter(), BookFilter.fields)
    .named("BookFilter", "The filters of `listBooks`, all of which must hold.")
}
