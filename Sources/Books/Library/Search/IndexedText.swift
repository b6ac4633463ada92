import Foundation

/// Text as the search tables hold it, to test one row without them.
struct IndexedText {
  enum Match: Comparable { case none, prefix, whole }

  private static let openings = [" ", " the ", " a ", " an "]

  private let padded: String

  init(_ indexText: String) { padded = " " + indexText + " " }

  var wordCount: Int { padded.utf8.count { $0 == 0x20 } - 1 }

  func match(of term: SearchTerm) -> Match { term.phrases.reduce(.none) { max($0, match(of: $1)) } }

  func match(of phrase: SearchTerm.Phrase) -> Match {
    guard strstr(padded, phrase.asStart) != nil else { return .none }
    return strstr(padded, phrase.asWhole) != nil
      ? .whole : phrase.isPrefix ? .prefix : .none
  }

  /// With or without an English article.
  func starts(with tokens: String) -> Bool {
    Self.openings.contains { opening in
      padded.utf8.starts(with: opening.utf8)
        && padded.utf8.dropFirst(opening.utf8.count).starts(with: tokens.utf8)
    }
  }
}
