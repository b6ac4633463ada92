import BookModel

/// A book's `fileUrl`.
package struct BookFile: Sendable {
  package let bookID: Int
  package let link: String

  /// Nil for a file on the web.
  package var localPath: String? { BookLinks.localPath(link) }
}

extension Library {
  /// The files of the books that pass `filter`, in the order that the books were saved.
  package func files(among filter: BookFilter = BookFilter()) throws -> [BookFile] {
    let allowed = try matches(of: filter)
    return try db.all(
      "SELECT id, file_url FROM book INDEXED BY book_file WHERE file_url IS NOT NULL"
    ) {
      BookFile(bookID: $0.int(0), link: $0.string(1))
    }.filter { allowed?.contains($0.bookID) ?? true }.sorted { $0.bookID < $1.bookID }
  }

  /// The links of removed books count too, since the books may be restored.
  package func fileLinksInUse() throws -> Set<String> {
    let removed = try db.all("SELECT file_url FROM removed_book WHERE file_url IS NOT NULL") {
      $0.string(0)
    }
    return Set(try files().map(\.link) + removed)
  }

  package func hasBook(withFile link: String) throws -> Bool {
    try db.int("SELECT 1 FROM book WHERE file_url = \(link)") != nil
  }
}
