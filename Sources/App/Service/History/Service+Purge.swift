import Basics
import Database
import Library
import RPC
import Sync
import Weather

extension Service {
  package struct Purged: Sendable {
    package let changes: Int
    package let books: Int
    package let notes: Int
    /// The copies in `backups` that are replaced with a fresh one.
    package let backups: Int
    /// The remote whose history still has what is purged.
    package let remote: String?
  }

  /// Runs in a turn that holds `books` and `cities`.
  package func purgeHistory(before: Instant?, isDryRun: Bool, _ context: RequestContext) throws
    -> Purged
  {
    func survey(_ db: Connection) throws -> (last: Int, purge: Purge, counts: Purged) {
      let last = try History(db).lastChange(before: before)
      var purge = Purge()
      (purge.books, purge.notes) = try Library(db).removed(through: last)
      purge.cities = try History(db).removedCities(through: last)
      let (books, notes) = (purge.books.count, purge.notes.count)
      let backups = books + notes > 0 || automaticBackups.isStale ? store.backups.copies().count : 0
      let counts = Purged(
        changes: try History(db).count(through: last), books: books, notes: notes, backups: backups,
        remote: try SyncState(in: db)?.remote.label)
      return (last, purge, counts)
    }
    // A copy that is under way must be counted, and would keep the log from being emptied.
    automaticBackups.finish()
    if isDryRun { return try read(context, survey).counts }
    var cleanUp: Result<Void, any Error> = .success(())
    let counts = try store.database.write(context.activity) { transaction in
      let library = Library(transaction.db)
      let (last, purge, counts) = try survey(transaction.db)
      if counts.books + counts.notes > 0 { try automaticBackups.markStale() }
      let names = try library.purge(books: purge.books, notes: purge.notes)
      try History(transaction.db).purge(through: last)
      try UnsentEdits(marking: transaction)?.markPurged(purge, names: names, at: clock.now)
      if before == nil { _ = try SyncConflict.dismiss(nil, in: transaction.db) }
      // With nothing to purge this still runs, to finish a purge that was cut short.
      guard last > 0 || before == nil else { return counts }
      transaction.afterCommit = { [self] in
        cleanUp = Result {
          try store.removeMigrationCopies()
          try eraseCaches(of: purge, keepingThoseOf: library)
          try Synchronizer.deleteRepository(in: cacheFolder)
        }
      }
      return counts
    }
    do {
      try cleanUp.get()
      automaticBackups.finish()
      try store.database.scrub()
      // A copy has every page of the file, and so must wait for the scrub.
      if automaticBackups.isStale { try automaticBackups.replaceAll() }
    } catch {
      var failure = Failure(error).with("committed", true)
      failure.message =
        "The history is purged, but traces may be left in the data folder. Purge it again. "
        + failure.message
      throw failure
    }
    return counts
  }

  /// What another machine has purged. The backups here age out by themselves.
  package func eraseTraces(of purge: Purge) throws {
    var cleanUp: Result<Void, any Error> = .success(())
    try store.database.write(Activity()) { transaction in
      transaction.afterCommit = { [self, library = Library(transaction.db)] in
        cleanUp = Result { try eraseCaches(of: purge, keepingThoseOf: library) }
      }
    }
    try cleanUp.get()
    automaticBackups.finish()
    try store.database.scrub()
  }

  /// Runs under the write lock, so that no book gains a download meanwhile.
  private func eraseCaches(of purge: Purge, keepingThoseOf library: Library) throws {
    try attachments.purge(keepingThoseOf: library)
    lastContents.withLock { $0 = nil }
    try passages.prune(activity: Activity(), leavingNoTrace: true, wanted: library.fileLinksInUse)
    // Searches hold many books and places, so the responses of a whole kind go.
    sourceContext.cache.erase {
      WeatherSources.owns(cacheKey: $0) ? !purge.cities.isEmpty : !purge.books.isEmpty
    }
  }
}
