import Basics

/// Keys such as `tolkien1937hobbit`, which BibTeX and pandoc both accept.
package enum CitationKey {
  static let forbidden = ##""#%'(),={}~\"##
  /// New keys cannot hold these characters, though a stored key may.
  static let refused = "<>^|"

  private static let articles: Set = [
    "a", "an", "the", "el", "la", "los", "las", "le", "les", "un", "une", "una", "der", "die",
    "das", "il",
  ]

  package static func isValid(_ key: String) -> Bool {
    (1...200).contains(key.unicodeScalars.count)
      && !key.unicodeScalars.contains { $0.isSpace || forbidden.unicodeScalars.contains($0) }
  }

  /// Whether a book may be given `key` now. Other valid keys are allowed only where already stored.
  package static func isAcceptable(_ key: String) -> Bool {
    isValid(key) && !key.unicodeScalars.contains(where: refused.unicodeScalars.contains)
  }

  /// One key with any other character makes pandoc refuse a whole `.bib`.
  package static func suitsBibTeX(_ scalar: Unicode.Scalar) -> Bool {
    if scalar.isASCII {
      return scalar > " " && !(forbidden + refused).unicodeScalars.contains(scalar)
    }
    return scalar.isLetterOrNumber
  }

  /// The key itself if `isAllowed` passes all of it. Otherwise `a<b` is spelled `a_3C_b`.
  package static func escaped(_ key: String, isAllowed: (Unicode.Scalar) -> Bool) -> String {
    guard !key.unicodeScalars.allSatisfy(isAllowed) else { return key }
    return key.unicodeScalars.map { scalar in
      isAllowed(scalar) && scalar != "_"
        ? String(scalar) : "_\(String(scalar.value, radix: 16, uppercase: true))_"
    }.joined()
  }

  /// Undoes `escaped`. Nil for a text that `escaped` cannot have made.
  package static func unescaped(_ text: String) -> String? {
    guard text.has("_") else { return nil }
    let parts = text.unicodeScalars.split(separator: "_", omittingEmptySubsequences: false)
    guard parts.count > 1, !parts.count.isMultiple(of: 2) else { return nil }
    var key = String.UnicodeScalarView()
    for (index, part) in parts.enumerated() {
      if index.isMultiple(of: 2) {
        key += part
      } else if let scalar = UInt32(String(part), radix: 16).flatMap(Unicode.Scalar.init) {
        key.append(scalar)
      } else {
        return nil
      }
    }
    return String(key).trimmed
  }

  /// Family name, year and first word. It may be taken already.
  package static func proposal(for book: Book, familyName: String?) -> String {
    func latin(_ words: Words, limit: Int) -> [String] {
      let kept = words.spelled.filter { $0.isLowercaseLetter || $0.isDigit || $0 == 0x20 }
      return kept.withUnsafeBufferPointer { bytes in
        bytes.ranges(between: 0x20).prefix(limit).map { bytes.text(in: $0.prefix(24)) }
      }
    }
    func words(_ text: String) -> Words {
      let isLatin =
        text.utf8.allSatisfy { $0 < 0xCD }
        || !text.unicodeScalars.prefix(60).contains { $0.value >= 0x370 && $0.isLetterOrNumber }
      // A soft sign comes out as an apostrophe, which must not end the word.
      return Words(
        of: isLatin ? text : String(text.prefix(60)).transliterated.filter { !"'\"ʹʺ".contains($0) }
      )
    }
    let family = familyName.map { latin(words($0), limit: 3).joined() } ?? ""
    let firstWords = book.title == Book.noTitle ? [] : latin(words(book.title), limit: 2)
    let word = firstWords.first { !articles.contains($0) } ?? firstWords.first ?? ""
    let year = book.published.map { String($0.year) } ?? ""
    let key = family.isEmpty ? word + year : family + year + word
    return key.utf8.first?.isLowercaseLetter == true ? key : "book" + key
  }
}
