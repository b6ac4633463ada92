import Basics
import JSON

extension Session {
  /// Shows the `conflicts` of a merge. A terminal gets the first ten.
  func warn(ofConflictsIn result: JSON, remedy: String? = nil) {
    let conflicts = result["conflicts"].items
    guard !conflicts.isEmpty, !wantsJSON else { return }
    let shown = conflicts.prefix(errors.isTerminal ? 10 : .max)
    for conflict in shown { warn(conflict.conflictInWords) }
    let rest = (result["conflictsTotal"].int ?? conflicts.count) - shown.count
    let closing = [rest > 0 ? "And \(rest) more. --json lists them." : nil, remedy].compactMap(
      \.self)
    if !closing.isEmpty { warn(closing.joined(separator: " ")) }
  }
}

extension JSON {
  var conflictInWords: String {
    let title = "\"\(self["title"].plain)\""
    guard self["field"] != "removed" else {
      return "\(title) keeps what one machine removed, since another had worked on it."
    }
    return
      "\(title) keeps its \(self["field"].plain) \(self["kept"].excerpt.text), and not \(self["offered"].excerpt.text)."
  }
}
