import Basics
import BookModel

/// An ISBN that a text labels as one. A bare number may be anything.
struct PrintedISBN: Equatable {
  let isbn: ISBN
  /// Whether the label opens its line, give or take a word such as "Print". In a citation it does not.
  let opensLine: Bool

  /// What may stand between the label and the number, as in "ISBN-13 (paperback): ".
  private static let longestGap = 30
  private static let longestNumber = 26

  static func all(in text: String) -> [PrintedISBN] {
    let dashes = Set("‐‑‒–—−".unicodeScalars)
    let plain = text.folded.unicodeScalars.map { dashes.contains($0) ? "-" : $0 }
    let bytes = Array(String(String.UnicodeScalarView(plain)).utf8)
    return bytes.ranges(of: "isbn".utf8).prefix(100).compactMap { label in
      let before = bytes[..<label.lowerBound].suffix(13)
      let starts = bytes.indices[label.upperBound...].prefix(longestGap).lazy.filter {
        bytes[$0].isDigit && !bytes[$0 - 1].isDigit
      }
      return starts.compactMap { number(at: bytes[$0...]) }.first.map {
        PrintedISBN(isbn: $0, opensLine: before.count < 13 || before.contains(0x0A))
      }
    }
  }

  /// The 13 or 10 digits that `bytes` start with, if the number can end there.
  private static func number(at bytes: ArraySlice<UInt8>) -> ISBN? {
    let run = bytes.prefix(longestNumber).prefix { $0.isDigit || "x- ".utf8.contains($0) }
    let places = run.indices.filter { !"- ".utf8.contains(run[$0]) }
    for length in [13, 10] where places.count >= length {
      let digits = places.prefix(length).map { run[$0] }
      let after = bytes[places[length - 1]...].dropFirst()
      // Otherwise ten digits from the midst of a misprinted number would pass one time in eleven.
      let goesOn = after.first?.isDigit == true || after.first == UInt8(ascii: "-")
      let isWhole = length == 13 ? after.first?.isDigit != true : !goesOn
      // Templates are filled with zeros.
      if isWhole, Set(digits.suffix(10).dropLast()).count > 1,
        let isbn = try? ISBN(String(utf8: digits))
      {
        return isbn
      }
    }
    return nil
  }
}
