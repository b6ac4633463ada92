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
    for piece in Array(page.utf8).split(separator: 0x0A) {
      let text = String(decoding: piece, as: UTF8.self).cleaned.singleSpaced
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
    let words = Array(Words(of: line).indexText.utf8).split(separator: space)
    let shortWords = words.filter(isShort).uniqued { $0.reduce(0) { $0 << 8 | Int($1) } }
    return String(
      decoding: tokens(of: words) + shortWords.joined(separator: [space]), as: UTF8.self)
  }

  /// The tokens that follow each other on a page that has these words, which are between spaces.
  static func phrase(of text: String) -> String {
    let words = Array(text.utf8).split(separator: space)
    return words.count < 2 ? text : String(decoding: tokens(of: words).dropLast(), as: UTF8.self)
  }

  static func isShort(_ word: some Collection<UInt8>) -> Bool { word.count <= longestShortWord }

  private static func tokens(of words: [ArraySlice<UInt8>]) -> [UInt8] {
    var tokens = [UInt8]()
    var previous = ArraySlice<UInt8>?.none
    for word in words {
      if let previous, isShort(previous) || isShort(word) {
        for half in [previous, word] {
          tokens.append(joiner)
          tokens += half
        }
        tokens.append(space)
      }
      if !isShort(word) {
        tokens += word
        tokens.append(space)
      }
      previous = word
    }
    return tokens
  }
}
