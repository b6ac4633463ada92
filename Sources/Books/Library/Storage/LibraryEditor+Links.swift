import BookModel
import Database

/// A row of `author`, as far as its books need it.
struct SavedAuthor {
  let id: Int
  let familyName: String
  /// What its books are sorted by.
  let orderKey: String
}

struct SavedTag {
  let id: Int
  /// As it was first spelt.
  let name: String
}

/// The authors and tags that an editor has linked lately, which an import meets again and again.
/// Whatever deletes, refiles or respells one must empty this.
struct LinkedNames {
  fileprivate var authors = Recent<SavedAuthor>()
  fileprivate var tags = Recent<SavedTag>()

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

/// A book's links to its authors, tags and import records, by which it is found. Its row holds their
/// names too: gathering them from these tables was a third of the time of reading a book.
extension LibraryEditor {
  // These two add a name that is new, so a book must then be linked to it.

  func savedAuthor(_ spelling: String) throws -> SavedAuthor {
    if let known = linked.authors[spelling] { return known }
    let author = try Author(spelling, in: library)
    let (key, collated) = (
      SortKey.author(author.name), try sortRules().collatedKey(for: author.name)
    )
    let found = try db.int("SELECT id FROM author WHERE sort_key = \(key) AND name = \(spelling)")
    if found == nil {
      try db.run(
        """
        INSERT INTO author (name, sort_key, person_key, collated_key)
        VALUES (\(spelling), \(key), \(author.personKey), \(collated))
        """)
    }
    let saved = SavedAuthor(
      id: found ?? db.lastInsertedID, familyName: author.name.family, orderKey: collated ?? key)
    linked.authors[spelling] = saved
    return saved
  }

  func savedTag(_ name: String) throws -> SavedTag {
    if let known = linked.tags[name] { return known }
    let key = Book.tagKey(name)
    let found = try db.first("SELECT id, name FROM tag WHERE lowercase_name = \(key)") {
      SavedTag(id: $0.int(0), name: $0.string(1))
    }
    if found == nil {
      try db.run("INSERT INTO tag (name, lowercase_name) VALUES (\(name), \(key))")
    }
    let saved = found ?? SavedTag(id: db.lastInsertedID, name: name)
    linked.tags[name] = saved
    return saved
  }

  func link(_ book: Book, authors: [SavedAuthor], tags: [SavedTag]) throws {
    for (position, author) in authors.enumerated() {
      try db.run("INSERT INTO book_author VALUES (\(book.id), \(position), \(author.id))")
    }
    for (position, tag) in tags.enumerated() {
      try db.run("INSERT INTO book_tag VALUES (\(book.id), \(position), \(tag.id))")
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
}
