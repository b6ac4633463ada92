import Basics
import BookModel
import Database
import JSON

/// Guesses what a query that found nothing was meant to be, from the words that the library has.
struct Typos {
  private static let maxWords = 3

  private let db: Connection
  /// Titles and authors come first, being what people look for most.
  private let tables: [SQL]

  init(db: Connection, scopes: Set<SearchScope>) {
    self.db = db
    tables =
      (scopes.contains(.books) ? ["book_search", "detail_search"] : [])
      + (scopes.contains(.notes) ? ["note_search"] : [])
  }

  /// The likeliest first.
  func corrections(of query: Words) throws -> [String] {
    let words = query.texts
    guard words.count <= 12 else { return [] }
    let correctable = words.indices.filter { index in
      let letters = words[index].unicodeScalars
      return ((words.count > 1 ? 3 : 4)...24).contains(letters.count)
        && letters.allSatisfy { $0.properties.isAlphabetic && !Words.isUnspaced($0) }
    }
    func replacing(_ index: Int, in words: [String], with choices: [String]) -> [[String]] {
      choices.map { Array(words[..<index]) + [$0] + words[index...].dropFirst() }
    }
    let unknown = try correctable.filter { try !isKnown(words[$0]) }
    var guesses = unknown.isEmpty || unknown.count > Self.maxWords ? [] : [words]
    for index in unknown where !guesses.isEmpty {
      let choices = try nearest(to: words[index], mayGoOn: index == words.count - 1, in: tables)
      guesses = guesses.flatMap { replacing(index, in: $0, with: choices) }
    }
    // A slip may spell another word, and only fail beside the rest.
    if unknown.isEmpty, words.count > 1 {
      for index in correctable.suffix(Self.maxWords).reversed() {
        let choices = try nearest(
          to: words[index], mayGoOn: false, in: tables.prefix(1), maxEdits: 1)
        guesses += replacing(index, in: words, with: choices)
      }
    }
    return guesses.prefix(6).map { $0.joined(separator: " ") }
  }

  private func isKnown(_ word: String) throws -> Bool {
    let term = try SearchTerm.terms(of: [Words.Word(text: word)], in: db)
    return try term.first?.phrases.count != 1
      || tables.contains {
        try db.int("SELECT 1 FROM \($0) WHERE \($0) MATCH \("\"\(word)\"*")") != nil
      }
  }

  /// A long word may have two slips. With `mayGoOn` it may be the start of a word still being typed.
  private func nearest(
    to word: String, mayGoOn: Bool, in tables: some Sequence<SQL>, maxEdits: Int = 2
  ) throws -> [String] {
    let typed = Array(word.unicodeScalars)
    let allowed = min(maxEdits, typed.count >= 8 ? 2 : 1)
    let start = String(String.UnicodeScalarView(typed.prefix(2)))
    let letters = Suggestion.letterSet(typed)
    var found: [(word: String, cost: Int, count: Int)] = []
    for table in tables {
      // Reading every word would take too long, so words with another start are looked up one by
      // one.
      try db.forEach(
        """
        SELECT term, doc FROM \(table)_word
        WHERE term >= \(start) AND term < \(start + "\u{10FFFF}") AND length(term) >= \(typed.count - allowed)
          AND term NOT GLOB '*[0-9]*'
        UNION ALL
        SELECT term, doc FROM json_each(\(JSON(Self.withAnotherStart(typed)).text))
        CROSS JOIN \(table)_word ON term = value
        """
      ) { row in
        let other = Array(row.string(0).unicodeScalars)
        guard other != typed, (letters & ~Suggestion.letterSet(other)).nonzeroBitCount <= allowed
        else {
          return
        }
        if other.count <= typed.count + allowed, case let edits = Suggestion.distance(typed, other),
          edits <= allowed
        {
          found.append((row.string(0), 2 * edits, row.int(1)))
        } else if mayGoOn, typed.count > 4,
          Suggestion.distance(typed, Array(other.prefix(typed.count))) == 1
        {
          found.append((row.string(0), 3, row.int(1)))
        }
      }
      if found.contains(where: { $0.cost == 2 }) { break }
    }
    return Array(
      found.sorted { ($0.cost, $1.count) < ($1.cost, $0.count) }.map(\.word).uniqued { $0 }.prefix(
        3))
  }

  /// Every word that is one slip away in the first two letters.
  private static func withAnotherStart(_ word: [Unicode.Scalar]) -> [String] {
    let alphabets: [ClosedRange<UInt32>] = [
      0x61...0x7A, 0x3B1...0x3C9, 0x430...0x44F, 0x5D0...0x5EA, 0x627...0x64A,
    ]
    let alphabet =
      alphabets.first { $0.contains(word[0].value) }?.compactMap(Unicode.Scalar.init) ?? []
    var words: [[Unicode.Scalar]] = []
    for place in 0..<2 {
      let before = Array(word[..<place])
      let after = word[place...]
      var swapped = word
      swapped.swapAt(place, place + 1)
      words += [swapped, before + after.dropFirst()]
      for letter in alphabet {
        words += [before + [letter] + after, before + [letter] + after.dropFirst()]
      }
    }
    return words.map { String(String.UnicodeScalarView($0)) }
  }
}
