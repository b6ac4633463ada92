import Basics
import BookModel

/// Keeps a request from reading a file that it may not name, by linking a book to that file.
extension LibraryEditor {
  private static var linkFields: [(name: String, path: WritableKeyPath<Book, String?>)] {
    [("coverUrl", \.coverURL), ("fileUrl", \.fileURL)]
  }

  func requireAllowedLinks(of book: Book) throws {
    guard fileAccess.isRestricted else { return }
    for (name, path) in Self.linkFields {
      try newLocalPath(book[keyPath: path]).map { try fileAccess.require($0, parameter: name) }
    }
  }

  /// Takes the links that would be refused off `book`, and returns why.
  package func dropForbiddenLinks(of book: inout Book) throws -> [String] {
    guard fileAccess.isRestricted else { return [] }
    return try Self.linkFields.compactMap { name, path in
      guard let file = try newLocalPath(book[keyPath: path]), try !fileAccess.allows(file) else {
        return nil
      }
      book[keyPath: path] = nil
      return "Its \(name) is left out: \(FileAccess.refusal(of: file))"
    }
  }

  /// Nil also for a file that the user has linked a book to already.
  private func newLocalPath(_ link: String?) throws -> String? {
    guard let link, let path = BookLinks.localPath(link), try !library.uses(download: link),
      try db.int("SELECT 1 FROM removed_book WHERE cover_url = \(link) OR file_url = \(link)")
        == nil
    else { return nil }
    return path
  }
}
