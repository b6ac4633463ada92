import Basics
import Foundation
import Synchronization

/// `almanac.db`. Each call borrows a connection of its own and blocks, so it belongs in a lane.
package final class Database: Sendable {
  /// A bare closure in a `Mutex` gains two thunks at each access, and so grows without end.
  private struct Observer {
    let notify: @Sendable () -> Void
  }

  let folder: DataFolder
  let migrator: Migrator
  let pool: ConnectionPool
  let groupReads = DispatchQueue(label: "almanac.group-reads")
  private let changes: ChangeFeed
  private let hasRepeatableUIDs: Bool
  private let commitObserver = Mutex<Observer?>(nil)

  init(folder: DataFolder, migrator: Migrator, changes: ChangeFeed, hasRepeatableUIDs: Bool) {
    self.folder = folder
    self.migrator = migrator
    self.changes = changes
    self.hasRepeatableUIDs = hasRepeatableUIDs
    pool = ConnectionPool(folder: folder, migrator: migrator)
  }

  private var path: String { folder.database }

  /// `observer` is called after each commit of this process that has changed anything. It must not block.
  package func observeCommits(_ observer: @escaping @Sendable () -> Void) {
    commitObserver.withLock { $0 = Observer(notify: observer) }
  }

  /// Runs `body` on one snapshot of the data. Cancelling `activity` interrupts it.
  package func read<Value>(_ activity: Activity = Activity(), _ body: (Connection) throws -> Value)
    throws -> Value
  {
    try pool.withConnection { db in
      try db.transaction(writing: false) {
        try migrator.requireCurrent(db, path: path)
        return try db.watching(activity) { try body(db) }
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
    let (value, writes, hasChanged) = try withLock(activity) { db, lock in
      let changeCount = db.changeCount
      let commit = Commit(db: db, lock: lock, hasRepeatableUIDs: hasRepeatableUIDs)
      var counted: [Topic] = []
      let value: Value
      do {
        value = try db.transaction(writing: true) {
          try migrator.requireCurrent(db, path: path)
          let value = try body(commit)
          for write in commit.writes { counted += try changes.count(write) }
          guard db.changeCount != changeCount else { return value }
          try CommitChain.addLink(in: db)
          try pool.saveCounters(of: db)
          return value
        }
      } catch {
        changes.uncount(counted)
        throw error
      }
      for write in commit.writes { write.afterCommit?() }
      return (value, commit.writes, db.changeCount != changeCount)
    }
    for write in writes { changes.announce(write) }
    if hasChanged { commitObserver.withLock { $0 }?.notify() }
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
    try pool.withLock(activity) { lock in
      try pool.withConnection(holding: lock) { try body($0, lock) }
    }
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
  func watching<Value>(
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
