import Basics
import Foundation
import JSON

/// One line of a recording: a request, and its reply or failure.
struct SavedExchange: Sendable {
  let url: String
  let isRetry: Bool
  let outcome: Result<HTTPReply, Failure>

  var json: JSON {
    var line: JSON = ["url": .string(url)]
    if isRetry { line = line.adding("retry", true) }
    switch outcome {
    case .failure(let failure): return line.adding("error", failure.json)
    case .success(let reply):
      line = line.adding("status", .integer(reply.status))
      if let seconds = reply.retryAfter { line = line.adding("retryAfter", .integer(seconds)) }
      if let time = reply.expires { line = line.adding("expires", .string(time.iso8601)) }
      if let date = reply.lastModified { line = line.adding("lastModified", .string(date)) }
      if let text = String(validating: reply.body, as: UTF8.self) {
        return line.adding("body", .string(text))
      }
      return line.adding("base64", .string(Data(reply.body).base64EncodedString()))
    }
  }
}

extension SavedExchange {
  /// For recordings written by hand, `json` may stand for `body`.
  init?(_ line: JSON) {
    guard let url = line["url"].string else { return nil }
    self.url = url
    isRetry = line["retry"] == true
    if let kind = line["error"]["code"].int.flatMap(Failure.Kind.init(rawValue:)) {
      let data = line["error"]["data"]
      let facts = data.members?.filter { $0.key != "kind" && $0.key != "retryable" }
      outcome = .failure(
        Failure(
          kind, line["error"]["message"].string ?? "", facts: .object(facts ?? []),
          retryable: data["retryable"].bool))
    } else {
      guard let status = line["status"].int else { return nil }
      let binary = line["base64"].string.flatMap { Data(base64Encoded: $0) }.map(Array.init)
      let body = line["body"].string.map { Array($0.utf8) } ?? binary ?? line.member("json")?.bytes
      var reply = HTTPReply(status: status, body: body ?? [], retryAfter: line["retryAfter"].int)
      reply.expires = line["expires"].instant
      reply.lastModified = line["lastModified"].string
      outcome = .success(reply)
    }
  }
}
