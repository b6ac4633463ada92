import Foundation

extension Locale {
  private static let languages = Set(availableIdentifiers.map(\.baseLanguage))

  /// What a tag may choose, as in `en-u-hc-h23`, and ICU's name for it.
  private static let preferences = [
    (
      "ca", "calendar", "buddhist chinese coptic gregory hebrew indian islamic japanese persian roc"
    ),
    ("hc", "hours", "h11 h12 h23 h24"),
    ("nu", "numbers", "arab arabext beng deva fullwide hanidec khmr laoo latn mymr thai tibt"),
  ]

  /// English for a language that Foundation lacks, where Foundation would take the machine's
  /// language.
  ///
  /// Only the known parts of the tag are passed on, and in ICU's spelling: `DateFormatter` traps on
  /// `en-u-nu-x`, and even on the valid `th-u-nu-thai`.
  package init(readerOf language: String) {
    guard language != "en", Self.languages.contains(language.baseLanguage) else {
      self.init(identifier: "en")
      return
    }
    var rest = language.lowercased().split(separator: "-").dropFirst()
    func take(if fits: (Substring) -> Bool) -> Substring? {
      rest.first.map(fits) == true ? rest.removeFirst() : nil
    }
    let script = take { $0.count == 4 && $0.allSatisfy(\.isLetter) }
    let region = take { $0.count == ($0.allSatisfy(\.isNumber) ? 3 : 2) }
    let name = [language.baseLanguage, script?.capitalized, region?.uppercased()]
      .compactMap(\.self).joined(separator: "_")

    let options = rest.drop { $0 != "u" }
    let keywords = Self.preferences.compactMap { key, keyword, known -> String? in
      guard let value = options.drop(while: { $0 != key }).dropFirst().first,
        known.split(separator: " ").contains(value)
      else { return nil }
      return "\(keyword)=\(value == "gregory" ? "gregorian" : value)"
    }
    self.init(identifier: keywords.isEmpty ? name : "\(name)@\(keywords.joined(separator: ";"))")
  }
}

extension String {
  /// "pt" of "pt-BR".
  package var baseLanguage: String { String(prefix { $0 != "-" && $0 != "_" }) }
}
