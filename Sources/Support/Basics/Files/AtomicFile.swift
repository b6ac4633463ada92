import CSystem
import Foundation
import JSON
import Synchronization

/// A file that appears under its name whole or not at all. If it is closed or released before `publish`,
/// it is removed.
package final class AtomicFile: Sendable {
  private static let prefix = ".almanac-partial-"

  /// Where the content is until `publish`, for libraries that write by path.
  package let temporaryPath: String
  private let folder: String
  private let descriptor: Int32
  private let isClosed = Atomic(false)

  /// `folder` must be the one it will be published in: a rename cannot cross file systems.
  package convenience init(in folder: String) throws {
    try self.init(at: "\(folder)/\(Self.prefix)\(String(UInt64.random(in: 0...(.max)), radix: 36))")
  }

  /// For a writer that holds a lock, and so can use one name and clear up after a killed process.
  package convenience init(replacingLeftover temporaryPath: String) throws {
    unlink(temporaryPath)
    try self.init(at: temporaryPath)
  }

  private init(at temporaryPath: String) throws {
    Background.assertMayBlock()
    self.temporaryPath = temporaryPath
    folder = Files.folder(of: temporaryPath)
    descriptor = Self.createLocked(temporaryPath)
    guard descriptor >= 0 else { throw Self.failure(writing: folder) }
  }

  /// The lock tells `removeLeftovers` that the file has a living writer. That function may still take
  /// the file in the moment before it is locked, and the file is then made again.
  private static func createLocked(_ path: String) -> Int32 {
    while true {
      let descriptor = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
      guard descriptor >= 0 else { return descriptor }
      let isTaken = almanac_lock_far_byte(descriptor) != 0 && errno == EAGAIN
      if !isTaken, Files.exists(path) { return descriptor }
      Foundation.close(descriptor)
      unlink(path)
    }
  }

  deinit { close() }

  /// Removes the file unless it is published. Nothing may be appended after this.
  package func close() {
    guard descriptor >= 0, !isClosed.exchange(true, ordering: .relaxed) else { return }
    Background.assertMayBlock()
    Foundation.close(descriptor)
    unlink(temporaryPath)
  }

  package func append(_ bytes: UnsafeRawBufferPointer) throws {
    guard Files.write(bytes, to: descriptor) else { throw Self.failure(writing: folder) }
  }

  package func append(_ bytes: [UInt8]) throws { try bytes.withUnsafeBytes(append) }

  /// Syncs the content and gives it its name. Returns its size.
  @discardableResult
  package func publish(as path: String, overwrite: Bool = true) throws -> Int {
    Background.assertMayBlock()
    guard fsync(descriptor) == 0 else { throw Self.failure(writing: path) }
    // Unlike a check before `rename`, `link` cannot replace a file that has only just appeared.
    if overwrite || link(temporaryPath, path) != 0 {
      if !overwrite, errno == EEXIST || Files.exists(path) { throw Self.exists(path) }
      guard rename(temporaryPath, path) == 0 else { throw Self.failure(writing: path) }
    }
    Files.syncFolder(folder)
    return Int(lseek(descriptor, 0, SEEK_END))
  }

  package static func exists(_ path: String) -> Failure {
    Failure(
      .conflict, "\(path.excerpt) already exists. Choose another path, or pass overwrite: true.",
      facts: ["path": JSON(path).excerpt])
  }

  /// Removes the partial files that killed processes left in `folder`. Returns whether any is left,
  /// as one is while it is being written.
  @discardableResult
  package static func removeLeftovers(in folder: String) -> Bool {
    var isAnyLeft = false
    for name in Files.names(in: folder) where name.hasPrefix(prefix) {
      let descriptor = open("\(folder)/\(name)", O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)
      guard descriptor >= 0 else { continue }
      if almanac_lock_far_byte(descriptor) == 0 {
        unlink("\(folder)/\(name)")
      } else {
        isAnyLeft = true
      }
      Foundation.close(descriptor)
    }
    return isAnyLeft
  }

  private static func failure(writing path: String) -> Failure {
    let reason = Files.lastError
    let isBadPath = [ENOENT, ENOTDIR, EISDIR, ENAMETOOLONG, ELOOP].contains(errno)
    return Failure(
      isBadPath ? .badFile : .storage, "Cannot write to \(path.excerpt): \(reason).",
      facts: ["path": JSON(path).excerpt])
  }
}
