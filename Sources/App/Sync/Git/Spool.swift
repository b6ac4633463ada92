import Basics
import Foundation

/// A file without a name, for what goes to git or comes from it. It keeps a large library out of memory, and
/// lets git work while no transaction is open. Once it is written, any thread may read it.
final class Spool: @unchecked Sendable {
  private let descriptor: Int32
  private let folder: String
  private var buffer: [UInt8] = []
  private(set) var count = 0

  init(in folder: String) throws {
    self.folder = folder
    var template = Array("\(folder)/spool-XXXXXX".utf8CString)
    descriptor = mkstemp(&template)
    guard descriptor >= 0 else { throw Self.failure(in: folder) }
    unlink(template)
    _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
  }

  deinit { close(descriptor) }

  func append(_ bytes: some Collection<UInt8>) throws {
    buffer += bytes
    count += bytes.count
    if buffer.count >= 256 << 10 { try flush() }
  }

  func append(_ text: String) throws { try append(text.utf8) }

  func flush() throws {
    guard buffer.withUnsafeBytes({ Files.write($0, to: descriptor) }) else {
      throw Self.failure(in: folder)
    }
    buffer.removeAll(keepingCapacity: true)
  }

  /// Its descriptor, ready to be a child's stdin.
  func rewound() throws -> Int32 {
    try flush()
    lseek(descriptor, 0, SEEK_SET)
    return descriptor
  }

  /// Only what has been flushed.
  func bytes(in range: Range<Int>) throws -> [UInt8] {
    var bytes = [UInt8](repeating: 0, count: range.count)
    guard pread(descriptor, &bytes, range.count, off_t(range.lowerBound)) == range.count else {
      throw Self.failure(in: folder)
    }
    return bytes
  }

  private static func failure(in folder: String) -> Failure {
    let reason = Files.lastError
    return Failure(.storage, "Cannot use a temporary file in \(folder): \(reason).")
  }
}
