import Basics
import BookModel
import Database
import JSON

/// Takes back one edit, as far as nobody has built on it since.
extension LibraryEditor {
  package func revert(_ edit: Edit) throws -> [Conflict] {
    guard edit.kind == .book || edit.kind == .note else {
      try edit.kind == .tag ? revert(spelling: edit) : revert(auxiliaryRecord: edit)
      return []
    }
    guard let uid = edit.uid else { throw Failure.damagedHistory }
    let fields: [String]
    switch (edit.kind, edit.action) {
    case (.book, .add): fields = try revertAddition(ofBook: uid, edit)
    case (.book, .update): fields = try revertUpdate(ofBook: uid, edit)
    case (.book, .remove):
      return try revertRemoval(ofBook: uid, edit)
    case (_, .add): fields = try revertAddition(ofNote: uid, edit)
    case (_, .update): fields = try revertUpdate(ofNote: uid, edit)
    case (_, .remove): fields = try revertRemoval(ofNote: uid)
    }
    return fields.map { Conflict(uid, $0) }
  }

  private func revertAddition(ofBook uid: UID, _ edit: Edit) throws -> [String] {
    guard let id = try library.id(uid: uid) else { return [] }
    let book = try library.book(id: id)
    var edited = try fieldsChanged(in: book, uid, since: edit, Book.declarations)
    if try hasNewNotes(book, since: edit) { edited.append("notes") }
    guard edited.isEmpty else { return edited }
    let former = try reverting(edit, in: book, Book.declarations).record
    let reason = edit.before["reason"].string.flatMap(RemovedBook.Reason.init) ?? .undo
    try remove(
      book, savedAs: RemovedBook(book: former, reason: reason))
    return []
  }

  private func revertRemoval(ofBook uid: UID, _ edit: Edit) throws -> [Conflict] {
    guard let removed = try library.removedBook(uid: uid) else { return [] }
    let book = try reverting(edit, in: removed.book, Book.declarations).record
    let survivor = removed.reason == .merge ? try library.id(uidOrAlias: uid) : nil
    let conflicts = try restore(removed, as: book).conflicts
    if let survivor { try reclaimNotes(of: book, from: survivor, restoredSince: edit) }
    return conflicts
  }

  /// A note that was restored while its book was merged went to the book that remained.
  private func reclaimNotes(of book: Book, from survivor: Int, restoredSince merge: Edit) throws {
    let removals: SQL =
      "FROM edit WHERE book_uid = \(book.uid) AND kind = 'note' AND action = 'remove'"
    for uid in try db.all("SELECT uid \(removals) GROUP BY uid ORDER BY min(id)", { $0.uid(0) })
      .compactMap(\.self)
    {
      guard let note = try library.note(uid: uid), note.bookID == survivor,
        case let edits = try History(db).edits(of: uid),
        edits.last(where: { $0.id < merge.id })?.action == .remove,
        edits.last(where: { $0.id < merge.id })?.bookUID == book.uid
      else { continue }
      try move(note, to: book.id)
    }
  }

  private func revertUpdate(ofBook uid: UID, _ edit: Edit) throws -> [String] {
    guard let id = try library.id(uid: uid) else { return edit.before.editedFields }
    let current = try library.book(id: id)
    var (book, conflicts) = try reverting(edit, in: current, Book.declarations)
    var unique = book
    for name in try giveUpTakenValues(of: &unique) {
      Book.fields.first { $0.name == name }?.copy(&book, current)
      conflicts.append(name)
    }
    guard book != current || conflicts.isEmpty else { return conflicts }
    let isAsBefore =
      try conflicts.isEmpty
      && fieldsChanged(in: current, uid, since: edit, Book.declarations).isEmpty
    book.updatedAt = isAsBefore ? edit.before["updatedAt"].instant ?? current.updatedAt : now
    try replace(current, with: book, restoring: isAsBefore ? edit : nil)
    return conflicts
  }

  private func revertAddition(ofNote uid: UID, _ edit: Edit) throws -> [String] {
    guard let note = try library.note(uid: uid) else {
      // One that went with its book would come back with it.
      return try db.int("SELECT 1 FROM removed_note WHERE uid = \(uid) AND with_book") == nil
        ? [] : ["bookId"]
    }
    let edited = try fieldsChanged(in: note, uid, since: edit, Note.declarations)
    if edited.isEmpty { try removeNote(id: note.id) }
    return edited
  }

  private func revertUpdate(ofNote uid: UID, _ edit: Edit) throws -> [String] {
    guard let current = try library.note(uid: uid) else {
      // A note that a merge moved, and that was then removed, must come back to its own book.
      if let former = edit.before["book"].string.flatMap(UID.init) {
        try db.run(
          "UPDATE removed_note SET book_uid = \(former) WHERE uid = \(uid) AND NOT with_book")
      }
      return edit.before.editedFields.map { $0 == "book" ? "bookId" : $0 }
    }
    var (note, conflicts) = try reverting(edit, in: current, Note.declarations)
    if let former = edit.before["book"].string.flatMap(UID.init) {
      if let id = try library.id(uid: former) {
        note.bookID = id
      } else {
        conflicts.append("bookId")
      }
    }
    // Taking back only its text, or only its page, may leave it with neither.
    guard (try? note.validated()) != nil else { return edit.before.editedFields }
    guard note != current else { return conflicts }
    let isAsBefore =
      try conflicts.isEmpty
      && fieldsChanged(in: current, uid, since: edit, Note.declarations).isEmpty
    note.updatedAt = isAsBefore ? edit.before["updatedAt"].instant ?? current.updatedAt : now
    try replace(current, with: note, restoring: isAsBefore ? edit : nil)
    return conflicts
  }

  private func revertRemoval(ofNote uid: UID) throws -> [String] {
    guard let removed = try library.removedNote(uid: uid) else { return [] }
    guard let bookID = try library.id(uidOrAlias: removed.book) else { return ["bookId"] }
    try restore(removed.note, to: bookID)
    return []
  }

  /// The record with the old value in each field that still has the new one, and the other fields.
  private func reverting<Root>(_ edit: Edit, in current: Root, _ fields: [RecordField<Root>]) throws
    -> (record: Root, conflicts: [String])
  {
    var record = current
    var conflicts = [String]()
    for name in edit.action == .update
      ? edit.after.editedFields : (edit.after.members ?? []).map(\.key)
    {
      // The first file's address follows from the files.
      guard name != "fileUrl", let value = fields.first(where: { $0.name == name })?.encode(&record)
      else { continue }
      if Self.isSame(value, edit.after[name], in: name) {
        try fields.restore([name: edit.before[name]], in: &record)
      } else if !Self.isSame(value, edit.before[name], in: name) {
        conflicts.append(name)
      }
    }
    return (record, conflicts)
  }

  /// Those that differ from what they were just after `edit`. A later edit that was undone, or
  /// changed back by hand, does not count.
  private func fieldsChanged<Root>(
    in current: Root, _ uid: UID, since edit: Edit, _ fields: [RecordField<Root>]
  ) throws -> [String] {
    var record = current
    var earliest = [String: JSON]()
    try History(db).forEachLastingEdit(of: uid, after: edit.id) { later in
      for name in later.before.editedFields {
        earliest[name] = later.before[name]
      }
    }
    guard !earliest.isEmpty else { return [] }
    return fields.filter { field in
      field.role != .local
        && earliest[field.name].map { !Self.isSame($0, field.encode(&record), in: field.name) }
          ?? false
    }.map(\.name)
  }

  /// Whether it has a note that was added, moved here or changed after `edit`.
  private func hasNewNotes(_ book: Book, since edit: Edit) throws -> Bool {
    var seen = Set<UID>()
    var hasNew = false
    try History(db).forEachEdit(ofBook: library.requireBook(id: book.id), after: edit.id) {
      later, _ in
      guard !hasNew, later.kind == .note, let uid = later.uid, seen.insert(uid).inserted,
        let note = try library.note(uid: uid), note.bookID == book.id
      else { return }
      let wasHere =
        try History(db).edits(of: uid, after: edit.id).lazy.compactMap {
          $0.before["book"].string
        }.first
        .map { $0 == book.uid?.text } ?? true
      hasNew =
        try later.action == .add || !wasHere
        || !fieldsChanged(in: note, uid, since: edit, Note.declarations).isEmpty
    }
    return hasNew
  }

  /// A tag's spelling belongs to the library, and may have changed without an edit of this book.
  private static func isSame(_ one: JSON, _ other: JSON, in field: String) -> Bool {
    func keys(_ tags: JSON) -> [String]? { tags.array?.compactMap(\.string).map(Book.tagKey) }
    return field == "tags" ? keys(one) == keys(other) : one == other
  }
}
