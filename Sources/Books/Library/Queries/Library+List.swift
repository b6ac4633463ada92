import Basics
import Database

extension Library {
  package func ids(_ filter: BookFilter, order: BookOrder, window: Window) throws -> Page<Int> {
    let counts = try counts()
    let rows = order.rowOrder
    // The list is one group of books, or the favourites and then the rest. Each order has an index
    // of the favourites, so that filter is left to the group.
    let groups: [Bool?] =
      filter.favorite.map { [$0] } ?? (order.favoritesFirst ? [true, false] : [nil])
    var others = filter
    others.favorite = nil
    let matches = try matches(of: others)
    let favorites =
      matches == nil || groups == [nil]
      ? nil : try SortedIDs("SELECT id FROM book WHERE favorite", in: db)

    var ids = [Int]()
    var total = 0
    for isFavorite in groups {
      let rest = Window(limit: window.limit - ids.count, offset: max(0, window.offset - total))
      if var members = matches {
        if let favorites {
          members =
            isFavorite == true ? members.intersection(favorites) : members.subtracting(favorites)
        }
        ids += try members.page(in: rows, tableSize: counts.books, window: rest, db: db)
        total += members.all.count
      } else {
        let condition = isFavorite.map { $0 ? "WHERE favorite" : "WHERE NOT favorite" } ?? ""
        ids += try db.ints(
          "SELECT id FROM \(rows.source) \(raw: condition) \(rows.clause) \(rest.sql)")
        total +=
          isFavorite.map { $0 ? counts.favorites : max(0, counts.books - counts.favorites) }
          ?? counts.books
      }
    }
    return Page(items: ids, total: total)
  }
}
