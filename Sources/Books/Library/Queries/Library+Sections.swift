import Basics
import BookModel
import Database

/// A heading in a library that is browsed.
package struct Section: Sendable {
  package enum Kind: String, Sendable, CaseIterable {
    case favorites, tag, untagged, status, series, yearRead, missing, saved
  }

  package enum Grouping: String, Sendable, CaseIterable {
    case tag, status, series, yearRead, saved
  }

  package let kind: Kind
  package let name: String
  package let total: Int
}

extension Library {
  /// No section is empty, but for a saved search.
  package func sections(by grouping: Section.Grouping) throws -> [Section] {
    func withRemainder(_ sections: [Section], named name: String) throws -> [Section] {
      let rest = try sections.reduce(counts().books) { $0 - $1.total }
      return (sections + [Section(kind: .missing, name: name, total: rest)]).filter { $0.total > 0 }
    }
    switch grouping {
    case .tag: return try tagSections() + sections(by: .saved)
    case .saved:
      let searches = try SavedSearches(readingFrom: db)
      return try searches.names.map {
        Section(
          kind: .saved, name: $0,
          total: try matches(of: searches.filter(named: $0, in: self))?.all.count ?? 0
        )
      }
    case .status:
      let sections = try Book.Status.allCases.map { status in
        let total = try db.int("SELECT count(*) FROM book WHERE status = \(status.rawValue)")
        return Section(kind: .status, name: status.rawValue, total: total ?? 0)
      }
      return try withRemainder(sections, named: "No status")
    case .series:
      let sections = try series(among: BookFilter(), matching: nil, window: .everything).items.map {
        Section(kind: .series, name: $0.name, total: $0.total)
      }
      return try withRemainder(sections, named: "No series")
    case .yearRead:
      var totals: [Int: Int] = [:]
      try forEachReadBook(among: nil) { book in
        for year in book.finishes.map(\.year).uniqued(by: \.self) { totals[year, default: 0] += 1 }
      }
      return totals.sorted(by: >).compactMap { year, total in
        PartialDate(year: year).map { Section(kind: .yearRead, name: $0.iso8601, total: total) }
      }
    }
  }

  /// Favourites, each tag in alphabetical order, then untagged books.
  private func tagSections() throws -> [Section] {
    let counts = try counts()
    let tags = try db.all(
      "SELECT name, (SELECT count(*) FROM book_tag WHERE tag_id = tag.id) FROM tag"
    ) {
      Section(kind: .tag, name: $0.string(0), total: $0.int(1))
    }
    let rules = try SortRules(readingFrom: db)
    let sorted = tags.map { (key: rules.key(forText: $0.name), section: $0) }
      .sorted { ($0.key, $0.section.name) < ($1.key, $1.section.name) }.map(\.section)
    let favorites = Section(kind: .favorites, name: "Favorites", total: counts.favorites)
    let untagged = Section(kind: .untagged, name: "Untagged", total: counts.untagged)
    return ([favorites] + sorted + [untagged]).filter { $0.total > 0 }
  }

  /// By family name. Spellings that differ only in case, accents, spacing or the order of their parts
  /// are one author, shown as first saved.
  package func authors<Item>(
    matching query: String?, window: Window, as item: (_ name: String, _ total: Int) throws -> Item
  ) throws -> Page<Item> {
    var condition: SQL = "true"
    if let query = query?.nonBlank {
      let tests = Words(of: query).searched.map { word -> SQL in
        let initials = word.text.prefix(4).map { " \($0)" }.joined() + " "
        return """
          (instr(' ' || sort_key, \((word.isUnspaced ? "" : " ") + word.text))
            OR instr(sort_key || ' ', \(initials)))
          """
      }
      condition = tests.isEmpty ? "instr(name, \(query))" : tests.joined(separator: " AND ")
    }
    let isCollated = try db.int("SELECT 1 FROM sort_rules WHERE collation IS NOT NULL") != nil
    let order: SQL = isCollated ? "min(collated_key)" : "sort_key"
    let authors = try db.all(
      """
      SELECT (SELECT name FROM author WHERE sort_key = key ORDER BY id LIMIT 1),
        (SELECT count(DISTINCT book_id) FROM author JOIN book_author ON author_id = author.id
          WHERE sort_key = key)
      FROM (
        SELECT sort_key AS key, \(order) AS place FROM author WHERE \(condition)
        GROUP BY key ORDER BY place \(window.sql))
      ORDER BY place
      """
    ) { try item($0.string(0), $0.int(1)) }
    let total = try db.int("SELECT count(DISTINCT sort_key) FROM author WHERE \(condition)")
    return Page(items: authors, total: total ?? 0)
  }
}
