import BookModel

/// A normalized book, with all that matching and saving it need and that the library has no say in.
/// An import prepares its books on a second thread, and hands them on: only one thread uses it at a time.
/// It is a class, so that it is never copied.
package final class PreparedBook: @unchecked Sendable {
  package let book: Book
  package private(set) lazy var profile = BookProfile(book)
  /// The keys that it is stored under, and those that books like it would have.
  private(set) lazy var matchKeys = MatchKeys(profile, isRemoved: false, withOwnNumbers: false)
  private(set) lazy var candidateKeys = MatchKeys(profile, isRemoved: false, withOwnNumbers: true)
  private(set) lazy var words = SearchIndex.Entry(of: book)
  /// Its first author's family name as the spelling tells it, and the citation key that follows from that.
  private(set) lazy var guess: (familyName: String?, citationKey: String) = {
    let familyName = book.authors.first.map { PersonName($0).family }
    return (familyName, CitationKey.proposal(for: book, familyName: familyName))
  }()
  private(set) lazy var emptyFields: FieldSet<Book> = {
    var book = book
    return FieldSet(emptyIn: &book)
  }()

  /// With `isLazy` each part is left until it is needed, which suits a book that is likely saved already.
  package init(_ book: Book, isLazy: Bool = false) {
    self.book = book
    guard !isLazy else { return }
    _ = (matchKeys, candidateKeys, words, emptyFields)
    if book.citationKey == nil { _ = guess }
  }

  /// Prepares `book`, unless it is this one still.
  package func changed(to book: Book) -> PreparedBook {
    book == self.book ? self : PreparedBook(book)
  }
}
