import Basics
import BookModel
import Database

/// The statements that read and write a record's row, made from its fields. The first is its id.
struct RecordTable<Root: DeclaredRecord>: Sendable {
  /// Every field, to be followed by `WHERE`.
  let select: String
  private let name: String
  private let blank: Root
  private let readers: [@Sendable (inout Root, ColumnValue) throws -> Void]
  /// By the index of each field. Nil for the id, and for a field that another table holds.
  private let writers: [(column: String, value: @Sendable (inout Root) -> ColumnValue)?]
  private let selectByID: String
  private let insert: String

  /// `derived` names the columns that hold no field, and whose values are given with each write.
  /// `joined` has the SQL that reads each field which another table holds.
  init(
    _ name: String, blank: Root, derived: [String] = [],
    joined: [String: String] = [:]
  ) {
    let fields = Root.declarations
    self.name = name
    self.blank = blank
    readers = fields.map(\.read)
    let selected = fields.map { joined[$0.name] ?? $0.column }
    select = "SELECT \(selected.joined(separator: ", ")) FROM \(name)"
    selectByID = select + " WHERE id = ?"
    writers = fields.enumerated().map { index, field in
      index == 0 || joined[field.name] != nil ? nil : (field.column, field.columnValue)
    }
    let columns = writers.compactMap { $0?.column } + derived + ["id"]
    let marks = columns.map { _ in "?" }
    insert =
      "INSERT INTO \(name) (\(columns.joined(separator: ", "))) VALUES (\(marks.joined(separator: ", ")))"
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
    var record = record
    let values = writers.compactMap { $0?.value(&record) }
    try db.run(SQL(text: insert, values: values + derived + [.integer(id)]))
  }

  /// Sets only the columns of `fields`, and those in `derived`. SQLite rewrites the entry of each index
  /// on a column that a statement sets, whether or not the value differs.
  func update(
    _ fields: FieldSet<Root>, of record: Root, id: Int,
    derived: [(column: String, value: ColumnValue)] = [], in db: Connection
  ) throws {
    var record = record
    let own = fields.indices.compactMap {
      writers[$0].map { (column: $0.column, value: $0.value(&record)) }
    }
    let all = own + derived
    guard !all.isEmpty else { return }
    let assignments = all.map { $0.column + " = ?" }.joined(separator: ", ")
    try db.run(
      SQL(
        text: "UPDATE \(name) SET \(assignments) WHERE id = ?",
        values: all.map(\.value) + [.integer(id)]))
  }

}

extension Book {
  static let table = RecordTable(
    "book", blank: Book(), derived: DerivedColumn.all.map(\.name))
}

extension Note {
  static let table = RecordTable(
    "note", blank: Note(),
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
