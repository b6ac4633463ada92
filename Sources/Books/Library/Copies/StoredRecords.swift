import Basics
import BookModel
import Database

/// Why and when a record left the library.
package struct Removal: Sendable, Equatable {
  package let reason: RemovedBook.Reason
  package let at: Instant

  package init(_ reason: RemovedBook.Reason, at: Instant) {
    self.reason = reason
    self.at = at
  }
}

/// A book that is in the library, or can be restored.
package struct StoredBook: Sendable, Equatable {
  package var book: Book
  package var removal: Removal?

  package init(_ book: Book, removal: Removal? = nil) {
    self.book = book
    self.removal = removal
  }
}

/// A note that is in the library, or can be restored. One that left with its book has no `removal`.
package struct StoredNote: Sendable, Equatable {
  package var note: Note
  package var book: UID
  package var removal: Removal?

  package init(_ note: Note, of book: UID, removal: Removal? = nil) {
    self.note = note
    self.book = book
    self.removal = removal
  }
}

extension Library {
  package func stored(book uid: UID) throws -> StoredBook? {
    if let id = try id(uid: uid) { return StoredBook(try book(id: id)) }
    guard let removed = try removedBook(uid: uid) else { return nil }
    let time = try db.int("SELECT \(Self.removalTime) FROM removed_book WHERE uid = \(uid)")
    return StoredBook(
      removed.book, removal: Removal(removed.reason, at: Instant(unixSeconds: time ?? 0)))
  }

  package func stored(note uid: UID) throws -> StoredNote? {
    if let note = try note(uid: uid) {
      return StoredNote(note, of: try requireBook(id: note.bookID))
    }
    return try removedNote(uid: uid).map {
      StoredNote($0.note, of: $0.book, removal: try removal(ofNote: uid))
    }
  }

  /// The book that a merged one has become part of. That may have been removed since.
  package func survivor(of merged: UID) throws -> UID? {
    try all(MergeAlias.self, key: MergeAlias.key(of: merged)).last?.book
  }

  /// Of the removed ones too.
  package func forEachUID(of kind: Edit.Kind, _ body: (UID) throws -> Void) throws {
    let table: SQL = "\(raw: kind.rawValue)"
    try db.forEach("SELECT uid FROM \(table) UNION ALL SELECT uid FROM removed_\(table)") {
      try $0.uid(0).map(body)
    }
  }

  package func noteUIDs(of book: UID) throws -> [UID] {
    try db.all(
      """
      SELECT uid FROM note WHERE book_id = (SELECT id FROM book WHERE uid = \(book))
      UNION ALL SELECT uid FROM removed_note WHERE book_uid = \(book)
      """
    ) { $0.uid(0) }.compactMap(\.self)
  }

  package func uids(tagged tag: String) throws -> [UID] {
    try db.distinctInts(selection(of: .tag, named: tag)).map(requireBook(id:))
  }

  /// The books that have a cover, a file or an edition, any of which may be a path.
  package func idsWithLinks() throws -> [Int] {
    try db.ints(
      "SELECT id FROM book WHERE files IS NOT NULL OR editions IS NOT NULL OR cover_url NOT LIKE 'http%'"
    )
  }

  /// The books that are marked as distinct from this one, as those that were split off it are.
  package func booksDistinct(from book: Book) throws -> [UID] {
    try distinctMarks(of: book).sorted().flatMap { try all(DistinctMark.self, key: $0) }
      .compactMap(\.book).filter { $0 != book.uid }
  }

  /// The other books that have `book`'s ISBN, citation key or one of its import ids.
  package func owners(ofUniqueValuesIn book: Book) throws -> [Int] {
    let owners =
      try [book.isbn.flatMap(owner(of:)), book.citationKey.flatMap(owner(ofCitationKey:))]
      + book.importIDs.sorted(by: <).map { try owner(ofRecord: $1, from: $0) }
    return owners.compactMap(\.self).filter { $0 != book.id }.uniqued { $0 }
  }
}
