import Basics
import Foundation

/// The database's files, and the checks that are made before SQLite may touch them.
struct DataFolder: Sendable {
  static let databaseName = "almanac.db"
  /// Of the database and its side files.
  static let suffixes = ["", "-wal", "-shm", "-journal"]
  private static let pendingName = "almanac.restored"
  static let ownNames =
    suffixes.map { databaseName + $0 } + WriteLock.fileNames + [FolderState.fileName, pendingName]

  let path: String
  let database: String
  /// A restore has happened once its file is here. Whoever finds the file completes that restore.
  let pendingRestore: String

  init(_ path: String) {
    self.path = path
    database = "\(path)/\(Self.databaseName)"
    pendingRestore = "\(path)/\(Self.pendingName)"
  }

  /// Whether there is anything that only a working library makes. A first start that was killed has
  /// made none of it.
  var hasHeldLibrary: Bool {
    Files.names(in: path).contains { name in
      name == FolderState.fileName || name == Self.pendingName || Migrator.isCopy(name)
        || name == BackupFolder.name && !BackupFolder(in: path).all().isEmpty
    }
  }

  /// Whether a library was here, and its file is missing or empty.
  var isLost: Bool {
    if Files.size(of: database) ?? 0 > 0 { return false }
    // The database is looked at last, since another process may be making it now.
    let hadDatabase = WriteLock.fileNames.contains { Files.exists("\(path)/\($0)") }
    let hadContent = hasHeldLibrary || Connection.hasLog(at: database)
    return Files.size(of: database).map { $0 == 0 && hadContent } ?? (hadContent || hadDatabase)
  }

  var loss: Failure {
    .restorable(
      "\(database) is \(Files.exists(database) ? "empty" : "missing"), though this folder has held a library.",
      path: database,
      otherwise: "To start afresh, move the folder away, or name another with --data-dir.")
  }

  /// SQLite would create it readable by everyone, and its side files take their mode from it.
  func createDatabaseIfNew() throws {
    guard !Files.exists(database), !isLost else { return }
    try Files.createPrivateFolder(path)
    let descriptor = open(database, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
    guard descriptor >= 0 || errno == EEXIST else {
      let reason = Files.lastError
      throw Failure(.storage, "Cannot create \(database): \(reason).")
    }
    if descriptor >= 0 { close(descriptor) }
    Files.syncFolder(path)
    Files.syncFolder(Files.folder(of: path))
  }

  func verdictOnLog(currentVersion: Int) throws -> CommitChain.Verdict {
    let log = database + "-wal"
    guard Files.exists(log) else { return .unknown }
    guard Files.size(of: database) ?? 0 > 0 else {
      return Connection.hasLog(at: database) ? .foreign : .unknown
    }
    let file = try Connection(path: database, access: .immutable, busyTimeout: .zero)
    return CommitChain.verdict(onLogAt: log, beside: file, currentVersion: currentVersion)
  }

  var foreignLog: Failure {
    .restorable(
      "\(database) has been replaced or overwritten, and the log beside it, \(Self.databaseName)-wal, belongs to the database that was there before. Both are untouched.",
      path: database)
  }

  /// SQLite gives side files the database's mode. Those made while it was read-only would keep it
  /// from being written after its mode is put right.
  func unlockSideFiles() {
    for side in [database + "-wal", database + "-shm"]
    where access(side, W_OK) != 0 && errno == EACCES {
      if access(database, W_OK) == 0 { chmod(side, 0o600) }
    }
  }

  /// SQLite opens a database and its log one after the other, so no restore may come in between.
  /// Throws rather than wait for a restore.
  func keepingFilesInPlace<Value>(_ body: () throws -> Value) throws -> Value {
    try Files.locking(folder: path, LOCK_SH | LOCK_NB) {
      guard !Files.exists(pendingRestore) else { throw Failure.busy }
      return try body()
    }
  }

  /// Puts a pending restore's file in the database's place. It may be cut short and run again. The
  /// caller holds the write lock.
  func completeRestore() throws {
    guard Files.exists(pendingRestore) else { return }
    func move(_ file: String, to destination: String) throws {
      guard rename(file, destination) != 0 else { return }
      let reason = Files.lastError
      throw Failure(
        .storage,
        "Cannot move \(file) to \(destination): \(reason). The restore is completed once that is put right."
      )
    }
    try Files.locking(folder: path, LOCK_EX) {
      var state = FolderState(in: path)
      let id = String(UInt64.random(in: 0...(.max)), radix: 36)
      state.restoreID = id
      try state.save(in: path)
      let backups = BackupFolder(in: path)
      for suffix in Self.suffixes where Files.exists(database + suffix) {
        // With no plan to be read, everything is kept.
        let name =
          state.setAside.isNull
          ? "\(BackupFolder.Kind.setAside.prefix)\(id).db\(suffix)" : state.setAside[suffix].string
        guard let name else {
          try Files.remove(database + suffix)
          continue
        }
        try Files.createPrivateFolder(backups.path)
        try move(database + suffix, to: "\(backups.path)/\(name)")
      }
      Files.syncFolder(backups.path)
      Files.syncFolder(path)
      try move(pendingRestore, to: database)
      Files.syncFolder(path)
    }
  }
}
