import Basics
import BookModel
import Database

/// The statements that read and write a record's row, made from its fields. The first is its id.
struct RecordTable<Root: Sendable>: Sendable {
  /// Every field, to be followed by `WHERE`.
  let select: String
  private let name: String
  private let blank: Root
  private let readers: [@Sendable (inout Root, ColumnValue) throws -> Void]
  private let writers: [@Sendable (inout Root) -> ColumnValue]
  private let selectByID: String
  private let insert: String
  private let update: String

  /// `derived` names the columns that hold no field, and whose values are given with each write.
  /// `joined` has the SQL that reads each field which another table holds.
  init(
    _ name: String, blank: Root, fields: [RecordField<Root>], derived: [String] = [],
    joined: [String: String] = [:]
  ) {
    (self.name, self.blank, readers) = (name, blank, fields.map(\.read))
    let selected = fields.map { joined[$0.name] ?? $0.column }
    select = "SELECT \(selected.joined(separator: ", ")) FROM \(name)"
    selectByID = select + " WHERE id = ?"
    let stored = fields.dropFirst().filter { joined[$0.name] == nil }
    writers = stored.map(\.columnValue)
    let columns = stored.map(\.column) + derived
    let (list, marks) = (
      columns.joined(separator: ", "), columns.map { _ in "?" }.joined(separator: ", ")
    )
    insert = "INSERT INTO \(name) (\(list), id) VALUES (\(marks), ?)"
    update = "UPDATE \(name) SET (\(list)) = (\(marks)) WHERE id = ?"
  }

  func record(id: Int, in db: Connection) throws -> Root? {
    try db.first(SQL(text: selectByID, values: [.integer(id)]), record(from:))
  }

  func record(from row: Row) throws -> Root {
    var record = blank
    do {
      for index in readers.indices {
        let value = row[Int32(truncatingIfNeeded: index)]
        if case .null = value { continue }
        try readers[index](&record, value)
      }
    } catch {
      throw Failure(.storage, "The record of \(name) \(row.int(0)) is damaged. Restore a backup.")
    }
    return record
  }

  func insert(_ record: Root, id: Int, derived: [ColumnValue] = [], in db: Connection) throws {
    try db.run(SQL(text: insert, values: values(of: record, then: derived + [.integer(id)])))
  }

  func update(_ record: Root, id: Int, derived: [ColumnValue] = [], in db: Connection) throws {
    try db.run(SQL(text: update, values: values(of: record, then: derived + [.integer(id)])))
  }

  private func values(of record: Root, then rest: [ColumnValue]) -> [ColumnValue] {
    var record = record
    return writers.map { $0(&record) } + rest
  }
}

extension Book {
  static let table = RecordTable(
    "book", blank: Book(), fields: declarations, derived: BookKeys.columns)
}

extension Note {
  static let table = RecordTable(
    "note", blank: Note(), fields: declarations,
    joined: ["bookTitle": "(SELECT title FROM book WHERE book.id = book_id)"])
}

extension RecordField {
  /// The field's name in snake case.
  fileprivate var column: String {
    let bytes = name.utf8.flatMap {
      $0.isUppercaseLetter ? [UInt8(ascii: "_"), $0.lowercased] : [$0]
    }
    return String(decoding: bytes, as: UTF8.self)
  }
}
