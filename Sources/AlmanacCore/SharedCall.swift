import Synchronization

/// Work that several requests wait for. It is cancelled only when the last of them gives up.
package final class SharedCall<Value: Sendable>: Sendable {
  /// One request's claim on the result.
  package struct Share: Sendable {
    fileprivate let call: SharedCall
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
  ) -> (call: SharedCall, share: Share) {
    let call = SharedCall()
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
package final class SharedCalls<Key: Hashable & Sendable, Value: Sendable>: Sendable {
  private let calls = Mutex<[Key: SharedCall<Value>]>([:])

  package init() {}

  package func value(
    for key: Key, activity: Activity? = nil,
    _ operation: @escaping @Sendable (Activity) async throws -> Value
  ) async throws -> Value {
    try Task.checkCancellation()
    let share = calls.withLock { calls in
      if let share = calls[key]?.join(for: activity) { return share }
      let (call, share) = SharedCall.start(for: activity, operation)
      calls[key] = call
      return share
    }
    defer { calls.withLock { if $0[key]?.isOver == true { $0[key] = nil } } }
    return try await share.value
  }
}
