import Basics
import TestSupport
import Testing

@testable import BookModel

struct ForkTests {
  private static let seeds: ClosedRange<UInt64> = 1...25

  private func forEachFork(_ seed: UInt64, _ body: (Fork<Book>) -> Void) {
    var random = SeededRandom(seed: seed)
    for _ in 0..<40 {
      let ancestor = random.book().normalized
      let sides = ["here", "there"].map { side in
        var book = ancestor
        for _ in 0..<random.int(0...6) { random.edit(&book) }
        if random.int(0...1) == 0 { book.review = "Written \(side)." }
        return book.normalized
      }
      let prefersOurs = random.pick([true, false])
      body(Fork(ours: sides[0], theirs: sides[1], ancestor: ancestor) { _ in prefersOurs })
    }
  }

  @Test(arguments: seeds)
  func theOnlySideThatChangedIsTakenExactly(seed: UInt64) {
    forEachFork(seed) { fork in
      var (ours, theirs, same) = (fork, fork, fork)
      ours.theirs = fork.ancestor
      theirs.ours = fork.ancestor
      same.ours = fork.theirs
      for (each, expected) in [(ours, fork.ours), (theirs, fork.theirs), (same, fork.theirs)] {
        let merged = each.merged(keepsDescription: true)
        #expect(FieldSet(from: merged.record, to: expected).fields.map(\.name) == [])
        #expect(merged.conflicts.isEmpty && merged.displaced.isEmpty)
      }
    }
  }

  @Test(arguments: seeds)
  func noNewReviewOrTagIsLost(seed: UInt64) {
    forEachFork(seed) { fork in
      let merged = fork.merged(keepsDescription: false)
      let texts = [merged.record.review] + merged.displaced.map(\.text)
      for side in [fork.ours, fork.theirs] {
        #expect([nil, fork.ancestor.review].contains(side.review) || texts.contains(side.review))
        let added = Set(side.tags.map(Book.tagKey)).subtracting(fork.ancestor.tags.map(Book.tagKey))
        #expect(added.isSubset(of: merged.record.tags.map(Book.tagKey)))
      }
    }
  }

  @Test(arguments: seeds)
  func aFieldThatNeitherChangedStays(seed: UInt64) {
    forEachFork(seed) { fork in
      let changed = FieldSet(from: fork.ancestor, to: fork.ours).union(
        FieldSet(from: fork.ancestor, to: fork.theirs))
      let result = FieldSet(from: fork.ancestor, to: fork.merged(keepsDescription: true).record)
      // A key or an ISBN that loses is kept in these.
      #expect(
        result.subtracting(changed).subtracting([\.identifiers, \.editions]).fields.map(\.name)
          == [])
    }
  }
}
