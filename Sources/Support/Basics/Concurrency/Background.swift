import Dispatch
import Synchronization

/// Where every asynchronous task runs: one serial queue, on which nothing may block.
///
/// On Linux the first use of Swift's shared pool, `Task.sleep` included, starts a timer that wakes
/// the process every second for good. So start tasks with `run` and wait with `sleep`.
package enum Background {
  private final class Executor: TaskExecutor {
    let queue = DispatchQueue(label: "almanac.background")

    init() { queue.setSpecific(key: queueKey, value: true) }

    func enqueue(_ job: consuming ExecutorJob) {
      let job = UnownedJob(job)
      queue.async { job.runSynchronously(on: self.asUnownedTaskExecutor()) }
    }
  }

  private static let executor = Executor()
  private static let queueKey = DispatchSpecificKey<Bool>()

  /// For the start of whatever may wait for a disk, a lock or a client. Debug builds, which the
  /// tests run, stop here when that would hold up every task.
  package static func assertMayBlock() {
    assert(DispatchQueue.getSpecific(key: queueKey) == nil, "A task must not block.")
  }

  @discardableResult
  package static func run(_ operation: @escaping @Sendable () async -> Void) -> Task<Void, Never> {
    Task(executorPreference: executor, operation: operation)
  }

  /// Blocks until every task that is ready now has run as far as it can.
  package static func waitForQueuedWork() {
    assertMayBlock()
    let reached = DispatchSemaphore(value: 0)
    executor.queue.async { reached.signal() }
    reached.wait()
  }

  package static func sleep(for duration: Duration) async throws {
    guard duration > .zero else { return try Task.checkCancellation() }
    let elapsed = Promise<Void>()
    executor.queue.asyncAfter(deadline: .now() + duration.seconds) { elapsed.resolve(.success(())) }
    try await elapsed.value
  }
}

extension DispatchQueue {
  /// For the short file operations of tasks.
  package static let disk = DispatchQueue(label: "almanac.disk")

  /// Runs blocking work on this queue and suspends the caller until it is done.
  package func perform<Value: Sendable>(
    _ work: @escaping @Sendable () throws -> Value
  ) async throws -> Value {
    try await withCheckedThrowingContinuation { continuation in
      self.async { continuation.resume(with: Result(catching: work)) }
    }
  }
}

extension Duration {
  package var seconds: Double { self / .seconds(1) }
}

extension Result where Failure == any Error {
  /// `init(catching:)` for asynchronous work.
  package init(awaiting body: () async throws -> Success) async {
    do { self = .success(try await body()) } catch { self = .failure(error) }
  }
}
