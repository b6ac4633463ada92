import AlmanacCore
import JSON
import JSONSchema

/// Almanac's own protocol: each method under its name, with LSP's cancellation and progress.
package struct NativeDialect: Dialect {
  /// The parameters of `$/progress`.
  package static let progress = Schema<(token: JSON, value: Activity.Progress)>.object([
    Field("token", Parameters.token, "The request's `progressToken`.") { $0.token },
    Field(
      "value",
      Schema<Activity.Progress>.object([
        Field("message", .string, "What is being done.") { $0.message },
        Field("done", .integer, "Bytes or records so far.") { $0.done },
        Field("total", Schema.integer.nullable, "Null when unknown.") { $0.total },
      ]), "How far the request has come."
    ) { $0.value },
  ])

  private let methods: [String: Method]

  package let unknownID: JSON? = .null
  package let cancelsNetworkWorkAtEnd = false
  package let answersCancelledRequests = true

  package init(methods: [Method]) {
    self.methods = Dictionary(methods.map { ($0.name, $0) }) { first, _ in first }
  }

  package func accepts(id: JSON) -> Bool { true }

  package func action(for request: Request) throws -> Action {
    guard let method = methods[request.method] else {
      guard request.method == "$/cancelRequest" else { throw unknown(request.method) }
      guard let id = Request.readableID(in: request.params) else {
        throw Failure.invalidParameter("id", "'id' must be that of the request to cancel.")
      }
      return .cancel(id: id)
    }
    var invocation = Invocation(method: method, params: request.params)
    if case let token = request.params[Parameters.progressTokenName], !token.isNull {
      invocation.progress = { ("$/progress", Self.progress.encode((token, $0))) }
    }
    return .call(invocation)
  }

  private func unknown(_ name: String) -> Failure {
    let help =
      Suggestion.nearest(to: name, among: methods.keys.sorted()) ?? "rpc.discover lists them all."
    return Failure(
      .methodNotFound, "There is no method '\(name.excerpt)'. \(help)",
      facts: ["value": JSON(name).excerpt])
  }
}
