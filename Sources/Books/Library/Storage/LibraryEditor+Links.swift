import Basics
import BookModel

/// Keeps a request from reading a file that it may not name, by linking a book to that file.
extension LibraryEditor {
  func requireAllowedLinks(of book: Book) throws {
    guard fileAccess.isRestricted else { return }
    for (name, link) in book.namedLinks {
      try newLocalPath(link).map { try fileAccess.require($0, parameter: name) }
    }
  }

  /// Takes the links that would be refused off `book`, and returns why.
  package func dropForbiddenLinks(of book: inout Book) throws -> [String] {
    guard fileAccess.isRestricted else { return [] }
    return try book.namedLinks.compactMap { name, link in
      guard let file = try newLocalPath(link), try !fileAccess.allows(file) else { return nil }
      book.files.removeAll { $0.url == link }
      if book.coverURL == link { book.coverURL = nil }
      return "Its \(name) is left out: \(FileAccess.refusal(of: file))"
    }
  }

  /// Nil also for a file that the user has linked a book to already.
  private func newLocalPath(_ link: String) throws -> String? {
    guard let path = BookLinks.localPath(link), try !library.uses(download: link),
      try db.int(
        "SELECT 1 FROM removed_book WHERE cover_url = \(link) UNION ALL SELECT 1 FROM (\(Library.removedFileLinks)) WHERE url = \(link)"
      ) == nil
    else { return nil }
    return path
  }
}

extension Book {
  /// An edition's cover is never read until a split has made it a book's, which is checked then.
  fileprivate var namedLinks: [(name: String, link: String)] {
    (coverURL.map { [("coverUrl", $0)] } ?? []) + files.map { ("fileUrl", $0.url) }
  }
}
