import AlmanacCore
import SQLite

/// How titles and names are put in order. The stored sort keys follow these rules, which are
/// stored with them.
package struct SortRules {
  private let ignoresArticles: Bool
  private let collation: String?
  private let collator: Collator?
  /// False when another version of the collator made the stored keys.
  let areKeysCurrent: Bool

  private init(ignoresArticles: Bool, collation: String?, storedVersion: String? = nil) throws {
    (self.ignoresArticles, self.collation) = (ignoresArticles, collation)
    collator = try collation.map(Collator.init)
    areKeysCurrent = collator?.version == storedVersion
  }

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
      "REPLACE INTO sort_rules VALUES (1, \(ignoresArticles), \(collation), \(collator?.version))")
  }

  /// For a title or a series. A book of no known language may be in English or in the collation's.
  func key(forTitle title: String, language: String?) -> String {
    guard ignoresArticles else { return key(forText: title) }
    let languages = language.map { [$0] } ?? ["en", collation ?? "en"]
    return key(forText: Articles.dropping(from: title, languages: languages))
  }

  /// The keys that a book with this title may have, whatever its language.
  func possibleKeys(forTitle title: String) -> [String] {
    guard ignoresArticles else { return [key(forText: title)] }
    return [title, Articles.dropping(from: title, languages: Articles.languages)].map(key(forText:))
  }

  func key(forText text: String) -> String {
    collator?.key(for: Self.withoutPunctuation(text)) ?? SortKey.natural(Words(of: text))
  }

  /// Nil without a collation, when `SortKey.author` gives the order.
  func collatedKey(for name: PersonName) -> String? {
    guard let collator else { return nil }
    let rest = [name.spacedGiven, name.particle, name.suffix].joined(separator: " ")
    // No key holds a byte below 2, so a family name comes before all that begin with it.
    return [name.family, rest].map { collator.key(for: Self.withoutPunctuation($0)) }
      .joined(separator: "\u{1}")
  }

  private static func withoutPunctuation(_ text: String) -> String {
    let scalars = text.unicodeScalars.prefix(200).filter { $0 != "'" && $0 != "’" }
    let words = scalars.split { Words.isSeparator($0) }
    return String(String.UnicodeScalarView(words.joined(separator: [" "])))
  }
}
