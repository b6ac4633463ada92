import Basics

/// What it takes to ask any source: the network, the cache, the clock and the keys.
package struct SourceContext: Sendable {
  package let web: Web
  package let cache: ResponseCache
  package let clock: WallClock
  package let environment: Environment

  package init(web: Web, cache: ResponseCache, clock: WallClock, environment: Environment) {
    self.web = web
    self.cache = cache
    self.clock = clock
    self.environment = environment
  }

  package func makeFetcher<Value>() -> CachedFetcher<Value> {
    CachedFetcher(cache: cache, clock: clock)
  }

  /// Notes in the cache a fact, such as that a URL has no cover.
  package func mark(_ keys: [String]) async {
    guard !keys.isEmpty else { return }
    await cache.store(
      Dictionary(keys.map { ($0, [1]) }) { first, _ in first }, fetchedAt: clock.now)
  }

  package func isMarked(_ key: String, withinSeconds seconds: Int) async -> Bool {
    await cache.entry(for: key)?.isFresh(at: clock.now, forSeconds: seconds) == true
  }
}
