import Basics
import BookModel

/// How the text of a page is stored, and turned into the tokens of the index.
enum PassageWords {
  /// Every short word is indexed with its neighbours, as in `_of_the`, and a phrase is looked for
  /// by those pairs. A search by single words would read every place where "the" stands.
  private static let longestShortWord = 3
  private static let space: UInt8 = 0x20
  private static let joiner = UInt8(ascii: "_")

  /// The text on one line, with the words that were broken at a line end made whole.
  static func line(from page: String) -> String {
    var line = ""
    var isBroken = false
    for piece in page.withBytes({ $0.ranges(between: 0x0A).map($0.text) }) {
      let text = piece.cleaned.singleSpaced
      let scalars = text.unicodeScalars
      guard let first = scalars.first else { continue }
      if isBroken, first.properties.isLowercase {
        line.unicodeScalars.removeLast()
      } else if !line.isEmpty {
        line += " "
      }
      line += text
      isBroken =
        scalars.last?.isHyphen == true
        && scalars.dropLast().last?.properties.isAlphabetic == true
    }
    return line
  }

  /// The tokens of a page. Its short words come once more at the end, to be found by themselves.
  static func indexText(of line: String) -> String {
    tokens(of: Words(of: line).indexText, withShortWords: true)
  }

  /// The tokens that follow each other on a page that has these words, which are between spaces.
  static func phrase(of text: String) -> String {
    text.utf8.contains(space) ? tokens(of: text, withShortWords: false) : text
  }

  static func isShort(_ word: some Collection) -> Bool { word.count <= longestShortWord }

  private static func tokens(of text: String, withShortWords: Bool) -> String {
    text.withBytes { bytes in
      let words = bytes.ranges(between: space)
      // A word stands in two pairs and by itself, with at most four marks.
      return withUnsafeTemporaryAllocation(
        of: UInt8.self, capacity: 3 * bytes.count + 4 * words.count
      ) { tokens in
        var count = 0
        func put(_ mark: UInt8, _ word: Range<Int>) {
          if mark != space || count > 0 { tokens.put(mark, at: &count) }
          for index in word { tokens.put(bytes[index], at: &count) }
        }
        for (place, word) in words.enumerated() {
          if place > 0, isShort(words[place - 1]) || isShort(word) {
            put(space, 0..<0)
            put(joiner, words[place - 1])
            put(joiner, word)
          }
          if !isShort(word) { put(space, word) }
        }
        var seen = Set<Int>(minimumCapacity: 256)
        for word in words
        where withShortWords && isShort(word)
          && seen.insert(bytes[word].reduce(0) { $0 << 8 | Int($1) }).inserted
        {
          put(space, word)
        }
        return UnsafeBufferPointer(tokens).text(in: 0..<count)
      }
    }
  }
}
