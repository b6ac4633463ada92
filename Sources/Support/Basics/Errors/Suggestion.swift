/// Words the help for a name that is not known.
package enum Suggestion {
  /// "Did you mean 'title'?", or nil when no known name is close.
  package static func nearest(to name: String, among known: [String]) -> String? {
    guard name.utf8.count <= 64 else { return nil }
    let typed = letters(name)
    let ranked = known.map { (name: $0, distance: distance(typed, letters($0))) }
    guard let best = ranked.min(by: { $0.distance < $1.distance }),
      best.distance <= max(1, typed.count / 3)
    else { return nil }
    return "Did you mean '\(best.name)'?"
  }

  /// The nearest name, or else all of them.
  package static func help(for name: String, among known: [String]) -> String {
    if known.isEmpty { return "None are accepted." }
    return nearest(to: name, among: known) ?? "Accepted: \(known.joined(separator: ", "))."
  }

  private static func letters(_ name: String) -> [Unicode.Scalar] {
    name.lowercased().unicodeScalars.filter { $0 != "_" && $0 != "-" }
  }

  /// Tells most words apart far faster than their distance does.
  package static func letterSet(_ word: [Unicode.Scalar]) -> UInt64 {
    word.reduce(0) { $0 | 1 << ($1.value % 64) }
  }

  /// Insertions, deletions, replacements and swaps of neighbours. It is not generic, because
  /// unspecialised calls from other modules were half the time of correcting a typo.
  package static func distance(_ left: [Unicode.Scalar], _ right: [Unicode.Scalar]) -> Int {
    // A typo is compared with thousands of words, so the last three rows share one buffer.
    let width = right.count + 1
    var costs = [Int](repeating: 0, count: 3 * width)
    for j in 0..<width { costs[j] = j }
    var before = 2 * width
    var above = 0
    var row = width
    for (i, letter) in left.enumerated() {
      costs[row] = i + 1
      for (j, other) in right.enumerated() {
        let replacing = costs[above + j] + (letter == other ? 0 : 1)
        var cost = min(costs[row + j] + 1, costs[above + j + 1] + 1, replacing)
        if i > 0, j > 0, letter == right[j - 1], left[i - 1] == other {
          cost = min(cost, costs[before + j - 1] + 1)
        }
        costs[row + j + 1] = cost
      }
      (before, above, row) = (above, row, before)
    }
    return costs[above + right.count]
  }
}
