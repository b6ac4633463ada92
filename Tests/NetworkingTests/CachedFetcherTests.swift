import TestSupport
import Testing

@testable import Basics
@testable import Networking

struct CachedFetcherTests {
  private let cache = ResponseCache(folder: nil)

  /// An empty reply is a miss, and nil an outage.
  private func ask(at seconds: Int, replying reply: String?) async throws -> String {
    let fetcher = CachedFetcher<String>(
      cache: cache, clock: WallClock(frozenAt: Instant(unixSeconds: seconds)))
    let request = CacheRequest(key: "k", source: "s", secondsFresh: 100, secondsMissIsFresh: 10) {
      $0.isEmpty ? nil : String(decoding: $0, as: UTF8.self)
    }
    let answer = try await fetcher.answer(request) {
      guard let reply else { throw Failure(.network, "Down.") }
      return Fetched(body: Array(reply.utf8))
    }
    return (answer.value ?? "miss") + (answer.isStale ? ", stale" : "")
  }

  @Test func aFindIsFreshAndThenAFallback() async throws {
    #expect(try await ask(at: 0, replying: "a") == "a")
    #expect(try await ask(at: 99, replying: "b") == "a")
    #expect(try await ask(at: 100, replying: nil) == "a, stale")
    #expect(try await ask(at: 100, replying: "") == "a, stale")
    #expect(try await ask(at: 100, replying: "b") == "b")
  }

  @Test func anOldMissDoesNotHideAnOutage() async throws {
    #expect(try await ask(at: 0, replying: "") == "miss")
    #expect(try await ask(at: 9, replying: "a") == "miss")
    #expect(await failureKind { try await ask(at: 10, replying: nil) } == .network)
  }

  @Test func aFullCacheDropsWhatWasWrittenFirst() async {
    let cache = ResponseCache(folder: nil, maxBytes: 200_000)
    for number in 0..<100 {
      await cache.store(
        ["\(number)": Array(repeating: 1, count: 10_000)], fetchedAt: Instant(unixSeconds: -number))
    }
    #expect(await cache.entry(for: "0") == nil)
    #expect(await cache.entry(for: "90") != nil)
  }
}
