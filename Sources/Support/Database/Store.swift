import Basics
import Foundation

/// The data folder, its database, and the subscription to its changes.
package final class Store: @unchecked Sendable {
  package let folder: String
  package let database: Database

  private let changes = ChangeFeed()
  /// Guards `timer`.
  private let watchQueue = DispatchQueue(label: "almanac.watch")
  private var timer: (any DispatchSourceTimer)?

  package init(folder: String, migrator: Migrator, hasRepeatableUIDs: Bool = false) {
    self.folder = folder
    database = Database(
      folder: DataFolder(folder), migrator: migrator, changes: changes,
      hasRepeatableUIDs: hasRepeatableUIDs)
  }

  package var path: String { database.folder.database }
  package var backups: BackupFolder { BackupFolder(in: folder) }

  /// False until a library has been made here.
  package var isInUse: Bool { Files.exists(path) || database.folder.isLost }

  /// Creates or upgrades the database. One that is not ours, or is newer, is left as it is.
  package func open() throws {
    try database.folder.createDatabaseIfNew()
    try database.read { _ in }
    WorkNote.clearLeftovers(notedIn: folder)
  }

  /// Tells the subscriber now of what it would hear at the next poll.
  package func pollChanges() { watchQueue.sync { if timer != nil { try? changes.poll(database) } } }

  /// Replaces the subscription. With no topics nothing polls, so an idle process never wakes.
  package func subscribe(to topics: Set<Topic>, _ listener: @escaping ChangeFeed.Listener) throws {
    try watchQueue.sync {
      // What happened until now belongs to the subscription that ends here.
      try changes.poll(database)
      changes.listen(to: topics, listener)
      timer?.cancel()
      timer = topics.isEmpty ? nil : DispatchSource.makeTimerSource(queue: watchQueue)
      timer?.schedule(deadline: .now() + 0.5, repeating: 0.5, leeway: .milliseconds(100))
      timer?.setEventHandler { [changes, database] in try? changes.poll(database) }
      timer?.resume()
    }
  }

  package func close() {
    watchQueue.sync { timer?.cancel() }
    database.pool.close()
  }

  /// Deletes the copies that were made before migrations.
  package func removeMigrationCopies() throws {
    for name in Files.names(in: folder) where Migrator.isCopy(name) {
      try Files.remove("\(folder)/\(name)")
    }
  }
}
