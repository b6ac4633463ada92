import Basics
import Foundation

/// A file that is held open, so that every pass reads the same one even if another takes its name.
final class OpenFile {
  /// What messages call the file.
  let name: String
  private(set) var size: Int
  private let descriptor: Int32

  init(path: String, name: String) throws {
    self.name = name
    descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC)
    guard descriptor >= 0 else { throw Failure.cannotImport(name, Files.lastError) }
    size = max(0, Int(lseek(descriptor, 0, SEEK_END)))
  }

  /// An empty file with no path, for text that is too large to hold in memory. Not even a kill leaves it behind.
  init(temporaryFor name: String) throws {
    self.name = name
    size = 0
    var path = Array((NSTemporaryDirectory() + "almanac-XXXXXX").utf8CString)
    descriptor = mkstemp(&path)
    guard descriptor >= 0 else { throw Self.noRoom() }
    unlink(path)
    _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
  }

  deinit { if descriptor >= 0 { close(descriptor) } }

  func read(_ range: Range<Int>) throws -> [UInt8] {
    var bytes = [UInt8](repeating: 0, count: range.count)
    let length = pread(descriptor, &bytes, range.count, off_t(range.lowerBound))
    guard length == range.count else {
      throw Failure.cannotImport(name, length < 0 ? Files.lastError : "it changed as it was read")
    }
    return bytes
  }

  func append(_ bytes: [UInt8]) throws {
    guard bytes.withUnsafeBytes({ Files.write($0, to: descriptor) }) else { throw Self.noRoom() }
    size += bytes.count
  }

  private static func noRoom() -> Failure {
    let reason = Files.lastError
    return Failure(
      .storage, "Cannot write a temporary file in \(NSTemporaryDirectory()): \(reason).")
  }
}
