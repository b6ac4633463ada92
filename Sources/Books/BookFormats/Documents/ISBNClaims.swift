import Basics
import BookModel
import Documents

/// The ISBNs that may be a file's own. Books also cite and advertise others, so each is checked: the
/// title that it is known by must be the file's.
package struct ISBNClaims: Sendable {
  package struct Claim: Sendable {
    package let isbn: ISBN
    /// Whether the ISBN is taken when nothing is known to check it by.
    package let isLikely: Bool
    /// Set when the ISBN is printed on one of the first pages.
    package var page: Int?
  }

  private static let maxClaims = 4

  /// The likeliest first.
  package let all: [Claim]
  package let headings: Headings
  package let hasCover: Bool

  /// Nil when no ISBN may be the file's own.
  package init?(_ metadata: Metadata, path: String, text: OuterPages) {
    let name = Junk.name(ofFile: path)
    let declared = (metadata.identifiers + [name]).flatMap { text in
      // Nine digits would pass for an SBN one time in eleven.
      let whole =
        text.utf8.count(where: \.isDigit) > 9 || text.hasSuffix("X") ? try? ISBN(text) : nil
      return whole.map { [$0] } ?? PrintedISBN.all(in: text).map(\.isbn)
    }
    let front = zip(1..., text.first).flatMap { number, page in
      let isImprint = page.contains("©") || page.contains("Copyright")
      return PrintedISBN.all(in: page).map {
        Claim(isbn: $0.isbn, isLikely: isImprint || $0.opensLine, page: number)
      }
    }
    let back = text.last.flatMap(PrintedISBN.all).map { Claim(isbn: $0.isbn, isLikely: false) }
    let claims = declared.map { Claim(isbn: $0, isLikely: true) } + front + back
    let ordered = claims.filter(\.isLikely) + claims.filter { !$0.isLikely }
    all = Array(ordered.uniqued(by: \.isbn).prefix(Self.maxClaims))
    guard !all.isEmpty else { return nil }
    let fileName = (try? ISBN(name)) == nil ? name : nil
    headings = Headings(title: Junk.title(metadata.title), fileName: fileName, pages: text.first)
    hasCover = metadata.hasCover
  }
}
