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
  }

  /// Runs in a turn that holds `books` and `cities`.
  package func purgeHistory(before: Instant?, isDryRun: Bool, _ context: RequestContext) throws
    -> Purged
  {
    func survey(_ db: Connection) throws -> (last: Int, counts: Purged) {
      let last = try History(db).lastChange(before: before)
      let (books, notes) = try Library(db).countRemoved(through: last)
      return (
        last, Purged(changes: try History(db).count(through: last), books: books, notes: notes)
      )
    }
    if isDryRun { return try read(context, survey).counts }
    var cleanUp: Result<Void, any Error> = .success(())
    let counts = try store.database.write(context.activity) { transaction in
      let library = Library(transaction.db)
      let history = History(transaction.db)
      let (last, counts) = try survey(transaction.db)
      let hadCities = try history.removesACity(through: last)
      try library.purgeRemoved(through: last)
      try history.purge(through: last)
      // With nothing to purge this still runs, to finish a purge that was cut short.
      guard last > 0 || before == nil else { return counts }
      transaction.afterCommit = { [self] in
        cleanUp = Result {
          try store.removeCopies()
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
      try store.database.scrub()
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
