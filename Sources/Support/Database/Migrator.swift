import Basics
import Foundation

/// The step from one format of the database to the next.
package struct Migration: Sendable {
  let changesDerivedData: Bool
  let run: @Sendable (Connection) throws -> Void

  /// Set `changesDerivedData` when sort keys, search words or totals are now made differently.
  package init(
    changesDerivedData: Bool = false, _ run: @escaping @Sendable (Connection) throws -> Void
  ) {
    self.changesDerivedData = changesDerivedData
    self.run = run
  }
}

/// Brings a database to the current format. `user_version` counts the steps applied.
package struct Migrator: Sendable {
  private let steps: [Migration]
  private let rebuildDerivedData: @Sendable (Connection) throws -> Void

  package var currentVersion: Int { steps.count }

  /// `rebuildDerivedData` is today's code and expects today's schema, so it runs after the last step.
  package init(
    steps: [Migration], rebuildDerivedData: @escaping @Sendable (Connection) throws -> Void
  ) {
    self.steps = steps
    self.rebuildDerivedData = rebuildDerivedData
  }

  /// "Alma".
  static let applicationID = 0x416C_6D61

  /// Whether the database can be used as it is. Throws if it must not be touched.
  func isReady(_ db: Connection, path: String) throws -> Bool {
    try db.transaction(writing: false) {
      try checkedVersion(db, path: path) == currentVersion && journalMode(db) == "wal"
    }
  }

  /// The caller holds the write lock.
  func migrate(_ db: Connection, path: String) throws {
    _ = try checkedVersion(db, path: path)
    try useWriteAheadLog(db, path: path)
    try db.transaction(writing: true) {
      let version = try checkedVersion(db, path: path)
      guard version < currentVersion else { return }
      if version > 0 { try saveCopy(ofFormat: version, at: path, watcher: db.watcher) }
      try runSteps(after: version, in: db)
      try CommitChain.addLink(in: db)
    }
  }

  /// The caller holds a transaction.
  func runSteps(after version: Int, in db: Connection) throws {
    guard version < currentVersion else { return }
    let pending = steps.dropFirst(version)
    for step in pending { try step.run(db) }
    if pending.contains(where: \.changesDerivedData) { try rebuildDerivedData(db) }
    try db.execute(
      script:
        "PRAGMA application_id = \(Self.applicationID); PRAGMA user_version = \(currentVersion)")
  }

  static func isCopy(_ name: String) -> Bool {
    name.wholeMatch(of: /almanac\.format-[0-9]+\.db(\.partial)?/) != nil
  }

  /// Made anew at each attempt, since the older program may have been used after one was cut short.
  private func saveCopy(ofFormat version: Int, at path: String, watcher: Watcher) throws {
    let folder = Files.folder(of: path)
    let name = "\(folder)/almanac.format-\(version).db"
    let file = try AtomicFile(replacingLeftover: name + ".partial")
    // SQLite cannot copy from a connection that is writing.
    let reader = try Connection(path: path, access: .readOnly, busyTimeout: .seconds(30))
    reader.checkpointOnClose(false)
    try reader.copy(to: file.temporaryPath) { _, _ in _ = watcher.onProgress?() }
    try file.publish(as: name)
  }

  /// Run in every transaction, since another process may upgrade the file at any time.
  func requireCurrent(_ db: Connection, path: String) throws {
    let version = try db.int("PRAGMA user_version") ?? 0
    guard version == currentVersion else { throw refusal(path, version: version) }
  }

  /// Zero for an empty database. Throws for one that is newer, or not ours.
  func checkedVersion(_ db: Connection, path: String) throws -> Int {
    let version = try db.int("PRAGMA user_version") ?? 0
    let owner = try db.int("PRAGMA application_id")
    if owner == Self.applicationID, version > 0 {
      guard version <= currentVersion else { throw refusal(path, version: version) }
      return version
    }
    guard owner == 0, version == 0, try db.int("SELECT count(*) FROM sqlite_schema") == 0 else {
      throw refusal(path, version: 0)
    }
    return 0
  }

  private func journalMode(_ db: Connection) throws -> String? {
    try db.first("PRAGMA journal_mode") { $0.string(0) }
  }

  /// This switch ignores the busy timeout, so it is retried here:
  /// https://github.com/apache/maka/issues/1544
  private func useWriteAheadLog(_ db: Connection, path: String) throws {
    let deadline = ContinuousClock.now + .seconds(30)
    while true {
      do {
        try db.execute(script: "PRAGMA journal_mode = WAL")
        break
      } catch let error as SQLiteError where error.cause == .busy && .now < deadline {
        usleep(5_000)
      }
    }
    guard try journalMode(db) == "wal" else {
      throw Failure(.storage, "\(path) cannot keep a write-ahead log. Use a local disk.")
    }
  }

  private func refusal(_ path: String, version: Int) -> Failure {
    guard version > currentVersion else {
      return .restorable(
        "\(path) is not an Almanac database.", path: path,
        otherwise: "Or choose another data folder.")
    }
    return Failure(
      .storage,
      "\(path) belongs to a newer Almanac (format \(version); this one reads up to \(currentVersion)). Upgrade Almanac.",
      facts: ["path": .string(path)])
  }
}
