import Basics
import Networking

/// A question that a service answers for several keys in one call.
struct BatchQuery: Sendable {
  /// What an empty reply means.
  enum EmptyReply: Sendable {
    case miss

    /// An empty reply is a fault if `knownKey` comes back empty too. A mirror need not have that
    /// key.
    case checked(knownKey: String, isMirror: Bool)
  }

  typealias Replies = [String: Result<Fetched, any Error>]
  typealias Bodies = [String: [UInt8]]

  /// Sets this query's answers apart in the cache.
  let name: String
  let size: Int
  let service: WebService
  let emptyReply: EmptyReply
  let request: @Sendable (_ keys: [String]) -> HTTPRequest
  /// For each key in the reply, what the reply would be had it been asked for alone.
  let split: @Sendable (HTTPReply) throws -> Bodies

  static let bodyOfMiss = Array("{}".utf8)

  /// The reply for each key, given what a `call` for all of them `found`.
  func replies(to keys: [String], found: Bodies, call: @escaping ([String]) async throws -> Bodies)
    async throws -> Replies
  {
    var replies = Self.replies(to: keys, in: found)
    if found.isEmpty, case .checked(let knownKey, let isMirror) = emptyReply {
      replies = try await bisection(knownKey: knownKey, isMirror: isMirror, call: call).values(
        halving: keys)
    }
    return Dictionary(zip(keys, replies)) { first, _ in first }
  }

  /// One broken record empties the reply to its whole batch. A known key is sent with each half, so
  /// that a half of unknown keys is not empty too.
  private func bisection(
    knownKey: String, isMirror: Bool, call: @escaping ([String]) async throws -> Bodies
  ) -> Bisection<String, Result<Fetched, any Error>, Void> {
    var answersKnownKey: Bool?
    return Bisection { keys in
      let found = try await call((keys + [knownKey]).uniqued { $0 })
      if found[knownKey] != nil { answersKnownKey = true }
      return found.isEmpty ? .rejected(()) : .answered(Self.replies(to: keys, in: found))
    } rejectedAlone: { key, _ in
      guard answersKnownKey == true else { return .success(Fetched(body: Self.bodyOfMiss)) }
      return .failure(
        Failure(
          .service,
          "\(service.name) cannot read its own record of \(key). Give the title yourself.",
          facts: ["service": .string(service.id)], retryable: false))
    } verdict: { keys, rejectsEachHalf in
      if answersKnownKey == nil { answersKnownKey = try await !call([knownKey]).isEmpty }
      guard answersKnownKey == false, rejectsEachHalf else { return nil }
      guard isMirror else { throw service.unusableReply("nothing, even for a book that it has") }
      return Self.replies(to: keys, in: [:])
    }
  }

  /// A reply that knows none of several keys looks just like a fault, so it is not cached.
  private static func replies(to keys: [String], in found: Bodies) -> [Result<Fetched, any Error>] {
    let isCacheable = !found.isEmpty || keys.count == 1
    return keys.map { .success(Fetched(body: found[$0] ?? bodyOfMiss, isCacheable: isCacheable)) }
  }
}
