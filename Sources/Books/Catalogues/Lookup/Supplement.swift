import Basics
import BookModel
import Networking

/// What the services can add to a saved book.
package struct Supplement: Sendable {
  package let record: BookRecord
  package let sources: [String]
  package let attributions: [Attribution]

  /// False when the book has been given another ISBN since it was looked up.
  package func suits(_ book: Book) -> Bool { record.book.isbn == book.isbn }

  /// Fills the empty fields of `book`, and returns their names.
  package func apply(to book: inout Book) -> [String] {
    let before = book
    var found = record.book
    // A number that the user gave belongs to a series that only they know.
    if book.series == nil, book.seriesIndex != nil, book.seriesIndex != found.seriesIndex {
      found.series = nil
    }
    book.fill(from: found)
    return Book.infoFields.filter { $0.encode(book) != $0.encode(before) }.map(\.name)
  }
}

extension Supplement {
  package init(_ found: FoundBook) {
    self.init(record: found.record, sources: found.sources, attributions: found.attributions)
  }

  /// From the search result that has surely the title and the authors of `book`, if there is one.
  /// It gives no ISBN or identifier. Of an edition that is not the book's, it gives only what all
  /// editions share.
  init?(of book: Book, among results: [BookRecord], source: String, credit: Attribution) {
    let profile = BookProfile(book)
    let sure = results.compactMap { record -> (record: BookRecord, fits: Bool)? in
      guard let resemblance = profile.resemblance(to: BookProfile(record.book)),
        resemblance.evidence != .similarTitle
      else { return nil }
      return (record, resemblance.kind == .sameEdition && !Self.disagree(book, record.book))
    }
    guard !book.authors.isEmpty, let best = sure.first(where: \.fits) ?? sure.first else {
      return nil
    }
    var found = best.record.book
    if !best.fits {
      var work = Book(title: found.title)
      work.description = found.description
      work.subjects = found.subjects
      work.series = found.series
      work.seriesIndex = found.seriesIndex
      found = work
    }
    found.isbn = nil
    found.identifiers = [:]
    self.init(record: BookRecord(found), sources: [source], attributions: [credit])
  }

  /// Stricter than `resemblance`, since the details of two editions must not end up in one book.
  private static func disagree(_ one: Book, _ other: Book) -> Bool {
    func differ<Value: Equatable>(_ value: (Book) -> Value?) -> Bool {
      value(one) != nil && value(other) != nil && value(one) != value(other)
    }
    return differ(\.published?.year) || differ(\.pages)
      || BookProfile(one).hasOtherPublisher(than: BookProfile(other))
  }
}

extension BookFinder {
  /// For a book with no ISBN: by its DOI, or else by its title and author.
  package func supplement(of book: Book, _ options: LookupOptions) async throws -> Supplement {
    if let doi = book.identifiers[Identifier.doi].flatMap(DOI.init), asksForDOIs(options) {
      var found = try await lookUp(doi, options)
      // A DOI covers the printed and the electronic book, so its ISBN would be a guess.
      found.dropISBN()
      return Supplement(found)
    }
    guard book.type == .book else {
      throw Failure(.noMatch, "It is no book, and has no DOI to look up.")
    }
    guard let author = book.authors.first else {
      throw Failure(.noMatch, "It has no ISBN, and no author to be sure of it by.")
    }
    var options = options
    options.language = book.language ?? options.language
    let results = try await search(
      BookSearch(
        query: nil, title: book.title, author: author, isbn: nil,
        window: Window(limit: 5, offset: 0)),
      options)
    guard
      let supplement = Supplement(
        of: book, among: results.answer.value.items, source: results.answer.source,
        credit: results.attribution)
    else {
      throw Failure(
        .noMatch, "It has no ISBN, and no book was found with just its title and authors.")
    }
    return supplement
  }
}
