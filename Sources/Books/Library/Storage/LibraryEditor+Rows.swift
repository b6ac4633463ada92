import BookModel

/// Writes a book's row and all that is derived from it. Nothing here is recorded in the history.
///
/// Each derived thing declares the fields that it is made from, and an edit rewrites only those things
/// whose fields it has changed.
extension LibraryEditor {
  private static let authorInputs: FieldSet<Book> = [\.authors]
  private static let tagInputs: FieldSet<Book> = [\.tags]
  private static let recordInputs: FieldSet<Book> = [\.importIDs]
  /// Every saved book has these, though it may have been prepared without them.
  private static let assignedFields: FieldSet<Book> = [
    \.id, \.citationKey, \.addedAt, \.updatedAt, \.uid, \.revision,
  ]

  /// Gives `book` the library's spelling of its tags, and a citation key if it has none.
  func write(new book: inout Book, _ prepared: PreparedBook) throws {
    let rules = try sortRules()
    var words = prepared.words
    for name in book.authors { try insertIfUnknown(SortName(impliedBy: name)) }
    let authors = try book.authors.map(savedAuthor)
    let tags = try book.tags.map(savedTag)
    book.tags = tags.map(\.name)
    if book.citationKey == nil {
      let key =
        try prepared.guess.familyName == authors.first?.familyName
        ? freeCitationKey(like: prepared.guess.citationKey, for: book)
        : newCitationKey(for: book, by: authors.first)
      book.citationKey = key
      words.add(citationKey: key)
    }
    let empty = prepared.emptyFields.subtracting(Self.assignedFields)
    let derived = DerivedColumn.values(
      of: &book, .init(rules: rules, authorKey: authors.first?.orderKey, emptyFields: empty))
    try Book.table.insert(&book, id: book.id, derived: derived, in: db)
    library.storedHashes?.insertUniqueValues(of: book)
    try attach(authors, to: book.id)
    try attach(tags, to: book.id)
    try setImportIDs(of: book.id, from: [:], to: book.importIDs)
    try library.setFiles(of: book.id, from: [], to: book.files)
    try save(prepared.matchKeys, of: book.id, replacing: nil)
    try searchIndex.add(words, of: book.id)
    count(book, +1)
    if !isNew(book.id) { linkChanges.note(from: nil, to: book.links) }
    transaction.touch(.books, id: book.id)
  }

  /// Writes the fields that have `changed`, and completes `book` as `write(new:)` does.
  func write(_ changed: FieldSet<Book>, of book: inout Book, replacing old: Book) throws {
    let rules = try sortRules()
    var author: SavedAuthor?
    if changed.overlaps(Self.authorInputs) {
      for name in book.authors { try insertIfUnknown(SortName(impliedBy: name)) }
      author = try setAuthors(of: book.id, from: old.authors, to: book.authors)
    }
    if changed.overlaps(Self.tagInputs) {
      book.tags = try setTags(of: book.id, from: old.tags, to: book.tags)
    }
    if changed.overlaps(Self.recordInputs) {
      try setImportIDs(of: book.id, from: old.importIDs, to: book.importIDs)
    }
    if changed.overlaps(BookLinks.inputs) {
      try library.setFiles(of: book.id, from: old.files, to: book.files)
    }
    if book.citationKey == nil {
      book.citationKey = try newCitationKey(for: book, by: book.authors.first.map(savedAuthor))
    }
    library.storedHashes?.insertUniqueValues(of: book)
    let update = rowUpdates[changed] ?? RowUpdate(of: changed)
    rowUpdates[changed] = update
    try update.run(on: &book, .init(rules: rules, authorKey: author?.orderKey), in: db)
    if changed.overlaps(MatchKeys.inputs) {
      try save(MatchKeys(of: book), of: book.id, replacing: MatchKeys(of: old))
    }
    try searchIndex.update(&book, changed: changed)
    count(old, -1)
    count(book, +1)
    if changed.overlaps(BookLinks.inputs), !isNew(book.id) {
      linkChanges.note(from: old.links, to: book.links)
    }
    transaction.touch(.books, id: book.id)
  }

  /// The opposite of `write(new:)`. The book's notes must be gone.
  func erase(_ book: Book) throws {
    try setAuthors(of: book.id, from: book.authors, to: [])
    try setTags(of: book.id, from: book.tags, to: [])
    try setImportIDs(of: book.id, from: book.importIDs, to: [:])
    try library.setFiles(of: book.id, from: book.files, to: [])
    try db.run("DELETE FROM book WHERE id = \(book.id)")
    try MatchKeys(of: book).delete(for: book.id, in: db)
    try searchIndex.remove(book: book.id)
    count(book, -1)
    linkChanges.note(from: book.links, to: nil)
    transaction.touch(.books, id: book.id)
  }

  private func newCitationKey(for book: Book, by author: SavedAuthor?) throws -> String {
    try freeCitationKey(
      like: CitationKey.proposal(for: book, familyName: author?.familyName), for: book)
  }

  private func save(_ keys: MatchKeys, of id: Int, replacing old: MatchKeys?) throws {
    try keys.save(for: id, replacing: old, in: db)
    for hash in keys.hashes { library.storedHashes?.insert(hash) }
  }
}
