import BookModel

/// A normalized book, with all that matching and saving it need and that the library has no say in.
/// An import prepares its books on a second thread. It is a class, so that it is never copied.
package final class PreparedBook: Sendable {
  package let profile: BookProfile
  /// The keys that it is stored under, and those that books like it would have.
  let matchKeys: MatchKeys
  let candidateKeys: MatchKeys
  let words: SearchIndex.Entry

  package var book: Book { profile.book }

  package init(_ book: Book) {
    profile = BookProfile(book)
    matchKeys = MatchKeys(profile, isRemoved: false, withOwnNumbers: false)
    candidateKeys = MatchKeys(profile, isRemoved: false, withOwnNumbers: true)
    words = SearchIndex.Entry(of: book)
  }

  /// Prepares `book`, unless it is this one still.
  package func changed(to book: Book) -> PreparedBook {
    book == profile.book ? self : PreparedBook(book)
  }
}
