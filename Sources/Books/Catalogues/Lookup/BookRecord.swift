import Basics
import BookModel

/// What one service says of one edition.
package struct BookRecord: Sendable {
  package var book: Book
  /// "Family, Given" by the names in `book`, where the service tells the parts apart.
  package var sortNames: [String: String] = [:]
  /// The book's page at a service whose terms ask for a link beside each result.
  package var link: String?
  /// Every ISBN that the record lists. One record may cover several bindings.
  package var isbns: [ISBN] = []

  package init(_ book: Book, sortNames: [String: String] = [:]) {
    self.book = book
    self.sortNames = sortNames
  }

  /// Whether it has what a citation needs. An edited volume has no author.
  var isWhole: Bool {
    (!book.authors.isEmpty || book.contributors.contains { $0.role == "editor" })
      && book.publisher != nil && book.published != nil
  }

  /// Nil unless the record lists `isbn`, which the book then has.
  func carrying(_ isbn: ISBN) -> BookRecord? {
    guard isbns.contains(isbn) else { return nil }
    var record = self
    record.book.isbn = isbn
    return record
  }

  mutating func fill(from other: BookRecord) {
    book.fill(from: other.book)
    sortNames.merge(other.sortNames) { mine, _ in mine }
  }

  /// A nil `role` is that of a contributor whose part is not known.
  mutating func add(_ name: String, sortName: String? = nil, as role: String?) {
    guard role == Roles.author else {
      return book.contributors.append(.init(name: name, role: role))
    }
    book.authors.append(name)
    if let sortName { sortNames[name.cleaned.singleSpaced] = sortName.cleaned }
  }

  mutating func add(family: String, given: String?, as role: String?) {
    guard let given else { return add(family, as: role) }
    add("\(given) \(family)", sortName: "\(family), \(given)", as: role)
  }

  /// Nil without a title.
  var finished: BookRecord? {
    var record = self
    record.book.isbn = book.isbn ?? isbns.first
    record.book.contributors = book.contributors.uniqued { $0 }
    record.book = record.book.normalized
    return record.book.title.isEmpty ? nil : record
  }
}
