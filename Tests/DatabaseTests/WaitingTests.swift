import Dispatch
import Foundation
import TestSupport
import Testing

@testable import Basics
@testable import Database

@Suite(.timeLimit(.minutes(1)))
struct WaitingTests {
  private static let endless: SQL =
    "WITH RECURSIVE n (i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n"

  private let folder = TemporaryFolder()

  /// Holds the write lock in a statement that never ends, until the returned activity is cancelled.
  private func startEndlessWrite(_ library: TemporaryLibrary) async throws -> (
    Activity, Task<Failure.Kind?, Never>
  ) {
    let (activity, started) = (Activity(), Promise<Void>())
    let task = Task {
      await failureKind {
        try await DispatchQueue(label: "writer").perform {
          try library.service.store.database.write(activity) { transaction in
            try transaction.db.run("INSERT INTO setting VALUES ('a', '1')")
            started.resolve(.success(()))
            try transaction.db.run(Self.endless)
          }
        }
      }
    }
    try await started.value
    return (activity, task)
  }

  @Test func cancellingInterruptsAStatementAndRollsBack() async throws {
    let library = try TemporaryLibrary()
    let (activity, write) = try await startEndlessWrite(library)
    activity.cancel()
    #expect(await write.value == .cancelled)
    #expect(
      try library.service.store.database.read { try $0.int("SELECT count(*) FROM setting") } == 0)
  }

  @Test func aWriteThatIsCancelledBetweenStatementsIsRolledBack() throws {
    let library = try TemporaryLibrary()
    let (database, activity) = (library.service.store.database, Activity())
    #expect(throws: Failure.self) {
      try database.write(activity) { transaction in
        try transaction.db.run("INSERT INTO note_search (rowid, text) VALUES (1, 'word')")
        activity.cancel()
      }
    }
    #expect(try database.read { try $0.int("SELECT count(*) FROM note_search('word')") } == 0)
    try database.write(Activity()) { try $0.db.run("INSERT INTO setting VALUES ('a', '1')") }
  }

  @Test func whatInterruptedWorkThrowsIsItsCancellation() async throws {
    let (library, activity) = (try TemporaryLibrary(), Activity())
    let kind = await failureKind {
      try library.service.store.database.read(activity) { _ in
        activity.cancel()
        throw Failure(.storage, "It may be damaged.")
      }
    }
    #expect(kind == .cancelled)
  }

  @Test func aWriterThatMakesProgressIsWaitedFor() async throws {
    let library = try TemporaryLibrary()
    let (activity, write) = try await startEndlessWrite(library)
    // The waiter outlasts three times its patience, which only time can show.
    DispatchQueue(label: "timer").asyncAfter(deadline: .now() + 3) { activity.cancel() }
    let lock = try WriteLock(folder: library.folder.path)
    #expect(try lock.holding(patience: .seconds(1)) { activity.isCancelled })
    _ = await write.value
  }

  @Test func aWriterThatIsStuckIsNot() throws {
    try Files.createPrivateFolder(folder.path)
    let (holder, waiter) = (try WriteLock(folder: folder.path), try WriteLock(folder: folder.path))
    try holder.holding(patience: .zero) {
      _ = #expect(throws: Failure.self) { try waiter.holding(patience: .milliseconds(20)) {} }
    }
  }

}
