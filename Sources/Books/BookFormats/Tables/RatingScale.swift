import BookModel

/// The best mark of a column of ratings, which its header or else its marks tell.
struct RatingScale {
  private static let bests: [Double] = [5, 10, 20, 100]
  private static let linkingWords = "out of sur von sobre su de van op z из max".keywordSet

  private let stated: Double?
  /// How many marks need each of `bests`, and how many are exactly 10.
  private var counts = [0, 0, 0, 0]
  private var tens = 0

  init(header: String) { stated = Self.split(header)?.best }

  /// The two parts of `Score /5`, `Rating (1-10)`, `Note sur 20` or `Rating %`.
  static func split(_ header: String) -> (name: String, best: Double)? {
    guard header.utf8.count < 100,
      let end = header.utf8.firstIndex(where: { $0.isDigit || "([/%".utf8.contains($0) })
    else { return nil }
    let last = header.utf8.split { !$0.isDigit }.last.flatMap { Double(String(utf8: $0)) }
    guard let best = last ?? (header.has("%") ? 100 : nil), bests.contains(best) else { return nil }
    var words = String(utf8: header.utf8[..<end]).pieces(between: " ")
    while words.count > 1, linkingWords.contains(words[words.count - 1].keyword) {
      words.removeLast()
    }
    return (words.joined(separator: " "), best)
  }

  mutating func observe(_ text: String) {
    guard let mark = WrittenNumber.decimal(text), mark > 0,
      let index = Self.bests.firstIndex(where: { mark <= $0 })
    else { return }
    counts[index] += 1
    if mark == 10 { tens += 1 }
  }

  /// A lone high mark among many low ones is a slip of the finger, as 45 is for 4.5.
  var best: Double {
    if let stated { return stated }
    let total = counts.reduce(0, +)
    if counts[3] * 2 > total { return 100 }
    if counts[2] > 1, counts[2] * 4 > total { return 20 }
    let isOutOfTen =
      counts[1] > 1 ? counts[1] * 20 >= total : counts[1] == 1 && total <= (tens == 1 ? 10 : 2)
    return isOutOfTen ? 10 : 5
  }

  var isInferred: Bool { stated == nil && best != 5 }
}
