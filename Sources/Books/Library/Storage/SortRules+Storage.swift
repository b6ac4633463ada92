import Basics
import BookModel
import Database

extension SortRules {
  init(readingFrom db: Connection) throws {
    self =
      try db.first("SELECT ignores_articles, collation, collator_version FROM sort_rules") {
        try Self(
          ignoresArticles: $0.bool(0), collation: $0.optionalString(1),
          storedVersion: $0.optionalString(2))
      } ?? Self(ignoresArticles: false, collation: nil)
  }

  /// Sorts the library by other rules from now on.
  package static func adopt(
    ignoresArticles: Bool, collation: String?, in db: Connection, activity: Activity
  ) throws {
    let rules = try Self(ignoresArticles: ignoresArticles, collation: collation)
    try DerivedData.rebuildSortKeys(rules: rules, in: db, activity: activity)
  }

  func save(in db: Connection) throws {
    try db.run(
      "REPLACE INTO sort_rules VALUES (1, \(ignoresArticles), \(collation), \(collatorVersion))")
  }
}
