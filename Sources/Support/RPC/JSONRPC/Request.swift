import Basics
import JSON

/// A well-formed JSON-RPC 2.0 request or notification.
package struct Request: Sendable {
  /// Nil for a notification.
  let id: JSON?
  package let method: String
  package let params: JSON

  init(_ message: JSON) throws(Failure) {
    func invalid(_ message: String) -> Failure { Failure(.invalidRequest, message) }
    guard message.members != nil else { throw invalid("A request must be a JSON object.") }
    guard message["jsonrpc"].string == "2.0" else {
      throw invalid(#"A request must have "jsonrpc": "2.0"."#)
    }
    guard let method = message["method"].string else {
      throw invalid("A request must have a 'method', as a string.")
    }
    id = message.member("id")
    self.method = method
    params = message["params"]
    if let id, !id.isNull, Self.readableID(in: message) == nil {
      throw invalid("A request's 'id' must be a string or a number.")
    }
    guard params.isNull || params.members != nil || params.array != nil else {
      throw invalid("A request's 'params' must be an object.")
    }
  }

  /// Errors carry the id whenever it can be read, since clients only log one that has none.
  static func readableID(in message: JSON) -> JSON? {
    switch message["id"] {
    case .string, .integer, .number: message["id"]
    default: nil
    }
  }
}

/// A response without its envelope.
package enum Response: Sendable {
  case result(JSON)
  case error(JSON)

  func message(id: JSON?) -> JSON {
    var members = [JSON.Member("jsonrpc", "2.0")]
    members.reserveCapacity(3)
    if let id { members.append(.init("id", id)) }
    switch self {
    case .result(let result): members.append(.init("result", result))
    case .error(let error): members.append(.init("error", error))
    }
    return .object(members)
  }
}
