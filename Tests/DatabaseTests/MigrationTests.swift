import TestSupport
import Testing

@testable import Basics
@testable import Database

struct MigrationTests {
  private let folder = TemporaryFolder()
  private let events = Events()
  private let first = Migration {
    try $0.execute(
      script: """
        CREATE TABLE word (id INTEGER PRIMARY KEY AUTOINCREMENT, text TEXT);
        CREATE TABLE revision (topic, commits);
        CREATE TABLE last_commit (id INTEGER PRIMARY KEY, link);
        """)
  }

  /// The format and the words, after opening with these steps.
  private func open(_ steps: [Migration]) throws -> [String] {
    let migrator = Migrator(steps: steps) { [events] db in
      events.add("rebuilt with \(try db.int("SELECT count(*) FROM word") ?? 0) words")
    }
    let store = Store(folder: folder.path, migrator: migrator)
    try store.open()
    defer { store.close() }
    return try store.database.read { db in
      try db.all("PRAGMA user_version") { $0.string(0) }
        + db.all("SELECT text FROM word") { $0.string(0) }
    }
  }

  private func adding(_ word: String, changesDerivedData: Bool = false) -> Migration {
    Migration(changesDerivedData: changesDerivedData) {
      try $0.run("INSERT INTO word (text) VALUES (\(word.folded))")
    }
  }

  @Test func eachStepRunsOnceAndTheRebuildComesLast() throws {
    #expect(try open([first, adding("Å")]) == ["2", "a"])
    #expect(events.all.isEmpty)
    let steps = [first, adding("Å"), adding("B", changesDerivedData: true), adding("C")]
    for _ in 1...2 { #expect(try open(steps) == ["4", "a", "b", "c"]) }
    #expect(events.all == ["rebuilt with 3 words"])
  }

  @Test func aStepThatFailsUndoesThoseBeforeIt() throws {
    _ = try open([first])
    #expect(throws: Failure.self) { try open([first, adding("a"), first]) }
    #expect(try open([first]) == ["1"])
  }

  @Test func aNewerDatabaseIsRefused() throws {
    _ = try open([first, adding("a")])
    #expect(#expect(throws: Failure.self) { try open([first]) }?.message.contains("newer") == true)
  }

}
