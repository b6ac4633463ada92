import AlmanacCore
import Foundation
import JSON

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

  /// Refuses a path that leads to the database or its side files. Writing there would destroy the
  /// library, and merely closing another descriptor of it would drop SQLite's locks.
  package func refuseOwnFile(_ path: String, parameter: String) throws {
    let names = ["", "-wal", "-shm", "-journal"].map { Self.fileName + $0 } + WriteLock.fileNames
    func isSameFile(_ left: String, _ right: String) -> Bool {
      FileIdentity(left).map { $0 == FileIdentity(right) } ?? false
    }
    let isOwn = names.contains { name in
      isSameFile(path, "\(folder)/\(name)")
        || path.hasSuffix("/\(name)") && isSameFile(Files.folder(of: path), folder)
    }
    guard isOwn else { return }
    throw Failure.invalidParameter(
      parameter, "'\(parameter)' leads to Almanac's own database. Choose another file.",
      value: .string(path))
  }

  /// Refuses to write over a database or its log, which may be someone's whole library. With
  /// `unlessIdle`, one that has no log may be replaced.
  package static func refuseOtherDatabase(_ path: String, unlessIdle: Bool = false) throws {
    func isDatabase(_ path: String) -> Bool {
      (try? Files.head(of: path, count: 16))?.bytes.elementsEqual("SQLite format 3\0".utf8) == true
    }
    func refusal(_ reason: String) -> Failure {
      Failure(.conflict, "\(reason). Choose another path.", facts: ["path": JSON(path).excerpt])
    }
    // SQLite would also replay that log into whatever is written here.
    for log in [path + "-wal", path + "-journal"] where Files.exists(log) {
      throw refusal("\(log.excerpt) shows that a database is in use there")
    }
    for ending in ["-wal", "-shm", "-journal"] where path.hasSuffix(ending) {
      if isDatabase(String(path.dropLast(ending.count))) {
        throw refusal("\(path.excerpt) is part of a database")
      }
    }
    if !unlessIdle, isDatabase(path) {
      throw refusal("\(path.excerpt) is a database, which this would destroy")
    }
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
