import BookFormats
import BookModel
import Library

/// Saves the highlights that are new to a book. One that has been extended, or has gained a remark,
/// changes the saved quote, and one that the user has edited or removed does not come back.
struct HighlightReconciler {
  let editor: LibraryEditor
  let saved: ImportedBook

  /// Returns those that it saved.
  func save(_ highlights: [Note]) throws -> [Note] {
    var index = QuoteIndex()
    try editor.library.forEachNote(of: saved.id) { index.append($0) }
    // With no places to compare, only a quote that the reader no longer has may have been extended.
    let incoming = Set(highlights.map(ValueHash.init))
    var gone = index.notes.indices.filter {
      saved.known.supplied(ValueHash(index.notes[$0]))
        && !incoming.contains(ValueHash(index.notes[$0]))
    }.suffix(100)
    var written: [Note] = []
    for note in highlights {
      let isNew = !saved.known.contains(ValueHash(note))
      let hasNewComment = note.commentHash.map { !saved.known.contains($0) } ?? false
      guard isNew || hasNewComment else { continue }
      let twin =
        index.twin(of: note)
        ?? gone.first { note.overlaps(index.notes[$0]) == nil && note.extends(index.notes[$0]) }
      guard let twin else {
        if isNew { written.append(try editor.addNote(note, to: saved.id)) }
        continue
      }
      gone.removeAll { $0 == twin }
      let before = index.notes[twin]
      let after = try editor.updateNote(id: before.id) { quote in
        if hasNewComment {
          if saved.known.supplied(quote.commentHash) { quote.comment = nil }
          quote.add(comment: note.comment)
        }
        guard note.extends(quote) else { return }
        quote.text = note.text
        quote.page = note.page ?? quote.page
        quote.location = note.location ?? quote.location
      }
      index.replace(at: twin, with: after)
      if after != before { written.append(note) }
    }
    return written
  }
}
