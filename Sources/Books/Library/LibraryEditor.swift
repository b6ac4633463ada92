import Basics
import BookModel
import Database

/// The only writer of books and notes. It keeps their relations, keys, counts and indexes true, and
/// records each edit in the journal.
package final class LibraryEditor {
  private static let uneditableFields = FieldSet<Book> { $0.role == .managed || $0.role == .local }

  private static let stampFields: FieldSet<Book> = [\.updatedAt, \.revision]

  package let journal: Journal
  /// Sees the edits so far, though searches and totals do so only after the commit.
  package private(set) var library: Library
  package internal(set) var linkChanges = LinkChanges()
  package internal(set) var addedNoteCount = 0
  /// Which local files a book may be newly linked to.
  package var fileAccess = FileAccess.unrestricted
  var searchIndex: SearchIndex
  var rowUpdates: [FieldSet<Book>: RowUpdate] = [:]
  var names = NameCache()
  private var countChanges = Library.Counts()
  /// The books from this id on were made by this change. Undoing it removes them whole, so what else
  /// it does to them is not recorded.
  package private(set) var firstNewID = Int.max
  private var rules: SortRules?

  package var now: Instant { journal.now }
  package var transaction: Transaction { journal.transaction }
  var db: Connection { library.db }

  /// Runs `body`, and then brings the totals and indexes up to date.
  package static func edit<Value>(in journal: Journal, _ body: (LibraryEditor) throws -> Value)
    throws -> Value
  {
    let editor = LibraryEditor(journal)
    let value = try body(editor)
    try editor.finish()
    return value
  }

  private init(_ journal: Journal) {
    self.journal = journal
    library = Library(journal.transaction.db)
    searchIndex = SearchIndex(db: journal.transaction.db)
  }

  /// Readies the editor for matching and adding this many books. Call it before taking `library`.
  package func expect(books count: Int) throws {
    guard try count > max(100, library.counts().books / 50) else { return }
    library.storedHashes = try StoredHashes(in: db)
  }

  /// Saves a book with its notes. One that is there already only gains the user's own values.
  package func add(_ book: Book, notes: [Note], allowingNamesake: Bool = false) throws -> AddedBook
  {
    let book = book.normalized
    if let id = try library.id(matching: book, byName: !allowingNamesake) {
      return try add(book, notes: notes, toSaved: id)
    }
    let id = try insert(PreparedBook(book)).id
    for note in notes { try addNote(note, to: id) }
    return AddedBook(created: try library.book(id: id))
  }

  /// Saves a new book, and returns its id and `uid`. It keeps its `uid` unless another book has that.
  /// A conflict is thrown before anything is written.
  package func insert(_ prepared: PreparedBook) throws -> (id: Int, uid: UID?) {
    var book = prepared.book
    book.id = 0
    try requireNoConflict(book)
    try requireAllowedLinks(of: book)
    book.id = try transaction.newID(in: "book")
    firstNewID = min(firstNewID, book.id)
    book.addedAt = book.addedAt ?? now
    book.updatedAt = book.updatedAt ?? now
    book.revision = max(book.revision, 1)
    if try book.uid.map(library.hasEverHad(book:)) ?? true {
      book.uid = try transaction.newUID(in: "book", id: book.id, at: now, content: book.title)
    }
    try write(new: &book, prepared)
    try journal.record(
      Edit(.add, .book, uid: book.uid, id: book.id), summary: "Added \(book.label)")
    return (book.id, book.uid)
  }

  /// Applies `edit` and returns the book as stored. An edit that changes nothing writes nothing,
  /// and a conflict is thrown before anything is written.
  @discardableResult
  package func update(id: Int, _ edit: (inout Book) throws -> Void) throws -> Book {
    var book = try library.book(id: id)
    _ = try update(&book, edit)
    return book
  }

  /// Saves the result of a merge, which may also have an earlier `addedAt`. Its revision rises to
  /// `revision` at least, so that a version always has a higher one than those that it comes from.
  package func save(merged: Book, over local: Book, revision: Int = 0) throws -> Book {
    var book = local
    _ = try update(&book, managed: (merged.addedAt, revision)) { $0 = merged }
    return book
  }

  /// Applies `edit` to each book, and returns how many it changed.
  @discardableResult
  package func update(ids: [Int], activity: Activity, _ edit: (inout Book) throws -> Void) throws
    -> Int
  {
    var count = 0
    try db.withLargeCache {
      try activity.forEach(ids, "Changing books") { id in
        var book = try library.book(id: id)
        if try update(&book, edit) { count += 1 }
      }
    }
    return count
  }

  /// Returns whether `edit` changed the book.
  private func update(
    _ book: inout Book, managed: (addedAt: Instant?, revision: Int)? = nil,
    _ edit: (inout Book) throws -> Void
  ) throws -> Bool {
    var before = book
    try edit(&book)
    let touched = FieldSet.all.differing(from: &before, to: &book)
    touched.intersection(Self.uneditableFields).copy(from: &before, to: &book)
    if let managed { book.addedAt = managed.addedAt }
    touched.normalize(in: &book)
    let shared = zip(before.tags, book.tags).prefix(while: ==).count
    for index in book.tags.indices.dropFirst(shared) {
      book.tags[index] = try spelling(ofTag: book.tags[index])
    }
    let changed = touched.differing(from: &before, to: &book)
    guard !changed.isEmpty else { return false }
    if let managed, !isNew(book.id) { book.revision = managed.revision }
    if changed.overlaps(BookLinks.inputs) { try requireAllowedLinks(of: book) }
    if !isNew(book.id) { book.updatedAt = now }
    try replace(changed, of: &before, with: &book)
    return true
  }

  /// Writes `book` as it is, with its `updatedAt`, as the next revision of `before`.
  func replace(_ before: Book, with book: Book, restoring edit: Edit? = nil) throws {
    var before = before
    var book = book
    try replace(FieldSet(from: before, to: book), of: &before, with: &book, restoring: edit)
  }

  private func replace(
    _ fields: FieldSet<Book>, of before: inout Book, with book: inout Book,
    restoring edit: Edit? = nil
  )
    throws
  {
    if !isNew(book.id) { book.revision = max(book.revision, before.nextRevision) }
    let changed = fields.union(Self.stampFields)
    if changed.overlaps(Self.uniqueFields) { try requireNoConflict(book) }
    try write(changed, of: &book, replacing: before)
    guard !isNew(book.id) else { return }
    // Writing may have given back the tag's spelling, or the key, that the book had.
    let recorded = changed.differing(from: &before, to: &book).recorded
    let new = recorded.values(in: &book)
    try journal.record(
      Edit(
        .update, .book, uid: book.uid, id: book.id, before: recorded.values(in: &before),
        after: new, restores: edit?.id, revision: before.revision
      ),
      summary: "Changed \(new.editedFields.joined(separator: ", ")) of \(book.label)")
  }

  func isNew(_ id: Int) -> Bool { id >= firstNewID }

  func sortRules() throws -> SortRules {
    if let rules { return rules }
    let stored = try SortRules(readingFrom: db)
    if !stored.areKeysCurrent {
      try DerivedData.rebuildSortKeys(rules: stored, in: db, activity: Activity())
    }
    rules = stored
    return stored
  }

  func count(_ book: Book, _ change: Int) {
    countChanges.books += change
    if book.favorite { countChanges.favorites += change }
    if book.tags.isEmpty { countChanges.untagged += change }
  }

  private func finish() throws {
    try searchIndex.flush()
    guard countChanges != Library.Counts() else { return }
    // Without OR FAIL this takes a savepoint, for which FTS5 would write out a segment.
    try db.run(
      """
      UPDATE OR FAIL book_count SET books = books + \(countChanges.books),
        favorites = favorites + \(countChanges.favorites),
        untagged = untagged + \(countChanges.untagged)
      """)
  }
}
