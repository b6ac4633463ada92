import Basics

/// A series, and the book's number if the text marks one. A bare number, as in "Area 51", is part of
/// the name.
package struct WrittenSeries: Equatable {
  package var name: String
  package var index: Double?
  /// False when the text says more: a second series, or a range of numbers.
  package var isWhole = true
}

extension WrittenSeries {
  package init(_ text: String) {
    self.init(name: text)
    guard text.utf8.count <= 1_000 else { return }
    let several = text.piecesOutsideBrackets(around: ["|", ";"])
    if several.count > 1,
      let first = Self.numbered(several[0]) ?? (text.has("|") ? .init(name: several[0]) : nil)
    {
      self = first
      isWhole = false
    } else if let numbered = Self.numbered(text) {
      self = numbered
    }
  }

  private static func numbered(_ text: String) -> WrittenSeries? {
    if let (before, inside) = text.anyBracketedEnding {
      guard let found = endingNumber(in: words(of: inside)), found.before.isEmpty,
        found.isLabelled || found.index.map({ $0 < firstYear }) == true
      else { return nil }
      return series(before, found.index)
    }
    let words = words(of: text)
    // "Book 3 of Fen Tales".
    if words.count > 3, words[2].lowercased() == "of", Int(words[3]) == nil,
      let found = endingNumber(in: words[..<2]), found.isLabelled
    {
      return series(words[3...].joined(separator: " "), found.index)
    }
    guard let found = endingNumber(in: words), let last = found.before.last else { return nil }
    let isSetOff =
      [",", ";", "-", "–", "—"].contains(last) || last.hasSuffix(",") || last.hasSuffix(";")
    guard found.isLabelled || isSetOff && found.index.map({ $0 < firstYear }) == true else {
      return nil
    }
    return series(found.before.joined(separator: " "), found.index)
  }

  private static func series(_ name: String, _ index: Double?) -> WrittenSeries? {
    var name = name[...]
    while let last = name.last, " ,;:-–—".contains(last) { name.removeLast() }
    return name.isEmpty
      ? nil : WrittenSeries(name: String(name), index: index, isWhole: index != nil)
  }

  /// With a `#` or the dot of "Vol.3" ending its word.
  private static func words(of text: String) -> ArraySlice<String> {
    text.singleSpaced.pieces(between: " ").flatMap { word -> [String] in
      if let (before, after) = word.halves(at: "#"), after.utf8.first?.isDigit == true {
        return [before, "#", after].filter { !$0.isEmpty }
      }
      guard let (label, after) = word.halves(at: "."), !after.isEmpty,
        labels.contains(label.keyword)
      else { return [word] }
      return [label, after]
    }[...]
  }

  /// `3`, `# 3`, `Book Three` or `Vol. 3 of 5`. A range has no index.
  private static func endingNumber(in words: ArraySlice<String>)
    -> (before: ArraySlice<String>, index: Double?, isLabelled: Bool)?
  {
    var words = words
    if words.count > 2, words.dropLast().last == "of", words.last.flatMap({ Int($0) }) != nil {
      words.removeLast(2)
    }
    guard let number = words.popLast() else { return nil }
    let count = words.count
    if words.last == "#" { words.removeLast() }
    if let label = words.last, labels.contains(label.keyword) {
      // In "The Jungle Book #2" the mark is the label, and the word is part of the name.
      let isSetOff = words.dropLast().last.map { $0.last?.isLetter == false } ?? true
      if words.count == count || isSetOff { words.removeLast() }
    }
    let isLabelled = words.count < count
    if number.utf8.first?.isDigit == true, let index = WrittenNumber.decimal(number) {
      return (words, index, isLabelled)
    }
    guard isLabelled else { return nil }
    if let index = WrittenNumber.spelled[number.keyword] { return (words, Double(index), true) }
    let ends = number.replacing("–", with: "-").pieces(between: "-")
    return ends.count == 2 && ends.allSatisfy { Int($0) != nil } ? (words, nil, true) : nil
  }

  /// From here on a number with no label is taken for a year.
  private static let firstYear = 1_000.0

  private static let labels = """
    book books bk volume volumes vol v no nr n° nº num number part pt band bd buch teil tome t tomo
    livre libro livro volumen deel del том книга
    """.keywordSet
}
