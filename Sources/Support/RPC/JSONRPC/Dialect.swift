import Basics
import JSON

/// What a protocol on top of JSON-RPC makes of requests: Almanac's own, MCP or LSP.
package protocol Dialect: Sendable {
  func action(for request: Request) throws -> Action
  /// Whether a request may have this id, which JSON-RPC itself allows.
  func accepts(id: JSON) -> Bool
  /// The id of an error whose request has none that can be read; nil leaves it out.
  var unknownID: JSON? { get }
  var cancelsNetworkWorkAtEnd: Bool { get }
  var answersCancelledRequests: Bool { get }
  /// Completes any work of its own after the session, and gives the exit status.
  func finish() -> Int32
}

extension Dialect {
  package func finish() -> Int32 { 0 }
}

package enum Action {
  case respond(Response)
  case cancel(id: JSON)
  case call(Invocation)
}

package struct Invocation: Sendable {
  let method: Method
  let params: JSON
  /// The notification for a progress report, if the client asked for them.
  package var progress: (@Sendable (Activity.Progress) -> (method: String, params: JSON)?)?
  var fileAccess: @Sendable (any Client) -> FileAccess = { _ in .unrestricted }
  package var respond: @Sendable (Result<JSON, Failure>) -> Response = { outcome in
    switch outcome {
    case .success(let result): .result(result)
    case .failure(let failure): .error(failure.json)
    }
  }

  package init(method: Method, params: JSON) {
    self.method = method
    self.params = params
  }
}
