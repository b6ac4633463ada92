import CSQLite

/// Lets long statements be watched, and stopped from another thread.
package final class Watcher: @unchecked Sendable {
  /// A few milliseconds' worth.
  private static let stepsBetweenCalls: Int32 = 20_000

  private let handle: OpaquePointer
  /// Called on the connection's thread as statements run. Returning false interrupts them.
  package var onProgress: (() -> Bool)?

  /// The connection must not outlive this object.
  init(_ handle: OpaquePointer) {
    self.handle = handle
    sqlite3_progress_handler(
      handle, Self.stepsBetweenCalls,
      { context in
        let watcher = context.map { Unmanaged<Watcher>.fromOpaque($0).takeUnretainedValue() }
        return watcher?.onProgress?() == false ? 1 : 0
      }, Unmanaged.passUnretained(self).toOpaque())
  }

  /// Safe on any thread while the connection is open. Unlike `onProgress`, it also reaches into a
  /// full-text search, which is a single step.
  package func interrupt() { sqlite3_interrupt(handle) }
}
