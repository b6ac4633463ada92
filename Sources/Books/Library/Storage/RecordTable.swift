import Basics
import BookModel
import Database

/// The statements that read and write a record's row, made from its fields. The first is its id.
final class RecordTable<Root: DeclaredRecord>: Sendable {
  /// Every field, to be followed by `WHERE`.
  let select: String
  private let name: String
  private let blank: Root
  private let readers: [@Sendable (inout Root, ColumnValue) throws -> Void]
  /// All but the id, and the fields that another table holds.
  private let stored: FieldSet<Root>
  private let writers: [@Sendable (inout Root) -> ColumnValue]
  private let selectByID: String
  private let insert: String

  /// `derived` names the columns that hold no field, and whose values are given with each write.
  /// `joined` has the SQL that reads each field which another table or column holds.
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
    stored = FieldSet { $0.name != "id" && joined[$0.name] == nil }
    writers = stored.fields.map(\.columnValue)
    let columns = stored.fields.map(\.column) + derived + ["id"]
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

  func insert(_ record: inout Root, id: Int, derived: [ColumnValue] = [], in db: Connection) throws
  {
    var values: [ColumnValue] = []
    values.reserveCapacity(writers.count + derived.count + 1)
    for index in writers.indices { values.append(writers[index](&record)) }
    values += derived
    values.append(.integer(id))
    try db.insert(SQL(text: insert, values: values), isParent: Root.self == Book.self)
  }

  /// The statement that sets only the columns of `fields`, and then the `derived` ones. SQLite rewrites the
  /// entry of each index on a column that a statement sets, whether or not the value differs.
  func update(of fields: FieldSet<Root>, derived: [String] = []) -> Update {
    let fields = fields.intersection(stored).fields
    let assignments = (fields.map(\.column) + derived).map { $0 + " = ?" }
    return Update(
      text: "UPDATE \(name) SET \(assignments.joined(separator: ", ")) WHERE id = ?", fields: fields
    )
  }

  struct Update {
    fileprivate let text: String
    fileprivate let fields: [RecordField<Root>]

    func run(on record: inout Root, id: Int, derived: [ColumnValue] = [], in db: Connection) throws
    {
      let values = fields.map { $0.columnValue(&record) } + derived
      guard !values.isEmpty else { return }
      try db.run(SQL(text: text, values: values + [.integer(id)]))
    }
  }
}

extension Book {
  static let table = RecordTable(
    "book", blank: Book(), derived: DerivedColumn.all.map(\.name), joined: ["fileUrl": "NULL"])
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
