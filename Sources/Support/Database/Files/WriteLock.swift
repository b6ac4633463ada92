import Basics
import Foundation

/// The lock over every write and checkpoint, shared by all processes that use one data folder.
///
/// SQLite 3.7.0 to 3.51.2 can corrupt a WAL database when one connection writes while another
/// checkpoints. See https://sqlite.org/wal.html#the_wal_reset_bug
final class WriteLock: Sendable {
  static let fileNames = ["almanac.lock", "almanac.queue"]

  private let lock: Int32
  /// Held while waiting, so that a busy writer cannot take the lock again ahead of a waiter.
  private let turnstile: Int32
  private let files: [OpenedFile]

  /// False once someone has deleted a lock file as stale: other processes then lock a new one.
  var isInPlace: Bool { files.allSatisfy(\.isInPlace) }

  init(folder: String) throws {
    let descriptors = Self.fileNames.map {
      open("\(folder)/\($0)", O_RDWR | O_CREAT | O_CLOEXEC, 0o600)
    }
    lock = descriptors[0]
    turnstile = descriptors[1]
    let reason = Files.lastError
    files = Self.fileNames.compactMap { OpenedFile("\(folder)/\($0)") }
    guard lock >= 0, turnstile >= 0 else {
      throw Failure(.storage, "Cannot write in \(folder): \(reason). Check its permissions.")
    }
  }

  deinit {
    close(lock)
    close(turnstile)
  }

  /// Gives up after `patience`. With `whileHolderWorks`, that time starts again whenever the holder
  /// shows progress, so a long import is waited for and a stopped process is not.
  func holding<Value>(
    patience: Duration, whileHolderWorks: Bool = true, activity: Activity? = nil,
    _ body: () throws -> Value
  ) throws -> Value {
    var deadline = ContinuousClock.now + patience
    var lastSeen = Int?.none
    /// Polls, because a blocking `flock` can be neither timed out nor cancelled.
    func acquire(_ descriptor: Int32) throws {
      var pause: UInt32 = 100
      while flock(descriptor, LOCK_EX | LOCK_NB) != 0 {
        guard errno == EWOULDBLOCK || errno == EINTR else {
          throw Failure(.storage, "Cannot lock the data folder: \(Files.lastError).")
        }
        try activity?.checkCancellation()
        if whileHolderWorks, case let shown = lastProgress,
          exchange(&lastSeen, with: shown) != shown
        {
          deadline = .now + patience
        }
        guard .now < deadline else { throw Failure.busy }
        usleep(pause)
        pause = min(pause * 2, 4_000)
      }
    }
    do {
      try acquire(turnstile)
      defer { flock(turnstile, LOCK_UN) }
      try acquire(lock)
    }
    defer { flock(lock, LOCK_UN) }
    return try body()
  }

  /// Tells those who wait that the holder is still at work, through the lock file's time.
  func showProgress() { futimens(lock, nil) }

  private var lastProgress: Int {
    var status = stat()
    return fstat(lock, &status) == 0 ? status.modificationStamp : 0
  }
}
