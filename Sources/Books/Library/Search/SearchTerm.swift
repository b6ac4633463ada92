import BookModel
import Database

/// One word of a query, with the other ways in which it may be written.
package struct SearchTerm {
  /// Tokens that follow each other.
  package struct Phrase {
    package let tokens: String
    /// Whether the last token may be the start of a longer word.
    package let isPrefix: Bool
    /// The phrase as `IndexedText` looks for it, made once for the hundreds of rows that are
    /// scored.
    let asStart, asWhole: [CChar]

    package init(tokens: String, isPrefix: Bool = true) {
      self.tokens = tokens
      self.isPrefix = isPrefix
      asStart = Array(" \(tokens)".utf8CString)
      asWhole = Array(" \(tokens) ".utf8CString)
    }

    /// Words hold no quotes, so quoting makes them plain text.
    package var expression: String { "\"\(tokens)\"" + (isPrefix ? "*" : "") }
  }

  package let word: Words.Word
  /// The word itself comes first.
  package private(set) var phrases: [Phrase]

  init(_ word: Words.Word) {
    self.word = word
    phrases = [Phrase(tokens: word.tokens)]
  }

  package init(_ word: Words.Word, phrases: [Phrase]) {
    self.word = word
    self.phrases = phrases
  }

  /// "and" is left out, since a title may have "&" for it.
  static func terms(of words: [Words.Word], in db: Connection) throws -> [SearchTerm] {
    try words.indices.filter { words[$0].text != "and" || words.count == 1 }.map { index in
      var term = SearchTerm(words[index])
      guard words.count <= 12, !term.word.isUnspaced else { return term }
      term.phrases += try term.otherSpellings(after: index > 0 ? words[index - 1] : nil).filter {
        try db.int("SELECT 1 FROM book_search WHERE book_search MATCH \($0.expression)") != nil
      }
      return term
    }
  }

  /// "night watch" for "nightwatch" and the other way round, and "j r r" for "jrr".
  private func otherSpellings(after previous: Words.Word?) -> [Phrase] {
    let letters = Array(word.text.unicodeScalars)
    func text(_ letters: some Sequence<Unicode.Scalar>) -> String {
      String(String.UnicodeScalarView(letters))
    }
    var phrases = previous.map { $0.isUnspaced ? [] : [Phrase(tokens: $0.text + word.text)] } ?? []
    guard (2...24).contains(letters.count) else { return phrases }
    if letters.count <= 4, letters.allSatisfy(\.properties.isAlphabetic) {
      phrases.append(
        Phrase(tokens: letters.map(String.init).joined(separator: " "), isPrefix: false))
    }
    // Shorter parts would find "The Martian" for "them".
    for cut in 1..<letters.count {
      let startsNumber =
        letters[cut - 1].properties.isAlphabetic != letters[cut].properties.isAlphabetic
      guard startsNumber || cut >= 2 && letters.count - cut >= (cut >= 4 ? 2 : 3) else { continue }
      phrases.append(Phrase(tokens: text(letters[..<cut]) + " " + text(letters[cut...])))
    }
    return phrases
  }

  /// An expression for `book_search`. Of a long unspaced run it has only the start, as
  /// `Words.selection` explains.
  func expression(wholeWords: Bool = false) -> String {
    if word.isUnspaced { return Phrase(tokens: word.start.tokens, isPrefix: false).expression }
    let choices = phrases.map {
      Phrase(tokens: $0.tokens, isPrefix: $0.isPrefix && !wholeWords).expression
    }
    return "(\(choices.joined(separator: " OR ")))"
  }

  /// The books that have the term in `book_search`.
  var inNames: SQL {
    let rest: SQL =
      word.isUnspaced
      ? "AND instr(title || ' | ' || authors || ' | ' || other, \(word.tokens))" : ""
    return "SELECT rowid FROM book_search WHERE book_search MATCH \(expression()) \(rest)"
  }

  /// The books that have the term in `detail_search`, which keeps no positions and so finds no
  /// phrases.
  var inDetails: SQL {
    let tokens =
      word.isUnspaced ? word.start.tokens.split(separator: " ").map(String.init) : [word.text]
    let expression = tokens.map { Phrase(tokens: $0, isPrefix: !word.isUnspaced).expression }
    let rest: SQL = tokens.count > 1 ? "AND instr(text, \(word.tokens))" : ""
    return
      "SELECT rowid FROM detail_search WHERE detail_search MATCH \(expression.joined(separator: " ")) \(rest)"
  }
}
