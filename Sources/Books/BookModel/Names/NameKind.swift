/// What books share by name.
package enum NameKind: String, Sendable, CaseIterable {
  case tag, author, series

  package func names(in book: Book) -> [String] {
    switch self {
    case .tag: book.tags
    case .author: book.authors
    case .series: book.series.map { [$0] } ?? []
    }
  }

  package func replaceNames(in book: inout Book, with transform: (String) throws -> String) rethrows
  {
    switch self {
    case .tag: book.tags = try book.tags.map(transform)
    case .author: book.authors = try book.authors.map(transform)
    case .series: book.series = try book.series.map(transform)
    }
  }
}
