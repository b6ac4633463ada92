import Foundation
import JSON

/// Paths and folders, over POSIX calls so that errors carry the system's own reason.
package enum Files {
  /// The reason for the last failed system call, such as "No space left on device".
  package static var lastError: String { String(cString: strerror(errno)) }

  /// Expands a leading `~/`, which no shell has done for a path inside JSON.
  package static func absolute(_ path: String) -> String {
    if path.utf8.first == UInt8(ascii: "/") { return path }
    if path == "~" || path.hasPrefix("~/"), let home = getenv("HOME") {
      return String(cString: home) + path.dropFirst()
    }
    let relative = path.hasPrefix("./") ? String(path.dropFirst(2)) : path
    return FileManager.default.currentDirectoryPath + "/" + relative
  }

  package static func folder(of path: String) -> String {
    guard let slash = path.utf8.lastIndex(of: UInt8(ascii: "/")) else { return "." }
    return slash == path.startIndex ? "/" : String(decoding: path.utf8[..<slash], as: UTF8.self)
  }

  package static func status(of path: String) -> stat? {
    var status = stat()
    return stat(path, &status) == 0 ? status : nil
  }

  package static func exists(_ path: String) -> Bool { status(of: path) != nil }

  package static func size(of path: String) -> Int? { status(of: path).map { Int($0.st_size) } }

  /// The entries of a folder, in order. Empty for a folder that cannot be read.
  package static func names(in folder: String) -> [String] {
    ((try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []).sorted()
  }

  /// The bytes that this user may yet write to the disk of `path`.
  package static func freeSpace(at path: String) -> Int? {
    (try? FileManager.default.attributesOfFileSystem(forPath: path)[.systemFreeSize]) as? Int
  }

  /// Deletes a file, unless it is gone already.
  package static func remove(_ path: String) throws {
    guard unlink(path) != 0, errno != ENOENT else { return }
    let reason = lastError
    throw Failure(.storage, "Cannot delete \(path): \(reason).")
  }

  /// Runs `body` under an `flock` of the folder. `operation` is that call's.
  package static func locking<Value>(folder: String, _ operation: Int32, _ body: () throws -> Value)
    throws -> Value
  {
    Background.assertMayBlock()
    let descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
    defer { if descriptor >= 0 { close(descriptor) } }
    while descriptor < 0 || flock(descriptor, operation) != 0 {
      guard descriptor < 0 || errno != EINTR else { continue }
      let reason = lastError
      throw Failure(.storage, "Cannot lock the folder \(folder): \(reason).")
    }
    return try body()
  }

  /// The path with links and `..` resolved, or nil when it leads nowhere.
  package static func resolved(_ path: String) -> String? {
    guard let resolved = realpath(path, nil) else { return nil }
    defer { free(resolved) }
    return String(cString: resolved)
  }

  package static func isFolder(_ path: String) -> Bool {
    status(of: path).map { $0.st_mode & S_IFMT == S_IFDIR } ?? false
  }

  /// The path, or its URL if storing it as text would change it, as it would a decomposed name.
  package static func link(to path: String) -> String {
    path.nonBlank?.utf8.elementsEqual(path.utf8) == true ? path : url(of: path)
  }

  package static func url(of path: String) -> String {
    "file://" + (path.addingPercentEncoding(withAllowedCharacters: .urlPathAllowed) ?? path)
  }

  /// Nil for anything but a `file:` URL of this machine.
  package static func path(ofURL url: String) -> String? {
    guard
      let scheme = ["file://localhost/", "file:///", "file:/"].first(
        where: url.lowercased().hasPrefix)
    else { return nil }
    let path = "/" + url.dropFirst(scheme.count)
    return path.removingPercentEncoding.flatMap { $0.utf8.contains(0) ? nil : $0 } ?? path
  }

  /// Creates the folder, and those above it, for this user alone.
  package static func createPrivateFolder(_ path: String) throws {
    Background.assertMayBlock()
    if mkdir(path, 0o700) == 0 || errno == EEXIST { return }
    if errno == ENOENT, case let parent = folder(of: path), parent != path {
      try createPrivateFolder(parent)
      if mkdir(path, 0o700) == 0 || errno == EEXIST { return }
    }
    throw Failure(.storage, "Cannot create the folder \(path): \(lastError).")
  }

  /// Makes new and renamed entries of a folder survive a power cut.
  package static func syncFolder(_ path: String) {
    let descriptor = open(path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { return }
    fsync(descriptor)
    close(descriptor)
  }

  /// Writes every byte, or returns false with `errno` set.
  package static func write(_ bytes: UnsafeRawBufferPointer, to descriptor: Int32) -> Bool {
    Background.assertMayBlock()
    var rest = bytes
    while !rest.isEmpty {
      let written = Foundation.write(descriptor, rest.baseAddress, rest.count)
      if written >= 0 {
        rest = UnsafeRawBufferPointer(rebasing: rest[written...])
      } else if errno == EAGAIN {
        var writable = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
        poll(&writable, 1, -1)
      } else if errno != EINTR {
        return false
      }
    }
    return true
  }

  /// The size and first bytes of a regular file. Anything else is refused: reading a pipe would
  /// block for good.
  package static func head(of path: String, count: Int, skipping offset: Int = 0) throws -> (
    bytes: [UInt8], size: Int
  ) {
    Background.assertMayBlock()
    func unreadable(_ reason: String) -> Failure {
      Failure(
        .badFile, "Cannot read \(path.excerpt): \(reason).", facts: ["path": JSON(path).excerpt])
    }
    let descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC)
    guard descriptor >= 0 else { throw unreadable(lastError) }
    defer { close(descriptor) }
    var status = stat()
    guard fstat(descriptor, &status) == 0, status.st_mode & S_IFMT == S_IFREG else {
      throw unreadable("it is not a regular file")
    }
    var bytes = [UInt8](repeating: 0, count: count)
    let length = pread(descriptor, &bytes, count, off_t(offset))
    guard length >= 0 else { throw unreadable(lastError) }
    return (Array(bytes.prefix(length)), Int(status.st_size))
  }
}
