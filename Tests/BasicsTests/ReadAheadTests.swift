import TestSupport
import Testing

@testable import Basics

struct ReadAheadTests {
  private struct Fault: Error, Equatable { let side: String }

  @Test(arguments: [0, 1, 128, 1000])
  func itemsArriveInOrderBeforeTheMakersError(count: Int) {
    var used: [Int] = []
    #expect(throws: Fault(side: "maker")) {
      try ReadAhead<Int>.run { emit in
        for item in 0..<count { try emit(item, 1) }
        throw Fault(side: "maker")
      } using: {
        used.append($0)
      }
    }
    #expect(used == Array(0..<count))
  }

  @Test func aFailingUserStopsAnEndlessMakerThatIsOnlyABatchAhead() {
    let made = Events()
    #expect(throws: Fault(side: "user")) {
      try ReadAhead<Int>.run { emit in
        while true {
          made.add("large")
          try emit(0, 1 << 20)
        }
      } using: { _ in
        throw Fault(side: "user")
      }
    }
    #expect(made.all.count == 2)
  }
}
