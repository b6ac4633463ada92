import Basics
import Networking
import Synchronization

/// Gets the answers to a `BatchQuery`, each cached by itself, in as few calls as it can.
final class Batcher: Sendable {
  typealias Answers = [String: Result<Answer<[UInt8]?>, any Error>]

  /// Keys can join until the rate limit lets the call go.
  private final class Batch: Sendable {
    private let state: Mutex<(keys: [String], isOpen: Bool)>

    init(_ keys: [String]) { state = Mutex((keys, true)) }

    func add(_ key: String, upTo size: Int) -> Bool {
      state.withLock { state in
        guard state.isOpen, state.keys.count < size else { return false }
        state.keys.append(key)
        return true
      }
    }

    func close() -> [String] {
      state.withLock { state in
        state.isOpen = false
        return state.keys
      }
    }
  }

  private let query: BatchQuery
  /// The batchers whose answers lead to keys for this batcher.
  private let feeders: [Batcher]
  private let web: Web
  private let fetcher: CachedFetcher<[UInt8]>
  private let newest = Mutex<(batch: Batch, call: SingleFlight<BatchQuery.Replies>)?>(nil)

  init(_ query: BatchQuery, _ context: SourceContext, fedBy feeders: [Batcher] = []) {
    self.feeders = feeders
    self.query = query
    web = context.web
    fetcher = context.makeFetcher()
  }

  func hasFreshAnswer(to key: String) async -> Bool { await fetcher.fresh(request(key)) != nil }

  func cachedBody(for key: String) async -> [UInt8]? { await fetcher.cached(request(key))?.value }

  /// A lone key joins the keys that are waiting on the rate limit. Several keys go out in the same
  /// batches every time, so that a recording of them replays. Throws only when cancelled.
  func answers(to keys: [String], refresh: Bool) async throws -> Answers {
    let byCacheKey = Dictionary(keys.map { (request($0).key, $0) }) { first, _ in first }
    let answers = try await fetcher.answers(
      keys.map(request), refresh: refresh, batchSize: query.size
    ) { [self] cacheKeys in
      let batch = cacheKeys.compactMap { byCacheKey[$0] }
      let replies = await Result(awaiting: {
        if keys.count == 1, let key = keys.first { return try await joinNextBatch(key) }
        return try await fetch(Batch(batch))
      })
      let outcomes = zip(cacheKeys, batch).map { cacheKey, key in
        (cacheKey, replies.flatMap { $0[key] ?? .failure(Failure.cancelled) })
      }
      return Dictionary(outcomes) { first, _ in first }
    }
    return Dictionary(
      byCacheKey.compactMap { cacheKey, key in answers[cacheKey].map { (key, $0) } }
    ) { first, _ in first }
  }

  private func request(_ key: String) -> CacheRequest<[UInt8]> {
    CacheRequest(
      key: "\(query.name) \(key)", source: query.service.id,
      secondsFresh: BookFinder.secondsRecordIsFresh
    ) { [query] body in
      body == BatchQuery.bodyOfMiss
        ? nil : try query.split(HTTPReply(status: 200, body: body))[key]
    }
  }

  private func joinNextBatch(_ key: String) async throws -> BatchQuery.Replies {
    let share = newest.withLock { newest in
      if let newest, newest.batch.add(key, upTo: query.size), let share = newest.call.join() {
        return share
      }
      let batch = Batch([key])
      let (call, share) = SingleFlight.start { _ in
        // Otherwise the first of many keys would go out alone, ahead of the calls that fill its
        // batch.
        for feeder in self.feeders {
          _ = try? await feeder.newest.withLock { $0?.call.join() }?.value
        }
        return try await self.fetch(batch)
      }
      newest = (batch, call)
      return share
    }
    return try await share.value
  }

  private func fetch(_ batch: Batch) async throws -> BatchQuery.Replies {
    let found = try await web.call(query.service, query.request(batch.close()), read: query.split)
    return try await query.replies(to: batch.close(), found: found) { [web, query] keys in
      try await web.call(query.service, query.request(keys), read: query.split)
    }
  }
}
