import Basics
import JSON
import TestSupport
import Testing

@testable import BookModel

struct ThreeWayMergeTests {
  private static let seeds: ClosedRange<UInt64> = 1...25

  /// Two copies of one book, each edited a few times.
  private struct Copies {
    let ancestor, local, incoming: Book
    var policy = MergePolicy<Book>()

    init(_ random: inout SeededRandom) {
      let ancestor = random.book()
      func edited(_ side: String) -> Book {
        var book = ancestor
        for _ in 0..<random.int(0...8) { random.edit(&book) }
        if random.int(0...2) == 0 { book.review = random.pick([nil, "Written \(side)."]) }
        if random.int(0...2) == 0 { book.description = random.pick([nil, "Described \(side)."]) }
        if random.int(0...2) == 0 { book.loan = Book.Loan(to: "Someone \(side)") }
        return book.normalized
      }
      self.ancestor = ancestor
      local = edited("here")
      incoming = edited("there")
      policy.statedFields = .all
      policy.keeping = .everything
      policy.winner = random.pick([.local, .incoming])
    }

    var base: MergeBase { MergeBase(ancestor: ancestor) }
  }

  private func forEachFork(_ seed: UInt64, _ body: (Copies) -> Void) {
    var random = SeededRandom(seed: seed)
    for _ in 0..<40 { body(Copies(&random)) }
  }

  @Test(arguments: seeds)
  func mergingAgainChangesNothing(seed: UInt64) {
    forEachFork(seed) { fork in
      for base in [fork.base, MergeBase()] {
        let once = fork.local.merging(fork.incoming, base: base, policy: fork.policy).record
        #expect(once.merging(fork.incoming, base: base, policy: fork.policy).record == once)
      }
      let alone = fork.local.merging(fork.local, base: fork.base, policy: fork.policy)
      #expect(alone.record == fork.local && alone.conflicts.isEmpty && alone.displaced.isEmpty)
    }
  }

  @Test(arguments: seeds)
  func aSideThatDidNotChangeNeverWins(seed: UInt64) {
    forEachFork(seed) { fork in
      let stale = fork.local.merging(fork.ancestor, base: fork.base, policy: fork.policy)
      #expect(stale.record == fork.local && stale.conflicts.isEmpty)
      let behind = fork.ancestor.merging(fork.incoming, base: fork.base, policy: fork.policy)
      #expect(Set(behind.record.valueHashes) == Set(fork.incoming.valueHashes))
      #expect(behind.conflicts.isEmpty && behind.displaced.isEmpty)
    }
  }

  @Test(arguments: seeds)
  func noTextIsLostUnlessTheOtherSideHadSeenIt(seed: UInt64) {
    func texts(_ book: Book) -> Set<String> {
      Set([book.review, book.description, book.loan?.to].compactMap(\.self))
    }
    forEachFork(seed) { fork in
      for (base, seen) in [(fork.base, texts(fork.ancestor)), (MergeBase(), Set<String>())] {
        let merged = fork.local.merging(fork.incoming, base: base, policy: fork.policy)
        let kept = Array(texts(merged.record)) + merged.displaced.map(\.text)
        for text in texts(fork.local).union(texts(fork.incoming)).subtracting(seen) {
          #expect(kept.contains { $0.contains(text) })
        }
      }
    }
  }

  @Test(arguments: seeds)
  func anotherRecordOnlyAdds(seed: UInt64) {
    forEachFork(seed) { fork in
      var (before, after) = (fork.local, fork.local.merging(fork.incoming).record)
      for field in Book.declarations where !field.isEmpty(&before) {
        let (old, new) = (field.encode(&before), field.encode(&after))
        switch field.mergeRule {
        case .value, .unmerged, .earliest: #expect(new == old)
        case .map, .recordIDs, .variables:
          #expect(old.members?.allSatisfy { new[$0.key] == $0.value } == true)
        case .set: #expect(old.array?.allSatisfy { new.array?.contains($0) == true } == true)
        }
      }
    }
  }

  @Test func duplicatesKeepTheEarliestTimeTheFurthestStatusAndEveryKey() throws {
    var policy = MergePolicy<Book>()
    policy.joinsDuplicates = true
    let one = try book(#""status": "toRead", "addedAt": "2001-01-01", "citationKey": "one""#)
    let two = try book(#""status": "read", "addedAt": "2002-01-01", "citationKey": "two""#)
    for (first, second) in [(one, two), (two, one)] {
      let merged = first.merging(second, policy: policy).record
      #expect(
        merged.status == .read && merged.addedAt == one.addedAt
          && merged.citationKey == first.citationKey)
      #expect(merged.identifiers[Identifier.citationKey] == second.citationKey)
    }
  }

  @Test(arguments: [
    (#""rating": 4.5"#, #""rating": 4"#, ["rating"]),
    (#""published": "1965""#, #""published": "1965-08""#, []),
    (#""published": "1965-07""#, #""published": "1965-08""#, ["published"]),
    (#""authors": ["Yuval Noah Harari"]"#, #""authors": ["Y. N. Harari"]"#, []),
    (#""publisher": "Elm, Inc.""#, #""publisher": "ELM INC""#, []),
    (#""review": "Good, no?""#, #""review": "Good? No.""#, ["review"]),
    (#""series": "Fen", "seriesIndex": 1"#, #""series": "Fen", "seriesIndex": 2"#, ["seriesIndex"]),
  ])
  func anotherSpellingIsNoConflict(mine: String, theirs: String, fields: [String]) throws {
    #expect(try book(mine).merging(book(theirs)).conflicts.map(\.field) == fields)
  }

  /// Baselines hold these, so another hash would make every imported value look edited.
  @Test func storedHashesStayAsTheyAre() throws {
    let hashes = try book(
      #""subtitle": "S", "series": "Fen", "seriesIndex": 2, "tags": ["A"], "extra": {"k": "v"}"#
    ).valueHashes
    #expect(
      hashes == [
        ValueHash(.init("title"), StableHash("T: S")),
        ValueHash(.init("series"), StableHash("Fen", "2")),
        ValueHash(.init("tags"), StableHash("a")), ValueHash(.init("extra", "k"), StableHash("v")),
      ])
  }
}
