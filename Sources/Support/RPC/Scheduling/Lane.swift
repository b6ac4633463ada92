import Dispatch
import Synchronization

/// A queue of requests that run in the order they were read, on threads that may block.
package final class Lane: Sendable {
  private struct Entry {
    /// Set when the entry is a turn in this lane alone.
    var turn: Turn?
    var work: @Sendable () -> Void = {}
  }

  /// For reads of the last commit. They wait for no other lane, and a slow one leaves three threads.
  static let snapshots = Lane("snapshots", width: 4)

  private let state: Mutex<(idle: [DispatchQueue], waiting: ArraySlice<Entry>)>

  /// Runs one request at a time.
  package convenience init(_ name: String) { self.init(name, width: 1) }

  /// Serial queues are pooled because a concurrent one would wake an idle process every second.
  package init(_ name: String, width: Int) {
    state = Mutex(((0..<width).map { _ in DispatchQueue(label: "almanac.lane.\(name)") }, []))
  }

  func enqueue(_ turn: Turn? = nil, work: @escaping @Sendable () -> Void) {
    let queue = state.withLock { state in
      state.waiting.append(Entry(turn: turn, work: work))
      return state.idle.popLast()
    }
    guard let queue else { return }
    queue.async { while let work = self.next(on: queue) { work() } }
  }

  /// For the work that is running: what the request `position` places behind it has offered, if that
  /// is an `Offer`. The request then keeps its turn even if it is cancelled, since its work may be done.
  package func claimOffer<Offer>(_: Offer.Type, at position: Int) -> Offer? {
    state.withLock { $0.waiting.dropFirst(position).first?.turn }?.claimOffer()
  }

  private func next(on queue: DispatchQueue) -> (@Sendable () -> Void)? {
    state.withLock { state in
      if let work = state.waiting.first?.work {
        // A slice keeps what it has dropped, so the closure is released here.
        state.waiting[state.waiting.startIndex] = Entry()
        state.waiting.removeFirst()
        return work
      }
      state.idle.append(queue)
      return nil
    }
  }
}
