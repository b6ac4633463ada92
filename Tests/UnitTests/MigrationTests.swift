import Testing

@testable import Basics
@testable import Database
@testable import JSON
@testable import Library

struct MigrationTests {
  private let folder = TemporaryFolder()
  private let events = Events()
  private let first = Migration { try $0.run("CREATE TABLE word (text TEXT)") }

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
      try $0.run("INSERT INTO word VALUES (\(word.folded))")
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

  @Test func rebuildingPutsAllDerivedDataRight() async throws {
    let library = try TemporaryLibrary()
    let books: [JSON] = [
      [
        "title": "Zen", "authors": ["Ann Abel"], "tags": ["x"], "favorite": true,
        "notes": [["text": "gong"]],
      ],
      ["title": "Ash", "authors": ["Bo Zorn"]],
    ]
    for book in books { _ = try await library.methods.invoke("addBook", book) }
    func answers() async throws -> [JSON] {
      let requests: [(String, JSON)] = [
        ("listBooks", [:]), ("listBooks", ["sort": "author", "descending": true]),
        ("listBooks", ["query": "zor"]),
        ("listBooks", ["tag": "X"]), ("listSections", [:]), ("listAuthors", [:]),
        ("listNotes", ["query": "go"]),
        ("addBook", books[1]),
      ]
      var answers: [JSON] = []
      for (method, params) in requests {
        answers.append(try await library.methods.invoke(method, params))
      }
      return answers
    }
    let before = try await answers()
    try library.service.store.database.write(Activity()) { transaction in
      try transaction.db.execute(
        script: """
          UPDATE book SET title_key = '', author_key = '', tagged = 1, identity_hash = 0;
          UPDATE author SET sort_key = ''; UPDATE tag SET lowercase_name = '?';
          UPDATE book_count SET books = 9, favorites = 0; DELETE FROM book_search; DELETE FROM note_search;
          """)
      try DerivedData.rebuild(in: transaction.db)
    }
    #expect(try await answers() == before)
  }
}
