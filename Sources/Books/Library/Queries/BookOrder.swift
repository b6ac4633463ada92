import Database

package enum BookSort: String, Sendable, CaseIterable {
  case title, author, added, published, rating, pages, finished, series, updated, firstPublished
}

package struct BookOrder: Sendable {
  package var sort: BookSort
  package var descending: Bool
  package var favoritesFirst: Bool

  package init(sort: BookSort, descending: Bool = false, favoritesFirst: Bool = false) {
    self.sort = sort
    self.descending = descending
    self.favoritesFirst = favoritesFirst
  }

  /// Title, author and date added have an index each. The other orders are sorted when asked for,
  /// from `book_facets`.
  var rowOrder: RowOrder {
    let columns =
      switch sort {
      case .title: ["title_key"]
      case .author: ["author_key"]
      case .added: ["added_at"]
      case .published: ["published"]
      case .rating: ["rating"]
      case .pages: ["pages"]
      case .finished: ["last_finished"]
      case .series: ["series_key", "iif(series_key IS NULL, NULL, series_index)"]
      case .updated: ["updated_at"]
      case .firstPublished: ["first_published"]
      }
    let direction = descending ? " DESC" : ""
    let hasIndex = [.title, .author, .added].contains(sort)
    let terms =
      columns.map { $0 + direction + (hasIndex ? "" : " NULLS LAST") } + ["book.id" + direction]
    return RowOrder(
      table: "book", terms: terms.joined(separator: ", "),
      sortedFrom: hasIndex ? nil : "book_facets")
  }
}

/// An order of a table's rows.
struct RowOrder {
  let table: SQL
  /// The table, to follow `FROM` or `JOIN`.
  let source: SQL
  let clause: SQL
  let hasIndex: Bool

  /// For an order that no index gives, `sortedFrom` names an index that holds its columns.
  init(table: String, terms: String, sortedFrom index: String? = nil) {
    self.table = "\(raw: table)"
    clause = "ORDER BY \(raw: terms)"
    hasIndex = index == nil
    source = "\(raw: table + (index.map { " INDEXED BY " + $0 } ?? ""))"
  }
}
