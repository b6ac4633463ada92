import Basics
import JSON

/// The keys of a book that a client wants. `id` is always among them.
package struct FieldSelection: Sendable {
  fileprivate let fields: [RecordField<Book>]
}

/// A book, to be written whole or with only some keys.
package struct SelectedBook: Sendable {
  fileprivate let book: Book
  fileprivate let selection: FieldSelection?

  package init(_ book: Book, _ selection: FieldSelection?) {
    self.book = book
    self.selection = selection
  }

  package var textSize: TextSize { (selection?.fields ?? Book.declarations).size(of: book) }
}

extension Schema where Value == FieldSelection {
  package static let selection = Schema<[String]>.array(
    Schema<String>.oneOf(Book.fields.map(\.name)).named("BookKey", "A key of a Book.").abridged
  ).map(
    decode: { names in
      FieldSelection(
        fields: Book.declarations.filter { $0.name == "id" || names.contains($0.name) })
    }, encode: { $0.fields.map(\.name) })
}

extension Schema where Value == SelectedBook {
  private static let partial = Schema<Book>.object(Array(Book.fields.prefix(1)))
    .named("PartialBook", "A Book with only its `id` and the keys in `select`.")

  package static let selectedBook = Schema(
    describe: { ["anyOf": [Schema<Book>.book.describe($0), partial.describe($0)]] },
    decode: { SelectedBook(try Schema<Book>.book.decode($0), nil) },
    encode: { selected in
      var book = selected.book
      guard let fields = selected.selection?.fields else { return Schema<Book>.book.encode(book) }
      return .object(fields.map { JSON.Member($0.name, $0.encode(&book)) })
    })
}
