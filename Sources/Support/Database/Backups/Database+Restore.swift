import Basics
import Foundation

extension Database {
  /// What is known of the library that a restore replaces.
  package enum Replaced {
    case readable(Connection)
    /// With the number of changes that it had made since the backup.
    case unusable(laterChanges: Int)
  }

  /// Makes the backup at `source` the library, or changes nothing. `prepare` may write to the restored
  /// data before anyone sees it. Returns its value, and the path of what was there before.
  package func restore<Value>(
    from source: String, today: CalendarDay, activity: Activity,
    prepare: (_ restored: Connection, Replaced) throws -> Value
  ) throws -> (value: Value, previous: String?) {
    let staged = try StagedDatabase(
      from: source, in: folder, migrator: migrator, activity: activity)
    return try pool.withLock(activity) { lock in
      try folder.completeRestore()
      var state = FolderState(in: folder.path)
      let saved = try saveCurrent(holding: lock, today: today, activity: activity)
      let setAside = saved?.isInPlace == true ? [] : filesToSetAside(today: today)
      let value: Value
      do {
        let own = try Counters(in: staged.db)
        func update(_ replaced: Replaced) throws -> Value {
          try staged.db.transaction(writing: true) {
            state.counters = state.counters.raised(to: own)
            try state.counters.write(to: staged.db)
            return try prepare(staged.db, replaced)
          }
        }
        if let saved {
          let current = try Connection(path: saved.path, access: .immutable, busyTimeout: .zero)
          state.counters = state.counters.raised(to: try Counters(in: current))
          value = try update(.readable(current))
        } else {
          value = try update(
            .unusable(laterChanges: max(0, state.counters.lastChange &- own.lastChange)))
        }
        try activity.checkCancellation()
        state.setAside = .object(setAside.map { .init($0.suffix, .string($0.name)) })
        try state.save(in: folder.path, syncing: true)
        try staged.file.publish(as: folder.pendingRestore)
        // Closing this descriptor later would drop the locks that SQLite takes on the same file.
        staged.file.close()
      } catch {
        if let saved { unlink(saved.path) }
        throw (error as? SQLiteError).map { Failure($0, database: folder.database) } ?? error
      }
      do {
        try folder.completeRestore()
        try pool.withConnection(holding: lock) { _ in }
      } catch {
        throw Failure(error).with("committed", true)
      }
      return (
        value,
        saved?.path ?? setAside.first.map { "\(BackupFolder(in: folder.path).path)/\($0.name)" }
      )
    }
  }

  /// Nil when the library cannot be read whole, or was never there.
  private func saveCurrent(holding lock: WriteLock, today: CalendarDay, activity: Activity) throws
    -> (path: String, isInPlace: Bool)?
  {
    guard Files.size(of: folder.database) != 0 else { return nil }
    let backups = BackupFolder(in: folder.path)
    let path = "\(backups.path)/\(backups.freeName(for: .beforeRestore, on: today))"
    var isReadable = false
    do {
      return try pool.withConnection(readingUnder: lock) { db, isInPlace in
        try db.transaction(writing: false) {
          try db.watching(activity, holding: lock) {
            try migrator.requireCurrent(db, path: folder.database)
            guard try !db.isDamaged() else { return nil }
            isReadable = true
            try Files.createPrivateFolder(backups.path)
            let note = WorkNote(writingIn: backups.path, dataFolder: folder.path)
            defer { withExtendedLifetime(note) {} }
            let file = try AtomicFile(in: backups.path)
            try Backup.copy(db, into: file, for: path, activity: activity)
            try file.publish(as: path, overwrite: false)
            return (path, isInPlace)
          }
        }
      }
    } catch  where !isReadable && !activity.isCancelled {
      return nil
    }
  }

  private func filesToSetAside(today: CalendarDay) -> [(suffix: String, name: String)] {
    let name = BackupFolder(in: folder.path).freeName(for: .setAside, on: today)
    // Under its usual name, a log that is not the file's would be applied by whoever opens the file.
    let isLogForeign =
      (try? folder.verdictOnLog(currentVersion: migrator.currentVersion)) ?? .foreign == .foreign
    return DataFolder.suffixes.filter {
      $0 != "-shm" && Files.size(of: folder.database + $0) ?? 0 > 0
    }
    .map { ($0, name + ($0 == "-wal" && isLogForeign ? ".foreign-log" : $0)) }
  }
}
