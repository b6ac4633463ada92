import Basics
import Foundation

/// The data folder, its database, and the subscription to its changes.
package final class Store: @unchecked Sendable {
  package static let fileName = "almanac.db"

  package let folder: String
  package let database: Database

  private let changes = ChangeFeed()
  /// Guards `timer`.
  private let watchQueue = DispatchQueue(label: "almanac.watch")
  private var timer: (any DispatchSourceTimer)?

  package init(folder: String, migrator: Migrator, hasRepeatableUIDs: Bool = false) {
    self.folder = folder
    database = Database(
      folder: folder, migrator: migrator, changes: changes, hasRepeatableUIDs: hasRepeatableUIDs)
  }

  package var path: String { "\(folder)/\(Self.fileName)" }

  /// Creates or upgrades the database. One that is not ours, or is newer, is left as it is.
  package func open() throws {
    try createFileIfMissing()
    try database.read { _ in }
  }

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
    database.close()
  }

  /// Deletes the copies that were made before migrations.
  package func removeCopies() throws {
    let names = (try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []
    for name in names
    where Migrator.isCopy(name) && unlink("\(folder)/\(name)") != 0 && errno != ENOENT {
      let reason = Files.lastError
      throw Failure(.storage, "Cannot delete \(folder)/\(name): \(reason).")
    }
  }

  /// SQLite would create it readable by everyone, and its side files take their mode from it.
  private func createFileIfMissing() throws {
    guard !Files.exists(path) else { return }
    try Files.createPrivateFolder(folder)
    let descriptor = Foundation.open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
    guard descriptor >= 0 || errno == EEXIST else {
      let reason = Files.lastError
      throw Failure(.storage, "Cannot create \(path): \(reason).")
    }
    if descriptor >= 0 { Foundation.close(descriptor) }
    Files.syncFolder(folder)
    Files.syncFolder(Files.folder(of: folder))
  }
}
