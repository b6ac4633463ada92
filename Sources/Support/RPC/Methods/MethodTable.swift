import Basics
import JSON

/// All the methods, by name. A front end in this process needs nothing but `invoke`.
package struct MethodTable: Sendable {
  package let all: [Method]
  private let byName: [String: Method]

  package init(_ methods: [Method]) {
    all = methods
    byName = Dictionary(methods.map { ($0.name, $0) }) { first, _ in first }
  }

  package func method(named name: String) throws -> Method {
    if let method = byName[name] { return method }
    let help =
      Suggestion.nearest(to: name, among: byName.keys.sorted()) ?? "rpc.discover lists them all."
    throw Failure(
      .methodNotFound, "There is no method '\(name.excerpt)'. \(help)",
      facts: ["value": JSON(name).excerpt])
  }

  /// Calls a method as a client would, in the same lanes, and throws only `Failure`. `activity`
  /// receives the progress, and cancelling the task cancels the call.
  package func invoke(_ name: String, _ params: JSON = [:], activity: Activity = Activity())
    async throws -> JSON
  {
    let call = try Call(method(named: name), params: params, activity: activity, client: nil)
    return try await withTaskCancellationHandler {
      try await withCheckedThrowingContinuation { continuation in
        call.start { continuation.resume(with: $0.mapError { Failure($0) }) }
      }
    } onCancel: {
      call.cancel()
    }
  }
}
