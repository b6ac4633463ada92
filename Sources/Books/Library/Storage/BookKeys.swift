import Basics
import BookModel
import Database
import JSON

/// What is stored in a book's row beside its fields, to sort it and to find it again.
struct BookKeys {
  static let columns = [
    "title_key", "author_key", "series_key", "tagged", "identity_hash", "empty_fields",
    "publisher_key",
    "last_finished", "earlier_finishes",
  ]

  /// In the order of `columns`.
  let values: [ColumnValue]

  init(of book: Book, authorKey: String?, rules: SortRules) {
    var (book, finishes) = (book, book.readings.compactMap { $0.finished?.iso8601 }.sorted())
    var emptyFields = 0
    for index in Book.declarations.indices where Book.declarations[index].isEmpty(&book) {
      emptyFields |= 1 << index
    }
    values = [
      .text(rules.key(forTitle: book.title, language: book.language)),
      .text(authorKey ?? SortKey.noAuthor), book.series.map(Book.seriesKey).sqlValue,
      (!book.tags.isEmpty).sqlValue, (book.isbn == nil ? Identity(of: book).hash : nil).sqlValue,
      .integer(emptyFields), book.publisher.map(Self.publisherKey).sqlValue,
      finishes.popLast().sqlValue,
      finishes.isEmpty ? .null : .text(JSON(finishes).text),
    ]
  }

  /// The bits of `empty_fields` that stand for these fields. There is room for 63.
  static func bits(of fields: [String]) -> Int {
    Book.declarations.indices.reduce(0) {
      fields.contains(Book.declarations[$1].name) ? $0 | 1 << $1 : $0
    }
  }

  static func publisherKey(_ publisher: String) -> Int {
    StableHash(Book.seriesKey(publisher)).value
  }
}
