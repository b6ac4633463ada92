import Basics
import Documents
import Foundation
import Networking
import Synchronization

/// A folder of downloads, each named by the hash of its URL so that an edited URL never serves the
/// old file. Its calls block.
final class DownloadFolder: Sendable {
  let path: String
  let types: [FileType]
  /// Each folder has its own limiter, so that slow book files cannot keep a cover waiting.
  let limiter = ConcurrencyLimiter(maxConcurrency: 32)
  private let isSwept = Atomic(false)

  init(path: String, types: [FileType]) {
    self.path = path
    self.types = types
  }

  /// A file that no longer starts as its type does was damaged, and counts as missing.
  func find(_ key: String) throws -> Attachment? {
    guard Files.exists(path) else { return nil }
    let stem = try stem(for: key)
    for type in types {
      let path = "\(stem).\(type.rawValue)"
      if let (head, size) = try? Files.head(of: path, count: Download.headLength),
        FileType(head: head) == type
      {
        return Attachment(path: path, type: type, size: size)
      }
    }
    return nil
  }

  /// A last look before a download, since another request may have just finished it.
  func findOrPrepare(_ key: String) throws -> Attachment? {
    // One sweep is enough, and listing the folder for each download would be quadratic.
    if !isSwept.exchange(true, ordering: .relaxed) { AtomicFile.removeLeftovers(in: path) }
    return try find(key)
  }

  func publish(_ file: AtomicFile, as key: String, type: FileType) throws -> Attachment {
    let path = try "\(stem(for: key)).\(type.rawValue)"
    return Attachment(
      path: path, type: type, size: try file.publish(as: path), wasJustFetched: true)
  }

  func copy(_ cover: Attachment, as key: String) throws -> Attachment {
    let bytes = try Files.head(of: cover.path, count: min(cover.size, Limits.cover)).bytes
    return try save(bytes, as: key, type: cover.type)
  }

  func save(_ bytes: [UInt8], as key: String, type: FileType) throws -> Attachment {
    try Files.createPrivateFolder(path)
    let file = try AtomicFile(in: path)
    try file.append(bytes)
    return try publish(file, as: key, type: type)
  }

  /// Moves a download here from another folder on the same disk.
  func take(_ download: String) throws {
    try Files.createPrivateFolder(path)
    rename(download, path + download.dropFirst(Files.folder(of: download).count))
  }

  /// The files that are named like downloads. Any other file is not ours.
  func all() -> [(hash: String, path: String)] {
    Files.names(in: path).compactMap { name in
      let hash = String(name.prefix(while: \.isHexDigit))
      let isOurs = hash.count == 64 && types.contains { name == "\(hash).\($0.rawValue)" }
      return isOurs ? (hash, "\(path)/\(name)") : nil
    }
  }

  private func stem(for key: String) throws -> String { try "\(path)/\(SHA256.hex(key))" }
}
