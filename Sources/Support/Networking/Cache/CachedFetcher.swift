import Basics

/// One thing to ask a service, and how long its response is good for.
package struct CacheRequest<Value: Sendable>: Sendable {
  package let key: String
  let source: String
  let secondsFresh: Int
  /// Short, since a miss may be the service's fault.
  let secondsMissIsFresh: Int
  /// Nil for a miss. Throws for a body that is of no use, which is then not cached.
  package let read: @Sendable ([UInt8]) throws -> Value?

  package init(
    key: String, source: String, secondsFresh: Int, secondsMissIsFresh: Int = 300,
    read: @escaping @Sendable ([UInt8]) throws -> Value?
  ) {
    self.key = key
    self.source = source
    self.read = read
    self.secondsFresh = secondsFresh
    self.secondsMissIsFresh = secondsMissIsFresh
  }
}

/// What a service has just sent about one thing.
package struct Fetched: Sendable {
  let body: [UInt8]
  let isCacheable: Bool

  package init(body: [UInt8], isCacheable: Bool = true) {
    self.body = body
    self.isCacheable = isCacheable
  }
}

/// What a service said, now or earlier.
package struct Answer<Value: Sendable>: Sendable {
  package var value: Value
  /// The id of the source.
  package let source: String
  package let body: [UInt8]
  package let fetchedAt: Instant
  /// The answer has expired, and a newer answer could not be fetched.
  package var isStale = false
  /// Why a newer answer could not be fetched.
  package var outage: Failure?

  package init(value: Value, source: String, body: [UInt8], fetchedAt: Instant) {
    self.value = value
    self.source = source
    self.body = body
    self.fetchedAt = fetchedAt
  }

  package func with<Other>(value: Other) -> Answer<Other> {
    var other = Answer<Other>(value: value, source: source, body: body, fetchedAt: fetchedAt)
    other.isStale = isStale
    other.outage = outage
    return other
  }
}

/// The one rule for everything that is fetched: use the cache while it is fresh, share a fetch that
/// is under way, and fall back on an expired response when the service fails.
package final class CachedFetcher<Value: Sendable>: Sendable {
  package typealias Request = CacheRequest<Value>
  /// Fetches the requests with these keys, and gives an outcome for each.
  package typealias BatchFetch = @Sendable ([String]) async -> [String: Result<Fetched, any Error>]

  private let cache: ResponseCache
  private let clock: WallClock
  private let calls = SingleFlightGroup<String, Answer<Value?>>()

  package init(cache: ResponseCache, clock: WallClock) {
    self.cache = cache
    self.clock = clock
  }

  /// The cached answer, unless it has expired.
  package func fresh(_ request: Request) async -> Answer<Value?>? {
    await cached(request).flatMap { $0.isStale ? nil : $0 }
  }

  package func answer(
    _ request: Request, refresh: Bool = false,
    fetch: @escaping @Sendable () async throws -> Fetched
  ) async throws -> Answer<Value?> {
    let outcomes = try await answers([request], refresh: refresh, batchSize: 1) { _ in
      [request.key: await Result(awaiting: fetch)]
    }
    return try (outcomes[request.key] ?? .failure(Failure.cancelled)).get()
  }

  /// An outcome for each request, by its key. Throws only when cancelled.
  package func answers(
    _ requests: [Request], refresh: Bool, batchSize: Int, fetch: @escaping BatchFetch
  ) async throws -> [String: Result<Answer<Value?>, any Error>] {
    var outcomes: [String: Result<Answer<Value?>, any Error>] = [:]
    for request in requests where !refresh {
      outcomes[request.key] = await fresh(request).map(Result.success)
    }
    let missing = requests.filter { outcomes[$0.key] == nil }.uniqued(by: \.key)
    guard !missing.isEmpty else { return outcomes }
    let byKey = Dictionary(missing.map { ($0.key, $0) }) { first, _ in first }
    let fetched = try await calls.outcomes(for: missing.map(\.key), batchSize: batchSize) {
      keys, _ in
      await self.renew(keys.compactMap { byKey[$0] }, refresh: refresh, fetch: fetch)
    }
    return outcomes.merging(fetched) { first, _ in first }
  }

  /// The cached answer, however old.
  package func cached(_ request: Request) async -> Answer<Value?>? {
    guard let entry = await cache.entry(for: request.key),
      case .success(let value) = Result(catching: { try request.read(entry.body) })
    else { return nil }
    var answer = Answer(
      value: value, source: request.source, body: entry.body, fetchedAt: entry.fetchedAt)
    let lifetime = value == nil ? request.secondsMissIsFresh : request.secondsFresh
    answer.isStale = !entry.isFresh(at: clock.now, forSeconds: lifetime)
    return answer
  }

  private func renew(_ requests: [Request], refresh: Bool, fetch: BatchFetch) async
    -> [String: Result<Answer<Value?>, any Error>]
  {
    var outcomes: [String: Result<Answer<Value?>, any Error>] = [:]
    var fallbacks: [String: Answer<Value?>] = [:]
    // Another call for the same key may have ended since the caller looked in the cache.
    for request in requests {
      guard var answer = await cached(request) else { continue }
      if !answer.isStale, !refresh { outcomes[request.key] = .success(answer) }
      answer.isStale = true
      // An old miss is no fallback: it would make an outage read as "no such thing".
      if answer.value != nil { fallbacks[request.key] = answer }
    }
    let missing = requests.filter { outcomes[$0.key] == nil }
    guard !missing.isEmpty else { return outcomes }
    let replies = await fetch(missing.map(\.key))
    let now = clock.now
    var bodies: [String: [UInt8]] = [:]
    for request in missing {
      let fallback = fallbacks[request.key]
      outcomes[request.key] = Result {
        do {
          let fetched = try (replies[request.key] ?? .failure(Failure.cancelled)).get()
          let value = try request.read(fetched.body)
          // Books and towns do not vanish, so a miss for a key that was found before is taken for a
          // fault.
          if value == nil, let fallback { return fallback }
          if fetched.isCacheable { bodies[request.key] = fetched.body }
          return Answer(value: value, source: request.source, body: fetched.body, fetchedAt: now)
        } catch let failure as Failure where failure.isOutage {
          guard var fallback else { throw failure }
          fallback.outage = failure
          return fallback
        }
      }
    }
    if !bodies.isEmpty { await cache.store(bodies, fetchedAt: now) }
    return outcomes
  }
}
