import Basics
import BookModel
import Database

/// Moves books and notes out of the library, and back.
extension LibraryEditor {
  /// Removes a book with its notes.
  package func remove(id: Int) throws {
    let book = try library.book(id: id)
    try remove(book, savedAs: RemovedBook(book: book, reason: .byUser))
  }

  /// `removed` differs from the book as it is when this undoes a restore that had to
  /// change it. The edit then holds both forms, so that it can be undone exactly too.
  func remove(_ book: Book, savedAs removed: RemovedBook) throws {
    let uid = try library.requireBook(id: book.id)
    for id in try db.ints("SELECT id FROM note WHERE book_id = \(book.id)") {
      try setAside(library.note(id: id), of: uid, withBook: true)
    }
    try erase(book)
    try insertRow(of: removed)
    try journal.record(
      Edit(.remove, from: book, to: removed.book), summary: "Removed \(book.label)")
  }

  func insertRow(of removed: RemovedBook) throws {
    let saved = removed.book
    let fields = FieldSet(from: Book(), to: saved).values(in: saved)
    library.storedHashes?.insertUniqueValues(of: saved)
    try db.run(
      """
      INSERT INTO removed_book (id, uid, change_id, reason, citation_key, isbn, cover_url, fields)
      VALUES (\(saved.id), \(saved.uid), \(try journal.changeID()), \(removed.reason.rawValue),
        \(saved.citationKey ?? ""), \(saved.isbn?.digits), \(saved.coverURL), \(fields.text))
      """)
    try MatchKeys(ofRemoved: saved).save(for: saved.id, in: db)
  }

  func deleteRow(of removed: Book) throws {
    try db.run("DELETE FROM removed_book WHERE id = \(removed.id)")
    try MatchKeys(ofRemoved: removed).delete(for: removed.id, in: db)
  }

  /// Puts a book back with the notes that it had, and lists the unique values that it had to give up.
  package func restore(_ removed: RemovedBook) throws -> (book: Book, conflicts: [Conflict]) {
    try restore(removed, as: removed.book)
  }

  func restore(_ removed: RemovedBook, as book: Book) throws -> (
    book: Book, conflicts: [Conflict]
  ) {
    var book = book
    guard let uid = book.uid else { throw Failure.damagedHistory }
    try deleteRow(of: removed.book)
    let givenUp = try giveUpTakenValues(of: &book)
    if !givenUp.isEmpty { book.revision = book.nextRevision }
    try write(new: &book, PreparedBook(book))
    try putBackNotes(of: uid, in: book.id)
    book = try library.book(id: book.id)
    try journal.record(
      Edit(.add, from: removed.book, to: book, reason: removed.reason),
      summary: "Restored \(book.label)")
    return (book, givenUp.map { Conflict(uid, $0) })
  }

  /// Restores a book that is added again. `edit` applies the values that came with it, and of `notes`
  /// only those are added that the book did not have.
  package func restore(
    _ removed: RemovedBook, adding notes: [Note], _ edit: (inout Book) throws -> Void
  )
    throws -> Book
  {
    let restored = try restore(removed).book
    let book = try update(id: restored.id) { book in
      try edit(&book)
      book = book.normalized
      _ = try giveUpTakenValues(of: &book)
      book.citationKey = book.citationKey ?? restored.citationKey
    }
    for (note, twin) in try NoteSet(of: book.id, in: library).pairing(notes) where twin == nil {
      try addNote(note, to: book.id)
    }
    return book
  }

  /// Makes a book anew whose addition was undone. It has its former id, uid and key, and otherwise
  /// only `book`'s values. Of its former notes, those stay that are among `notes`.
  package func remake(_ removed: RemovedBook, as book: Book, notes: [Note]) throws -> Book {
    var book = book
    book.id = removed.book.id
    book.uid = removed.book.uid
    try requireNoConflict(book)
    book.citationKey =
      book.citationKey ?? (removed.book.title == book.title ? removed.book.citationKey : nil)
    book.addedAt = book.addedAt ?? now
    book.updatedAt = book.updatedAt ?? now
    book.revision = max(book.revision, removed.book.revision)
    try requireAllowedLinks(of: book)
    book = try restore(removed, as: book).book
    var former = Set(try db.ints("SELECT id FROM note WHERE book_id = \(book.id)"))
    for (note, twin) in try NoteSet(of: book.id, in: library).pairing(notes) {
      let named = try note.uid.flatMap(library.note(uid:))?.id
      guard let id = [named, twin].compactMap(\.self).first(where: { former.remove($0) != nil })
      else {
        try addNote(note, to: book.id)
        continue
      }
      try updateNote(id: id, at: note.updatedAt) { saved in
        for field in Note.editableFields { field.copy(&saved, note) }
      }
      addedNoteCount += 1
    }
    for id in former.sorted() { try removeNote(id: id) }
    return book
  }

  /// Puts back a note that was removed by itself.
  @discardableResult
  package func restore(_ removed: Note, to bookID: Int) throws -> Note {
    try putBack(removed, in: bookID)
    let note = try library.note(id: removed.id)
    addedNoteCount += 1
    try journal.record(
      Edit(.add, .note, uid: note.uid, id: note.id, book: library.requireBook(id: bookID)),
      summary: try summary("Restored", note, "in"))
    return note
  }

  func setAside(_ note: Note, of book: UID, withBook: Bool) throws {
    try db.run("DELETE FROM note WHERE id = \(note.id)")
    try searchIndex.remove(note: note.id)
    transaction.touch(.notes, id: note.id)
    try insertRow(ofRemoved: note, of: book, withBook: withBook)
  }

  func insertRow(ofRemoved note: Note, of book: UID, withBook: Bool) throws {
    try db.run(
      """
      INSERT INTO removed_note (id, uid, book_uid, change_id, with_book, fields)
      VALUES (\(note.id), \(note.uid), \(book), \(try journal.changeID()), \(withBook),
        \(FieldSet(from: Note(), to: note).recorded.values(in: note).text))
      """)
  }

  /// Those that left the library with their book.
  func putBackNotes(of book: UID, in bookID: Int) throws {
    let notes = try db.all(
      "SELECT uid FROM removed_note WHERE book_uid = \(book) AND with_book ORDER BY id"
    ) { $0.uid(0) }
    for uid in notes {
      guard let note = try uid.flatMap(library.removedNote(uid:))?.note else { continue }
      try putBack(note, in: bookID)
    }
  }

  func putBack(_ note: Note, in bookID: Int) throws {
    var note = note
    note.bookID = bookID
    try db.run("DELETE FROM removed_note WHERE uid = \(note.uid)")
    try write(note)
  }
}

extension Edit {
  /// A removal or a restore, with whatever it changed of the book.
  fileprivate init(
    _ action: Action, from old: Book, to new: Book,
    reason: RemovedBook.Reason? = nil
  ) {
    let changed = FieldSet(from: old, to: new).recorded
    var before = changed.values(in: old)
    if let reason { before = before.adding("reason", .string(reason.rawValue)) }

    self.init(
      action, .book, uid: old.uid, id: old.id,
      before: before == [:] ? .null : before,
      after: changed.isEmpty ? .null : changed.values(in: new))
  }
}
