import Library

/// The order that a request asks for. What it leaves open comes from the settings.
package struct OrderChoice: Sendable, Equatable {
  package var sort: BookSort?
  package var descending = false
  package var favoritesFirst: Bool?

  package init() {}

  package func order(given settings: Settings) -> BookOrder {
    BookOrder(
      sort: sort ?? settings.sort, descending: descending,
      favoritesFirst: favoritesFirst ?? settings.favoritesFirst)
  }
}
