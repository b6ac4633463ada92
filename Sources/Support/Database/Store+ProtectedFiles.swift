import Basics
import JSON

/// Keeps the paths that a request names away from databases.
extension Store {
  /// Refuses a path that leads to the database or its side files. Writing there would destroy the
  /// library, and merely closing another descriptor of it would drop SQLite's locks.
  package func refuseOwnFile(_ path: String, parameter: String) throws {
    let names = ["", "-wal", "-shm", "-journal"].map { Self.fileName + $0 } + WriteLock.fileNames
    func isSameFile(_ left: String, _ right: String) -> Bool {
      FileIdentity(left).map { $0 == FileIdentity(right) } ?? false
    }
    let isOwn = names.contains { name in
      isSameFile(path, "\(folder)/\(name)")
        || path.hasSuffix("/\(name)") && isSameFile(Files.folder(of: path), folder)
    }
    guard isOwn else { return }
    throw Failure.invalidParameter(
      parameter, "'\(parameter)' leads to Almanac's own database. Choose another file.",
      value: .string(path))
  }

  /// Refuses to write over a database or its log, which may be someone's whole library. With
  /// `unlessIdle`, one that has no log may be replaced.
  package static func refuseOtherDatabase(_ path: String, unlessIdle: Bool = false) throws {
    func isDatabase(_ path: String) -> Bool {
      (try? Files.head(of: path, count: 16))?.bytes.elementsEqual("SQLite format 3\0".utf8) == true
    }
    func refusal(_ reason: String) -> Failure {
      Failure(.conflict, "\(reason). Choose another path.", facts: ["path": JSON(path).excerpt])
    }
    // SQLite would also replay that log into whatever is written here.
    for log in [path + "-wal", path + "-journal"] where Files.exists(log) {
      throw refusal("\(log.excerpt) shows that a database is in use there")
    }
    for ending in ["-wal", "-shm", "-journal"] where path.hasSuffix(ending) {
      if isDatabase(String(path.dropLast(ending.count))) {
        throw refusal("\(path.excerpt) is part of a database")
      }
    }
    if !unlessIdle, isDatabase(path) {
      throw refusal("\(path.excerpt) is a database, which this would destroy")
    }
  }
}
