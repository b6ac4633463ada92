import Basics
import BookModel
import Database

/// Which covers and files the books have a use for.
extension Library {
  /// Whether a book in the library has `key` as its cover's key or as its file.
  package func uses(download key: String) throws -> Bool {
    try hasBook(withFile: key)
      || db.int(
        "SELECT 1 FROM book WHERE cover_url = \(key) OR isbn = \(BookLinks.isbn(ofCoverKey: key)) AND +cover_url IS NULL"
      ) != nil
  }

  /// The keys of every cover and file, including removed books'.
  package func downloadKeys() throws -> Set<String> {
    var keys = try fileLinksInUse()
    for table: SQL in ["book", "removed_book"] {
      try db.forEach("SELECT isbn, cover_url FROM \(table)") { row in
        let links = BookLinks(
          isbn: row.optionalString(0).map(ISBN.init(stored:)), coverURL: row.optionalString(1),
          files: [])
        if let key = links.coverKey { keys.insert(key) }
      }
    }
    return keys
  }

  /// The files that books point at by a path, however it is spelt. Removed books count, since they
  /// may be restored.
  package func linkedFiles() throws -> Set<FileIdentity> {
    var files: Set<FileIdentity> = []
    let sources: [(table: SQL, link: SQL)] = [
      ("book", "cover_url"), ("removed_book", "cover_url"), ("book_file", "url"),
      ("(\(Self.removedFileLinks))", "url"),
    ]
    for (table, link) in sources {
      // The index then passes over every link that begins with the h of http.
      try db.forEach("SELECT \(link) FROM \(table) WHERE \(link) < 'h' OR \(link) >= 'i'") {
        if let file = BookLinks.localPath($0.string(0)).flatMap(FileIdentity.init) {
          files.insert(file)
        }
      }
    }
    return files
  }
}
