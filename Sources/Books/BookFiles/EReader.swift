import Basics
import BookModel
import Foundation

/// A folder of a mounted e-reader, which books are copied to.
package struct EReader {
  private static let usualEndings = [
    "epub", "kepub", "pdf", "fb2", "mobi", "azw3", "azw", "cbz", "cbr", "djvu", "djv",
  ]
  /// A Kindle does not show an EPUB that is copied to it.
  private static let kindleEndings = ["azw3", "kfx", "azw", "mobi", "pdf"]

  package let folder: String
  /// Of the files that it shows, the best first.
  package let endings: [String]

  package init(at path: String) throws {
    guard let path = Files.resolved(path), Files.isFolder(path) else {
      throw Failure(.badFile, "There is no folder at \(path). Is the e-reader mounted?")
    }
    let root = [path, Files.folder(of: path)].first {
      Files.isFolder($0 + "/documents") && Files.isFolder($0 + "/system")
    }
    folder = root == path ? path + "/documents" : path
    endings = root == nil ? Self.usualEndings : Self.kindleEndings
  }

  /// Copies a file whole or not at all, and never over another. Returns where it is, and whether it is new there.
  package func receive(_ source: String, named name: String, ending: String) throws -> (
    path: String, isNew: Bool
  ) {
    let wanted = "\(name.safeFileName()).\(ending)"
    if let present = Files.names(in: folder).first(where: { $0.folded == wanted.folded }) {
      return ("\(folder)/\(present)", false)
    }
    guard let input = FileHandle(forReadingAtPath: source) else {
      throw Failure(.badFile, "\(source) cannot be read: \(Files.lastError).")
    }
    let copy = try AtomicFile(in: folder)
    defer { copy.close() }
    while let data = try input.read(upToCount: 1 << 20), !data.isEmpty {
      try data.withUnsafeBytes(copy.append)
    }
    _ = try copy.publish(as: "\(folder)/\(wanted)", overwrite: false)
    return ("\(folder)/\(wanted)", true)
  }
}
