import Basics
import JSON
import Synchronization

/// The requests that the server has sent to the client, until their replies come.
final class OutgoingRequests: Sendable {
  private struct State {
    var lastID = 0
    var waiting: [Int: Promise<JSON>] = [:]
    var hasEnded = false
  }

  private let state = Mutex(State())

  /// `send` is given the request's id.
  func perform(_ send: (Int) -> Void) async throws -> JSON {
    let reply = Promise<JSON>()
    let id = try state.withLock { state in
      guard !state.hasEnded else { throw Failure.cancelled }
      state.lastID += 1
      state.waiting[state.lastID] = reply
      return state.lastID
    }
    send(id)
    return try await reply.value
  }

  /// Whether `message` is the reply to one of them.
  func receive(_ message: JSON) -> Bool {
    let result = message.member("result")
    let error = message["error"]
    guard result != nil || !error.isNull, message.member("method") == nil,
      let id = message["id"].int,
      let reply = state.withLock({ $0.waiting.removeValue(forKey: id) })
    else { return false }
    let refusal = Failure(
      .invalidRequest,
      "The client refused: \(error["message"].string?.excerpt ?? "no reason given")",
      facts: ["code": error["code"].excerpt])
    reply.resolve(error.isNull ? .success(result ?? .null) : .failure(refusal))
    return true
  }

  /// No reply can come once the input has ended.
  func end() {
    let waiting = state.withLock { state in
      state.hasEnded = true
      return exchange(&state.waiting, with: [:])
    }
    for reply in waiting.values { reply.resolve(.failure(Failure.cancelled)) }
  }
}
