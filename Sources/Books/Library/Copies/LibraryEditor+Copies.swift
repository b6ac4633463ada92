import Basics
import BookModel
import Database

/// Stores a record exactly as another copy of the library has it, with its uid and its times. A time that it
/// lacks, as after an edit by hand, stays as it is here. What happens to a record that is removed before and after
/// is not in the history.
extension LibraryEditor {
  /// The book must not be stored yet. Returns its id.
  package func put(new book: PreparedBook) throws -> Int {
    let (id, uid) = try insert(book)
    // Its notes may have come first.
    if let uid { try putBackNotes(of: uid, in: id) }
    return id
  }

  /// Returns whether that changed anything. A conflict is thrown if another book has a unique value.
  @discardableResult
  package func put(_ target: StoredBook, as uid: UID) throws -> Bool {
    let current = try library.stored(book: uid)
    var book = target.book
    book.uid = uid
    book.id = current?.book.id ?? 0
    book.revision = current?.book.revision ?? 1
    book.addedAt = book.addedAt ?? current?.book.addedAt ?? now
    book.updatedAt = book.updatedAt ?? current?.book.updatedAt ?? now
    guard current != StoredBook(book, removal: target.removal) else { return false }
    guard let removal = target.removal else {
      guard let current else { return try put(new: PreparedBook(book)) > 0 }
      if let reason = current.removal?.reason {
        if book != current.book { book.revision = book.nextRevision }
        _ = try restore(RemovedBook(book: current.book, reason: reason), as: book)
      } else {
        try replace(current.book, with: book)
      }
      return true
    }

    if let current, book != current.book { book.revision = book.nextRevision }
    if current == nil { book.id = try transaction.reserveID(in: "book") }
    let removed = RemovedBook(book: book, reason: removal.reason)
    if let current, current.removal == nil {
      try remove(current.book, savedAs: removed)
    } else {
      if let current { try deleteRow(of: current.book) }
      try insertRow(of: removed)
      transaction.touch(.books, id: book.id)
    }
    try db.run(
      "UPDATE OR FAIL removed_book SET removed_at = \(removal.at.unixSeconds) WHERE id = \(book.id)"
    )
    return true
  }

  /// A note of a book that is not in the library waits for that book. Returns whether anything changed.
  @discardableResult
  package func put(_ target: StoredNote, as uid: UID) throws -> Bool {
    let current = try library.stored(note: uid)
    let live = try library.note(uid: uid)
    var note = target.note
    note.uid = uid
    note.id = current?.note.id ?? 0
    note.bookID = current?.note.bookID ?? 0
    note.bookTitle = current?.note.bookTitle ?? ""
    note.createdAt = note.createdAt ?? current?.note.createdAt ?? now
    note.updatedAt = note.updatedAt ?? current?.note.updatedAt ?? note.createdAt
    guard current != StoredNote(note, of: target.book, removal: target.removal) else {
      return false
    }
    if target.removal == nil, let bookID = try library.id(uid: target.book) {
      guard let current else { return try addNote(note, to: bookID).id > 0 }
      let before = try live ?? restore(current.note, to: bookID)
      note.bookID = bookID
      note.bookTitle = before.bookTitle
      if note != before { try replace(before, with: note) }
      return true
    }

    if let live {
      // An undo can then give the note its former values too.
      if note != live { try replace(live, with: note) }
      try removeNote(id: live.id)
    }
    if current == nil { note.id = try transaction.reserveID(in: "note") }
    try db.run("DELETE FROM removed_note WHERE uid = \(uid)")
    try insertRow(ofRemoved: note, of: target.book, withBook: target.removal == nil)
    try db.run(
      """
      UPDATE OR FAIL removed_note SET reason = \(target.removal?.reason.rawValue),
        removed_at = \(target.removal?.at.unixSeconds) WHERE id = \(note.id)
      """)
    return true
  }

  /// Makes `merged` lead to `survivor` alone, or to no book. Returns the books whose aliases changed.
  package func setSurvivor(of merged: UID, to survivor: UID?) throws -> [UID] {
    let alias = MergeAlias(formerKey: MergeAlias.key(of: merged), book: survivor)
    let rows = try library.auxiliaryRows(key: alias.formerKey).filter { $0.kind == .mergeAlias }
    let stale = rows.filter { $0.book != survivor }
    for row in stale { try delete(row: row) }
    guard let survivor, stale.count == rows.count else { return stale.compactMap(\.book) }
    try insert(alias)
    return stale.compactMap(\.book) + [survivor]
  }
}
