import Basics
import Database
import Foundation
import Synchronization

/// Keeps a checked copy of the library from each day on which it changes.
package final class AutomaticBackups: Sendable {
  private static let recentCount = 5
  /// Beside the recent copies, the oldest one stays until it is this many days older than the newest.
  private static let maxDays = 30
  private static let maxBytes = 1 << 30
  /// What a copy must leave free, so that it does not keep the library itself from being written.
  private static let spareBytes = 50 << 20
  private static let secondsBetweenTries = 600

  private struct State {
    var isQueued = false
    var doneOn: CalendarDay?
    var failedAt: Instant?
  }

  private let store: Store
  private let clock: WallClock
  private let queue = DispatchQueue(label: "almanac.backup")
  private let state = Mutex(State())
  private let hasStarted = Atomic(false)

  init(store: Store, clock: WallClock) {
    self.store = store
    self.clock = clock
  }

  private var failurePath: String { store.folder + "/backup-failure.txt" }
  /// There from before a purge commits until the copies are replaced.
  private var stalePath: String { store.folder + "/backups-stale" }

  /// From now on, the first change of each day is followed by a copy.
  package func start() { store.database.observeCommits { [weak self] in self?.noteChange() } }

  func finish() { if hasStarted.load(ordering: .relaxed) { queue.sync {} } }

  /// Why the last copy could not be made.
  var failure: String? {
    (try? Files.head(of: failurePath, count: 4096)).map {
      String(utf8: $0.bytes).nonBlank ?? "The disk was full."
    }
  }

  private func noteChange() {
    let now = clock.now
    let today = now.localDay
    let isDue = state.withLock { state in
      let isWaiting =
        state.failedAt.map { (0..<Self.secondsBetweenTries).contains(now - $0) } ?? false
      return state.doneOn != today && !isWaiting && !exchange(&state.isQueued, with: true)
    }
    guard isDue else { return }
    hasStarted.store(true, ordering: .relaxed)
    queue.async { [self] in
      state.withLock { $0.isQueued = false }
      do {
        if try copyIfWanted(on: today) { state.withLock { $0.doneOn = today } }
      } catch {
        state.withLock { $0.failedAt = now }
        try? Data(Failure(error).message.utf8).write(to: URL(filePath: failurePath))
      }
    }
  }

  /// False when the setting turns the copies off.
  private func copyIfWanted(on today: CalendarDay) throws -> Bool {
    let path = store.backups.dailyPath(on: today)
    if Files.exists(path) { return true }
    guard try store.database.read(Activity(), Settings.init).automaticBackups else { return false }
    try lockingFolder {
      guard !Files.exists(path) else { return }
      try copy(to: path)
      let others = store.backups.all().filter { $0.kind == .daily && $0.path != path }
      let kept = Self.kept(
        of: others.map { ($0.day, $0.bytes) }, beside: (today, Files.size(of: path) ?? 0))
      for entry in others where !kept.contains(entry.day) { try Files.remove(entry.path) }
    }
    return true
  }

  /// The days whose copies stay beside a new one. `others` are newest first.
  static func kept(
    of others: [(day: CalendarDay, bytes: Int)], beside new: (day: CalendarDay, bytes: Int)
  ) -> Set<CalendarDay> {
    let recent = others.prefix(recentCount - 1)
    let older = others.dropFirst(recent.count)
    let oldest = older.last { new.day.start - $0.day.start <= maxDays * 86_400 } ?? older.first
    var room = maxBytes - new.bytes
    // The last copy stays whatever its size, since today's first change may be the mistake.
    let byWorth = recent.prefix(1) + [oldest].compactMap(\.self) + recent.dropFirst()
    return Set(
      byWorth.enumerated().filter { index, copy in
        room -= copy.bytes
        return index == 0 || room >= 0
      }.map(\.element.day))
  }

  /// Call it before a purge commits, so that a purge that is cut short is finished by the next.
  func markStale() throws {
    try AtomicFile(in: store.folder).publish(as: stalePath)
  }

  var isStale: Bool { Files.exists(stalePath) }

  /// Replaces every copy with one of the library as it is now.
  func replaceAll() throws {
    // A copy that is under way may be of the library before the purge.
    finish()
    guard Files.exists(store.backups.path) else { return try Files.remove(stalePath) }
    try lockingFolder {
      let fresh = store.backups.dailyPath(on: clock.now.localDay)
      let copies = store.backups.copies()
      if !copies.isEmpty { try copy(to: fresh) }
      for path in copies where path != fresh { try Files.remove(path) }
      AtomicFile.removeLeftovers(in: store.backups.path)
      try Files.remove(stalePath)

    }
  }

  private func lockingFolder<Value>(_ body: () throws -> Value) throws -> Value {
    try Files.createPrivateFolder(store.backups.path)
    return try Files.locking(folder: store.backups.path, LOCK_EX, body)
  }

  private func copy(to path: String) throws {
    let size = ["", "-wal"].compactMap { Files.size(of: store.path + $0) }.reduce(0, +)
    if let free = Files.freeSpace(at: store.backups.path), free < size + Self.spareBytes {
      throw Failure(
        .storage,
        "The disk of \(store.backups.path) has too little room for a copy. Free some space.")
    }
    let destination = try Destination(path: path, overwrite: true, store: store, isBackup: true)
    _ = try Backup.write(store.database, to: destination, activity: Activity())
    unlink(failurePath)
  }
}
