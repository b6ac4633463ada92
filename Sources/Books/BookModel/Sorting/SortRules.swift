/// How titles and names are put in order. The stored sort keys follow these rules, which are
/// stored with them.
package struct SortRules {
  package let ignoresArticles: Bool
  package let collation: String?
  private let collator: Collator?
  /// False when another version of the collator made the stored keys.
  package let areKeysCurrent: Bool

  package var collatorVersion: String? { collator?.version }

  package init(ignoresArticles: Bool, collation: String?, storedVersion: String? = nil) throws {
    self.ignoresArticles = ignoresArticles
    self.collation = collation
    collator = try collation.map(Collator.init)
    areKeysCurrent = collator?.version == storedVersion
  }

  /// For a title or a series. A book of no known language may be in English or in the collation's.
  package func key(forTitle title: String, language: String?) -> String {
    guard ignoresArticles else { return key(forText: title) }
    let languages = language.map { [$0] } ?? ["en", collation ?? "en"]
    return key(forText: Articles.dropping(from: title, languages: languages))
  }

  /// The keys that a book with this title may have, whatever its language.
  package func possibleKeys(forTitle title: String) -> [String] {
    guard ignoresArticles else { return [key(forText: title)] }
    return [title, Articles.dropping(from: title, languages: Articles.languages)].map(key(forText:))
  }

  package func key(forText text: String) -> String {
    collator?.key(for: Self.withoutPunctuation(text)) ?? SortKey.natural(Words(of: text))
  }

  /// Nil without a collation, when `SortKey.author` gives the order.
  package func collatedKey(for name: PersonName) -> String? {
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
