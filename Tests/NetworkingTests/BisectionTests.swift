import TestSupport
import Testing

@testable import Networking

struct BisectionTests {
  @Test func onlyTheKeysToBlameAreRejected() async throws {
    var dice = SeededRandom(seed: 1)
    for _ in 0..<200 {
      let keys = Array(0..<dice.int(1...64))
      let bad = Set((0..<dice.int(0...3)).map { _ in dice.pick(keys) })
      var calls = 0
      let bisection = Bisection<Int, Int?, Void> { batch in
        calls += 1
        return bad.isDisjoint(with: batch) ? .answered(batch) : .rejected(())
      } rejectedAlone: { _, _ in
        nil
      }
      #expect(try await bisection.values(for: keys) == keys.map { bad.contains($0) ? nil : $0 })
      #expect(calls <= 1 + 12 * bad.count, "two calls for each of six halvings")
    }
  }

  @Test func aVerdictEndsTheSearch() async throws {
    var calls = 0
    let bisection = Bisection<Int, String, Void> { _ in
      calls += 1
      return .rejected(())
    } rejectedAlone: { _, _ in
      "key"
    } verdict: { keys, rejectsEachHalf in
      rejectsEachHalf ? keys.map { _ in "service" } : nil
    }
    #expect(Set(try await bisection.values(for: Array(0..<64))) == ["service"])
    #expect(calls == 3)
  }
}
