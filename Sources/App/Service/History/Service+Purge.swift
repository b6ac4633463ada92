import Basics
import Database
import Library
import RPC
import Weather

extension Service {
  package struct Purged: Sendable {
    package let changes: Int
    package let books: Int
    package let notes: Int
    /// The copies in `backups` that are replaced with a fresh one.
    package let backups: Int
  }

  /// Runs in a turn that holds `books` and `cities`.
  package func purgeHistory(before: Instant?, isDryRun: Bool, _ context: RequestContext) throws
    -> Purged
  {
    func survey(_ db: Connection) throws -> (last: Int, counts: Purged) {
      let last = try History(db).lastChange(before: before)
      let (books, notes) = try Library(db).countRemoved(through: last)
      let backups = books + notes > 0 || automaticBackups.isStale ? store.backups.copies().count : 0
      return (
        last,
        Purged(
          changes: try History(db).count(through: last), books: books, notes: notes,
          backups: backups)
      )
    }
    // A copy that is under way must be counted, and would keep the log from being emptied.
    automaticBackups.finish()
    if isDryRun { return try read(context, survey).counts }
    var cleanUp: Result<Void, any Error> = .success(())
    let counts = try store.database.write(context.activity) { transaction in
      let library = Library(transaction.db)
      let history = History(transaction.db)
      let (last, counts) = try survey(transaction.db)
      let hadCities = try history.removesACity(through: last)
      if counts.books + counts.notes > 0 { try automaticBackups.markStale() }
      try library.purgeRemoved(through: last)
      try history.purge(through: last)
      // With nothing to purge this still runs, to finish a purge that was cut short.
      guard last > 0 || before == nil else { return counts }
      transaction.afterCommit = { [self] in
        cleanUp = Result {
          try store.removeMigrationCopies()
          try attachments.purge(keepingThoseOf: library)
          lastContents.withLock { $0 = nil }
          try passages.prune(
            activity: Activity(), leavingNoTrace: true, wanted: library.fileLinksInUse)
          // Searches hold many books and places, so the responses of a whole kind go.
          sourceContext.cache.erase {
            WeatherSources.owns(cacheKey: $0) ? hadCities : counts.books > 0
          }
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
}
