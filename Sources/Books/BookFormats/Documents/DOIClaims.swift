import Basics
import BookModel
import Documents

/// The DOIs on a file's first page. That may cite other works too, so the title that one is known by must stand there.
package struct DOIClaims: Sendable {
  private static let maxClaims = 3

  package let all: [DOI]
  private let letters: String
  private let headings: Headings

  /// Nil when it has none.
  package init?(_ metadata: Metadata, text: OuterPages) {
    guard let page = text.first.first else { return nil }
    let words = (metadata.identifiers + [page]).flatMap { $0.pieces(between: " \t\n") }
    let found = words.lazy.compactMap { word -> DOI? in
      guard word.has("/"), let start = word.firstRange(of: "10.")?.lowerBound else { return nil }
      var name = String(word[start...]).trimming(".,;:]\"'")
      if name.hasSuffix(")"), !name.has("(") { name = name.trimming(").") }
      return name.prefix { $0 != "/" }.count >= 7 ? DOI(name) : nil
    }
    all = Array(Array(found.prefix(50)).uniqued(by: \.self).prefix(Self.maxClaims))
    guard !all.isEmpty else { return nil }
    letters = Self.letters(in: String(page.prefix(1500)))
    headings = Headings(title: Junk.title(metadata.title), fileName: nil, pages: [page])
  }

  /// A paper's title may run over several lines, below the journal's own heading.
  package func isOwn(_ work: Book) -> Bool {
    let title = Self.letters(in: work.title)
    return headings.page(of: work) != nil
      || title.utf8.count >= 20 && letters.contains(title) && all.count == 1
      || title.utf8.count >= 20 && letters.prefix(400 + title.count).contains(title)
  }

  private static func letters(in text: String) -> String {
    String(text.folded.unicodeScalars.filter(\.isLetterOrNumber))
  }
}
