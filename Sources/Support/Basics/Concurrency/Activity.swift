import Synchronization

/// How long work learns that its request was cancelled, and tells how far it has come.
package final class Activity: Sendable {
  package struct Progress: Sendable {
    package let message: String
    package let done: Int
    package let total: Int?

    package init(message: String, done: Int, total: Int?) {
      self.message = message
      self.done = done
      self.total = total
    }
  }

  private let cancelled = Atomic(false)
  private let interrupt = Mutex<(@Sendable () -> Void)?>(nil)
  private let onProgress: (@Sendable (Progress) -> Void)?

  package init(onProgress: (@Sendable (Progress) -> Void)? = nil) {
    self.onProgress = onProgress
  }

  package var isCancelled: Bool { cancelled.load(ordering: .relaxed) }

  package func cancel() {
    cancelled.store(true, ordering: .relaxed)
    interrupt.withLock { $0?() }
  }

  /// For blocking work that cannot check for itself. `stop` is never called after this returns.
  /// Whatever stopped work throws is taken as its cancellation: SQLite, for one, may speak of damage.
  package func running<Value>(
    interruptedBy stop: @escaping @Sendable () -> Void, _ body: () throws -> Value
  ) throws -> Value {
    interrupt.withLock { $0 = stop }
    defer { interrupt.withLock { $0 = nil } }
    try checkCancellation()
    do { return try body() } catch { throw isCancelled ? Failure.cancelled : error }
  }

  package func checkCancellation() throws {
    if isCancelled { throw Failure.cancelled }
  }

  /// Goes through `items`, reporting progress and stopping when it is cancelled.
  package func forEach<Item>(_ items: [Item], _ message: String, _ body: (Item) throws -> Void)
    throws
  {
    for (done, item) in items.enumerated() {
      try checkCancellation()
      report(message, done: done, total: items.count)
      try body(item)
    }
  }

  /// Cheap enough to call for every record; the receiver drops what comes too fast.
  package func report(_ message: String, done: Int, total: Int? = nil) {
    onProgress?(Progress(message: message, done: done, total: total))
  }
}
