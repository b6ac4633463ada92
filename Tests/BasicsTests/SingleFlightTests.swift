import TestSupport
import Testing

@testable import Basics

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
