import Basics
import BookModel

package enum SearchScope: String, Sendable, CaseIterable { case books, notes, files }

/// One thing that a search found.
package struct SearchHit: Sendable {
  package let book: Book
  /// Set when a note was found.
  package var note: Note?
  /// Set when a page of the book's file was found.
  package var filePage: Int?
  package var file: UID?
  /// As that page has it printed.
  package var label: String?
  package let snippet: Snippet
}

/// What a search tells besides its hits.
package struct SearchSummary: Sendable {
  package var total = 0
  package var correctedQuery: String?
  /// The books that have a file whose text could not be searched.
  package var unindexed = 0
}

extension Library {
  /// Finds what the user means, best first, with the passages of files after books and notes.
  /// `visit` is given the hits in the window.
  package func search(
    _ text: String, in scopes: Set<SearchScope>, among filter: BookFilter, window: Window,
    activity: Activity,
    searchFiles: ([LinkedFile], Window) throws -> Passages, visit: (SearchHit) throws -> Void
  ) throws -> SearchSummary {
    guard let text = text.nonBlank else { return SearchSummary() }
    var (found, corrected) = try matches(of: text, in: scopes, correctsTypos: scopes != [.files])
    if let allowed = try matches(of: filter) { try found.keep(books: allowed, db: db) }
    var passages = Passages()
    if scopes.contains(.files) {
      // A word that a file has is no typo, so a correction stands only when no page is found.
      let before = corrected == nil ? found.count : 0
      let shown = min(window.limit, max(0, before - window.offset))
      let rest = Window(limit: window.limit - shown, offset: max(0, window.offset - before))
      passages = try searchFiles(files(among: filter), rest)
      if corrected != nil, passages.total > 0 {
        (found, corrected) = try matches(of: text, in: scopes, correctsTypos: false)
      }
    }
    for item in try Ranking(of: found, in: self).items(in: window) {
      try activity.checkCancellation()
      switch item {
      case .book(let id):
        let book = try book(id: id)
        try visit(SearchHit(book: book, snippet: Snippet(of: book, terms: found.terms)))
      case .note(let id):
        let note = try note(id: id)
        let snippet = Snippet(of: note.searchedText ?? "", terms: found.terms)
        try visit(SearchHit(book: book(id: note.bookID), note: note, snippet: snippet))
      }
    }
    for hit in passages.hits {
      try visit(
        SearchHit(
          book: book(id: hit.bookID), filePage: hit.page, file: hit.file, label: hit.label,
          snippet: hit.snippet))
    }
    return SearchSummary(
      total: found.count + passages.total, correctedQuery: corrected, unindexed: passages.unindexed)
  }

  /// The best books, without the work of showing why.
  func ids(searching text: String, correctsTypos: Bool, limit: Int) throws -> [Int] {
    guard let text = text.nonBlank else { return [] }
    let found = try matches(of: text, in: [.books], correctsTypos: correctsTypos).found
    return try Ranking(of: found, in: self).items(in: Window(limit: limit, offset: 0)).compactMap {
      if case .book(let id) = $0 { id } else { nil }
    }
  }

  private func matches(of text: String, in scopes: Set<SearchScope>, correctsTypos: Bool) throws
    -> (found: SearchMatches, correctedQuery: String?)
  {
    let found = try SearchMatches(of: text, in: scopes, library: self)
    guard found.isEmpty, correctsTypos else { return (found, nil) }
    for guess in try Typos(db: db, scopes: scopes).corrections(of: Words(of: text)) {
      let matches = try SearchMatches(of: guess, in: scopes, library: self)
      if !matches.isEmpty { return (matches, guess) }
    }
    return (found, nil)
  }
}
