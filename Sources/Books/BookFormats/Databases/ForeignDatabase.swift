import Basics
import Database

/// Another program's SQLite file, beside which nothing may be written.
enum ForeignDatabase {
  /// Whether its write-ahead log holds anything, which `openImmutable` would miss.
  static func hasLog(_ path: String) -> Bool {
    Files.status(of: path + "-wal").map { $0.st_size > 0 } ?? false
  }

  /// Any other reader of a database with a write-ahead log creates files beside it.
  static func openImmutable(_ path: String) throws -> Connection {
    try Connection(
      path: Files.url(of: path) + "?immutable=1", access: .readOnlyURI, busyTimeout: .zero)
  }
}
