import Basics
import BookModel
import Database
import JSON

/// Reads the books, inside a transaction that the caller holds.
package struct Library {
  let db: Connection
  /// An editor's, which keeps it up to date.
  var storedHashes: StoredHashes?

  package init(_ db: Connection) { self.db = db }

  /// Makes the statements that read and write a book, which would otherwise wait for their first use.
  package static func warmUp() { _ = Book.table.select }

  package func book(id: Int) throws -> Book {
    guard let book = try book(ifSaved: id) else { throw Failure.noBook(id: id) }
    return book
  }

  package func book(ifSaved id: Int) throws -> Book? {
    try Book.table.record(id: id, in: db)
  }

  package func book(isbn: ISBN) throws -> Book {
    guard let id = try id(isbn: isbn) else {
      throw Failure(
        .notFound, "No book in the library has the ISBN \(isbn.digits).",
        facts: ["value": .string(isbn.digits)], remedy: .saveBook)
    }
    return try book(id: id)
  }

  package func id(uid: UID) throws -> Int? { try db.int("SELECT id FROM book WHERE uid = \(uid)") }

  // These also find a book by what one that was merged into it had.

  package func id(uidOrAlias uid: UID) throws -> Int? {
    try id(uid: uid)
      ?? all(MergeAlias.self, key: MergeAlias.key(of: uid)).last?.book.flatMap(id(uid:))
  }

  package func id(isbn: ISBN) throws -> Int? {
    try owner(of: isbn) ?? ids(identifier: Identifier.Value(isbn)).first
  }

  package func id(doi: DOI) throws -> Int? {
    try ids(identifier: doi.name, in: Identifier.doi).sorted().first { id in
      try book(id: id).allIdentifiers.contains(
        .init(doi.name, in: Identifier.doi))
    }
  }

  /// The saved book that has one of a record's ISBNs.
  package func id(anyOf isbns: [ISBN]) throws -> Int? {
    try isbns.prefix(20).compactMap(id(isbn:)).first
  }

  package func id(record recordID: String, from source: String) throws -> Int? {
    try owner(ofRecord: recordID, from: source)
      ?? ids(identifier: recordID, in: MatchKeys.recordScheme(source)).first
  }

  /// The first two with this title, which tell whether there is just one.
  package func ids(titled title: String) throws -> [Int] {
    let rules = try SortRules(readingFrom: db)
    let keys = rules.possibleKeys(forTitle: title).map { "\($0)" as SQL }.joined(separator: ", ")
    var ids: [Int] = []
    try db.scan("SELECT id, title_key, language FROM book WHERE title_key IN (\(keys))") { row in
      // "Die" is an article in a German title, and not in "Die Hard".
      let ownKeys = [nil, row.optionalString(2)].map { rules.key(forTitle: title, language: $0) }
      if ownKeys.contains(row.string(1)) { ids.append(row.int(0)) }
      return ids.count < 2
    }
    return ids
  }

  package func owner(of isbn: ISBN) throws -> Int? {
    guard storedHashes?.mayContain(unique: isbn.digits) ?? true else { return nil }
    return try db.int("SELECT id FROM book WHERE isbn = \(isbn.digits)")
  }

  package func owner(ofCitationKey citationKey: String) throws -> Int? {
    guard storedHashes?.mayContain(unique: citationKey) ?? true else { return nil }
    return try db.int("SELECT id FROM book WHERE citation_key = \(citationKey) COLLATE NOCASE")
  }

  func owner(ofRecord recordID: String, from source: String) throws -> Int? {
    try db.int(
      "SELECT book_id FROM book_import WHERE source = \(source) AND record_id = \(recordID)")
  }

  /// The saved book that a normalized `book` is: by import id, else ISBN, else name.
  package func id(matching book: Book) throws -> Int? {
    try id(matching: book, byName: true)
  }

  package func id(matching book: Book, byName: Bool) throws -> Int? {
    for (source, recordID) in book.importIDs.sorted(by: <) {
      if let id = try id(record: recordID, from: source) { return id }
    }
    if let isbn = book.isbn { return try id(isbn: isbn) }
    guard byName else { return nil }
    let identity = Identity(of: book)
    // A book that came from another record of the same source is passed over without being read.
    let sources = JSON(Array(book.importIDs.keys)).text
    // Of thousands of namesakes only the oldest and the newest are tried, which keeps adding them linear.
    let namesakes: SQL = "SELECT id FROM book WHERE identity_hash = \(identity.hash) ORDER BY id"
    let limit: SQL = "LIMIT \(MatchKeys.maxCompared)"
    var match: Int?
    try db.scan(
      """
      SELECT id FROM (SELECT * FROM (\(namesakes) \(limit)) UNION SELECT * FROM (\(namesakes) DESC \(limit))) AS book
      WHERE NOT EXISTS (
        SELECT 1 FROM book_import
        WHERE book_id = book.id AND +source IN (SELECT value FROM json_each(\(sources)))
      ) ORDER BY id
      """
    ) { row in
      let saved = try self.book(id: row.int(0))
      if Identity(of: saved) == identity { match = saved.id }
      return match == nil
    }
    return match
  }

  @discardableResult
  package func requireBook(id: Int) throws -> UID {
    guard let uid = try db.first("SELECT uid FROM book WHERE id = \(id)", { $0.uid(0) }) ?? nil
    else {
      throw Failure.noBook(id: id)
    }
    return uid
  }

  /// A tag keeps the spelling that it was first given.
  func spelling(ofTag tag: String) throws -> String {
    try db.first("SELECT name FROM tag WHERE lowercase_name = \(Book.tagKey(tag))") { $0.string(0) }
      ?? tag
  }

  struct Counts: Equatable {
    var books = 0
    var favorites = 0
    var untagged = 0
  }

  func counts() throws -> Counts {
    try db.first("SELECT books, favorites, untagged FROM book_count") {
      Counts(books: max(0, $0.int(0)), favorites: max(0, $0.int(1)), untagged: max(0, $0.int(2)))
    } ?? Counts()
  }
}

extension Failure {
  static func noBook(id: Int) -> Failure {
    Failure(
      .notFound, "There is no book with the id \(id).",
      facts: ["value": .integer(id)], remedy: .findBookID)
  }
}
