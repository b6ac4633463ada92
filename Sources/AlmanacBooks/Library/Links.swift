import SQLite

/// Each is read with the book in one statement, as each further one costs as much again. The link
/// tables are read in the order of their keys, which is by position.
extension RecordField<Book>.Storage {
  static let authors = linked(
    select: """
      (SELECT group_concat(name, char(31))
        FROM book_author CROSS JOIN author ON author.id = author_id WHERE book_id = book.id)
      """)
  static let tags = linked(
    select: """
      (SELECT group_concat(name, char(31))
        FROM book_tag CROSS JOIN tag ON tag.id = tag_id WHERE book_id = book.id)
      """)
  static let importIDs = linked(
    select: """
      (SELECT group_concat(source || char(31) || record_id, char(31))
        FROM book_import WHERE book_id = book.id)
      """)
}

/// A row of `author`, as far as its books need it.
struct SavedAuthor {
  let id: Int
  let familyName: String
  /// What its books are sorted by.
  let orderKey: String
}

/// The authors and tags that an editor has linked lately, which an import meets again and again.
/// Whatever deletes or refiles one must empty this.
struct LinkedNames {
  fileprivate var authors = Recent<SavedAuthor>()
  fileprivate var tagIDs = Recent<Int>()

  fileprivate struct Recent<Value> {
    private var values: [String: Value] = [:]

    subscript(name: String) -> Value? {
      get { values[name] }
      set {
        if values.count >= 24_000 { values = [:] }
        if name.utf8.count <= 100 { values[name] = newValue }
      }
    }
  }
}

/// A book's links to its authors, tags and import records.
extension LibraryEditor {
  /// Adds the author if it is new, so a book must then be linked to it.
  func savedAuthor(_ spelling: String) throws -> SavedAuthor {
    if let known = linked.authors[spelling] { return known }
    let author = try Author(spelling, in: library)
    let (key, collated) = (
      SortKey.author(author.name), try sortRules().collatedKey(for: author.name)
    )
    let id = try findOrInsert(
      "SELECT id FROM author WHERE sort_key = \(key) AND name = \(spelling)",
      """
      INSERT INTO author (name, sort_key, person_key, collated_key)
      VALUES (\(spelling), \(key), \(author.personKey), \(collated))
      """)
    let saved = SavedAuthor(id: id, familyName: author.name.family, orderKey: collated ?? key)
    linked.authors[spelling] = saved
    return saved
  }

  private func savedTagID(_ name: String) throws -> Int {
    if let known = linked.tagIDs[name] { return known }
    let key = Book.tagKey(name)
    let id = try findOrInsert(
      "SELECT id FROM tag WHERE lowercase_name = \(key)",
      "INSERT INTO tag (name, lowercase_name) VALUES (\(name), \(key))")
    linked.tagIDs[name] = id
    return id
  }

  func link(_ book: Book, authors: [SavedAuthor]) throws {
    for (position, author) in authors.enumerated() {
      try db.run("INSERT INTO book_author VALUES (\(book.id), \(position), \(author.id))")
    }
    for (position, name) in book.tags.enumerated() {
      try db.run("INSERT INTO book_tag VALUES (\(book.id), \(position), \(try savedTagID(name)))")
    }
    for (source, recordID) in book.importIDs {
      try db.run("INSERT INTO book_import VALUES (\(book.id), \(source), \(recordID))")
    }
  }

  /// An author or tag goes with its last book.
  func unlink(_ book: Book) throws {
    linked = LinkedNames()
    for entity: SQL in ["author", "tag"] {
      let ids = try db.ints(
        "DELETE FROM book_\(entity) WHERE book_id = \(book.id) RETURNING \(entity)_id"
      )
      for id in ids {
        try db.run(
          """
          DELETE FROM \(entity) WHERE id = \(id)
            AND NOT EXISTS (SELECT 1 FROM book_\(entity) WHERE \(entity)_id = \(id))
          """)
      }
    }
    try db.run("DELETE FROM book_import WHERE book_id = \(book.id)")
  }

  private func findOrInsert(_ find: SQL, _ insert: @autoclosure () -> SQL) throws -> Int {
    if let id = try db.int(find) { return id }
    try db.run(insert())
    return db.lastInsertedID
  }
}
