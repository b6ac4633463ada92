import Basics
import BookModel
import Database
import JSON

/// A file, with the book that has it.
package struct LinkedFile: Sendable {
  package let bookID: Int
  package let file: Book.File

  package var link: String { file.url }
}

extension Library {
  /// The files of the books that pass `filter`, in the order that the books were saved.
  package func files(among filter: BookFilter = BookFilter()) throws -> [LinkedFile] {
    let allowed = try matches(of: filter)
    return try db.all(
      "SELECT book_id, uid, url, mime_type FROM book_file ORDER BY book_id, position"
    ) { row in
      var file = Book.File(row.string(2), mimeType: row.optionalString(3))
      file.uid = row.uid(1)
      return LinkedFile(bookID: row.int(0), file: file)
    }.filter { allowed?.contains($0.bookID) ?? true }
  }

  /// The links of removed books count too, since the books may be restored.
  package func fileLinksInUse() throws -> Set<String> {
    Set(try db.all("SELECT url FROM book_file UNION ALL \(Self.removedFileLinks)") { $0.string(0) })
  }

  package func hasBook(withFile link: String) throws -> Bool {
    try db.int("SELECT 1 FROM book_file WHERE url = \(link)") != nil
  }

  static var removedFileLinks: SQL {
    "SELECT json_extract(value, '$.url') AS url FROM removed_book, json_each(fields, '$.files')"
  }

  /// `book_file` repeats each book's files, to find them by their address.
  func setFiles(of id: Int, from old: [Book.File], to new: [Book.File]) throws {
    guard old != new else { return }
    if !old.isEmpty { try db.run("DELETE FROM book_file WHERE book_id = \(id)") }
    for (position, file) in new.enumerated() {
      try db.run(
        "INSERT INTO book_file VALUES (\(id), \(position), \(file.uid), \(file.url), \(file.mimeType))"
      )
    }
  }
}

extension [LinkedFile] {
  /// The PDFs and EPUBs. Of a book that has neither, its first file stands for what cannot be searched.
  package var toSearch: [LinkedFile] {
    var covered = Set(filter(\.file.isReadable).map(\.bookID))
    return filter { $0.file.isReadable || covered.insert($0.bookID).inserted }
  }
}
