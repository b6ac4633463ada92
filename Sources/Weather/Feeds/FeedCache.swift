import Basics
import JSON
import Networking

/// Gives a feed's answer for each place: from the cache while that holds, else from the service.
final class FeedCache<Value: Sendable>: Sendable {
  typealias Outcome = Result<Answer<Value>, Failure>

  struct Query: Sendable {
    let place: Place
    let request: CacheRequest<Value>

    init(
      _ place: Place, key: String, source: String, secondsFresh: Int,
      read: @escaping @Sendable (JSON) throws -> Value
    ) {
      self.place = place
      request = CacheRequest(key: key, source: source, secondsFresh: secondsFresh) { body in
        do { return try read(JSON(parsing: body)) } catch {
          throw Failure(error).with("service", .string(source))
        }
      }
    }
  }

  private let sources: WeatherSources
  private let fetcher: CachedFetcher<Value>

  init(_ sources: WeatherSources) {
    self.sources = sources
    fetcher = sources.context.makeFetcher()
  }

  /// The answer that `outcomes` would give without asking the service.
  func fresh(_ query: Query, from feed: Feed) async -> Answer<Value>? {
    if let answer = await unexpired(query, from: feed) { return answer }
    return await fetcher.fresh(query.request)?.found()
  }

  /// The last answer, however old.
  func latest(_ query: Query) async -> Answer<Value>? {
    await fetcher.cached(query.request)?.found()
  }

  /// One outcome for each query, in their order. Throws only when cancelled.
  func outcomes(_ queries: [Query], from feed: Feed, refresh: Bool) async throws -> [Outcome] {
    var unexpired: [String: Answer<Value>] = [:]
    for query in queries { unexpired[query.request.key] = await self.unexpired(query, from: feed) }
    let byKey = Dictionary(queries.map { ($0.request.key, $0) }) { first, _ in first }
    let answers = try await fetcher.answers(
      queries.map(\.request).filter { unexpired[$0.key] == nil }, refresh: refresh,
      batchSize: feed.placesPerCall
    ) { keys in
      let outcomes = await self.fetch(keys.compactMap { byKey[$0] }, from: feed)
      return Dictionary(zip(keys, outcomes)) { first, _ in first }
    }
    return queries.map(\.request.key).map { key in
      Result {
        guard let answer = try unexpired[key] ?? answers[key]?.get().found() else {
          throw Failure.noSourceAsked
        }
        return answer
      }.mapError { Failure($0) }
    }
  }

  private func fetch(_ queries: [Query], from feed: Feed) async -> [Result<Fetched, any Error>] {
    var fetcher = FeedFetcher(sources: sources, feed: feed)
    if feed.obeysExpiry, let query = queries.first {
      fetcher.previous = await latest(query)?.dated
    }
    return await fetcher.fetch(queries.map(\.place))
  }

  private func unexpired(_ query: Query, from feed: Feed) async -> Answer<Value>? {
    guard feed.obeysExpiry, var answer = await latest(query),
      answer.dated?.holds(at: sources.context.clock.now, fetchedAt: answer.fetchedAt) == true
    else { return nil }
    // The service's own expiry outlasts ours.
    answer.isStale = false
    return answer
  }
}

extension Answer {
  fileprivate var dated: DatedAnswer? { (try? JSON(parsing: body)).map(DatedAnswer.init) }

  /// A feed has no misses, so the value is always there.
  fileprivate func found<Inner>() -> Answer<Inner>? where Value == Inner? {
    value.map { with(value: $0) }
  }
}
