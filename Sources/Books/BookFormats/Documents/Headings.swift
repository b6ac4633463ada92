import Basics
import BookModel

/// Where a file may give its own title: its metadata, its name, and the top of its first pages.
/// Only letters and digits are compared, since title pages space and break their words freely.
package struct Headings: Sendable {
  /// A line is cut wherever a title might end.
  private typealias Piece = (letters: String, opensLine: Bool)

  private static let maxLines = 16
  private static let longestLine = 120
  private static let maxPiecesInTitle = 6
  /// A shorter title may be the first words of any text.
  private static let shortestOpening = 12
  /// What follows a separator may be a subtitle, an edition or an author.
  private static let separators = [":", ",", "(", ";", " / ", " - ", " – ", "—"]

  private let title: String?
  private let names: [[Piece]]
  private let pages: [[Piece]]

  init(title: String?, fileName: String?, pages: [String]) {
    self.title = title
    names = [title, fileName].compactMap { $0?.replacing(" - ", with: "\n") }.map(Self.pieces)
    self.pages = pages.map(Self.pieces)
  }

  /// The page, from 1, on which the book's title first stands by itself, or 0 for the file's own
  /// names. Nil when it is not this file's title.
  package func page(of book: Book) -> Int? {
    // A scan that is named by its ISBN has no heading that could contradict the title.
    guard !(names + pages).allSatisfy(\.isEmpty) else { return 0 }
    guard Self.index(of: book.title, in: names) == nil else { return 0 }
    guard let index = Self.index(of: book.title, in: pages) else { return nil }
    // A file whose own title stands on an earlier page is another book.
    if let own = title.flatMap({ Self.index(of: $0, in: pages) }), own < index { return nil }
    return index + 1
  }

  private static func index(of title: String, in pages: [[Piece]]) -> Int? {
    let forms = [title, title.pieces(between: ":(").first ?? title]
      .map { withoutArticle(letters(in: $0.folded)) }.filter { !$0.isEmpty }
    return pages.firstIndex { pieces in
      func text(_ pieces: ArraySlice<Piece>) -> String {
        withoutArticle(pieces.map(\.letters).joined())
      }
      let opening = text(pieces[...])
      return forms.contains { $0.utf8.count >= shortestOpening && opening.hasPrefix($0) }
        || pieces.indices.contains { start in
          pieces[start].opensLine
            && (1...maxPiecesInTitle).contains {
              forms.contains(text(pieces[start...].prefix($0)))
            }
        }
    }
  }

  private static func pieces(of text: String) -> [Piece] {
    text.pieces(between: "\n").prefix(maxLines).flatMap { line in
      let line = String(line.unicodeScalars.prefix(longestLine)).folded.replacing(
        " by ", with: ",by ")
      return separators.reduce([line]) { parts, mark in parts.flatMap { $0.pieces(around: mark) } }
        .map(letters).filter { !$0.isEmpty }.enumerated().map { ($1, $0 == 0) }
    }
  }

  private static func letters(in text: String) -> String {
    let scalars = text.replacing("&", with: "and").unicodeScalars
    return String(scalars.filter { $0.properties.isAlphabetic || $0.properties.numericType != nil })
  }

  /// Catalogues often drop a title's article.
  private static func withoutArticle(_ letters: String) -> String {
    letters.hasPrefix("the") ? String(letters.dropFirst(3)) : letters
  }
}
