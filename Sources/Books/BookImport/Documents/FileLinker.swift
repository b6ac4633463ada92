import Basics
import BookFormats
import BookModel
import Documents

/// Points a saved book at the file that was imported for it. A book has one file, so a further one
/// is kept in `extra`, as when books are merged.
struct FileLinker {

  let document: DocumentRecord
  /// Whether it takes the place of the file that the book has.
  let isPreferred: Bool

  private var link: String { Files.link(to: document.file.path) }

  /// Whether the book has a file of the same format as `link`, which is still there.
  static func book(_ book: Book, hasFileLike link: String) -> Bool {
    ([book.fileURL].compactMap(\.self) + otherFiles(of: book).map(\.value)).contains {
      $0.fileExtension == link.fileExtension && !isGone($0)
    }
  }

  /// Returns what the user should know of it.
  func apply(to book: inout Book) -> String? {
    guard let own = book.fileURL else {
      // The user has taken a known file off its book.
      if !document.isKnown || isPreferred { book.fileURL = link }
      return nil
    }
    guard !isThisFile(own) else { return nil }
    let others = Self.otherFiles(of: book)
    let noted = others.first { isThisFile($0.value) }
    // Bookmarks count the pages of one format, so a file in the other does not take its place.
    func isFormer(_ other: String) -> Bool {
      Self.isGone(other) && Set([other, link].map(\.fileExtension)) != ["pdf", "epub"]
    }
    if isPreferred || isFormer(own) {
      book.fileURL = link
      if let noted { book.extra[noted.key] = nil }
      if !isFormer(own), !isCopy(own) { book.extra.addNumbered(own, as: ExtraKey.file) }
      return nil
    }
    guard noted == nil else { return nil }
    if let former = others.first(where: { isFormer($0.value) }) {
      book.extra[former.key] = link
      return nil
    }
    let keeps = "Its book \(book.label) keeps the file \(own.excerpt)."
    guard !document.isKnown, !isCopy(own) else { return keeps }
    book.extra.addNumbered(link, as: ExtraKey.file)
    return keeps + " This one is noted in extra."
  }

  private func isCopy(_ other: String) -> Bool {
    BookLinks.localPath(other).flatMap { try? DocumentFile(path: $0) }?.fingerprint
      == document.file.fingerprint
  }

  private func isThisFile(_ other: String) -> Bool {
    other == link
      || BookLinks.localPath(other).flatMap(FileIdentity.init).map {
        $0 == FileIdentity(document.file.path)
      } == true
  }

  private static func otherFiles(of book: Book) -> [(key: String, value: String)] {
    book.extra.filter { Identifier.scheme(of: $0.key) == ExtraKey.file }.sorted(by: <)
  }

  private static func isGone(_ link: String) -> Bool {
    BookLinks.localPath(link).map { !Files.exists($0) } ?? false
  }
}
