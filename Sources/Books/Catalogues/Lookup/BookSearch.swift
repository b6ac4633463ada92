import Basics
import BookModel

/// What to look for online. At least one part is set.
package struct BookSearch: Sendable {
  package var query: String?
  package var title: String?
  package var author: String?
  package var isbn: ISBN?
  package var window: Window

  package init(query: String?, title: String?, author: String?, isbn: ISBN?, window: Window) {
    let typedISBN = isbn == nil ? query.flatMap { try? ISBN($0) } : nil
    self.query = typedISBN == nil ? query?.nonBlank : nil
    self.title = title?.nonBlank
    self.author = author?.nonBlank
    self.isbn = isbn ?? typedISBN
    self.window = window
  }

  package var isEmpty: Bool { query == nil && title == nil && author == nil && isbn == nil }
}

extension BookSearch {
  /// For a catalogue that counts from 1.
  var firstPosition: String { String(min(window.offset, 1_000_000_000) + 1) }

  /// A search by ISBN keeps only the records that carry it.
  func page(of records: [BookRecord], total: Int) -> Page<BookRecord> {
    let kept = isbn.map { isbn in records.compactMap { $0.carrying(isbn) } } ?? records
    let items = Array(kept.prefix(window.limit))
    return Page(items: items, total: isbn == nil ? max(total, items.count) : items.count)
  }
}

extension String {
  /// In lower case and without punctuation, so that no query language finds an operator in it.
  var searchWords: String? {
    lowercased().split { $0.isWhitespace || #"-&|!(){}[]^"~*?:\/"#.contains($0) }
      .map { $0.drop { $0 == "+" } }.joined(separator: " ").singleSpaced.nonBlank
  }
}
