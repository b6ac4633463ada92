import Basics
import BookModel
import Library

/// What is looked for in the text of files: words, and phrases in quotation marks.
struct PassageQuery {
  private static let maxTerms = 32
  private static let maxWordsInPhrase = 64
  private static let maxHyphens = 8
  private static let quotes = Set("\"“”„«»".unicodeScalars)

  /// A page must have every term.
  let terms: [SearchTerm]

  init(_ text: String) {
    let parts = text.unicodeScalars.prefix(4_000)
      .split(omittingEmptySubsequences: false, whereSeparator: Self.quotes.contains)
    let terms = parts.enumerated().flatMap { index, part in
      index.isMultiple(of: 2)
        ? part.split(whereSeparator: \.isSpace).map { Self.term(Array($0), isQuoted: false) }
        : [Self.term(Array(part), isQuoted: true)]
    }
    self.terms = Array(terms.compactMap(\.self).prefix(Self.maxTerms))
  }

  var expression: String {
    terms.map { term in
      let choices = term.phrases.map {
        SearchTerm.Phrase(tokens: PassageWords.phrase(of: $0.tokens), isPrefix: $0.isPrefix)
      }
      return "(\(choices.map(\.expression).joined(separator: " OR ")))"
    }.joined(separator: " AND ")
  }

  /// For the pages that have all the terms in a row. Nil when there is only one term.
  var expressionInARow: String? {
    guard terms.count > 1 else { return nil }
    let tokens = PassageWords.phrase(of: terms.map(\.word.text).joined(separator: " "))
    return SearchTerm.Phrase(tokens: tokens, isPrefix: false).expression
  }

  /// Nothing tells "well-" at a line end from "regis-", so the page may have "wellknown" for
  /// "well-known".
  private static func term(_ scalars: [Unicode.Scalar], isQuoted: Bool) -> SearchTerm? {
    let hyphens = scalars.indices.filter { scalars[$0].isHyphen }.prefix(maxHyphens)
    let spellings =
      ([scalars] + hyphens.map { scalars[..<$0] + scalars[($0 + 1)...] }.map(Array.init))
      .map { spelling in
        Words(of: String(String.UnicodeScalarView(spelling))).all.map(\.tokens).joined(
          separator: " "
        )
        .split(separator: " ").prefix(maxWordsInPhrase).joined(separator: " ")
      }.uniqued { $0 }
    guard let tokens = spellings.first, !tokens.isEmpty else { return nil }
    // A short word is the prefix of too many other words.
    let isPrefix = !isQuoted && !tokens.utf8.contains(0x20) && !PassageWords.isShort(tokens.utf8)
    return SearchTerm(
      Words.Word(text: tokens), phrases: spellings.map { .init(tokens: $0, isPrefix: isPrefix) })
  }
}
