import Basics
import JSON

/// Almanac's own protocol: each method under its name, with LSP's cancellation and progress.
package struct NativeDialect: Dialect {
  private let methods: MethodTable

  package let unknownID: JSON? = .null
  package let cancelsNetworkWorkAtEnd = false
  package let answersCancelledRequests = true

  package init(methods: MethodTable) { self.methods = methods }

  package func accepts(id: JSON) -> Bool { true }

  package func action(for request: Request) throws -> Action {
    guard request.method != "$/cancelRequest" else {
      guard let id = Request.readableID(in: request.params) else {
        throw Failure.invalidParameter("id", "'id' must be that of the request to cancel.")
      }
      return .cancel(id: id)
    }
    var invocation = Invocation(
      method: try methods.method(named: request.method), params: request.params)
    if case let token = request.params[Parameters.progressTokenName], !token.isNull {
      invocation.progress = { ("$/progress", Schema.progressNotification.encode((token, $0))) }
    }
    return .call(invocation)
  }
}
