import Basics
import Database

/// Something that the library keeps beside its books, so that a clean-up lasts and an import knows
/// what the last one did. These records share the table `fact`. They are in the history like fields, and an
/// undo takes them back.
package protocol AuxiliaryRecord {
  static var kind: AuxiliaryRow.Kind { get }
  init(_ row: AuxiliaryRow)
  var row: AuxiliaryRow { get }
}

/// An `AuxiliaryRecord` as it is stored.
package struct AuxiliaryRow: Sendable, Equatable {
  package enum Kind: String, Sendable, CaseIterable {
    case baseline = "record"
    case importedFile = "file"
    case columns
    case contentMark = "content"
    case distinctMark = "distinct"
    case mergeAlias = "merged"
    case sortName
    case rename = "renamed"
    /// The value is the id of the last book that was saved before imports had baselines.
    case format1
  }

  /// Zero until it is inserted.
  package let id: Int
  package let kind: Kind
  /// A hash, which several rows may share.
  package let key: Int
  package var book: UID?
  package let value: [UInt8]

  package init(_ kind: Kind, id: Int = 0, key: Int, book: UID? = nil, value: [UInt8] = []) {
    self.kind = kind
    self.id = id
    self.key = key
    self.book = book
    self.value = value
  }

  var text: String { String(decoding: value, as: UTF8.self) }

  func values(id: Int?) -> SQL { "(\(id), \(kind.rawValue), \(key), \(book), \(value))" }
}

extension Library {
  /// Oldest first.
  package func all<Record: AuxiliaryRecord>(_: Record.Type, key: Int) throws -> [Record] {
    let rows = try auxiliaryRows(key: key)
    return rows.isEmpty ? [] : rows.filter { $0.kind == Record.kind }.map(Record.init)
  }

  package func auxiliaryRows(key: Int) throws -> [AuxiliaryRow] {
    guard storedHashes?.mayContain(key) ?? true else { return [] }
    return try auxiliaryRows(where: "key = \(key)")
  }

  /// With nil, those that are about no one book.
  package func auxiliaryRows(of book: UID?) throws -> [AuxiliaryRow] {
    try auxiliaryRows(where: book.map { "book_uid = \($0)" } ?? "book_uid IS NULL")
  }

  package func all<Record: AuxiliaryRecord>(_: Record.Type, of book: UID?) throws -> [Record] {
    try auxiliaryRows(where: "book_uid = \(book) AND kind = \(Record.kind.rawValue)").map(
      Record.init)
  }

  /// Higher after each record that is added, so that it can name the next one.
  package func lastAuxiliaryID() throws -> Int {
    try db.int("SELECT seq FROM sqlite_sequence WHERE name = 'fact'") ?? 0
  }

  /// For a migration or a rebuild, which makes no change in the history.
  package func insertUnrecorded(_ record: some AuxiliaryRecord) throws {
    let row = record.row
    try db.run("REPLACE INTO fact VALUES \(row.values(id: row.id == 0 ? nil : row.id))")
  }

  package func all<Record: AuxiliaryRecord>(_: Record.Type) throws -> [Record] {
    try auxiliaryRows(where: "kind = \(Record.kind.rawValue)").map(Record.init)
  }

  /// Zero in a library that began in format 2.
  package func lastFormat1BookID() throws -> Int {
    try auxiliaryRows(where: "key = 0 AND kind = 'format1'").first.flatMap { Int($0.text) } ?? 0
  }

  func auxiliaryRows(where condition: SQL) throws -> [AuxiliaryRow] {
    try db.all("SELECT id, kind, key, book_uid, value FROM fact WHERE \(condition) ORDER BY id") {
      guard let kind = AuxiliaryRow.Kind(rawValue: $0.string(1)) else {
        throw Failure.damagedHistory
      }
      return AuxiliaryRow(kind, id: $0.int(0), key: $0.int(2), book: $0.uid(3), value: $0.bytes(4))
    }
  }
}
