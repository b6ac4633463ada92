import Basics
import BookModel
import Database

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

  fileprivate static let maxScored = 400

  private let found: SearchMatches
  private let db: Connection
  /// The query's words in their order.
  private let phrase: SearchTerm.Phrase
  private let exactTitles: SortedIDs

  init(of found: SearchMatches, in library: Library) throws {
    self.found = found
    db = library.db
    phrase = SearchTerm.Phrase(
      tokens: Words(of: found.text).all.prefix(12).map(\.tokens).joined(separator: " "))
    let rules = try SortRules(readingFrom: db)
    let spellings =
      [found.text] + (found.terms.count == 1 ? found.terms[0].phrases.map(\.tokens) : [])
    let keys = spellings.flatMap { text in
      ["", "the ", "a ", "an "].flatMap { rules.possibleKeys(forTitle: $0 + text) }
    }.map { "\($0)" as SQL }
    exactTitles = found.books.intersection(
      try SortedIDs(
        "SELECT id FROM book WHERE title_key IN (\(keys.joined(separator: ", ")))", in: db))
  }

  func items(in window: Window) throws -> [Item] {
    var tiers = Tiers(of: found.books, expressions: tierExpressions, window: window, db: db)
    let best = try tiers.takeBest(startingWith: exactTitles)
    let notes = found.notes.all.count <= Self.maxScored ? try scoredNotes() : nil
    let scoresNotesAlong = tiers.rest.all.isEmpty && notes != nil

    var page = PageFiller(window)
    func add(tier: SortedIDs) throws {
      guard !page.isFull else { return }
      if tier.all.count <= Self.maxScored {
        page.add(byScore: try scoredBooks(tier))
      } else {
        page.add(tier.all.lazy.map(Item.book))
      }
      if !page.isFull { tiers.remove(tier) }
    }
    page.add(byScore: try scoredBooks(best) + (scoresNotesAlong ? notes ?? [] : []))
    while let tier = tiers.next, !page.isFull {
      try add(tier: tier)
      if !page.isFull { try tiers.advance() }
    }
    // The books with only some of the words in their title or authors.
    if !page.isFull, found.terms.count > 1, tiers.rest.all.count > Self.maxScored {
      try add(tier: tiers.matches(of: Self.inNames(found.terms.map { $0.expression() }, "OR")))
    }
    try add(tier: tiers.rest)
    if !scoresNotesAlong {
      if let notes {
        page.add(byScore: notes)
      } else {
        page.add(found.notes.all.lazy.map(Item.note))
      }
    }
    return page.items
  }

  /// The tiers of the books with every word in their title or authors, the narrowest first.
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
      // A word that is in none of these fields is in the details.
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

/// Asks the index for one tier of books after another.
private struct Tiers {
  /// The books that have no place yet.
  private(set) var rest: SortedIDs
  private(set) var next: SortedIDs?
  private var expressions: ArraySlice<String>
  /// A tier that is too large to score is read only as far as the page's end.
  private let maxRead: Int
  private let db: Connection

  init(of books: SortedIDs, expressions: [String], window: Window, db: Connection) {
    let count = books.all.count
    rest = books
    self.expressions = expressions[...]
    self.db = db
    maxRead = max(Ranking.maxScored + 1, min(window.offset, count) + min(window.limit, count))
  }

  /// As many of the first tiers as can be scored together.
  mutating func takeBest(startingWith first: SortedIDs) throws -> SortedIDs {
    next = first
    // A small tier costs a pass over every use of the word. For a word of many publishers and few
    // titles, the widest tier shows that the narrower tiers need not be told apart.
    let widest =
      rest.all.count <= Ranking.maxScored
      ? rest : try expressions.last.map(matches)?.union(first)
    if let widest, widest.all.count <= Ranking.maxScored {
      next = widest
      expressions = []
    }
    var best = SortedIDs(all: [])
    while let tier = next, best.all.count + tier.all.count <= Ranking.maxScored {
      best = best.union(tier)
      remove(tier)
      try advance()
    }
    return best
  }

  mutating func remove(_ tier: SortedIDs) { rest = rest.subtracting(tier) }

  mutating func advance() throws {
    let expression = expressions.popFirst()
    next = try expression.map(matches)
  }

  /// Among the `rest`.
  func matches(of expression: String) throws -> SortedIDs {
    var ids: [Int] = []
    try db.scan(
      "SELECT rowid FROM book_search WHERE book_search MATCH \(expression) ORDER BY rowid"
    ) { row in
      if case let id = row.int(0), rest.contains(id) { ids.append(id) }
      return ids.count < maxRead
    }
    return SortedIDs(all: ids)
  }
}

/// Receives a list in parts, and keeps what falls in a window.
private struct PageFiller {
  private(set) var items: [Ranking.Item] = []
  private var toSkip: Int
  private let limit: Int

  init(_ window: Window) {
    toSkip = window.offset
    limit = window.limit
  }

  var isFull: Bool { items.count >= limit }

  mutating func add(_ more: some Collection<Ranking.Item>) {
    items += more.dropFirst(toSkip).prefix(limit - items.count)
    toSkip = max(0, toSkip - more.count)
  }

  mutating func add(byScore scored: [(item: Ranking.Item, score: Int)]) {
    add(scored.sorted { $0.score > $1.score }.map(\.item))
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
