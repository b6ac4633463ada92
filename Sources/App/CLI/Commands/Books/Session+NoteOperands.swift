import Basics
import JSON

extension Session {
  /// Parts the operands into a book and a text. Words that go on spelling the title belong to the book, and where
  /// that cannot be told nothing is guessed.
  func bookAndText() throws -> (book: JSON, text: ArraySlice<String>) {
    guard let first = operands.first else { throw usageError("Name a book.") }
    guard operands.count > 1, let second = operands.dropFirst().first?.nameWords.first else {
      return (try book(named: first), operands.dropFirst())
    }
    var best = (count: 1, isClear: true)
    let params: JSON = [
      "query": .string("\(first) \(second)"), "select": ["title", "subtitle", "authors"],
    ]
    try forEachPage(of: "listBooks", "books", params, limit: 2000) { page in
      for book in page["books"].items {
        let spelt = Self.spelling(of: book, in: operands.map(\.nameWords))
        if spelt.count > best.count || spelt.count == best.count && spelt.isClear { best = spelt }
      }
    }
    let name = operands.prefix(best.count).joined(separator: " ")
    guard best.isClear else {
      throw usageError(
        "It is not clear where the title ends in '\(words?.excerpt ?? "")'. Put the book in quotes, and the text too."
      )
    }
    return (try book(named: name), operands.dropFirst(best.count))
  }

  /// How many operands spell the book's name, and whether it is clear that they end there.
  private static func spelling(of book: JSON, in operands: [[String]]) -> (
    count: Int, isClear: Bool
  ) {
    let title = book["title"].plain.nameWords
    let whole = title + book["subtitle"].plain.nameWords
    let known = Set(whole + book["authors"].plain.nameWords)
    if operands.allSatisfy({ !$0.isEmpty && $0.allSatisfy(known.contains) }) {
      return (operands.count, true)
    }
    var (next, count) = (0, 0)
    var ends: [Int] = []
    spelling: for (index, words) in operands.enumerated() where !words.isEmpty {
      var position = next
      for word in words {
        let mayBeCut = index == operands.count - 1 && word.count > 2
        // Only a telling word may follow some that were left out.
        let reach =
          position == 0 || word.count > 3 ? whole[position...] : whole[position...].prefix(1)
        guard let found = reach.firstIndex(where: { $0 == word || mayBeCut && $0.hasPrefix(word) })
        else { break spelling }
        position = found + 1
      }
      (next, count) = (position, index + 1)
      if next == title.count || next == whole.count || count == operands.count {
        ends.append(count)
      }
    }
    guard count > 1, count < operands.count else { return (max(1, count), true) }
    // Words that stop partway through a title or subtitle could as well be the start of the text.
    return (count, ends.last == count)
  }
}
