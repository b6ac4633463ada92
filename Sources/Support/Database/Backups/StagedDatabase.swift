import Basics
import Foundation
import JSON

/// A backup that has been copied into the data folder, checked and upgraded, and is not yet in use.
final class StagedDatabase {
  let file: AtomicFile
  let db: Connection
  private let note: WorkNote

  init(from source: String, in folder: DataFolder, migrator: Migrator, activity: Activity) throws {
    func refusal(_ reason: String) -> Failure {
      Failure(
        .badFile, "Cannot restore \(source.excerpt): \(reason). Nothing was changed.",
        facts: ["path": JSON(source).excerpt])
    }
    do {
      // This may be the library's own file, which only SQLite may open.
      guard let status = Files.status(of: source) else { throw refusal(Files.lastError) }
      guard status.st_mode & S_IFMT == S_IFREG else { throw refusal("it is not a regular file") }
      let original = try Connection(path: source, access: .immutable, busyTimeout: .zero)
      guard let header = original.fileHeader else {
        throw refusal(
          status.st_size == 0
            ? "it is empty" : "it is no backup of Almanac's. An export is brought in by an import")
      }
      guard !header.usesLog || !Connection.hasLog(at: Files.resolved(source) ?? source) else {
        throw refusal(
          "part of it is in the log beside it. Make a backup of that library with almanac backup --data-dir"
        )
      }
      guard header.isAlmanacs, header.userVersion > 0 else {
        throw refusal("it is another program's database")
      }
      guard header.userVersion <= migrator.currentVersion else {
        throw refusal("it is from a newer Almanac (format \(header.userVersion)). Upgrade Almanac")
      }
      try folder.createDatabaseIfNew()
      note = WorkNote(writingIn: folder.path, dataFolder: folder.path)
      file = try AtomicFile(in: folder.path)
      try original.copy(to: file.temporaryPath) { done, total in
        try activity.checkCancellation()
        activity.report("Checking the backup", done: done, total: total)
      }
      db = try Connection(path: file.temporaryPath, access: .readWrite, busyTimeout: .zero)
      try db.execute(
        script: "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA foreign_keys = ON")
      try db.watching(activity) {
        let fault = try db.first("PRAGMA integrity_check(1)") { $0.string(0) }
        guard fault == "ok" else { throw refusal("it is damaged") }
        try db.transaction(writing: true) {
          try migrator.runSteps(after: Int(header.userVersion), in: db)
        }
        guard try Self.schema(of: db).isSuperset(of: Self.schema(madeBy: migrator)) else {
          throw refusal("it lacks some of a library's tables")
        }
      }
    } catch let error as SQLiteError {
      switch error.cause {
      case .damaged, .notADatabase, .other, .tooBig: throw refusal("it is damaged (\(error))")
      case .inputOutput where access(source, R_OK) != 0: throw refusal(Files.lastError)
      default: throw Failure(error, database: folder.database)
      }
    }
  }

  private static func schema(madeBy migrator: Migrator) throws -> Set<String> {
    let blank = try Connection(path: ":memory:", access: .createIfMissing, busyTimeout: .zero)
    try migrator.runSteps(after: 0, in: blank)
    return try schema(of: blank)
  }

  private static func schema(of db: Connection) throws -> Set<String> {
    Set(
      try db.all(
        "SELECT object.name || '.' || ifnull(part.name, '') FROM sqlite_schema AS object LEFT JOIN pragma_table_info(object.name) AS part"
      ) { $0.string(0) })
  }
}
