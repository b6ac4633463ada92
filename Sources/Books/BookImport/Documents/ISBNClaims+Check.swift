import BookFormats
import BookModel
import Library

extension ISBNClaims {
  /// Gives the record the ISBN that fits it best, and what a service knows of that.
  func applyBest(to record: inout ImportRecord, lookups: ImportLookups, library: Library) throws {
    var fits: [(book: Book, page: Int)] = []
    var unchecked = [Claim]()
    var misfits = [String]()
    for claim in all {
      guard
        var book = try lookups.book(claim.isbn.digits)
          ?? Self.names(ofSaved: claim.isbn, in: library)
      else {
        unchecked.append(claim)
        continue
      }
      book.isbn = claim.isbn
      // A citation has the title on the same page.
      if let page = headings.page(of: book), claim.isLikely || page != claim.page || page == 1 {
        fits.append((book, page))
      } else if claim.isLikely {
        misfits.append(
          "Its ISBN \(claim.isbn.digits) is left out: that is \(book.label), which does not fit its text."
        )
      }
    }
    if var book = fits.min(by: { $0.page < $1.page })?.book {
      if hasCover { book.coverURL = nil }
      book.files = []
      book.fill(from: record.book)
      record.book = book
    } else if let claim = unchecked.first(where: \.isLikely) {
      record.book.isbn = claim.isbn
      record.warnings += try [lookups.explanation(for: claim.isbn.digits)].compactMap(\.self)
    } else {
      record.warnings += misfits.prefix(1)
    }
  }

  /// Only its names, since the rest is the user's and not the file's.
  private static func names(ofSaved isbn: ISBN, in library: Library) throws -> Book? {
    guard let saved = try library.id(isbn: isbn).map(library.book(id:)) else { return nil }
    var book = Book(title: saved.title)
    book.subtitle = saved.subtitle
    book.authors = saved.authors
    return book
  }
}
