import Basics
import BookModel

/// A report's problems, in which those that differ only in a value or a number are listed together.
struct ProblemList: Sendable {
  struct Problem: Sendable {
    /// Zero for the file as a whole.
    let row: Int
    var message: String
    let skipped: Bool
    var count = 1
    var rows: [Int]
  }

  static let maxListed = 1_000
  /// Of one kind, before the rest are one entry.
  private static let maxAlike = 5

  private var problems: [Problem] = []
  /// By kind, how many there have been and where the last entry is.
  private var kinds: [Int: (count: Int, last: Int)] = [:]

  mutating func add(_ message: String, row: Int, skipped: Bool, mayGroup: Bool) {
    let kind = Self.kind(of: message)
    if mayGroup, let (count, last) = kinds[kind], count > Self.maxAlike {
      problems[last].count += 1
      if problems[last].rows.count < Self.maxListed { problems[last].rows.append(row) }
    } else if problems.count < Self.maxListed {
      kinds[kind] = ((kinds[kind]?.count ?? 0) + 1, problems.count)
      problems.append(
        Problem(row: row, message: message, skipped: skipped, rows: row == 0 ? [] : [row]))
    }
  }

  var all: [Problem] {
    problems.sorted { $0.row < $1.row }.map { problem in
      var problem = problem
      if problem.count > 1 {
        problem.message += " The same goes for \((problem.count - 1).counting("more row"))."
      }
      return problem
    }
  }

  /// A hash of the message without its digits and what it quotes.
  private static func kind(of message: String) -> Int {
    let bytes = message.utf8
    let (first, last) = (
      bytes.firstIndex(of: .quote) ?? bytes.endIndex, bytes.lastIndex(of: .quote) ?? bytes.endIndex
    )
    var hash = StableHash()
    for byte in [bytes[..<first], bytes[last...]].joined() where !byte.isDigit {
      hash.add(byte: byte)
    }
    return hash.value
  }
}
