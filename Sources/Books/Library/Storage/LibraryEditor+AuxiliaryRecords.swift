import Basics
import Database
import Foundation
import JSON

extension LibraryEditor {
  /// Inserts a new record, or replaces one that was read from the library. Returns its id.
  /// A record about a book that this change made goes with that book, and needs no place in the history.
  @discardableResult
  package func insert(_ record: some AuxiliaryRecord, about bookID: Int? = nil) throws -> Int {
    try insert(row: record.row, about: bookID)
  }

  package func delete(_ record: some AuxiliaryRecord) throws { try delete(row: record.row) }

  package func moveAuxiliaryRecords(of book: UID?, to other: UID?) throws {
    for var row in try library.auxiliaryRows(where: "book_uid = \(book)") {
      row.book = other
      try insert(row: row)
    }
  }

  /// Leaves a record alone that has changed since.
  func revert(auxiliaryRecord edit: Edit) throws {
    guard let id = edit.recordID else { throw Failure.damagedHistory }
    let current = try library.auxiliaryRows(where: "id = \(id)").first
    guard try current == AuxiliaryRow(id: id, history: edit.after) else { return }
    if let former = try AuxiliaryRow(id: id, history: edit.before) {
      try insert(row: former)
    } else if let current {
      try delete(row: current)
    }
  }

  @discardableResult
  package func insert(row: AuxiliaryRow, about bookID: Int? = nil) throws -> Int {
    let old = row.id == 0 ? nil : try library.auxiliaryRows(where: "id = \(row.id)").first
    guard old != row else { return row.id }
    let id = try row.id == 0 ? transaction.newID(in: "fact") : row.id
    // REPLACE takes a savepoint, which copies each page that it touches.
    if row.id == 0 {
      try db.insert("INSERT INTO fact VALUES \(row.values(id: id))")
    } else {
      try db.run("REPLACE INTO fact VALUES \(row.values(id: id))")
    }
    library.storedHashes?.insert(row.key)
    if old != nil || bookID.map(isNew) != true {
      try record(old == nil ? .add : .update, of: id, from: old, to: row)
    }
    return id
  }

  package func delete(row: AuxiliaryRow) throws {
    try db.run("DELETE FROM fact WHERE id = \(row.id)")
    try record(.remove, of: row.id, from: row, to: nil)
  }

  private func record(
    _ action: Edit.Action, of id: Int, from old: AuxiliaryRow?, to new: AuxiliaryRow?
  ) throws {
    try journal.record(
      Edit(action, .auxiliary, id: id, before: old?.history ?? .null, after: new?.history ?? .null))
    if let row = new ?? old, row.kind == .sortName { try refile(person: row.key) }
  }
}

extension Edit {
  /// Of an edit of an auxiliary record: its row before and after.
  package func auxiliaryRows() throws -> [AuxiliaryRow] {
    try [before, after].compactMap { try AuxiliaryRow(id: recordID ?? 0, history: $0) }
  }
}

extension AuxiliaryRow {
  fileprivate var history: JSON {
    [
      .string(kind.rawValue), .string(String(key)), JSON(book?.text),
      .string(Data(value).base64EncodedString()),
    ]
  }

  fileprivate init?(id: Int, history: JSON) throws {
    guard let parts = history.array?.map({ $0.string ?? "" }) else { return nil }
    guard parts.count == 4, let kind = Kind(rawValue: parts[0]), let key = Int(parts[1]),
      let value = Data(base64Encoded: parts[3])
    else { throw Failure.damagedHistory }
    self.init(kind, id: id, key: key, book: UID(parts[2]), value: Array(value))
  }
}
