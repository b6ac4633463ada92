import Dispatch
import Synchronization
import TestSupport
import Testing

@testable import Basics
@testable import RPC

@Suite(.timeLimit(.minutes(1)))
struct LaneTests {
  private let books = Lane("books")
  private let cities = Lane("cities")
  private let events = Events()

  private func arrive(_ reservation: RequestContext.Reservation) -> RequestContext {
    RequestContext(name: "test", activity: Activity(), reserving: reservation)
  }

  private func start(_ name: String, holding lanes: [Lane]) -> (RequestContext, Promise<Void>) {
    let reservation = RequestContext.Reservation.joint(lanes[0], alsoHolding: Array(lanes[1...]))
    let (context, done) = (arrive(reservation), Promise<Void>())
    context.runInTurn({ events.add(name) }, finish: { done.resolve($0) })
    return (context, done)
  }

  @Test func workRunsInTheOrderOfArrivalAndNotOfReadiness() async throws {
    let slow = arrive(.separate([books]))
    let (_, later) = start("later", holding: [books])
    try await start("other lane", holding: [cities]).1.value
    try await slow.inTurn(books, keepingTurn: true) { events.add("first") }
    try await slow.inTurn(books) { events.add("second") }
    try await later.value
    #expect(events.all == ["other lane", "first", "second", "later"])
  }

  @Test func aJointTurnWaitsForAndHoldsEachLane() async throws {
    let slow = arrive(.separate([cities]))
    _ = start("both", holding: [books, cities])
    let (_, last) = start("books", holding: [books])
    try await slow.inTurn(cities) { events.add("cities") }
    try await last.value
    #expect(events.all == ["cities", "both", "books"])
  }

  @Test func aCancelledRequestLeavesTheQueueAtOnce() async throws {
    let slow = arrive(.separate([books]))
    let (queued, outcome) = start("cancelled", holding: [books, cities])
    queued.giveUpAllTurns()
    #expect(await failureKind { try await outcome.value } == .cancelled)
    slow.giveUpTurn(in: books)
    try await start("next", holding: [cities]).1.value
    #expect(events.all == ["next"])
  }

  @Test func aClaimedTurnOutlastsItsCancellation() async throws {
    let (leader, follower) = (arrive(.separate([books])), arrive(.separate([books])))
    _ = start("offers nothing", holding: [books])
    async let outcome = follower.inTurn(books, offering: "work") { "ran" }
    try await leader.inTurn(books) {
      while books.claimOffer(String.self, at: 0) == nil {}
      #expect(books.claimOffer(String.self, at: 1) == nil)
      follower.cancel()
    }
    #expect(try await outcome == "ran")
  }

  /// Queueing behind the joint turn, which waits for this request, would never end.
  @Test func aTurnThatWasNotReservedIsRefused() async throws {
    let holder = arrive(.separate([books]))
    let (_, joint) = start("both", holding: [books, cities])
    #expect(await failureKind { try await holder.inTurn(cities) {} } == .internalError)
    try await holder.outOfTurn { events.add("snapshot") }
    try await holder.inTurn(books) {}
    #expect(await failureKind { try await holder.inTurn(books) {} } == .internalError)
    try await joint.value
    #expect(events.all == ["snapshot", "both"])
  }

  @Test func requestsFromManyThreadsCannotWaitForEachOther() async throws {
    try await withThrowingTaskGroup { group in
      for number in 0..<2_000 {
        let lanes = number.isMultiple(of: 2) ? [books, cities] : [cities, books]
        group.addTask {
          guard number.isMultiple(of: 3) else {
            return try await start("done", holding: lanes).1.value
          }
          let context = arrive(.separate(lanes))
          for lane in lanes { try await context.inTurn(lane) {} }
          events.add("done")
        }
      }
      try await group.waitForAll()
    }
    #expect(events.all.count == 2_000)
  }

  @Test func aSlowSnapshotDelaysNoOther() async throws {
    let (gate, reached) = (DispatchSemaphore(value: 0), Promise<Void>())
    async let slow: Void = arrive(.separate([])).outOfTurn {
      reached.resolve(.success(()))
      gate.wait()
      events.add("slow")
    }
    try await reached.value
    try await arrive(.separate([])).outOfTurn { events.add("quick") }
    gate.signal()
    try await slow
    #expect(events.all == ["quick", "slow"])
  }
}
