import Testing

@testable import Basics
@testable import Networking

@Suite(.timeLimit(.minutes(1)))
struct SingleFlightTests {
  @Test func theWorkGoesOnUntilItsLastWaiterLeaves() async throws {
    let (never, ended) = (Promise<Int>(), Promise<Failure.Kind?>())
    let (call, first) = SingleFlight<Int>.start { _ in
      ended.resolve(.success(await failureKind { try await never.value }))
      return 0
    }
    let second = try #require(call.join())
    for (share, isLast) in [(first, false), (second, true)] {
      let waiter = Task { try await share.value }
      waiter.cancel()
      #expect(await failureKind { try await waiter.value } == .cancelled)
      #expect(call.isOver == isLast)
    }
    #expect(try await ended.value == .cancelled)
    #expect(call.join() == nil)
  }

  @Test func keysInFlightAreJoinedAndTheRestBatched() async throws {
    let (calls, events) = (SingleFlightGroup<Int, Int>(), Events())
    let (started, gate) = (Promise<Void>(), Promise<Void>())
    async let first = calls.value(for: 2) { _ in
      started.resolve(.success(()))
      try await gate.value
      return -2
    }
    try await started.value
    let outcomes = try await calls.outcomes(for: [1, 2, 3, 4], batchSize: 2) { keys, _ in
      events.add("\(keys)")
      gate.resolve(.success(()))
      return Dictionary(uniqueKeysWithValues: keys.map { ($0, .success($0 * 10)) })
    }
    #expect(try outcomes.mapValues { try $0.get() } == [1: 10, 2: -2, 3: 30, 4: 40])
    #expect(try await first == -2)
    #expect(events.all.sorted() == ["[1, 3]", "[4]"])
    #expect(try await calls.value(for: 2) { _ in 7 } == 7)
  }
}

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
}
