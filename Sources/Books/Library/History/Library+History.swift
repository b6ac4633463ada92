import Basics
import BookModel
import Database
import JSON

/// What a change did to one field of a book. The field `notes` stands for one of its notes.
package struct FieldEdit: Sendable {
  package let field: String
  package let before: JSON
  package let after: JSON
}

extension Library {
  /// The book that has this id, in the library or among the removed.
  package func uid(ofPastOrPresent id: Int) throws -> UID {
    try (try? removedBook(id: id))?.book.uid ?? requireBook(id: id)
  }

  /// Gives the edits that each of `changes` made to a book and its notes.
  package func forEachFieldEdit(
    of book: UID, in changes: Set<Int>, _ body: (FieldEdit, _ change: Int) throws -> Void
  ) throws {
    try History(db).forEachEdit(ofBook: book) { edit, change in
      guard changes.contains(change) else { return }
      if edit.kind == .book {
        for name in edit.after.editedFields where name != "id" {
          try body(
            FieldEdit(field: name, before: edit.before[name], after: edit.after[name]), change)
        }
      } else if let note = try note(asLeftBy: edit) {
        var former = note
        try Note.declarations.restore(edit.before, in: &former)
        let isNew = edit.action == .add || edit.before.member("book") != nil
        try body(
          FieldEdit(
            field: "notes", before: isNew ? .null : Schema.note.encode(former),
            after: edit.action == .remove ? .null : Schema.note.encode(note)), change)
      }
    }
  }

  /// Worked out from what it is now, by taking back the later updates.
  private func note(asLeftBy edit: Edit) throws -> Note? {
    guard let uid = edit.uid, var note = try note(uid: uid) ?? removedNote(uid: uid)?.note else {
      return nil
    }
    if note.bookTitle.isEmpty, let uid = edit.bookUID {
      note.bookTitle = try (id(uid: uid).map(book(id:)) ?? removedBook(uid: uid)?.book)?.title ?? ""
    }
    for later in try History(db).edits(of: uid, after: edit.id).reversed() {
      try Note.declarations.restore(later.before, in: &note)
    }
    return note
  }
}

extension JSON {
  /// The names in an edit's values, without the time that every edit changes.
  package var editedFields: [String] { (members ?? []).map(\.key).filter { $0 != "updatedAt" } }
}
