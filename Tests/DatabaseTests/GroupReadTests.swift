import TestSupport
import Testing

@testable import Basics
@testable import Database

struct GroupReadTests {
  private let library: TemporaryLibrary
  private let runs = Events()

  private var database: Database { library.service.store.database }

  init() throws { library = try TemporaryLibrary() }

  private func read(_ number: Int, _ activity: Activity = Activity(), bytes: Int = 1) -> GroupRead<
    Int?
  > {
    GroupRead(activity) { _ in
      bytes
    } _: { [runs] db in
      runs.add(String(number))
      guard number >= 0 else { throw Failure(.notFound, "No such number.") }
      return try db.int("SELECT \(number) + count(*) FROM setting")
    }
  }

  /// Takes their turns in order, as a lane does.
  private func run(_ reads: [GroupRead<Int?>], after: (Int) throws -> Void = { _ in }) throws
    -> [Result<Int?, Failure>]
  {
    try reads.indices.map { turn in
      let result = Result {
        try reads[turn].result(in: database) { reads.dropFirst(turn + 1 + $0).first }
      }
      try after(turn)
      return result.mapError(Failure.init)
    }
  }

  @Test(arguments: [1, 3, 4, 128, 129, 300]) func eachGetsItsOwnResult(count: Int) throws {
    #expect(try run((0..<count).map { read($0) }).map { try $0.get() } == Array(0..<count))
    #expect(runs.all.count == count)
  }

  @Test func aGroupHasOneSnapshotAndTheNextALaterOne() throws {
    let results = try run((0..<140).map { _ in read(0) }) { turn in
      guard turn == 0 else { return }
      try database.write(Activity()) { try $0.db.run("INSERT INTO setting VALUES ('a', '1')") }
    }
    let expected: [Int?] = Array(repeating: 0, count: 128) + Array(repeating: 1, count: 12)
    #expect(try results.map { try $0.get() } == expected)
  }

  @Test func largeResultsAreNotReadFarAhead() throws {
    let bytes = GroupRead<Int?>.maxHeldBytes / 3 + 1
    let results = try run((0..<50).map { read($0, bytes: bytes) }) { turn in
      #expect(runs.all.count == max(3, turn + 1))
    }
    #expect(try results.map { try $0.get() } == Array(0..<50))
  }

  @Test func oneThatFailsOrIsCancelledSpoilsNoOther() throws {
    let cancelled = Activity()
    cancelled.cancel()
    let kinds = try run([read(1), read(-1), read(2, cancelled), read(3), read(-2)]).map { result in
      if case .failure(let failure) = result { failure.kind } else { Failure.Kind?.none }
    }
    #expect(kinds == [nil, .notFound, .cancelled, nil, .notFound])
  }
}
