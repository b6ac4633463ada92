import Basics
import BookFormats
import BookModel
import Database
import Foundation
import Library

/// A folder with a Markdown page for each book, as Obsidian reads it. A page's front matter names its
/// book, so that the book keeps its page however either is renamed.
package struct MarkdownFolder {
  private let path: String
  private let note: WorkNote
  private var names: [UID: String] = [:]
  /// Folded, since many file systems ignore case and the form of accents.
  private var takenNames: Set<String> = []

  /// A folder that is there, or a path whose last part has no ending.
  package static func isMeant(by path: String) -> Bool {
    Files.status(of: path).map { $0.st_mode & S_IFMT == S_IFDIR }
      ?? (path.hasSuffix("/") || path.pieces(between: "/").last?.has(".") == false)
  }

  package init(path: String, store: Store, access: FileAccess) throws {
    self.path = path.hasSuffix("/") ? path : path + "/"
    try Files.createPrivateFolder(path)
    note = WorkNote(writingIn: path, dataFolder: store.folder)
    // A copy of a page has the longer name.
    for name in Files.names(in: path).sorted(by: { $0.count < $1.count }) {
      takenNames.insert(name.folded)
      guard name.hasSuffix(".md"), try access.allows(self.path + name),
        let head = try? Files.head(of: self.path + name, count: 64 << 10).bytes,
        let uid = MarkdownPage.uid(ofPageStarting: head)
      else { continue }
      names[uid] = names[uid] ?? name
    }
  }

  /// Returns the paths of the pages that it left alone, because they cannot be read whole.
  package mutating func export(_ ids: [Int], from library: Library, activity: Activity) throws
    -> [String]
  {
    var kept: [String] = []
    // By age, so that of two namesakes the same one gets the plain name in any order of export.
    try activity.forEach(ids.sorted(), "Exporting") { id in
      let book = try library.book(id: id)
      let uid = try library.requireBook(id: id)
      guard let name = names[uid] else {
        var page = MarkdownPage(uid: uid)
        try page.update(with: book, context: library)
        return try write(page.bytes, to: path + freeName(for: book), replacing: nil)
      }
      let file = Files.resolved(path + name) ?? path + name
      guard let status = Files.status(of: file),
        let (old, size) = try? Files.head(
          of: file, count: min(Int(status.st_size), Limits.importFile)),
        old.count == size, var page = MarkdownPage(old)
      else { return kept.append(path + name) }
      try page.update(with: book, context: library)
      if case let new = page.bytes, new != old { try write(new, to: file, replacing: status) }
    }
    return kept
  }

  private func write(_ bytes: [UInt8], to path: String, replacing old: stat?) throws {
    let file = try AtomicFile(in: Files.folder(of: path))
    if let old { chmod(file.temporaryPath, old.st_mode & 0o777) }
    try file.append(bytes)
    try file.publish(as: path, overwrite: old != nil)
  }

  private mutating func freeName(for book: Book) -> String {
    let title = book.title.safeFileName()
    let withAuthor =
      book.authors.first.map { "\(title) (\($0.safeFileName(maxBytes: 60)))" } ?? title
    let name =
      [title, withAuthor, "\(withAuthor) \(book.id)"].first {
        !takenNames.contains(($0 + ".md").folded)
      }
      ?? "\(title) \(book.uid?.text ?? "")"
    takenNames.insert((name + ".md").folded)
    return name + ".md"
  }
}
