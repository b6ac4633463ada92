import AlmanacCore
import AlmanacStore
import SQLite

/// Puts a search's matches in order, doing only the work that one page needs.
///
/// The index sorts the books into tiers, from an exact title down to a word in the description.
/// The best few hundred are scored together, one by one, and so is each later tier that is as
/// small. A larger tier keeps the order of saving.
struct Ranking {
  enum Item {
    case book(Int)
    case note(Int)
  }

  private static let mostScored = 400

  private let found: SearchMatches
  private let db: Connection
  /// The query's words in their order.
  private let phrase: SearchTerm.Phrase
  private let exactTitles: SortedIDs

  init(of found: SearchMatches, in library: Library) throws {
    (self.found, db) = (found, library.db)
    phrase = SearchTerm.Phrase(
      tokens: Words(of: found.text).all.prefix(12).map(\.tokens).joined(separator: " "))
    let rules = try SortRules(readingFrom: db)
    let spellings =
      [found.text] + (found.terms.count == 1 ? found.terms[0].phrases.map(\.tokens) : [])
    let keys = spellings.flatMap { text in
      ["", "the ", "a ", "an "].map { "\(rules.key(forTitle: $0 + text, language: nil))" as SQL }
    }
    exactTitles = found.books.intersection(
      try SortedIDs(
        "SELECT id FROM book WHERE title_key IN (\(keys.joined(separator: ", ")))", in: db))
  }

  func items(in window: Window) throws -> [Item] {
    var (rest, tiers, best) = (found.books, tierExpressions[...], SortedIDs(all: []))
    let count = rest.all.count
    // A tier that is too large to score is read only as far as the page's end.
    let enough = max(Self.mostScored + 1, min(window.offset, count) + min(window.limit, count))
    func matches(of expression: String) throws -> SortedIDs {
      var ids: [Int] = []
      try db.scan(
        "SELECT rowid FROM book_search WHERE book_search MATCH \(expression) ORDER BY rowid"
      ) { row in
        if case let id = row.int(0), rest.contains(id) { ids.append(id) }
        return ids.count < enough
      }
      return SortedIDs(all: ids)
    }
    func nextTier() throws -> SortedIDs? { try tiers.popFirst().map(matches) }
    var next: SortedIDs? = exactTitles
    // A small tier costs a pass over every use of the word. For a word of many publishers and few
    // titles, the widest shows that the others need not be told apart.
    if let widest = count <= Self.mostScored
      ? rest : try tiers.last.map(matches)?.union(exactTitles), widest.all.count <= Self.mostScored
    {
      (next, tiers) = (widest, [])
    }
    while let tier = next, best.all.count + tier.all.count <= Self.mostScored {
      (best, rest) = (best.union(tier), rest.subtracting(tier))
      next = try nextTier()
    }
    let notes = found.notes.all.count <= Self.mostScored ? try scoredNotes() : nil
    let scoresNotesAlong = rest.all.isEmpty && notes != nil

    var (items, toSkip) = ([Item](), window.offset)
    func take(_ more: some Collection<Item>) {
      items += more.dropFirst(toSkip).prefix(window.limit - items.count)
      toSkip = max(0, toSkip - more.count)
    }
    func take(scored: [(item: Item, score: Int)]) {
      take(scored.sorted { $0.score > $1.score }.map(\.item))
    }
    func take(tier: SortedIDs) throws {
      guard items.count < window.limit else { return }
      if tier.all.count <= Self.mostScored {
        take(scored: try scoredBooks(tier))
      } else {
        take(tier.all.lazy.map(Item.book))
      }
      if items.count < window.limit { rest = rest.subtracting(tier) }
    }
    take(scored: try scoredBooks(best) + (scoresNotesAlong ? notes ?? [] : []))
    while let tier = next, items.count < window.limit {
      try take(tier: tier)
      if items.count < window.limit { next = try nextTier() }
    }
    // Those with only some of the words in their title or authors.
    if items.count < window.limit, found.terms.count > 1, rest.all.count > Self.mostScored {
      try take(tier: matches(of: Self.inNames(found.terms.map { $0.expression() }, "OR")))
    }
    try take(tier: rest)
    if !scoresNotesAlong {
      if let notes { take(scored: notes) } else { take(found.notes.all.lazy.map(Item.note)) }
    }
    return items
  }

  /// Of the books with every word in their title or authors, from the narrowest to the widest.
  private var tierExpressions: [String] {
    let terms = found.terms
    guard !terms.isEmpty else { return [] }
    let start = String(phrase.tokens.unicodeScalars.prefix(terms[0].word.isUnspaced ? 7 : 100))
    return [
      "title : (^\"\(start)\" OR ^\"the \(start)\")",
      Self.inNames(terms.map { $0.expression(wholeWords: true) }, "AND"),
      "title : ^\"\(start)\"*", Self.inNames(terms.map { $0.expression() }, "AND"),
    ]
  }

  private static func inNames(_ expressions: [String], _ joint: String) -> String {
    "{title authors} : (\(expressions.joined(separator: " \(joint) ")))"
  }

  private func scoredBooks(_ ids: SortedIDs) throws -> [(item: Item, score: Int)] {
    try db.all(
      """
      SELECT value, book.title, book_search.authors, series, subtitle, other FROM \(ids.table)
      CROSS JOIN book ON book.id = value CROSS JOIN book_search ON book_search.rowid = value
      """
    ) { row in
      func words(_ column: Int32) -> IndexedText {
        let text = row.string(column)
        return IndexedText(text.isEmpty ? text : Words(of: text).indexText)
      }
      let title = words(1)
      let fields: [(text: IndexedText, weight: Int)] = [
        (title, 100), (IndexedText(row.string(2)), 90), (words(3), 70), (words(4), 60),
        (IndexedText(row.string(5)), 30),
      ]
      // A word that is in none of these is in the details.
      var score = averageScore { term in
        fields.reduce(100) { max($0, $1.weight * $1.text.match(of: term).share) }
      }
      if exactTitles.contains(row.int(0)) { score += 10_000 }
      if found.terms.count > 1 {
        score += fields.reduce(0) { max($0, $1.weight / 4 * $1.text.match(of: phrase).share) }
      }
      if title.starts(with: phrase.tokens) { score += 100 }
      // The less else a title says, the likelier it is the one meant.
      score += 200 * found.terms.count { title.match(of: $0) != .none } / max(title.wordCount, 1)
      return (.book(row.int(0)), score)
    }
  }

  private func scoredNotes() throws -> [(item: Item, score: Int)] {
    try db.all(
      "SELECT value, text FROM \(found.notes.table) CROSS JOIN note_search ON note_search.rowid = value"
    ) { row in
      let text = IndexedText(row.string(1))
      let score = averageScore { 10 * text.match(of: $0).share }
      return (
        .note(row.int(0)), score + (found.terms.count > 1 ? 10 * text.match(of: phrase).share : 0)
      )
    }
  }

  private func averageScore(_ score: (SearchTerm) -> Int) -> Int {
    found.terms.reduce(0) { $0 + score($1) } / max(found.terms.count, 1)
  }
}

extension IndexedText.Match {
  /// In tenths of a field's weight.
  fileprivate var share: Int {
    switch self {
    case .none: 0
    case .prefix: 6
    case .whole: 10
    }
  }
}
