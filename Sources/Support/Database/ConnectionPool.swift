import Basics
import Foundation
import Synchronization

/// Lends connections to the database, once its files are known to be whole and to belong together.
final class ConnectionPool: Sendable {
  private static let patience = Duration.seconds(30)

  /// Used by one thread at a time.
  private struct Handle: @unchecked Sendable {
    let db: Connection
    let generation: Int
  }

  private struct State {
    /// The last is reused first, as its page cache is the warmest.
    var idle: [Handle] = []
    /// Each writer has descriptors of its own, so the lock also excludes our other threads.
    var idleLocks: [WriteLock] = []
    /// The database and its side files, as the first connection found them.
    var files: [OpenedFile] = []
    var restoreID: String?
    /// The database's file as it was last checked.
    var checked: FileVersion?
    /// Connections of an earlier generation are closed when they come back.
    var generation = 0
    var isClosed = false
  }

  private let folder: DataFolder
  private let migrator: Migrator
  private let state = Mutex(State())

  init(folder: DataFolder, migrator: Migrator) {
    self.folder = folder
    self.migrator = migrator
  }

  /// With `lock`, which the caller holds, the connection may be written to.
  func withConnection<Value>(holding lock: WriteLock? = nil, _ body: (Connection) throws -> Value)
    throws -> Value
  {
    Background.assertMayBlock()
    do {
      let version = FileVersion(folder.database)
      if lock != nil
        || state.withLock({ !$0.files.isEmpty && $0.checked != version }) && missingFile == nil
      {
        try afterChecking(holding: lock) { _ in }
      }
      return try borrow(holding: lock, body)
    } catch let error as SQLiteError {
      throw Failure(error, database: folder.database)
    }
  }

  /// For a read under the lock, which may be of files that have been deleted since they were opened.
  func withConnection<Value>(
    readingUnder lock: WriteLock, _ body: (Connection, _ isInPlace: Bool) throws -> Value
  ) throws -> Value {
    guard missingFile != nil else {
      return try withConnection(holding: lock) { try body($0, true) }
    }
    return try borrow(holding: lock) { try body($0, false) }
  }

  func withLock<Value>(_ activity: Activity = Activity(), _ body: (WriteLock) throws -> Value)
    throws -> Value
  {
    Background.assertMayBlock()
    let lock = try takeLock()
    defer { state.withLock { $0.idleLocks.append(lock) } }
    return try lock.holding(patience: Self.patience, activity: activity) { try body(lock) }
  }

  /// The caller holds the lock. Without the file only a restore after a loss knows less, so a failure
  /// here fails no write.
  func saveCounters(of db: Connection) throws {
    let saved = FolderState(
      counters: try Counters(in: db), restoreID: state.withLock { $0.restoreID })
    try? saved.save(in: folder.path)
  }

  /// Leaves `almanac.db` whole, with no log beside it, if ours were the last connections anywhere.
  /// While another process writes, that is left to it.
  func close() {
    defer { state.withLock { $0.idle = [] } }
    let isOpen = state.withLock { state in
      state.isClosed = true
      return !state.idle.isEmpty
    }
    guard isOpen, missingFile == nil else { return }
    try? takeLock().holding(patience: .milliseconds(100), whileHolderWorks: false) {
      guard !Files.exists(folder.pendingRestore) else { return }
      try check(keepingConnections: true)
      guard let last = state.withLock({ exchange(&$0.idle, with: []).last })?.db else { return }
      try migrator.requireCurrent(last, path: folder.database)
      last.checkpointOnClose(true)
    }
  }

  private func takeLock() throws -> WriteLock {
    if let lock = state.withLock({ $0.idleLocks.popLast() }), lock.isInPlace { return lock }
    do { return try WriteLock(folder: folder.path) } catch { throw missingFile ?? error }
  }

  private func borrow<Value>(holding lock: WriteLock?, _ body: (Connection) throws -> Value) throws
    -> Value
  {
    let idle = try state.withLock { state in
      guard !state.isClosed else { throw Failure.cancelled }
      return state.idle.popLast()
    }
    let handle = try idle ?? afterChecking(holding: lock, connect)
    defer { state.withLock { if $0.generation == handle.generation { $0.idle.append(handle) } } }
    return try body(handle.db)
  }

  /// Tries without the lock first, so that a reader waits for no writer while all is well. What seems
  /// wrong without the lock may only be another process at work.
  private func afterChecking<Value>(holding lock: WriteLock?, _ body: (WriteLock?) throws -> Value)
    throws -> Value
  {
    guard let lock else {
      do {
        return try folder.keepingFilesInPlace {
          try check()
          return try body(nil)
        }
      } catch {
        return try withLock { try afterChecking(holding: $0, body) }
      }
    }
    try folder.completeRestore()
    try check()
    return try body(lock)
  }

  /// Set once one of our files is gone by anything but a restore. SQLite would go on writing to it,
  /// where no later run would find that. Reading goes on, so that what it holds can be saved.
  private var missingFile: Failure? {
    let (files, restoreID) = state.withLock { ($0.files, $0.restoreID) }
    guard let gone = files.first(where: { !$0.isInPlace }),
      [nil, restoreID].contains(FolderState(in: folder.path).restoreID)
    else { return nil }
    return Failure(
      .storage,
      "\(gone.path) was moved, deleted or replaced while in use, so nothing more can be saved. "
        + "Export or back up what you need, then restart Almanac.",
      facts: ["path": .string(gone.path)])
  }

  private func check(keepingConnections: Bool = false) throws {
    if !state.withLock({ $0.files }).allSatisfy(\.isInPlace) {
      if let missingFile { throw missingFile }
      disconnect()
    }
    let version = FileVersion(folder.database)
    guard version == nil || version != state.withLock({ $0.checked }) else { return }
    if folder.isLost { throw folder.loss }
    switch try folder.verdictOnLog(currentVersion: migrator.currentVersion) {
    case .foreign: throw folder.foreignLog
    // The file may be another database now, whose pages are not those in our caches.
    case .unknown: if !keepingConnections { disconnect() }
    case .linked: break
    }
    state.withLock { $0.checked = version }
  }

  private func disconnect() {
    state.withLock { state in
      state.idle = []
      state.files = []
      state.generation += 1
    }
  }

  /// Throws if the database must be made or upgraded, and there is no `lock`.
  private func connect(holding lock: WriteLock?) throws -> Handle {
    let path = folder.database
    let generation = state.withLock { $0.generation }
    folder.unlockSideFiles()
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
    let wasReady = try migrator.isReady(db, path: path)
    if !wasReady {
      guard let lock else { throw Failure.busy }
      // All of a young library may have been in a log that is gone.
      if try db.int("PRAGMA user_version") == 0, folder.hasHeldLibrary { throw folder.loss }
      try db.watching(Activity(), holding: lock) { try migrator.migrate(db, path: path) }
    }
    if state.withLock({ $0.files.isEmpty }) {
      let files = ["", "-wal", "-shm"].compactMap { OpenedFile(path + $0) }
      let restoreID = FolderState(in: folder.path).restoreID
      state.withLock { state in
        guard state.generation == generation else { return }
        state.files = files
        state.restoreID = restoreID
      }
    }
    if !wasReady { try saveCounters(of: db) }
    return Handle(db: db, generation: generation)
  }
}
