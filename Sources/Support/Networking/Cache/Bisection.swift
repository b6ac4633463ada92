/// Finds the keys that make a service reject a whole batch, by asking for its halves in turn.
package struct Bisection<Key, Value, Rejection> {
  package enum Reply {
    /// A value for each key, in their order.
    case answered([Value])
    case rejected(Rejection)
  }

  private let ask: ([Key]) async throws -> Reply
  private let rejectedAlone: (Key, Rejection) async -> Value
  private let verdict: ([Key], _ rejectsEachHalf: Bool) async throws -> [Value]?

  /// `rejectedAlone` gives the value of a key that is to blame. `verdict` is asked before a rejected half
  /// is halved again, and may end the search with a value for each key, when the service is to blame.
  package init(
    ask: @escaping ([Key]) async throws -> Reply,
    rejectedAlone: @escaping (Key, Rejection) async -> Value,
    verdict: @escaping ([Key], _ rejectsEachHalf: Bool) async throws -> [Value]? = { _, _ in nil }
  ) {
    self.ask = ask
    self.rejectedAlone = rejectedAlone
    self.verdict = verdict
  }

  /// A value for each key, in their order.
  package func values(for keys: [Key]) async throws -> [Value] {
    try await values(for: keys, given: ask(keys))
  }

  /// Like `values(for:)`, for a batch that has been rejected already. A lone key is asked for once
  /// more.
  package func values(halving keys: [Key]) async throws -> [Value] {
    var halves: [(keys: [Key], reply: Reply)] = []
    for half in [keys[..<(keys.count / 2)], keys[(keys.count / 2)...]] where !half.isEmpty {
      halves.append((Array(half), try await ask(Array(half))))
    }
    let rejections = halves.count { if case .rejected = $0.reply { true } else { false } }
    if rejections > 0, let values = try await verdict(keys, rejections == halves.count) {
      return values
    }
    var all: [Value] = []
    for half in halves { all += try await values(for: half.keys, given: half.reply) }
    return all
  }

  private func values(for keys: [Key], given reply: Reply) async throws -> [Value] {
    switch reply {
    case .answered(let values): return values
    case .rejected(let rejection):
      guard keys.count == 1, let key = keys.first else { return try await values(halving: keys) }
      return [await rejectedAlone(key, rejection)]
    }
  }
}
