import Synchronization

/// A result that one task waits for and any thread supplies. The first result wins.
package final class Promise<Value: Sendable>: Sendable {
  private struct State {
    var result: Result<Value, any Error>?
    var waiter: CheckedContinuation<Value, any Error>?
  }

  private let state = Mutex(State())

  package init() {}

  /// Returns false when there was a result already.
  @discardableResult
  package func resolve(_ result: Result<Value, any Error>) -> Bool {
    let (isFirst, waiter) = state.withLock { state in
      let isFirst = state.result == nil
      if isFirst { state.result = result }
      return (isFirst, state.waiter.take())
    }
    waiter?.resume(with: result)
    return isFirst
  }

  /// Cancelling the waiting task resolves the promise with that error.
  package var value: Value {
    get async throws {
      try await withTaskCancellationHandler {
        try await withCheckedThrowingContinuation { continuation in
          let result = state.withLock { state in
            if state.result == nil { state.waiter = continuation }
            return state.result
          }
          if let result { continuation.resume(with: result) }
        }
      } onCancel: {
        resolve(.failure(Failure.cancelled))
      }
    }
  }
}
