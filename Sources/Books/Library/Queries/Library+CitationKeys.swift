import Basics
import BookModel
import JSON

/// Finding a book by what a writer cites, or has begun to.
extension Library {
  /// Ignores case, and also knows a merged book's key and a key's escaped form.
  package func id(citationKey key: String) throws -> Int? {
    func find(_ key: String) throws -> Int? {
      try owner(ofCitationKey: key) ?? ids(identifier: key, in: Identifier.citationKey).first
    }
    return try find(key) ?? CitationKey.unescaped(key).flatMap(find)
  }

  package func book(citationKey key: String) throws -> Book {
    guard let id = try id(citationKey: key) else {
      throw Failure(
        .notFound, "No book in the library has the citation key \(key.excerpt).",
        facts: ["value": JSON(key).excerpt], remedy: .findBookID)
    }
    return try book(id: id)
  }

  /// The book's key for a format that allows only some characters. That key finds this book and no
  /// other.
  package func citationKey(of book: Book, isAllowed: (Unicode.Scalar) -> Bool) throws -> String {
    let key = book.citationKey ?? ""
    var escaped = CitationKey.escaped(key, isAllowed: isAllowed)
    // An escaped space at the end means nothing.
    while escaped != key, try owner(ofCitationKey: escaped) != nil { escaped += "_20_" }
    return escaped
  }

  /// Best first, by a key's start or by words, which `_` may join: a space would end the citation.
  package func ids(completing typed: String, limit: Int) throws -> [Int] {
    guard !typed.isEmpty else {
      return try db.ints("SELECT id FROM book ORDER BY id DESC LIMIT \(limit)")
    }
    let byKey = try db.ints(
      """
      SELECT id FROM book WHERE citation_key >= \(typed) COLLATE NOCASE
      AND citation_key < \(typed + "\u{10FFFF}") COLLATE NOCASE
      ORDER BY citation_key COLLATE NOCASE LIMIT \(limit)
      """)
    // Letters and then a digit are likelier a key than a word.
    let isKey =
      typed.utf8.dropFirst().contains(where: \.isDigit) && typed.utf8.first?.isDigit == false
    let words = typed.replacing("_", with: " ")
    let byWords = try ids(searching: words, correctsTypos: byKey.isEmpty, limit: limit)
    let exact = try owner(ofCitationKey: typed).map { [$0] } ?? []
    return Array((exact + (isKey ? byKey + byWords : byWords + byKey)).uniqued { $0 }.prefix(limit))
  }

  /// The book whose key a slip of the hand would turn into `key`.
  package func id(nearestCitationKey key: String) throws -> Int? {
    let typed = Array(key.lowercased().unicodeScalars)
    guard (3...200).contains(typed.count) else { return nil }
    let maxEdits = min(3, max(1, typed.count / 4))
    let letters = Suggestion.letterSet(typed)
    var best: (id: Int, distance: Int)?
    try db.forEach(
      """
      SELECT id, lower(citation_key) FROM book INDEXED BY book_citation_key
      WHERE abs(length(citation_key) - length(\(key))) <= \(maxEdits)
      """
    ) { row in
      let other = Array(row.string(1).unicodeScalars)
      // Counting the letters that only one of the two keys has rules out nearly all, and costs far
      // less.
      let theirs = Suggestion.letterSet(other)
      guard (letters ^ theirs).nonzeroBitCount <= 2 * maxEdits else { return }
      let distance = Suggestion.distance(typed, other)
      if distance < best?.distance ?? maxEdits + 1 { best = (row.int(0), distance) }
    }
    return best?.id
  }
}
