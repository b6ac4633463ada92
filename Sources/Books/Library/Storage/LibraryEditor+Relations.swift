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

/// The authors and tags that an editor has met lately, which an import meets again and again.
/// Whatever deletes, refiles or respells a name must empty this cache.
struct NameCache {
  fileprivate var authors = Recent<SavedAuthor>()
  fileprivate var tags = Recent<SavedTag>()
  fileprivate var lastAuthorID: Int?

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

/// The rows that relate a book to its authors, tags and import records, by which it is found. Its row holds their
/// names too: gathering them from these tables was a third of the time of reading a book.
extension LibraryEditor {
  // `savedAuthor` and `savedTag` insert a name that is new, so it must then be given to a book.

  func savedAuthor(_ spelling: String) throws -> SavedAuthor {
    if let known = names.authors[spelling] { return known }
    let author = try Author(spelling, in: library)
    let key = SortKey.author(author.name)
    let collated = try sortRules().collatedKey(for: author.name)
    let isKnown = library.storedHashes?.mayContain(unique: spelling) ?? true
    let id =
      try
      (isKnown
      ? db.int("SELECT id FROM author WHERE sort_key = \(key) AND name = \(spelling)") : nil)
      ?? insert(author, spelling, key: key, collatedKey: collated)
    let saved = SavedAuthor(id: id, familyName: author.name.family, orderKey: collated ?? key)
    names.authors[spelling] = saved
    return saved
  }

  private func insert(_ author: Author, _ spelling: String, key: String, collatedKey: String?)
    throws -> Int
  {
    let id = try (names.lastAuthorID ?? db.int("SELECT max(id) FROM author") ?? 0) &+ 1
    names.lastAuthorID = id
    library.storedHashes?.insert(unique: spelling)
    try db.insert(
      """
      INSERT INTO author (id, name, sort_key, person_key, collated_key)
      VALUES (\(id), \(spelling), \(key), \(author.personKey), \(collatedKey))
      """, isParent: true)
    return id
  }

  /// How the library spells a tag, which keeps the spelling that it was first given.
  package func spelling(ofTag name: String) throws -> String {
    try names.tags[name]?.name ?? library.spelling(ofTag: name)
  }

  func savedTag(_ name: String) throws -> SavedTag {
    if let known = names.tags[name] { return known }
    let key = Book.tagKey(name)
    let found = try db.first("SELECT id, name FROM tag WHERE lowercase_name = \(key)") {
      SavedTag(id: $0.int(0), name: $0.string(1))
    }
    if found == nil {
      try db.run("INSERT INTO tag (name, lowercase_name) VALUES (\(name), \(key))")
    }
    let saved = found ?? SavedTag(id: db.lastInsertedID, name: name)
    names.tags[name] = saved
    return saved
  }

  // Each of the next two takes a book from its `old` names to its `new` ones, and leaves alone the
  // names at the start that both lists share.

  /// Returns the first author, by whom the book is sorted.
  @discardableResult
  func setAuthors(of id: Int, from old: [String], to new: [String]) throws -> SavedAuthor? {
    let shared = try detach("author", of: id, from: old, keepingStartOf: new)
    try attach(new.dropFirst(shared).map(savedAuthor), to: id, from: shared)
    return try new.first.map(savedAuthor)
  }

  /// Returns the tags as the library spells them.
  @discardableResult
  func setTags(of id: Int, from old: [String], to new: [String]) throws -> [String] {
    let shared = try detach("tag", of: id, from: old, keepingStartOf: new)
    let added = try new.dropFirst(shared).map(savedTag)
    try attach(added, to: id, from: shared)
    return new.prefix(shared) + added.map(\.name)
  }

  func attach(_ authors: [SavedAuthor], to id: Int, from first: Int = 0) throws {
    for (position, author) in zip(first..., authors) {
      try db.insert("INSERT INTO book_author VALUES (\(id), \(position), \(author.id))")
    }
  }

  func attach(_ tags: [SavedTag], to id: Int, from first: Int = 0) throws {
    for (position, tag) in zip(first..., tags) {
      try db.insert("INSERT INTO book_tag VALUES (\(id), \(position), \(tag.id))")
    }
  }

  func setImportIDs(of id: Int, from old: [String: String], to new: [String: String]) throws {
    for (source, recordID) in old where new[source] != recordID {
      try db.run("DELETE FROM book_import WHERE book_id = \(id) AND source = \(source)")
    }
    for (source, recordID) in new where old[source] != recordID {
      try db.insert("INSERT INTO book_import VALUES (\(id), \(source), \(recordID))")
    }
  }

  /// Returns how many rows stay. An author or a tag goes with its last book.
  private func detach(_ entity: SQL, of id: Int, from old: [String], keepingStartOf new: [String])
    throws -> Int
  {
    let shared = zip(old, new).prefix(while: ==).count
    guard shared < old.count else { return shared }
    let rows: SQL = "FROM book_\(entity) WHERE book_id = \(id) AND position >= \(shared)"
    let detached = try db.ints("SELECT \(entity)_id \(rows)")
    try db.run("DELETE \(rows)")
    for id in detached
    where try db.int("SELECT 1 FROM book_\(entity) WHERE \(entity)_id = \(id)") == nil {
      try db.run("DELETE FROM \(entity) WHERE id = \(id)")
      names = NameCache()
    }
    return shared
  }
}
