import Basics
import Foundation
import JSON

/// Each service's `CallHistory`, in a small locked file that every process with this cache folder
/// shares. Nothing here can fail a request: without the file, a process goes by its own calls.
final class CallLedger: @unchecked Sendable {
  private static let maxBytes = 1 << 16

  private let folder: String?
  /// Guards `histories`.
  private let queue = DispatchQueue(label: "almanac.ledger")
  private var histories: [String: CallHistory] = [:]

  init(folder: String?) { self.folder = folder }

  static var now: Double { Date().timeIntervalSince1970 }

  func update<Value: Sendable>(
    _ service: WebService, _ change: @escaping @Sendable (inout CallHistory, _ now: Double) -> Value
  ) async throws -> Value {
    try await queue.perform { [self] in
      let file = lockedFile(named: service.ledgerName)
      defer { if let file { close(file) } }
      let before = file.flatMap(read) ?? histories[service.ledgerName] ?? CallHistory()
      var history = before
      let value = change(&history, Self.now)
      histories[service.ledgerName] = history
      if let file, history != before { write(history, to: file) }
      return value
    }
  }

  /// The lock is held for microseconds, so a lock that stays belongs to a stopped process.
  private func lockedFile(named name: String) -> Int32? {
    guard let folder, (try? Files.createPrivateFolder(folder)) != nil else { return nil }
    let file = open("\(folder)/\(name).json", O_RDWR | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0o600)
    guard file >= 0 else { return nil }
    for _ in 0..<100 {
      if flock(file, LOCK_EX | LOCK_NB) == 0 { return file }
      guard errno == EWOULDBLOCK else { break }
      usleep(2000)
    }
    close(file)
    return nil
  }

  private func read(_ file: Int32) -> CallHistory? {
    var bytes = [UInt8](repeating: 0, count: Self.maxBytes)
    let count = pread(file, &bytes, bytes.count, 0)
    return (try? JSON(parsing: Array(bytes.prefix(max(0, count))))).map(CallHistory.init)
  }

  /// A write that fails leaves the file empty, so that it cannot hide what this process knows.
  private func write(_ history: CallHistory, to file: Int32) {
    let bytes = history.json.bytes
    let isWritten = pwrite(file, bytes, bytes.count, 0) == bytes.count
    _ = ftruncate(file, off_t(isWritten ? bytes.count : 0))
  }
}
