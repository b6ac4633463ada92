import Basics
import JSON

extension Session {
  /// Shows the `conflicts` of a merge. A terminal gets the first ten.
  func warn(ofConflictsIn result: JSON, remedy: String? = nil) {
    let conflicts = result["conflicts"].items
    guard !conflicts.isEmpty, !wantsJSON else { return }
    let shown = conflicts.prefix(errors.isTerminal ? 10 : .max)
    for conflict in shown {
      let (kept, offered) = (conflict["kept"].excerpt.text, conflict["offered"].excerpt.text)
      warn(
        "\"\(conflict["title"].plain)\" keeps its \(conflict["field"].plain) \(kept), and not \(offered)."
      )
    }
    let rest = (result["conflictsTotal"].int ?? conflicts.count) - shown.count
    let closing = [rest > 0 ? "And \(rest) more. --json lists them." : nil, remedy].compactMap(
      \.self)
    if !closing.isEmpty { warn(closing.joined(separator: " ")) }
  }
}
