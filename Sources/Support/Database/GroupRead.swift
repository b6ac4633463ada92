import Basics
import Dispatch

/// A short read that may share its transaction with those that are queued right behind it, since beginning
/// and ending one takes longer than reading a book. The group is read on a second thread, while the queue's
/// own thread replies.
///
/// A read that fails in a group is made again alone, so `body` may run twice.
package final class GroupRead<Value: Sendable>: @unchecked Sendable {
  /// Fewer are not worth a second thread.
  private static var groupSizes: ClosedRange<Int> { 4...128 }
  /// A group's results wait in memory for their replies. Past these bytes, the rest are read alone.
  static var maxHeldBytes: Int { 4 << 20 }
  /// Waking the thread that replies takes about as long as a read.
  private static var readsPerWakeUp: Int { 16 }

  private let activity: Activity
  private let size: @Sendable (Value) -> Int
  private let body: @Sendable (Connection) throws -> Value
  /// The group's, which is signalled once for each of its reads in turn.
  private var progress: DispatchSemaphore?
  /// Belongs to the second thread until its signal.
  private var value: Value?

  /// `size` gives about how many bytes a result holds.
  package init(
    _ activity: Activity, size: @escaping @Sendable (Value) -> Int,
    _ body: @escaping @Sendable (Connection) throws -> Value
  ) {
    self.activity = activity
    self.size = size
    self.body = body
  }

  /// `follower` gives the reads behind this one by their position, from 0. Each that it gives must be asked
  /// for its result afterwards, in that order.
  package func result(in database: Database, follower: (_ position: Int) -> GroupRead?) throws
    -> Value
  {
    if progress == nil { lead(in: database, follower: follower) }
    progress?.wait()
    try activity.checkCancellation()
    return try value.take() ?? database.read(activity, body)
  }

  private func lead(in database: Database, follower: (Int) -> GroupRead?) {
    // The group is closed before the transaction begins, so each read sees every commit that came before it.
    var group = [self]
    while group.count < Self.groupSizes.upperBound, let next = follower(group.count - 1) {
      group.append(next)
    }
    guard Self.groupSizes.contains(group.count) else { return }
    let progress = DispatchSemaphore(value: 0)
    for read in group { read.progress = progress }
    database.groupReads.async { [group] in
      var (signalled, heldBytes) = (0, 0)
      try? database.read { db in
        // The last signal waits for the transaction's end, which a write or a restore behind it may need.
        for (index, read) in group.enumerated() where heldBytes < Self.maxHeldBytes {
          if index - signalled == Self.readsPerWakeUp {
            for _ in signalled..<index { progress.signal() }
            signalled = index
          }
          read.value = try? read.body(db)
          heldBytes += read.value.map(read.size) ?? 0
        }
      }
      for _ in signalled..<group.count { progress.signal() }
    }
  }
}
