import Basics
import Foundation
import Synchronization

/// `almanac.db`. Each call borrows a connection of its own and blocks, so it belongs in a lane.
package final class Database: Sendable {
  private static let patience = Duration.seconds(30)

  /// Used by one thread at a time.
  private final class Handle: @unchecked Sendable {
    let db: Connection
    /// Each handle opens the lock files itself, so the lock also excludes our other threads.
    var writeLock: WriteLock?

    init(_ db: Connection) { self.db = db }
  }

  private struct State {
    /// The last is reused first, as its page cache is the warmest.
    var idle: [Handle] = []
    /// The database and its side files, as the first connection found them.
    var files: [OpenedFile] = []
    var isClosed = false
  }

  private let folder: String
  private let path: String
  private let migrator: Migrator
  private let changes: ChangeFeed
  private let hasRepeatableUIDs: Bool
  private let state = Mutex(State())

  init(folder: String, migrator: Migrator, changes: ChangeFeed, hasRepeatableUIDs: Bool) {
    self.hasRepeatableUIDs = hasRepeatableUIDs
    self.folder = folder
    self.migrator = migrator
    self.changes = changes
    path = "\(folder)/\(Store.fileName)"
  }

  /// Runs `body` on one snapshot of the data. Cancelling `activity` interrupts it.
  package func read<Value>(_ activity: Activity = Activity(), _ body: (Connection) throws -> Value)
    throws -> Value
  {
    try withHandle { handle in
      try handle.db.transaction(writing: false) {
        try migrator.requireCurrent(handle.db, path: path)
        return try handle.db.watching(activity) { try body(handle.db) }
      }
    }
  }

  /// Runs `body` as one transaction, which is on disk when this returns. It has no effect if
  /// `body` throws or `activity` is cancelled before the commit.
  package func write<Value>(_ activity: Activity, _ body: (Transaction) throws -> Value) throws
    -> Value
  {
    try commit(activity) { try $0.write(activity, body) }
  }

  /// Makes one transaction, and so one sync, of all that `body` writes. `activity` can cancel only
  /// the wait for the lock.
  func commit<Value>(_ activity: Activity, _ body: (Commit) throws -> Value) throws -> Value {
    let (value, writes) = try withLock(activity) { db, lock in
      let commit = Commit(db: db, lock: lock, hasRepeatableUIDs: hasRepeatableUIDs)
      var counted: [Topic] = []
      let value: Value
      do {
        value = try db.transaction(writing: true) {
          try migrator.requireCurrent(db, path: path)
          let value = try body(commit)
          for write in commit.writes { counted += try changes.count(write) }
          return value
        }
      } catch {
        changes.uncount(counted)
        throw error
      }
      for write in commit.writes { write.afterCommit?() }
      return (value, commit.writes)
    }
    for write in writes { changes.announce(write) }
    return value
  }

  /// Runs `body` on a private copy of the data, so it changes nothing and holds up no writer.
  package func dryRun<Value>(_ activity: Activity, _ body: (Transaction) throws -> Value) throws
    -> Value
  {
    do {
      // SQLite gives an empty path a temporary file, which nothing else can open.
      let copy = try Connection(path: "", access: .createIfMissing, busyTimeout: .zero)
      try copy.execute(script: "PRAGMA journal_mode = OFF; PRAGMA foreign_keys = ON")
      try read(activity) { try $0.backUp(to: copy) { _, _ in try activity.checkCancellation() } }
      try copy.run("BEGIN")
      return try copy.watching(activity) {
        try body(Transaction(db: copy, hasRepeatableUIDs: hasRepeatableUIDs))
      }
    } catch let error as SQLiteError {
      throw Failure(error, database: "the dry run's temporary file")
    }
  }

  /// Rewrites the file and empties its log, so that nothing deleted is left in either.
  package func scrub() throws {
    try withLock(Activity()) { db, lock in
      try db.watching(Activity(), holding: lock) { try db.execute(script: "VACUUM") }
      guard try db.int("PRAGMA wal_checkpoint(TRUNCATE)") == 0 else { throw Failure.busy }
    }
  }

  private func withLock<Value>(
    _ activity: Activity, _ body: (Connection, WriteLock) throws -> Value
  ) throws -> Value {
    try withHandle { handle in
      try requireFilesInPlace()
      let lock = try lock(of: handle)
      return try lock.holding(patience: Self.patience, activity: activity) {
        try body(handle.db, lock)
      }
    }
  }

  /// Leaves `almanac.db` whole, with no log beside it, if ours were the last connections anywhere.
  /// While another process writes, that is left to it.
  func close() {
    var last = state.withLock { state in
      state.isClosed = true
      return exchange(&state.idle, with: []).last
    }
    guard let lock = try? last.map(lock(of:)),
      (try? last.map { try migrator.requireCurrent($0.db, path: path) }) != nil
    else { return }
    try? lock.holding(patience: .milliseconds(100), whileHolderWorks: false) {
      last?.db.checkpointOnClose(true)
      last = nil
    }
  }

  private func withHandle<Value>(_ body: (Handle) throws -> Value) throws -> Value {
    Background.assertMayBlock()
    let idle = try state.withLock { state in
      guard !state.isClosed else { throw Failure.cancelled }
      return state.idle.popLast()
    }
    do {
      let handle = try idle ?? open()
      defer { state.withLock { $0.idle.append(handle) } }
      return try body(handle)
    } catch let error as SQLiteError {
      throw Failure(error, database: path)
    }
  }

  /// SQLite goes on writing to a file that has been deleted, where no later run would find it.
  private func requireFilesInPlace() throws {
    guard let gone = state.withLock({ $0.files }).first(where: { !$0.isInPlace }) else { return }
    throw Failure(
      .storage,
      "\(gone.path) was moved, deleted or replaced while in use, so nothing more can be saved. "
        + "Export or back up what you need, then restart Almanac.",
      facts: ["path": .string(gone.path)])
  }

  private func lock(of handle: Handle) throws -> WriteLock {
    if let lock = handle.writeLock, lock.isInPlace { return lock }
    let lock = try WriteLock(folder: folder)
    handle.writeLock = lock
    return lock
  }

  /// SQLite gives side files the database's mode. Those made while it was read-only would keep it
  /// from being written after its mode is put right.
  private func unlockSideFiles() {
    for side in [path + "-wal", path + "-shm"] where access(side, W_OK) != 0 && errno == EACCES {
      if access(path, W_OK) == 0 { chmod(side, 0o600) }
    }
  }

  private func open() throws -> Handle {
    try requireFilesInPlace()
    unlockSideFiles()
    let db = try Connection(path: path, access: .readWrite, busyTimeout: Self.patience)
    // A checkpoint must wait for the write lock, and must never touch a file that we refuse.
    db.checkpointOnClose(false)
    try db.execute(
      script: """
        PRAGMA foreign_keys = ON;
        PRAGMA synchronous = FULL;
        PRAGMA fullfsync = ON;
        PRAGMA journal_size_limit = \(8 << 20);
        PRAGMA cache_size = -8000;
        """)
    let handle = Handle(db)
    if try !migrator.isReady(db, path: path) {
      let lock = try lock(of: handle)
      try lock.holding(patience: Self.patience) {
        try db.watching(Activity(), holding: lock) { try migrator.migrate(db, path: path) }
      }
    }
    state.withLock { state in
      if state.files.isEmpty {
        state.files = ["", "-wal", "-shm"].compactMap { OpenedFile(path + $0) }
      }
    }
    return handle
  }
}

/// The writes that will reach the disk together.
final class Commit {
  private let db: Connection
  private let lock: WriteLock
  private let hasRepeatableUIDs: Bool
  fileprivate private(set) var writes: [Transaction] = []

  fileprivate init(db: Connection, lock: WriteLock, hasRepeatableUIDs: Bool) {
    self.db = db
    self.lock = lock
    self.hasRepeatableUIDs = hasRepeatableUIDs
  }

  /// If this throws, the whole commit must be abandoned.
  func write<Value>(_ activity: Activity, _ body: (Transaction) throws -> Value) throws -> Value {
    let transaction = Transaction(db: db, hasRepeatableUIDs: hasRepeatableUIDs)
    writes.append(transaction)
    return try db.watching(activity, holding: lock) { try body(transaction) }
  }
}

extension Connection {
  /// Runs `body` so that cancelling `activity` interrupts its statements, and so that those who wait
  /// for `lock` see its progress. Throws if it was cancelled by the end.
  fileprivate func watching<Value>(
    _ activity: Activity, holding lock: WriteLock? = nil, _ body: () throws -> Value
  ) throws -> Value {
    watcher.onProgress = {
      lock?.showProgress()
      return !activity.isCancelled
    }
    defer { watcher.onProgress = nil }
    let value = try activity.running(interruptedBy: watcher.interrupt, body)
    try activity.checkCancellation()
    return value
  }
}
