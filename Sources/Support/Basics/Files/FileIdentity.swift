import Foundation

/// Which file a path leads to, however the path is spelt and whatever links it follows.
package struct FileIdentity: Sendable, Hashable {
  private let device: dev_t
  private let inode: ino_t

  /// Nil when the path leads nowhere.
  package init?(_ path: String) {
    guard let status = Files.status(of: path) else { return nil }
    self.init(status)
  }

  fileprivate init(_ status: stat) {
    device = status.st_dev
    inode = status.st_ino
  }
}

/// A file that this process holds open, so that no other file can be given its inode.
package struct OpenedFile: Sendable {
  package let path: String
  private let identity: FileIdentity

  package init?(_ path: String) {
    guard let identity = FileIdentity(path) else { return nil }
    self.path = path
    self.identity = identity
  }

  /// False once it has been moved, deleted or replaced.
  package var isInPlace: Bool { FileIdentity(path) == identity }
}

/// Differs once a file has been written or replaced.
package struct FileVersion: Sendable, Equatable {
  private let identity: FileIdentity
  private let size: off_t
  private let modified: Int

  package init?(_ path: String) {
    guard let status = Files.status(of: path) else { return nil }
    identity = FileIdentity(status)
    size = status.st_size
    modified = status.modificationStamp
  }
}

extension stat {
  /// Changes whenever the file is written or touched.
  package var modificationStamp: Int {
    #if os(macOS)
      st_mtimespec.tv_sec &* 1_000_000_000 &+ st_mtimespec.tv_nsec
    #else
      st_mtim.tv_sec &* 1_000_000_000 &+ st_mtim.tv_nsec
    #endif
  }
}
