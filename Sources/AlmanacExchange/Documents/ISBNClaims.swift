import AlmanacBooks
import AlmanacCore
import Documents

/// The ISBNs that may be a file's own. Books also cite and advertise others, so each is checked: the
/// title that it is known by must be the file's.
struct ISBNClaims {
  struct Claim {
    let isbn: ISBN
    /// Whether it is taken when nothing is known to check it by.
    let isLikely: Bool
    /// Set when it is printed on one of the first pages.
    var page: Int?
  }

  private static let mostClaims = 4

  /// The likeliest first.
  let all: [Claim]
  private let headings: Headings
  private let hasCover: Bool

  /// Nil when there is none.
  init?(_ metadata: Metadata, path: String, text: OuterPages) {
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
    all = Array(ordered.uniqued(by: \.isbn).prefix(Self.mostClaims))
    guard !all.isEmpty else { return nil }
    let fileName = (try? ISBN(name)) == nil ? name : nil
    headings = Headings(title: Junk.title(metadata.title), fileName: fileName, pages: text.first)
    hasCover = metadata.hasCover
  }

  /// Gives the record the ISBN that fits it best, and what a service knows of that.
  func applyBest(to record: inout ImportRecord, lookups: LookupResults, library: Library) throws {
    var fits: [(book: Book, page: Int)] = []
    var (unchecked, misfits) = ([Claim](), [String]())
    for claim in all {
      guard var book = try lookups.book(claim.isbn) ?? Self.names(ofSaved: claim.isbn, in: library)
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
      book.merge(record.book, overwriting: false)
      record.book = book
    } else if let claim = unchecked.first(where: \.isLikely) {
      record.book.isbn = claim.isbn
      record.warnings += try [lookups.explanation(for: claim.isbn)].compactMap(\.self)
    } else {
      record.warnings += misfits.prefix(1)
    }
  }

  /// Only its names, since the rest is the user's and not the file's.
  private static func names(ofSaved isbn: ISBN, in library: Library) throws -> Book? {
    guard let saved = try library.id(isbn: isbn).map(library.book(id:)) else { return nil }
    var book = Book(title: saved.title)
    (book.subtitle, book.authors) = (saved.subtitle, saved.authors)
    return book
  }
}
