import TestSupport
import Testing

@testable import Basics
@testable import Database

struct GroupCommitTests {
  private let library: TemporaryLibrary
  private let runs = Events()

  private var database: Database { library.service.store.database }

  init() throws { library = try TemporaryLibrary() }

  private func write(
    _ name: String,
    then rest: @escaping @Sendable (Connection, Activity) throws -> Void = { _, _ in }
  ) -> GroupCommit<Void> {
    let activity = Activity()
    return GroupCommit(activity) { [runs] transaction in
      runs.add(name)
      try transaction.db.run("INSERT INTO setting VALUES (\(name), '1')")
      try rest(transaction.db, activity)
    }
  }

  /// Takes their turns in order, as a lane does, and gives the kind of each one's failure.
  private func run(_ writes: GroupCommit<Void>...) -> [Failure.Kind?] { run(writes) }

  private func run(_ writes: [GroupCommit<Void>]) -> [Failure.Kind?] {
    writes.indices.map { turn in
      do {
        try writes[turn].result(in: database, gathering: .seconds(600)) {
          writes.dropFirst(turn + 1 + $0).first
        }
        return nil
      } catch { return Failure(error).kind }
    }
  }

  private func saved() throws -> [String] {
    try database.read { try $0.all("SELECT name FROM setting ORDER BY name") { $0.string(0) } }
  }

  @Test func queuedWritesAreOneCommit() throws {
    let last = write("b") { _, _ in
      let committed = try saved()
      #expect(committed == [])
    }
    #expect(run(write("a"), last) == [nil, nil])
    #expect(try saved() == ["a", "b"])
    #expect(runs.all == ["a", "b"])
  }

  @Test func aLongQueueIsCommittedInParts() throws {
    let last = write("last") { _, _ in
      let committed = try saved()
      #expect(committed.count == 256)
    }
    #expect(run((0..<260).map { write("\($0)") } + [last]).allSatisfy { $0 == nil })
    #expect(try saved().count == 261)
  }

  @Test func aFailureOrCancellationUndoesNoOtherWrite() throws {
    let failing = write("b") { _, _ in throw Failure(.conflict, "No.") }
    let cancelled = write("d") { $1.cancel() }
    let outcomes = run(write("a"), failing, write("c"), cancelled, write("e"))
    #expect(outcomes == [nil, .conflict, nil, .cancelled, nil])
    #expect(try saved() == ["a", "c", "e"])
  }

  @Test func aFailedCommitFailsAll() throws {
    let spoiling = write("b") { db, _ in
      try db.execute(
        script: "PRAGMA defer_foreign_keys = ON; INSERT INTO book_tag VALUES (1, 0, 1)")
    }
    #expect(run(write("a"), spoiling, write("c")) == [.storage, .storage, .storage])
    #expect(try saved() == [])
  }
}
