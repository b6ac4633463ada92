import Basics
import BookModel
import Database

extension LibraryEditor {
  /// It keeps its `uid` unless another note has that.
  @discardableResult
  package func addNote(_ note: Note, to bookID: Int) throws -> Note {
    var note = try note.validated()
    let book = try library.requireBook(id: bookID)
    note.bookTitle =
      try db.first("SELECT title FROM book WHERE id = \(bookID)") { $0.string(0) } ?? ""
    note.id = try transaction.newID(in: "note")
    note.bookID = bookID
    note.createdAt = note.createdAt ?? now
    note.updatedAt = note.updatedAt ?? note.createdAt
    if try note.uid.map(library.hasEverHad(note:)) ?? true {
      note.uid = try transaction.newUID(in: "note", id: note.id, at: now, content: note.text ?? "")
    }
    try write(note)
    addedNoteCount += 1
    guard !isNew(bookID) else { return note }
    try journal.record(
      Edit(.add, .note, uid: note.uid, id: note.id, book: book),
      summary: try summary("Added", note, "to"))
    return note
  }

  /// `time` is when the edit was made, if that was elsewhere.
  @discardableResult
  package func updateNote(id: Int, at time: Instant? = nil, _ edit: (inout Note) throws -> Void)
    throws -> Note
  {
    let before = try library.note(id: id)
    var note = before
    try edit(&note)
    note = try note.validated()
    guard note != before else { return before }
    note.updatedAt = time ?? now
    try replace(before, with: note)
    return note
  }

  /// With `file`, that is also the file that it is in from now on.
  package func move(_ note: Note, to bookID: Int, file: UID? = nil) throws {
    var moved = note
    moved.bookID = bookID
    moved.file = file ?? note.file
    try replace(note, with: moved)
  }

  /// A note that moves to another book has that recorded by uid, as `book`.
  func replace(_ before: Note, with note: Note, restoring edit: Edit? = nil) throws {
    let changed = FieldSet(from: before, to: note)
    var note = note
    try Note.table.update(of: changed).run(on: &note, id: note.id, in: db)
    if changed.overlaps(SearchIndex.noteInputs) {
      try searchIndex.remove(note: note.id)
      try searchIndex.add(note)
    }
    transaction.touch(.notes, id: note.id)
    let book = try library.requireBook(id: note.bookID)
    let recorded = changed.subtracting(FieldSet { $0.role == .local })
    var old = recorded.values(in: before)
    var new = recorded.values(in: note)
    if before.bookID != note.bookID {
      old = old.adding("book", .string(try library.requireBook(id: before.bookID).text))
      new = new.adding("book", .string(book.text))
    }
    try journal.record(
      Edit(
        .update, .note, uid: note.uid, id: note.id, book: book, before: old, after: new,
        restores: edit?.id),
      summary: try summary("Changed", note, "in"))
  }

  @discardableResult
  package func removeNote(id: Int) throws -> Note {
    let note = try library.note(id: id)
    let book = try library.requireBook(id: note.bookID)
    try setAside(note, of: book, withBook: false)
    try journal.record(
      Edit(.remove, .note, uid: note.uid, id: id, book: book),
      summary: try summary("Removed", note, "from"))
    return note
  }

  func write(_ note: Note) throws {
    var note = note
    try Note.table.insert(&note, id: note.id, in: db)
    try searchIndex.add(note)
    transaction.touch(.notes, id: note.id)
  }

  func summary(_ verb: String, _ note: Note, _ preposition: String) throws -> String {
    "\(verb) a \(note.kind.rawValue) \(preposition) \(try library.book(id: note.bookID).label)"
  }
}
