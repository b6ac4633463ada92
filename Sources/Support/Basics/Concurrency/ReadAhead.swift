import Dispatch

/// Makes items on a second thread while the calling one uses them, in their order.
///
/// The threads exchange two batches, so memory stays bounded, and items are freed by the thread
/// that made them.
package final class ReadAhead<Item>: @unchecked Sendable {
  /// Hands on an item of about `bytes`. Throws once no more items are wanted.
  package typealias Emit = (Item, _ bytes: Int) throws -> Void

  private static var maxBytes: Int { 1 << 20 }

  /// `batch`, `ending` and `isAbandoned` belong to the calling thread from `filled` until
  /// `emptied`, and to the making thread otherwise.
  private var batch: [Item] = []
  private var ending: Result<Void, any Error>?
  private var isAbandoned = false
  private let filled = DispatchSemaphore(value: 0)
  private let emptied = DispatchSemaphore(value: 0)

  /// Throws the error of either side. `make` has ended by the time that this returns.
  package static func run(
    maxItems: Int = 512, making make: @escaping @Sendable (Emit) throws -> Void,
    using use: (Item) throws -> Void
  ) throws {
    let shared = ReadAhead()
    DispatchQueue(label: "almanac.read-ahead").async { shared.fill(with: make, maxItems: maxItems) }
    var failure: (any Error)?
    repeat {
      shared.emptied.signal()
      shared.filled.wait()
      guard failure == nil else { continue }
      do { try shared.batch.forEach(use) } catch {
        failure = error
        shared.isAbandoned = true
      }
    } while shared.ending == nil
    if let failure { throw failure }
    try shared.ending?.get()
  }

  private func fill(with make: (Emit) throws -> Void, maxItems: Int) {
    var next = [Item]()
    var bytes = 0
    /// Returns whether more is wanted.
    func handOver(ending: Result<Void, any Error>?) -> Bool {
      emptied.wait()
      defer {
        filled.signal()
        next.removeAll(keepingCapacity: true)
      }
      swap(&batch, &next)
      self.ending = ending
      bytes = 0
      return !isAbandoned
    }
    let outcome = Result {
      try make { item, size in
        next.append(item)
        bytes += size
        guard next.count >= maxItems || bytes >= Self.maxBytes else { return }
        guard handOver(ending: nil) else { throw Failure.cancelled }
      }
    }
    _ = handOver(ending: outcome)
  }
}
