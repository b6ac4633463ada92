import Synchronization

/// Work that several requests wait for. It is cancelled only when the last of them gives up.
package final class SingleFlight<Value: Sendable>: Sendable {
  /// One request's claim on the result.
  package struct Share: Sendable {
    fileprivate let call: SingleFlight
    fileprivate let promise: Promise<Value>

    package var value: Value {
      get async throws {
        defer { call.leave(promise) }
        return try await promise.value
      }
    }
  }

  private struct State {
    var waiters: [ObjectIdentifier: (promise: Promise<Value>, activity: Activity?)] = [:]
    var task: Task<Void, Never>?
    var isOver = false
  }

  private let state = Mutex(State())

  /// Starts `operation`, whose progress reaches everyone who shares it.
  package static func start(
    for activity: Activity? = nil,
    _ operation: @escaping @Sendable (Activity) async throws -> Value
  ) -> (call: SingleFlight, share: Share) {
    let call = SingleFlight()
    let promise = Promise<Value>()
    call.state.withLock { state in
      state.waiters[ObjectIdentifier(promise)] = (promise, activity)
      state.task = Background.run { await call.run(operation) }
    }
    return (call, Share(call: call, promise: promise))
  }

  /// Nil once the work has ended or been abandoned.
  package func join(for activity: Activity? = nil) -> Share? {
    state.withLock { state in
      guard !state.isOver else { return nil }
      let promise = Promise<Value>()
      state.waiters[ObjectIdentifier(promise)] = (promise, activity)
      return Share(call: self, promise: promise)
    }
  }

  package var isOver: Bool { state.withLock { $0.isOver } }

  private func run(_ operation: @Sendable (Activity) async throws -> Value) async {
    let everyone = Activity { progress in
      for activity in self.state.withLock({ $0.waiters.values.compactMap(\.activity) }) {
        activity.report(progress.message, done: progress.done, total: progress.total)
      }
    }
    let result = await Result(awaiting: { try await operation(everyone) })
    let promises = state.withLock { state in
      defer { state = State(isOver: true) }
      return state.waiters.values.map(\.promise)
    }
    for promise in promises { promise.resolve(result) }
  }

  private func leave(_ promise: Promise<Value>) {
    let abandoned: Task<Void, Never>? = state.withLock { state in
      state.waiters[ObjectIdentifier(promise)] = nil
      guard state.waiters.isEmpty else { return nil }
      state.isOver = true
      return state.task.take()
    }
    abandoned?.cancel()
  }
}

/// Lets requests for the same thing share one call while it is in flight.
package final class SingleFlightGroup<Key: Hashable & Sendable, Value: Sendable>: Sendable {
  package typealias Outcomes = [Key: Result<Value, any Error>]

  private let calls = Mutex<[Key: SingleFlight<Outcomes>]>([:])

  package init() {}

  package func value(
    for key: Key, activity: Activity? = nil,
    _ operation: @escaping @Sendable (Activity) async throws -> Value
  ) async throws -> Value {
    let outcomes = try await outcomes(for: [key], batchSize: 1, activity: activity) { _, activity in
      [key: await Result(awaiting: { try await operation(activity) })]
    }
    return try (outcomes[key] ?? .failure(Failure.cancelled)).get()
  }

  /// Joins the calls that are in flight for any of `keys`, and starts one for each `batchSize` of
  /// the rest. Throws only when cancelled.
  package func outcomes(
    for keys: [Key], batchSize: Int, activity: Activity? = nil,
    _ operation: @escaping @Sendable ([Key], Activity) async -> Outcomes
  ) async throws -> Outcomes {
    try Task.checkCancellation()
    let shares = calls.withLock { calls in
      var shares = [(keys: [Key], share: SingleFlight<Outcomes>.Share)]()
      var unasked = [Key]()
      for key in keys {
        let share = calls[key]?.join(for: activity)
        if let share { shares.append(([key], share)) } else { unasked.append(key) }
      }
      for batch in unasked.chunks(of: batchSize) {
        let (call, share) = SingleFlight.start(for: activity) { await operation(batch, $0) }
        for key in batch { calls[key] = call }
        shares.append((batch, share))
      }
      return shares
    }
    // Every share is awaited even after a cancellation, which is how its call learns of that.
    var outcomes: Outcomes = [:]
    for (keys, share) in shares {
      let all = try? await share.value
      for key in keys { outcomes[key] = all?[key] }
    }
    calls.withLock { for key in keys where $0[key]?.isOver == true { $0[key] = nil } }
    try Task.checkCancellation()
    return outcomes
  }
}
