import Basics
import Foundation

/// The fields of a book that say where its cover and its file are.
package struct BookLinks: Sendable, Hashable {
  package static let inputs: FieldSet<Book> = [\.isbn, \.coverURL, \.fileURL]

  package let isbn: ISBN?
  package let coverURL: String?
  package let fileURL: String?

  package init(isbn: ISBN?, coverURL: String?, fileURL: String?) {
    self.isbn = isbn
    self.coverURL = coverURL
    self.fileURL = fileURL
  }

  /// What a downloaded cover is named after. A book with no cover URL gets one by its ISBN.
  package var coverKey: String? { coverURL ?? isbn.map { Self.isbnPrefix + $0.digits } }

  private static let isbnPrefix = "urn:isbn:"

  package static func isbn(ofCoverKey key: String) -> String? {
    key.hasPrefix(isbnPrefix) ? String(key.dropFirst(isbnPrefix.count)) : nil
  }

  /// The path that a `file:` URL or a path names; nil for anything else. Links that were saved with
  /// `~/` still lead to their file.
  package static func localPath(_ url: String) -> String? {
    if url.hasPrefix("/") || url.hasPrefix("~/") { return Files.absolute(url) }
    return Files.path(ofURL: url)
  }
}

extension Book {
  package var links: BookLinks { BookLinks(isbn: isbn, coverURL: coverURL, fileURL: fileURL) }
}

/// The links that the edits of one transaction took out of use, and those that they brought into it.
package struct LinkChanges: Sendable {
  package var former: [BookLinks] = []
  package var current: [BookLinks] = []

  package init() {}

  package mutating func note(from old: BookLinks?, to new: BookLinks?) {
    guard old != new else { return }
    if let old, old.coverKey != nil || old.fileURL != nil { former.append(old) }
    if let new, new.coverKey != nil { current.append(new) }
  }
}
