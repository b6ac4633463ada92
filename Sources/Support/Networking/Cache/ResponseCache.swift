import Basics
import Database
import Foundation

/// The services' responses, saved between runs and shared between processes.
///
/// Nothing here can fail a request: trouble reads as a miss, and a damaged file is replaced.
package final class ResponseCache: @unchecked Sendable {
  package struct Entry: Sendable {
    package let body: [UInt8]
    package let fetchedAt: Instant

    /// An entry from the future was written under another clock, and counts as expired.
    func isFresh(at now: Instant, forSeconds lifetime: Int) -> Bool {
      (0..<lifetime).contains(now - fetchedAt)
    }
  }

  private let folder: String?
  private let maxBytes: Int
  /// Guards `connection`.
  private let queue = DispatchQueue(label: "almanac.cache")
  private var connection: Connection?

  /// With no folder, responses are held in memory.
  package init(folder: String?, maxBytes: Int = 256 << 20) {
    self.folder = folder
    self.maxBytes = maxBytes
  }

  package func entry(for key: String) async -> Entry? {
    await attempt { db in
      try db.first("SELECT body, fetched_at FROM answer WHERE key = \(key)") {
        Entry(body: $0.bytes(0), fetchedAt: Instant(unixSeconds: $0.int(1)))
      }
    } ?? nil
  }

  package func store(_ bodies: [String: [UInt8]], fetchedAt: Instant) async {
    await attempt { db in
      try db.transaction(writing: true) {
        try self.makeRoom(in: db)
        for (key, body) in bodies {
          try db.run("REPLACE INTO answer VALUES (\(key), \(fetchedAt.unixSeconds), \(body))")
        }
      }
    }
  }

  /// Deletes the responses whose key passes `isUnwanted`, and leaves no trace of them in the file.
  /// It blocks.
  package func erase(where isUnwanted: (_ key: String) -> Bool) {
    guard folder == nil || Files.exists(path) else { return }
    try? queue.sync {
      try withConnection { db in
        try db.transaction(writing: true) {
          for key in try db.all("SELECT key FROM answer", { $0.string(0) }) where isUnwanted(key) {
            try db.run("DELETE FROM answer WHERE key = \(key)")
          }
        }
        try db.execute(script: "VACUUM")
      }
    }
  }

  /// Drops the tenth that was written longest ago. Going by the order of writing and not by age
  /// means that a wrong clock cannot empty the cache.
  private func makeRoom(in db: Connection) throws {
    let pages = try (db.int("PRAGMA page_count") ?? 0) - (db.int("PRAGMA freelist_count") ?? 0)
    guard try pages * (db.int("PRAGMA page_size") ?? 0) > maxBytes else { return }
    try db.run(
      """
      DELETE FROM answer WHERE rowid IN (
        SELECT rowid FROM answer ORDER BY rowid LIMIT (SELECT count(*) / 10 + 1 FROM answer))
      """)
  }

  private var path: String { folder.map { "\($0)/answers.db" } ?? ":memory:" }

  @discardableResult
  private func attempt<Value: Sendable>(
    _ body: @escaping @Sendable (Connection) throws -> Value
  ) async -> Value? {
    try? await queue.perform { try self.withConnection(body) }
  }

  private func withConnection<Value>(_ body: (Connection) throws -> Value) throws -> Value {
    if folder != nil, !Files.exists(path) { connection = nil }
    do {
      return try body(connection ?? open())
    } catch let error as SQLiteError where error.cause != .busy {
      Log.note("Reopening the response cache: \(error)")
      connection = nil
      if [.damaged, .notADatabase, .other].contains(error.cause), folder != nil {
        unlink(path)
        unlink(path + "-journal")
      }
      return try body(open())
    }
  }

  /// A rollback journal needs no lock of ours, and what a power cut damages can be fetched again.
  private func open() throws -> Connection {
    if let folder { try Files.createPrivateFolder(folder) }
    let db = try Connection(path: path, access: .createIfMissing, busyTimeout: .milliseconds(250))
    try db.execute(
      script: """
        PRAGMA synchronous = OFF;
        CREATE TABLE IF NOT EXISTS answer (
          key TEXT PRIMARY KEY, fetched_at INTEGER NOT NULL, body BLOB NOT NULL
        );
        """)
    connection = db
    return db
  }
}
