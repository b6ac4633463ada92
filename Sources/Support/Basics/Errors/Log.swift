import Foundation
import Synchronization

/// The `--verbose` log on stderr.
package enum Log {
  private static let enabled = Atomic(false)
  private static let backlog = Atomic(0)
  private static let queue = DispatchQueue(label: "almanac.log")

  package static func enable() { enabled.store(true, ordering: .relaxed) }

  /// Drops lines rather than hold up a request when nobody reads stderr.
  package static func note(_ message: @autoclosure () -> String) {
    guard enabled.load(ordering: .relaxed), backlog.load(ordering: .relaxed) < 10_000 else {
      return
    }
    let line = message()
    backlog.add(1, ordering: .relaxed)
    queue.async {
      say(line)
      backlog.subtract(1, ordering: .relaxed)
    }
  }

  /// Writes one line at once, with or without `--verbose`.
  package static func say(_ message: String) {
    let line = Array("almanac: \(message.cleaned.singleSpaced)\n".utf8)
    _ = line.withUnsafeBytes { Files.write($0, to: STDERR_FILENO) }
  }

  /// Gives the last lines a moment to be written before the process exits.
  package static func flush() {
    guard enabled.load(ordering: .relaxed) else { return }
    let flushed = DispatchSemaphore(value: 0)
    queue.async { flushed.signal() }
    _ = flushed.wait(timeout: .now() + 0.5)
  }
}
