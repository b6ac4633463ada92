import TestSupport
import Testing

@testable import Basics
@testable import Database
@testable import JSON
@testable import Library

struct DerivedDataTests {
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

  /// All that `DerivedData.rebuild` makes. The order of the words in `detail_search` means nothing.
  private func derived(in db: Connection) throws -> [[[ColumnValue]]] {
    let columns = DerivedColumn.all.map(\.name).joined(separator: ", ")
    return try [
      "SELECT id, \(columns) FROM book", "SELECT * FROM book_count", "SELECT * FROM match_key",
      "SELECT rowid, * FROM book_search", "SELECT rowid, length(text) FROM detail_search",
      "SELECT * FROM detail_search_word",
      "SELECT rowid, * FROM note_search",
    ].map { select in
      try db.all("\(raw: select) ORDER BY 1, 2") { row in (0..<10).map { row[$0] } }
    }
  }

  private func expectRelationsMatchRows(in db: Connection) throws {
    let books = try Library(db).ids(BookFilter()).map(Library(db).book(id:))
    for book in books {
      for (entity, names) in [("author" as SQL, book.authors), ("tag", book.tags)] {
        let related = try db.all(
          "SELECT name FROM book_\(entity) JOIN \(entity) ON id = \(entity)_id WHERE book_id = \(book.id) ORDER BY position"
        ) { $0.string(0) }
        #expect(related == names)
      }
      let ids = try db.all("SELECT source, record_id FROM book_import WHERE book_id = \(book.id)") {
        ($0.string(0), $0.string(1))
      }
      #expect(Dictionary(uniqueKeysWithValues: ids) == book.importIDs)
    }
    #expect(try db.int("SELECT count(*) FROM tag") == Set(books.flatMap(\.tags)).count)
    #expect(try db.int("SELECT count(*) FROM author") == Set(books.flatMap(\.authors)).count)
  }

  @Test(arguments: [1, 2, 3] as [UInt64])
  func afterAnyEditARebuildChangesNothing(seed: UInt64) async throws {
    let library = try TemporaryLibrary()
    try await library.call("updateSettings", ["ignoreArticles": true])
    var dice = SeededRandom(seed: seed)
    try library.edit { for _ in 1...3 { try $0.add(dice.book(), noting: ["gong"]) } }
    for step in 0..<150 {
      do {
        let returned = try library.edit { try $0.update(id: dice.int(1...3)) { dice.edit(&$0) } }
          .value
        #expect(try library.read { try $0.book(id: returned.id) } == returned)
      } catch let failure as Failure where failure.kind == .conflict { continue }
      try library.service.store.database.dryRun(Activity()) { copy in
        let kept = try derived(in: copy.db)
        try expectRelationsMatchRows(in: copy.db)
        try DerivedData.rebuild(in: copy.db)
        #expect(try derived(in: copy.db) == kept, "step \(step)")
      }
    }
  }

  @Test func aRatingWritesTheBooksRowAndItsHistoryAlone() throws {
    let library = try TemporaryLibrary()
    var dice = SeededRandom(seed: 4)
    var book = dice.book()
    book.authors = ["Ann Lee"]
    book.tags = ["sf"]
    book.importIDs = ["goodreads": "1"]
    try library.edit { try $0.add(book) }
    let written = try library.edit { editor in
      let before = try editor.db.int("SELECT total_changes()") ?? 0
      try editor.update(id: 1) { $0.rating = 1.5 }
      try editor.searchIndex.flush()
      return try (editor.db.int("SELECT total_changes()") ?? 0) - before
    }
    #expect(written.value == 3, "the book, the change and the edit")
  }
}
