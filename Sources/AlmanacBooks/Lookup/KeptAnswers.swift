import AlmanacCore
import AlmanacStore

/// What a service said, now or earlier.
package struct Answer<Value: Sendable>: Sendable {
  package var value: Value
  package let source: BookSource
  package let body: [UInt8]
  package let fetchedAt: Instant
  /// An expired answer, standing in for one that could not be fetched.
  package var isStale = false
}

extension Answer {
  func replacingMiss<Found>(with fallback: Found) -> Answer<Found> where Value == Found? {
    Answer<Found>(
      value: value ?? fallback, source: source, body: body, fetchedAt: fetchedAt, isStale: isStale)
  }
}

/// One thing to ask a service, and how to treat its answer.
struct Question<Value: Sendable>: Sendable {
  let key: String
  let source: BookSource
  /// How long a find is good for. A miss is good for minutes, since it may be the service's fault.
  let secondsFresh: Int
  /// Nil for a miss.
  let read: @Sendable ([UInt8]) throws -> Value?
}

/// Answers from the cache while it is fresh, shares fetches, and falls back on what has expired.
struct KeptAnswers: Sendable {
  private static let secondsMissIsFresh = 5 * 60

  let cache: AnswerCache
  let clock: WallClock
  private let fetches = SharedCalls<String, Fetched>()

  init(cache: AnswerCache, clock: WallClock) { (self.cache, self.clock) = (cache, clock) }

  /// Whatever is kept, marked stale if it has expired.
  func kept<Value>(_ question: Question<Value>) async -> Answer<Value?>? {
    guard let entry = await cache.entry(for: question.key),
      case .success(let value) = Result(catching: { try question.read(entry.body) })
    else { return nil }
    let lifetime = value == nil ? Self.secondsMissIsFresh : question.secondsFresh
    return Answer(
      value: value, source: question.source, body: entry.body, fetchedAt: entry.fetchedAt,
      isStale: !entry.isFresh(at: clock.now, forSeconds: lifetime))
  }

  func answer<Value>(
    _ question: Question<Value>, refresh: Bool,
    fetch: @escaping @Sendable () async throws -> Fetched
  ) async throws -> Answer<Value?> {
    let kept = await kept(question)
    if let kept, !kept.isStale, !refresh { return kept }
    var standIn = kept?.value == nil ? nil : kept
    standIn?.isStale = true
    do {
      let fetched = try await fetches.value(for: question.key) { _ in try await fetch() }
      let (value, now) = (try question.read(fetched.body), clock.now)
      // Books do not vanish, so a miss for one that was found is taken for a fault.
      if value == nil, let standIn { return standIn }
      if fetched.mayBeKept { await cache.keep([question.key: fetched.body], fetchedAt: now) }
      return Answer(value: value, source: question.source, body: fetched.body, fetchedAt: now)
    } catch let failure as Failure where failure.isOutage {
      guard let standIn else { throw failure }
      return standIn
    }
  }
}
