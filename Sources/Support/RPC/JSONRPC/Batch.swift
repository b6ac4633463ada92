import Basics
import Synchronization

/// Gathers the replies to a batch, and sends them as one array in the order of the requests.
final class Batch: Sendable {
  private struct State {
    var replies: [[UInt8]?]
    var missing: Int
    var size = 1
  }

  private let state: Mutex<State>
  private let outbox: Outbox

  init(count: Int, outbox: Outbox) {
    state = Mutex(State(replies: Array(repeating: nil, count: count), missing: count))
    self.outbox = outbox
  }

  /// `reply` is given the bytes that are left for it, and returns nil for a notification.
  func fill(_ index: Int, with reply: (_ room: Int) -> [UInt8]?) {
    let replies: [[UInt8]]? = state.withLock { state in
      let bytes = reply(min(Limits.reply - state.size - 1, outbox.roomForBatches))
      let added = bytes.map { $0.count + 1 } ?? 0
      state.replies[index] = bytes
      state.missing -= 1
      outbox.hold(bytes: state.missing == 0 ? 1 - state.size : added)
      state.size += added
      return state.missing == 0 ? exchange(&state.replies, with: []).compactMap { $0 } : nil
    }
    guard let replies, !replies.isEmpty else { return }
    outbox.send(Array("[".utf8) + replies.joined(separator: ",".utf8) + "]".utf8)
  }
}

/// Where the reply to one request goes.
enum ReplyTarget: Sendable {
  case alone(Outbox)
  case batch(Batch, index: Int)

  func deliver(_ reply: (_ room: Int) -> [UInt8]?) {
    switch self {
    case .alone(let outbox): if let bytes = reply(Limits.reply) { outbox.send(bytes) }
    case .batch(let batch, let index): batch.fill(index, with: reply)
    }
  }
}
