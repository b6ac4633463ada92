import Basics
import Foundation

/// The fields of a book that say where its cover and its files are.
package struct BookLinks: Sendable, Hashable {
  package static let inputs: FieldSet<Book> = [\.isbn, \.coverURL, \.files]

  package let isbn: ISBN?
  package let coverURL: String?
  package let files: [Book.File]

  package init(isbn: ISBN?, coverURL: String?, files: [Book.File]) {
    self.isbn = isbn
    self.coverURL = coverURL
    self.files = files
  }

  /// What a downloaded cover is named after. A book with no cover URL gets one by its ISBN.
  package var coverKey: String? { coverURL ?? isbn.map { Self.isbnPrefix + $0.digits } }

  private static let isbnPrefix = "urn:isbn:"

  package static func isbn(ofCoverKey key: String) -> String? {
    key.hasPrefix(isbnPrefix) ? String(key.dropFirst(isbnPrefix.count)) : nil
  }

  private static let localPathPattern = try? NSRegularExpression(
    pattern:
      #"(^|[{;"]|(^|[{;:"])[^:;/]{0,80}:)\s?(file:|~/|/[^/\s][^/]{0,200}/|[A-Za-z](\\|\$\\backslash\$)?:(\\|/[^/]))|\bfile:/|(?<![\w.-])/(home|Users)/"#
  )

  /// Whether a text is, or is a list with, a path on some machine: from the root, the home folder or a drive.
  package static func mentionsLocalPath(_ text: String) -> Bool {
    guard text.has("/") || text.has("\\"), !text.trimming("{}\"").isWebURL else { return false }
    return localPathPattern?.firstMatch(in: text, range: NSRange(0..<text.utf16.count)) != nil
  }

  /// The path that a `file:` URL or a path names; nil for anything else. Links that were saved with
  /// `~/` still lead to their file.
  package static func localPath(_ url: String) -> String? {
    if url.hasPrefix("/") || url.hasPrefix("~/") { return Files.absolute(url) }
    return Files.path(ofURL: url)
  }
}

extension Book {
  package var links: BookLinks { BookLinks(isbn: isbn, coverURL: coverURL, files: files) }
}

/// The links that the edits of one transaction took out of use, and those that they brought into it.
package struct LinkChanges: Sendable {
  package var former: [BookLinks] = []
  package var current: [BookLinks] = []

  package init() {}

  package mutating func note(from old: BookLinks?, to new: BookLinks?) {
    guard old != new else { return }
    if let old, old.coverKey != nil || !old.files.isEmpty { former.append(old) }
    if let new, new.coverKey != nil { current.append(new) }
  }
}
