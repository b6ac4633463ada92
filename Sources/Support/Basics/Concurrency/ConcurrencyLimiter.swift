import Synchronization

/// Lets calls start in the order they came, and not too many at once.
package final class ConcurrencyLimiter: Sendable {
  private struct State {
    var waiting: [Promise<Void>] = []
    var running = 0
  }

  private let maxConcurrency: Int
  private let state = Mutex(State())

  package init(maxConcurrency: Int) { self.maxConcurrency = maxConcurrency }

  /// A caller that is cancelled while it waits does not count against the limit.
  package func run<Value>(_ call: () async throws -> Value) async throws -> Value {
    let turn = Promise<Void>()
    state.withLock { $0.waiting.append(turn) }
    admit()
    try await turn.value
    defer {
      state.withLock { $0.running -= 1 }
      admit()
    }
    return try await call()
  }

  private func admit() {
    state.withLock { state in
      while !state.waiting.isEmpty, state.running < maxConcurrency {
        if state.waiting.removeFirst().resolve(.success(())) { state.running += 1 }
      }
    }
  }
}
