import Basics

/// A text that has no place in its field after a merge.
package struct DisplacedText: Sendable, Equatable {
  package let field: String
  package let text: String
  /// Whether the local side had it.
  package let wasReplaced: Bool

  package init(field: String, text: String, wasReplaced: Bool) {
    self.field = field
    self.text = text
    self.wasReplaced = wasReplaced
  }

  /// A note that holds the text as it is, and says in its comment where it came from. `note` is the one
  /// whose text or comment it was.
  package func note(from source: String, beside note: Note? = nil) -> Note {
    var kept = Note(text: text)
    kept.page = note?.page
    kept.filePage = note?.filePage
    kept.file = note?.file
    kept.fileOffset = note?.fileOffset
    kept.location = note?.location
    if field == "text", let note { kept.kind = note.kind }
    let subject =
      switch field {
      case "text": "Another version of this \(kept.kind.rawValue)"
      case "comment": "A remark" + (note?.text.map { " on \"\($0.singleSpaced.excerpt)\"" } ?? "")
      default: "A \(field)"
      }
    kept.comment =
      wasReplaced ? "\(subject), replaced by \(source)." : "\(subject), from \(source)."
    return kept
  }
}
