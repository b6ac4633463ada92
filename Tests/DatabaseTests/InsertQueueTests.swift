import Testing

@testable import Basics
@testable import Database

struct InsertQueueTests {
  private let db: Connection

  init() throws {
    db = try Connection(path: ":memory:", access: .createIfMissing, busyTimeout: .zero)
    try db.execute(
      script: """
        PRAGMA foreign_keys = ON;
        CREATE TABLE parent (id INTEGER PRIMARY KEY);
        CREATE TABLE child (parent_id REFERENCES parent, text);
        """)
  }

  private func children() throws -> Int? { try db.int("SELECT count(*) FROM child") }

  @Test func anyOtherStatementSeesTheRows() throws {
    try db.batchingInserts {
      try db.insert("INSERT INTO child VALUES (NULL, \("a"))")

      #expect(try children() == 1)
      try db.insert("INSERT INTO child VALUES (NULL, \("b"))")
    }
    #expect(try db.all("SELECT text FROM child ORDER BY rowid") { $0.string(0) } == ["a", "b"])
  }

  @Test func parentsGoFirstWhicheverTableBeginsABatch() throws {
    try db.run("INSERT INTO parent VALUES (0)")
    try db.batchingInserts {
      for id in 0..<3 {
        if id > 0 { try db.insert("INSERT INTO parent VALUES (\(id))", isParent: true) }
        try db.insert("INSERT INTO child VALUES (\(id), '')")
      }
    }
    #expect(try children() == 3)
  }

  @Test func manyBatchesKeepTheirOrder() throws {
    let padding = String(repeating: "a", count: 10_000)
    try db.batchingInserts {
      for id in 0..<1_000 {
        try db.insert("INSERT INTO parent VALUES (\(id))", isParent: true)
        try db.insert("INSERT INTO child VALUES (\(id), \(padding))")
        if id % 300 == 0 { #expect(try children() == id + 1) }
      }
    }
    #expect(try db.ints("SELECT parent_id FROM child ORDER BY rowid") == Array(0..<1_000))
  }

  @Test func aFailureOnTheSecondThreadIsThrownOnTheFirst() throws {
    #expect(throws: SQLiteError.self) {
      try db.batchingInserts {
        try db.insert("INSERT INTO child VALUES (1, \(String(repeating: "a", count: 1 << 20)))")
      }
    }
  }

  @Test func aFailureDropsWhatWaits() throws {
    #expect(throws: Failure.self) {
      try db.batchingInserts {
        try db.insert("INSERT INTO child VALUES (NULL, \("a"))")
        throw Failure.cancelled
      }
    }
    #expect(try children() == 0)
  }
}
