import Basics
import BookModel
import Database
import JSON

/// A column of a book's row that holds no field, and is there to sort the book or to find it again.
struct DerivedColumn: Sendable {
  /// What the values depend on beside the book.
  struct Context {
    let rules: SortRules
    /// What the first author's books are sorted by. Only `author_key` reads it.
    let authorKey: String?
    /// If they are known already.
    var emptyFields: FieldSet<Book>?
  }

  let name: String
  /// The column is written again only when one of these fields changes.
  let inputs: FieldSet<Book>
  /// The book is `inout` only so that it is not copied.
  let value: @Sendable (inout Book, Context) -> ColumnValue

  static let all: [DerivedColumn] = [
    DerivedColumn(name: "title_key", inputs: [\.title, \.language]) { book, context in
      .text(context.rules.key(forTitle: book.title, language: book.language))
    },
    DerivedColumn(name: "author_key", inputs: [\.authors]) { _, context in
      .text(context.authorKey ?? SortKey.noAuthor)
    },
    DerivedColumn(name: "series_key", inputs: [\.series]) { book, _ in
      book.series.map(Book.seriesKey).sqlValue
    },
    DerivedColumn(name: "tagged", inputs: [\.tags]) { book, _ in (!book.tags.isEmpty).sqlValue },
    DerivedColumn(
      name: "identity_hash",
      inputs: [\.isbn, \.title, \.subtitle, \.series, \.seriesIndex, \.authors, \.type, \.csl]
    ) { book, _ in (book.isbn == nil ? Identity(of: book).hash : nil).sqlValue },
    DerivedColumn(name: "empty_fields", inputs: .all) { book, context in
      .integer((context.emptyFields ?? FieldSet(emptyIn: &book)).bits)
    },
    DerivedColumn(name: "publisher_key", inputs: [\.publisher]) { book, _ in
      book.publisher.map(nameKey).sqlValue
    },
    DerivedColumn(name: "other_formats", inputs: [\.editions]) { book, _ in
      Set(book.editions.compactMap { $0.format?.rawValue }).sorted().joined(separator: " ").nonBlank
        .sqlValue
    },
    DerivedColumn(name: "shelf_key", inputs: [\.shelfMark]) { book, _ in
      book.shelfMark.map(nameKey).sqlValue
    },
    DerivedColumn(name: "last_finished", inputs: [\.readings]) { book, _ in
      book.finishes.last.sqlValue
    },
    DerivedColumn(name: "earlier_finishes", inputs: [\.readings]) { book, _ in
      let earlier = Array(book.finishes.dropLast())
      return earlier.isEmpty ? .null : .text(JSON(earlier).text)
    },
  ]

  /// In the order of `all`.
  static func values(of book: inout Book, _ context: Context) -> [ColumnValue] {
    all.map { $0.value(&book, context) }
  }

  /// The bits of `empty_fields` that stand for the fields of these names.
  static func emptyBits(of names: [String]) -> Int {
    FieldSet<Book> { names.contains($0.name) }.bits
  }

  /// Ignores case, accents and punctuation.
  static func nameKey(_ name: String) -> Int {
    StableHash(Book.seriesKey(name)).value
  }
}

extension Book {
  fileprivate var finishes: [String] {
    readings.filter { !$0.isAbandoned }.compactMap { $0.finished?.iso8601 }.sorted()
  }
}

/// Writes some fields of a book's row, and the derived columns that depend on them. A bulk edit makes it
/// once for all its books.
struct RowUpdate {
  private let statement: RecordTable<Book>.Update
  private let derived: [DerivedColumn]

  init(of fields: FieldSet<Book>) {
    derived = DerivedColumn.all.filter { $0.inputs.overlaps(fields) }
    statement = Book.table.update(of: fields, derived: derived.map(\.name))
  }

  func run(on book: inout Book, _ context: DerivedColumn.Context, in db: Connection) throws {
    let values = derived.map { $0.value(&book, context) }
    try statement.run(on: &book, id: book.id, derived: values, in: db)
  }
}
