import Basics
import BookModel
import Foundation
import Library

/// Keeps the downloads in step with the books. These calls block, and touch only our own folders.
extension Attachments {
  /// Deletes the book files that have fallen out of use, sets unused covers aside, and moves back
  /// the covers that are in use again.
  package func tidy(after changes: LinkChanges, in library: Library) throws {
    for links in changes.current where Files.exists(removedCovers.path) {
      guard let key = links.coverKey, let cover = try removedCovers.find(key) else { continue }
      try covers.take(cover.path)
    }
    let unusedCovers = try changes.former.compactMap(\.coverKey).compactMap { key in
      try covers.find(key).map { (key: key, path: $0.path) }
    }
    let unusedFiles = try changes.former.flatMap(\.files).map(\.url).compactMap { key in
      try files.find(key).map { (key: key, path: $0.path) }
    }
    guard !unusedCovers.isEmpty || !unusedFiles.isEmpty else { return }
    let linked = try library.linkedFiles()
    func isUnused(_ download: (key: String, path: String)) throws -> Bool {
      try !library.uses(download: download.key)
        && FileIdentity(download.path).map { !linked.contains($0) } ?? false
    }
    for cover in unusedCovers where try isUnused(cover) { try removedCovers.take(cover.path) }
    for file in unusedFiles where try isUnused(file) { unlink(file.path) }
  }

  /// After a restore: moves back the covers of the books that are in the library again.
  package func reclaimCovers(for library: Library) throws {
    let aside = removedCovers.all()
    guard !aside.isEmpty else { return }
    let wanted = Set(try library.downloadKeys().filter(library.uses(download:)).map(SHA256.hex))
    for (hash, path) in aside where wanted.contains(hash) { try covers.take(path) }
  }

  /// Deletes every download that neither a book nor a removed book has a use for, and the images
  /// of pages, which are drawn again.
  package func purge(keepingThoseOf library: Library) throws {
    let downloads = [covers, removedCovers, previews, files, pages].flatMap { $0.all() }
    guard !downloads.isEmpty else { return }
    let linked = try library.linkedFiles()
    let wanted = Set(try library.downloadKeys().map(SHA256.hex))
    for (hash, path) in downloads where !wanted.contains(hash) {
      if let file = FileIdentity(path), !linked.contains(file) { unlink(path) }
    }
  }
}
