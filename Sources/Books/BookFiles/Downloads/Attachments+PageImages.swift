import Basics
import Documents
import Foundation
import Library
import Networking

/// The images that are taken from books' files, kept in the cache. These calls block.
extension Attachments {
  private static let maxImageBytes = 256 << 20

  /// The image called `name`, which `draw` makes unless it is there. Nil when that gives no image.
  package func image(named name: String, of file: DocumentFile, draw: () throws -> [UInt8]?) throws
    -> Attachment?
  {
    let key = "\(file.version) \(name)"
    if let saved = try pages.findOrPrepare(key) {
      // The modification time records when the image was last used.
      utimes(saved.path, nil)
      return saved
    }
    guard let bytes = try draw(),
      let type = FileType(head: Array(bytes.prefix(Download.headLength))),
      FileType.images.contains(type)
    else { return nil }
    return try pages.save(bytes, as: key, type: type)
  }

  /// Past the limit, deletes the images that were used longest ago, except images that a book
  /// points at.
  package func trimImages(keepingThoseOf library: Library) throws {
    let images = pages.all().compactMap { image in
      Files.status(of: image.path).map {
        (path: image.path, size: Int($0.st_size), used: $0.modificationStamp)
      }
    }
    var total = images.reduce(0) { $0 + $1.size }
    guard total > Self.maxImageBytes else { return }
    let linked = try library.linkedFiles()
    // A quarter of the limit is freed at once, since finding the linked images looks at every local
    // file.
    for image in images.sorted(by: { $0.used < $1.used }) where total > Self.maxImageBytes / 4 * 3 {
      guard let file = FileIdentity(image.path), !linked.contains(file) else { continue }
      unlink(image.path)
      total -= image.size
    }
  }
}
