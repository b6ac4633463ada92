import Basics

/// Open-Meteo's geocoder ignores only those accents that combine. It tells `ø` from `o`, and knows many large
/// cities only with their 市, so a name as it is typed can miss the place.
enum Respelling {
  private static let letters: KeyValuePairs = ["o": "ø", "l": "ł", "ss": "ß", "ae": "æ", "i": "ı"]
  private static let initials: KeyValuePairs = ["o": "ø", "l": "ł", "ae": "æ", "d": "đ", "th": "þ"]
  /// A shorter text must match a whole name.
  private static let minPrefix = 3
  /// This much of a name is rare enough to find the place, however the rest is spelt.
  private static let tellingPrefix = 5
  private static let maxSearches = 6

  static let citySuffix = "市"

  /// Starts of other names that would be typed as this one is, those with the fewest changes first.
  static func prefixes(of name: String) -> [String] {
    let found = prefixes(after: "", rest: name.lowercased()[...], changes: 0)
    return found.sorted { $0.changes < $1.changes }.prefix(maxSearches).map(\.text)
  }

  /// Whether it is too short to be taken as the start of the name with its suffix.
  static func needsCitySuffix(_ name: String) -> Bool {
    name.unicodeScalars.count < minPrefix
      && name.unicodeScalars.allSatisfy(\.properties.isIdeographic)
      && !name.hasSuffix(citySuffix)
  }

  /// The same for the names that the geocoder does not tell apart.
  static func key(of name: String) -> String {
    name.lowercased().map { "øłßæıđþðœħ".contains($0) ? String($0) : String($0).folded }.joined()
  }

  private static func prefixes(after done: String, rest: Substring, changes: Int) -> [(
    text: String, changes: Int
  )] {
    guard let next = rest.first else { return changes > 0 ? [(done, changes)] : [] }
    let options = (done.last?.isLetter == true ? letters : initials).filter {
      rest.hasPrefix($0.key)
    }
    if !options.isEmpty, done.trimmed.count >= (changes > 0 ? minPrefix : tellingPrefix) {
      return [(done.trimmed, changes)]
    }
    return options.flatMap {
      prefixes(after: done + $1, rest: rest.dropFirst($0.count), changes: changes + 1)
    }
      + prefixes(after: done + String(next), rest: rest.dropFirst(), changes: changes)
  }
}
