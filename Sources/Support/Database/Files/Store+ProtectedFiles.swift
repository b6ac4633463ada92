import Basics
import JSON

/// Keeps the paths that a request names away from databases.
extension Store {
  /// Refuses a path that leads to the database or its side files. Writing there would destroy the
  /// library, and merely closing another descriptor of it would drop SQLite's locks.
  package func refuseOwnFile(_ path: String, parameter: String) throws {

    func isSameFile(_ left: String, _ right: String) -> Bool {
      FileIdentity(left).map { $0 == FileIdentity(right) } ?? false
    }
    let isOwn = DataFolder.ownNames.contains { name in
      isSameFile(path, "\(folder)/\(name)")
        || path.hasSuffix("/\(name)") && isSameFile(Files.folder(of: path), folder)
    }
    guard isOwn else { return }
    throw Failure.invalidParameter(
      parameter, "'\(parameter)' leads to Almanac's own database. Choose another file.",
      value: .string(path))
  }

  /// Refuses to write over a database or its log, which may be someone's whole library. With
  /// `unlessBackup`, the file must be a backup of Almanac's, or empty.
  package static func refuseOtherDatabase(_ path: String, unlessBackup: Bool = false) throws {

    func refusal(_ reason: String) -> Failure {
      Failure(.conflict, "\(reason). Choose another path.", facts: ["path": JSON(path).excerpt])
    }
    // SQLite would also replay that log into whatever is written here.
    for log in [path + "-wal", path + "-journal"] where Files.exists(log) {
      throw refusal("\(log.excerpt) shows that a database is in use there")
    }
    for ending in ["-wal", "-shm", "-journal"] where path.hasSuffix(ending) {
      if FileHeader(ofFileAt: String(path.dropLast(ending.count))) != nil {
        throw refusal("\(path.excerpt) is part of a database")
      }
    }
    let header = FileHeader(ofFileAt: path)
    if unlessBackup, let header, header.isAlmanacs, !header.usesLog { return }
    if header != nil {
      throw refusal(
        "\(path.excerpt) is a database\(unlessBackup ? " and no backup of Almanac's" : ""), which this would destroy"
      )
    }
    if unlessBackup, Files.size(of: path) ?? 0 > 0 {
      throw refusal("\(path.excerpt) is no backup of Almanac's, and this would destroy it")
    }
  }
}
