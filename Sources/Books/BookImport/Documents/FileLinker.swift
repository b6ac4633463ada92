import Basics
import BookFormats
import BookModel
import Documents

/// Gives a saved book the file that was imported for it.
struct FileLinker {
  let document: DocumentRecord
  /// Whether it becomes the book's first file.
  let isPreferred: Bool

  private var file: Book.File { Book.File(Files.link(to: document.file.path)) }

  /// Whether the book has a file of the same format as `link`, which is still there.
  static func book(_ book: Book, hasFileLike link: String) -> Bool {
    book.files.contains { $0.mimeType == Book.File(link).mimeType && !$0.isMissing }
  }

  /// Returns the place of this file among the book's, or else why it has none if the user should know.
  func apply(to book: inout Book) -> (place: Int?, warning: String?) {
    var place = book.files.firstIndex(where: file.isSameFile)
    // Bookmarks count the pages of one format, so a file in another does not take its place.
    let gone = book.files.indices.filter {
      book.files[$0].isMissing && [file.mimeType, nil].contains(book.files[$0].mimeType)
    }
    if place == nil,
      let former = gone.first(where: { book.files[$0].uid == document.formerFile }) ?? gone.first
    {
      (book.files[former].url, book.files[former].mimeType) = (file.url, file.mimeType)
      place = former
    }
    if place == nil, let copy = book.files.firstIndex(where: isCopy) {
      guard isPreferred else {
        return (
          nil,
          "Its book \(book.label) keeps the file \(book.files[copy].url.excerpt), of which this is a copy."
        )
      }
      book.files[copy].url = file.url
      place = copy
    }
    // The user has taken a known file off its book.
    guard place != nil || !document.isKnown || isPreferred else { return (nil, nil) }
    guard isPreferred else {
      if place == nil { book.files.append(file) }
      return (place ?? book.files.count - 1, nil)
    }
    book.files.insert(place.map { book.files.remove(at: $0) } ?? file, at: 0)
    return (0, nil)
  }

  private func isCopy(_ other: Book.File) -> Bool {
    other.localPath.flatMap { try? DocumentFile(path: $0) }?.fingerprint
      == document.file.fingerprint
  }
}
