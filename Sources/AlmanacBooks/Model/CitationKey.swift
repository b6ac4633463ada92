import AlmanacCore

/// Keys such as `tolkien1937hobbit`, which BibTeX and pandoc both accept.
package enum CitationKey {
  static let forbidden = ##""#%'(),={}~\"##

  private static let articles: Set = [
    "a", "an", "the", "el", "la", "los", "las", "le", "les", "un", "une", "una", "der", "die",
    "das", "il",
  ]

  package static func isValid(_ key: String) -> Bool {
    (1...200).contains(key.unicodeScalars.count)
      && !key.unicodeScalars.contains { $0.isSpace || forbidden.unicodeScalars.contains($0) }
  }

  /// Family name, year and first word. It may be taken already.
  static func proposal(for book: Book, firstAuthor: PersonName?) -> String {
    func latinWords(_ text: String) -> [String] {
      Words(of: text).spelled.map { word in
        String(
          decoding: word.utf8.filter { $0.isDigit || (97...122).contains($0) }.prefix(24),
          as: UTF8.self)
      }.filter { !$0.isEmpty }
    }
    let family = firstAuthor.map { latinWords($0.family).prefix(3).joined() } ?? ""
    let titleWords = latinWords(book.title)
    let word = titleWords.first { !articles.contains($0) } ?? titleWords.first ?? ""
    let year = book.published.map { String($0.year) } ?? ""
    let key = family.isEmpty ? word + year : family + year + word
    return key.first?.isLetter == true ? key : "book" + key
  }
}
