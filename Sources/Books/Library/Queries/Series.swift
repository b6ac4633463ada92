import Basics
import BookModel

/// A series, as far as the library has it.
package struct Series: Sendable {
  /// As its oldest book spells it.
  package let name: String
  package let total: Int
  package let read: Int
  /// The first book by its number whose status is not `read`.
  package let nextID: Int?
}

extension Library {
  /// In alphabetical order.
  package func series(among filter: BookFilter, matching query: String?, window: Window) throws
    -> Page<Series>
  {
    struct Tally {
      let firstID: Int
      var total = 0
      var read = 0
      var next: (index: Double, id: Int)?
    }
    let matches = try matches(of: filter)
    var tallies: [String: Tally] = [:]
    try db.forEach(
      """
      SELECT id, series_key, series_index, status IS 'read' FROM book INDEXED BY book_facets
      WHERE +series_key IS NOT NULL
      """
    ) { row in
      let id = row.int(0)
      let key = row.string(1)
      let index = row.optionalDouble(2) ?? .infinity
      guard matches?.contains(id) ?? true else { return }
      var tally = tallies[key] ?? Tally(firstID: id)
      tally.total += 1
      if row.bool(3) {
        tally.read += 1
      } else if tally.next.map({ index < $0.index }) ?? true {
        tally.next = (index, id)
      }
      tallies[key] = tally
    }
    func name(of tally: Tally) throws -> String {
      try db.first("SELECT series FROM book WHERE id = \(tally.firstID)") { $0.string(0) } ?? ""
    }
    var sorted = tallies.sorted { $0.key.utf8.lexicographicallyPrecedes($1.key.utf8) }.map(\.value)
    if let query = query?.nonBlank {
      let terms = Words(of: query).searched.map(SearchTerm.init)
      sorted = try sorted.filter { tally in
        let name = try name(of: tally)
        let text = IndexedText(Words(of: name).indexText)
        return terms.isEmpty
          ? name.contains(query) : terms.allSatisfy { text.match(of: $0) != .none }
      }
    }
    return try Page(sorted, window: window).map {
      Series(name: try name(of: $0), total: $0.total, read: $0.read, nextID: $0.next?.id)
    }
  }
}
