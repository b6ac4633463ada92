import Basics
import Dispatch
import JSON
import RPC
import Synchronization

/// A method that has taken its turns, and whose result a thread can wait for.
final class PendingCall: Sendable {
  private let outcome = Mutex<Result<JSON, any Error>>(.failure(Failure.cancelled))
  private let finished = DispatchGroup()

  init(_ name: String, _ params: JSON, in methods: MethodTable, activity: Activity = Activity()) {
    finished.enter()
    do {
      try Call(methods.method(named: name), params: params, activity: activity, client: nil)
        .start(finish: finish)
    } catch {
      finish(.failure(error))
    }
  }

  func wait() throws(Failure) -> JSON {
    finished.wait()
    return try outcome.withLock { $0 }.mapError { Failure($0) }.get()
  }

  @Sendable private func finish(_ result: Result<JSON, any Error>) {
    outcome.withLock { $0 = result }
    finished.leave()
  }
}
