import Basics
import BookModel
import Library

/// Saves the notes of a record that are new to its book. A note that the user has edited or
/// removed does not come back, and none is ever removed.
struct NoteReconciler {
  let update: BookUpdate

  private var editor: LibraryEditor { update.editor }
  private var saved: ImportedBook { update.saved }

  /// Returns the notes that it saved.
  func save(_ notes: [Note], ofRecordWithID hasID: Bool) throws -> [Note] {
    guard !notes.isEmpty else { return [] }
    let library = editor.library
    var present = try exchange(&saved.notes, with: nil) ?? NoteSet(of: saved.id, in: library)
    defer { saved.notes = present }
    let new = try present.missing(from: notes).filter { note in
      try (update.preference == .file || !saved.known.contains(ValueHash(note)))
        && !isJoinedFromSavedNotes(note)
    }
    var stale = new.isEmpty ? [] : try notesNoLongerIn(notes)
    var written: [Note] = []
    for note in new {
      var former = try note.uid.flatMap(library.note(uid:)).flatMap {
        $0.bookID == saved.id ? $0 : nil
      }
      if let former {
        // One that was edited here since stays as it is.
        guard stale.contains(former) || update.preference == .file else { continue }
      } else if update.skipsRemoved, try note.uid.map(library.hasEverHad(note:)) == true {
        continue
      } else if note.createdAt == nil,
        let index = stale.firstIndex(where: {
          $0.isRewritten(as: note, inSameCell: hasID && new.count == 1 && stale.count == 1)
        })
      {
        former = stale.remove(at: index)
      }
      if let former {
        try editor.updateNote(id: former.id) {
          for field in Note.editableFields where !field.encode(note).isNull {
            field.copy(&$0, note)
          }
        }
      } else {
        try editor.addNote(note, to: saved.id)
      }
      present.insert(note)
      written.append(note)
    }
    return written
  }

  /// The book's notes that are as this record once gave them, and that it no longer has.
  private func notesNoLongerIn(_ notes: [Note]) throws -> [Note] {
    guard let baseline = update.baseline else { return [] }
    let base = KnownValues([baseline])
    let incoming = Set(notes.map(ValueHash.init))
    var stale: [Note] = []
    try editor.library.forEachNote(of: saved.id) { note in
      let hash = ValueHash(note)
      if stale.count < 100, base.supplied(hash), !incoming.contains(hash) { stale.append(note) }
    }
    return stale
  }

  /// Our own Goodreads export joins a book's notes into one cell.
  private func isJoinedFromSavedNotes(_ note: Note) throws -> Bool {
    guard update.mayBeOwnExport else { return false }
    func lines(of note: Note) -> [String] {
      note.text?.pieces(between: "\n").map(\.singleSpaced) ?? []
    }
    var unseen = Set(lines(of: note))
    try editor.library.forEachNote(of: saved.id) { unseen.subtract(lines(of: $0)) }
    return unseen.isEmpty
  }
}

extension Note {
  /// Without a record id, another text may well be another note, unless it holds all of this one.
  fileprivate func isRewritten(as new: Note, inSameCell: Bool) -> Bool {
    guard kind == new.kind, page == new.page, let text, let newText = new.text else { return false }
    return inSameCell && kind == .note || newText.hasPrefix(text + " ")
      || newText.hasPrefix(text + "\n")
  }
}
