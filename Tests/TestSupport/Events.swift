import Basics
import Synchronization

package final class Events: Sendable {
  private let events = Mutex<[String]>([])

  package init() {}

  package var all: [String] { events.withLock { $0 } }

  package func add(_ event: String) { events.withLock { $0.append(event) } }
}

package func failureKind(of body: () async throws -> some Any) async -> Failure.Kind? {
  guard case .failure(let error) = await Result(awaiting: body) else { return nil }
  return Failure(error).kind
}
