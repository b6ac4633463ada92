import Basics
import BookModel
import Database

/// Hashes of a book's title with each author, and of its identifiers. Books that may be the same
/// share one, so only those are compared.
package struct MatchKeys: Sendable {
  /// More books under one key are not compared, which keeps an import of thousands of namesakes linear.
  package static let maxCompared = 16

  /// What the keys of a book in the library are made from.
  static let inputs: FieldSet<Book> = [
    \.title, \.subtitle, \.authors, \.series, \.seriesIndex, \.identifiers, \.importIDs, \.extra,
    \.editions, \.type, \.csl,
  ]

  private(set) var hashes: [Int] = []
  private let isRemoved: Bool

  init(of book: Book) { self.init(BookProfile(book), isRemoved: false, withOwnNumbers: false) }
  init(ofRemoved book: Book) { self.init(BookProfile(book), isRemoved: true, withOwnNumbers: true) }

  /// A book in the library needs no key for its own ISBN and record ids, which have indexes.
  init(_ profile: BookProfile, isRemoved: Bool, withOwnNumbers: Bool) {
    self.isRemoved = isRemoved
    let book = profile.book
    var values = book.allIdentifiers.filter {
      $0.namesABook || [Identifier.isbn, Identifier.citationKey.lowercased()].contains($0.scheme)
    }
    for (source, id) in book.importIDs
    where withOwnNumbers || Identifier.scheme(of: source) != source {
      values.append(.init(id, in: Self.recordScheme(source)))
      if withOwnNumbers { values.append(.init(id, in: source)) }
    }
    if withOwnNumbers, let isbn = book.isbn { values.append(.init(isbn)) }
    hashes = values.map(Self.hash)
    if !book.title.isEmpty {
      let families =
        profile.authors.isEmpty
        ? [""]
        : profile.authors.prefix(3).map(\.family) + profile.authors.prefix(1).compactMap(\.otherKey)
      for volume in [profile.number, profile.title.volume] {
        hashes += families.map { StableHash(profile.title.main, volume ?? "", $0).value }
      }
    }
    hashes = hashes.uniqued { $0 }
  }

  static func recordScheme(_ source: String) -> String { "record " + Identifier.scheme(of: source) }

  fileprivate static func hash(_ identifier: Identifier.Value) -> Int {
    StableHash(identifier.scheme, identifier.value).value
  }

  func save(for id: Int, replacing old: MatchKeys? = nil, in db: Connection) throws {
    guard old?.hashes != hashes else { return }
    try old?.delete(for: id, in: db)
    for hash in hashes {
      try db.insert("INSERT OR IGNORE INTO match_key VALUES (\(isRemoved), \(hash), \(id))")
    }
  }

  func delete(for id: Int, in db: Connection) throws {
    for hash in hashes {
      try db.run(
        "DELETE FROM match_key WHERE removed = \(isRemoved) AND hash = \(hash) AND book_id = \(id)")
    }
  }

  fileprivate func ids(in library: Library) throws -> [Int] {
    try hashes.prefix(100).flatMap { try library.ids(underMatchKey: $0, removed: isRemoved) }
  }
}

extension Library {
  /// The books that may resemble `book`, but for the owner of its ISBN.
  package func candidates(for book: PreparedBook) throws -> [Int] {
    let sources = try book.profile.identifiers.compactMap {
      try owner(ofRecord: $0.value, from: $0.scheme)
    }
    return try (sources + book.candidateKeys.ids(in: self)).uniqued { $0 }
  }

  /// The books of that title that have no author.
  package func anonymousNamesakes(of profile: BookProfile) throws -> [Int] {
    try ids(
      underMatchKey: StableHash(profile.title.main, profile.number ?? "", "").value, removed: false)
  }

  package func removedCandidates(for profile: BookProfile) throws -> [RemovedBook] {
    try MatchKeys(profile, isRemoved: true, withOwnNumbers: true).ids(in: self).uniqued { $0 }
      .map(removedBook(id:))
  }

  func ids(identifier: String, in scheme: String) throws -> [Int] {
    try ids(identifier: Identifier.Value(identifier, in: scheme))
  }

  func ids(identifier: Identifier.Value) throws -> [Int] {
    try ids(underMatchKey: MatchKeys.hash(identifier), removed: false)
  }

  fileprivate func ids(underMatchKey hash: Int, removed: Bool) throws -> [Int] {
    guard removed || storedHashes?.mayContain(hash) ?? true else { return [] }
    return try db.ints(
      """
      SELECT book_id FROM match_key WHERE removed = \(removed) AND hash = \(hash)
      LIMIT \(MatchKeys.maxCompared)
      """)
  }
}
