import AlmanacCore
import JSON
import JSONSchema
import SQLite

/// How a book maps to the columns of its table.
enum BookRow {
  /// Stored text has no control characters, so this one can join a list.
  private static let separator: UInt8 = 0x1F

  /// One statement, as each further one costs as much again. The link tables are read in the order
  /// of their keys, which is by position.
  static let selectByID = """
    SELECT id, title, subtitle, contributors, isbn, publisher, published, pages, language,
      description, subjects, series, series_index, cover_url, file_url, identifiers, favorite,
      status, rating, readings, review, citation_key, extra, added_at, updated_at,
      (SELECT group_concat(name, char(31))
        FROM book_author CROSS JOIN author ON author.id = author_id WHERE book_id = book.id),
      (SELECT group_concat(name, char(31))
        FROM book_tag CROSS JOIN tag ON tag.id = tag_id WHERE book_id = book.id),
      (SELECT group_concat(source || char(31) || record_id, char(31))
        FROM book_import WHERE book_id = book.id)
    FROM book WHERE id = ?
    """

  static func book(from row: Row) throws -> Book {
    func decode<Value>(_ column: Int32, _ schema: @autoclosure () -> Schema<Value>) throws -> Value?
    {
      guard !row.isNull(column) else { return nil }
      do { return try schema().decode(JSON(parsing: row.bytes(column))) } catch {
        throw Failure(.storage, "The record of book \(row.int(0)) is damaged. Restore a backup.")
      }
    }
    func list(_ column: Int32) -> [String] {
      guard !row.isNull(column) else { return [] }
      return row.bytes(column).split(separator: separator, omittingEmptySubsequences: false)
        .map { String(decoding: $0, as: UTF8.self) }
    }
    var book = Book(title: row.string(1))
    book.id = row.int(0)
    book.subtitle = row.optionalString(2)
    book.contributors = try decode(3, contributors) ?? []
    book.isbn = row.optionalString(4).map(ISBN.init(stored:))
    book.publisher = row.optionalString(5)
    book.published = row.optionalString(6).flatMap(PartialDate.init(iso8601:))
    book.pages = row.optionalInt(7)
    book.language = row.optionalString(8)
    book.description = row.optionalString(9)
    book.subjects = try decode(10, subjects) ?? []
    book.series = row.optionalString(11)
    book.seriesIndex = row.optionalDouble(12)
    book.coverURL = row.optionalString(13)
    book.fileURL = row.optionalString(14)
    book.identifiers = try decode(15, textMap) ?? [:]
    book.favorite = row.bool(16)
    book.status = row.optionalString(17).flatMap(Book.Status.init(rawValue:))
    book.rating = row.optionalDouble(18)
    book.readings = try decode(19, readings) ?? []
    book.review = row.optionalString(20)
    book.citationKey = row.string(21)
    book.extra = try decode(22, textMap) ?? [:]
    book.addedAt = Instant(unixSeconds: row.int(23))
    book.updatedAt = Instant(unixSeconds: row.int(24))
    book.authors = list(25)
    book.tags = list(26)
    var pairs = list(27)[...]
    while let source = pairs.popFirst() { book.importIDs[source] = pairs.popFirst() }
    return book
  }

  private static let columns = """
    (title_key, author_key, tagged, identity_hash, title, subtitle, contributors, isbn, publisher,
      published, pages, language, description, subjects, series, series_index, cover_url, file_url,
      identifiers, favorite, status, rating, readings, review, citation_key, extra, added_at,
      updated_at)
    """
  private static let placeholders = "(?" + String(repeating: ", ?", count: 27) + ")"
  static let insert = "INSERT INTO book \(columns) VALUES \(placeholders)"
  static let updateByID = "UPDATE book SET \(columns) = \(placeholders) WHERE id = ?"

  /// In the order of `columns`.
  static func values(of book: Book, titleKey: String, authorKey: String) -> [SQLValue] {
    func encode<Value: Collection>(_ value: Value, _ schema: Schema<Value>) -> SQLValue {
      value.isEmpty ? .null : .text(schema.encode(value).text)
    }
    return [
      .text(titleKey), .text(authorKey), (!book.tags.isEmpty).sqlValue,
      (book.isbn == nil ? Identity(of: book).hash : nil).sqlValue,
      .text(book.title), book.subtitle.sqlValue, encode(book.contributors, contributors),
      (book.isbn?.digits).sqlValue, book.publisher.sqlValue, (book.published?.iso8601).sqlValue,
      book.pages.sqlValue, book.language.sqlValue, book.description.sqlValue,
      encode(book.subjects, subjects), book.series.sqlValue, book.seriesIndex.sqlValue,
      book.coverURL.sqlValue, book.fileURL.sqlValue, encode(book.identifiers, textMap),
      book.favorite.sqlValue, (book.status?.rawValue).sqlValue, book.rating.sqlValue,
      encode(book.readings, readings), book.review.sqlValue, book.citationKey.sqlValue,
      encode(book.extra, textMap), (book.addedAt?.unixSeconds).sqlValue,
      (book.updatedAt?.unixSeconds).sqlValue,
    ]
  }

  // Composing text can lengthen it, so what is read back is not held to the limit on input.
  private static let text = Schema<String>(
    [:], expected: "text", decode: \.string, encode: JSON.string)
  private static let subjects = Schema<[String]>.array(text)
  private static let readings = Schema<[Book.Reading]>.array(.reading)
  private static let contributors = Schema<[Book.Contributor]>(
    [:], expected: "contributors",
    decode: { $0.array?.map { .init(name: $0["name"].string ?? "", role: $0["role"].string) } },
    encode: Schema<[Book.Contributor]>.array(.contributor).encode)
  private static let textMap = Schema<[String: String]>(
    [:], expected: "a map",
    decode: { $0.members.map { Dictionary($0.map { ($0.key, $0.value.string ?? "") }) { $1 } } },
    encode: Schema.textMap.encode)
}
