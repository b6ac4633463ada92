import Basics
import BookModel

/// The part of a text that shows why it was found.
package struct Snippet: Sendable {
  private static let length = 160
  private static let lead = 30

  /// Plain text on one line.
  package private(set) var text = ""
  /// The words that matched, counted in Unicode scalars.
  package private(set) var matches: [Range<Int>] = []
  /// In the whole text: the first match that is shown, with those that follow it directly.
  package private(set) var span = TextSpan(offset: 0, length: 0)
  /// Which of the terms the snippet shows.
  private var terms: Set<Int> = []

  /// The title and authors, unless some word is only in another field.
  init(of book: Book, terms: [SearchTerm]) {
    let names = [[book.title, book.subtitle ?? ""], book.authors].map { $0.filter { !$0.isEmpty } }
    let line = [names[0].joined(separator: ": "), names[1].joined(separator: ", ")].filter {
      !$0.isEmpty
    }
    self.init(of: line.joined(separator: " — "), terms: terms)
    var book = book
    let unseen = Set(terms.indices).subtracting(self.terms)
    var highest = 0
    for column in [.other, .details] as [RecordField<Book>.Search] {
      SearchIndex.forEachText(of: &book, in: column) { text in
        guard highest < unseen.count else { return }
        let snippet = Snippet(of: text, terms: terms)
        let count = snippet.terms.intersection(unseen).count
        if count > highest { (self, highest) = (snippet, count) }
      }
    }
  }

  package init(of whole: String, terms: [SearchTerm]) {
    let scalars = Array(whole.unicodeScalars)
    let found = Self.find(terms, in: scalars)
    func shown(from start: Int) -> [(range: Range<Int>, term: Int)] {
      found.filter { $0.range.lowerBound >= start && $0.range.lowerBound < start + Self.length }
    }
    let starts = [0] + found.map { max(0, $0.range.lowerBound - Self.lead) }
    let counts = starts.map { Set(shown(from: $0).map(\.term)).count }
    var start = starts[counts.firstIndex(of: counts.max() ?? 0) ?? 0]
    let inside = shown(from: start)
    // The ends move inwards to a space, where there is one outside the matches.
    var end = min(scalars.count, start + Self.length + Self.lead)
    let first = inside.first?.range.lowerBound ?? start
    let last = min(end, max(start + Self.length, inside.map(\.range.upperBound).max() ?? 0))
    if start > 0, let space = scalars[start..<first].firstIndex(where: \.isSpace) {
      start = space + 1
    }
    if end < scalars.count, let space = scalars[last..<end].firstIndex(where: \.isSpace) {
      end = space
    }
    if let opening = inside.first?.range {
      let closing = inside.reduce(opening.upperBound) {
        $1.range.lowerBound <= $0 + 2 ? max($0, $1.range.upperBound) : $0
      }
      span = TextSpan(of: opening.lowerBound..<closing, in: scalars)
    }
    let before = start > 0 ? "…" : ""
    let after = end < scalars.count ? "…" : ""
    text =
      before + String(String.UnicodeScalarView(scalars[start..<end].map { $0.isSpace ? " " : $0 }))
      + after
    let shift = before.count - start
    for (range, term) in inside {
      self.terms.insert(term)
      let lower = range.lowerBound + shift
      let upper = min(range.upperBound, end) + shift
      if let previous = matches.last, previous.upperBound > lower {
        matches[matches.count - 1] = previous.lowerBound..<max(previous.upperBound, upper)
      } else {
        matches.append(lower..<upper)
      }
    }
  }

  /// The first matches, in their order.
  private static func find(_ terms: [SearchTerm], in scalars: [Unicode.Scalar]) -> [(
    range: Range<Int>, term: Int
  )] {
    let phrases = terms.enumerated().flatMap { index, term in
      term.phrases.map {
        (tokens: $0.tokens.split(separator: " ").map(\.utf8), isPrefix: $0.isPrefix, term: index)
      }
    }
    let longest = phrases.map(\.tokens.count).max() ?? 0
    var found = [(range: Range<Int>, term: Int)]()
    var recent = [(start: Int, forms: [String.UTF8View.SubSequence])]()
    let firstWords = phrases.compactMap { phrase in
      phrase.tokens.first.map {
        (letters: Array($0), isPrefix: phrase.isPrefix && phrase.tokens.count == 1)
      }
    }
    var start = 0
    var wordsToRead = 0
    while start < scalars.count, found.count < 100, longest > 0 {
      // With one term no later part is better than the first part that shows the term.
      if terms.count == 1, let first = found.first, start > first.range.upperBound + 2 * length {
        break
      }
      guard !Words.isSeparator(scalars[start]) else {
        start += 1
        continue
      }
      // Folding each word of a long page is slow, so words that can be in no match are passed over.
      let plainEnd = endOfPlainWord(at: start, in: scalars)
      let end = plainEnd ?? endOfToken(at: start, in: scalars)
      let mayOpen =
        plainEnd == nil
        || firstWords.contains { letters, isPrefix in
          (isPrefix || letters.count == end - start)
            && scalars[start..<end].starts(with: letters) { $0.value | 0x20 == $1 }
        }
      wordsToRead = mayOpen ? longest : wordsToRead - 1
      guard wordsToRead > 0 else {
        recent.removeAll(keepingCapacity: true)
        start = end
        continue
      }
      // "L'Étranger" has two forms.
      let forms = Words(of: String(String.UnicodeScalarView(scalars[start..<end]))).indexText.utf8
        .split(separator: 0x20)
      if !forms.isEmpty { recent = recent.suffix(longest - 1) + [(start, forms)] }
      for phrase in phrases where phrase.tokens.count <= recent.count && !forms.isEmpty {
        let tokens = recent.suffix(phrase.tokens.count)
        let isMatch = zip(tokens, phrase.tokens).allSatisfy { token, wanted in
          token.forms.contains {
            phrase.isPrefix && token.start == start
              ? $0.starts(with: wanted) : $0.elementsEqual(wanted)
          }
        }
        if isMatch, let first = tokens.first { found.append((first.start..<end, phrase.term)) }
      }
      start = end
    }
    return found.sorted { $0.range.lowerBound < $1.range.lowerBound }
  }

  /// Nil unless the token is all ASCII letters and digits, and so needs no folding but of its case.
  private static func endOfPlainWord(at start: Int, in scalars: [Unicode.Scalar]) -> Int? {
    for index in start..<scalars.count {
      switch scalars[index].value {
      case 0x30...0x39, 0x41...0x5A, 0x61...0x7A: continue
      default: return scalars[index].isASCII && Words.isSeparator(scalars[index]) ? index : nil
      }
    }
    return scalars.count
  }

  /// As in the index, each character of a script without spaces is a token.
  private static func endOfToken(at start: Int, in scalars: [Unicode.Scalar]) -> Int {
    guard !Words.isUnspaced(scalars[start]) else { return start + 1 }
    return scalars[start...].dropFirst().firstIndex {
      // Folding drops a soft hyphen and its like, so they end no word.
      $0 != "’" && Words.isSeparator($0)
        && ($0.isASCII || !$0.properties.isDefaultIgnorableCodePoint)
        || Words.isUnspaced($0)
    }
      ?? scalars.count
  }
}
