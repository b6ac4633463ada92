import Basics
import Database
import Foundation
import JSON

/// Something that the library remembers beside its books, so that a clean-up lasts. Facts are
/// recorded in the history like fields, and an undo takes them back.
package struct Fact: Sendable, Equatable {
  package enum Kind: String, Sendable {
    /// What a record of a file last said of `book`. The key names the record.
    case record
    /// `book` is none of the others that have this key.
    case distinct
    /// The book whose uid gives the key has become part of `book`.
    case merged
    /// The person whose name gives the key is filed under the value, "Family, Given".
    case sortName
    /// The tag, author or series whose name gives the key is now called by the value.
    case renamed
    /// The value is the id of the last book that was saved before imports were remembered.
    case format1
  }

  package fileprivate(set) var id = 0
  let kind: Kind
  /// A hash, which several facts may share.
  package let key: Int
  package var book: UID?
  package var value: [UInt8]

  package init(_ kind: Kind, key: Int, book: UID? = nil, value: [UInt8] = []) {
    (self.kind, self.key, self.book, self.value) = (kind, key, book, value)
  }

  var text: String { String(decoding: value, as: UTF8.self) }

  func write(in db: Connection) throws -> Int {
    // REPLACE takes a savepoint, which copies each page that it touches.
    let verb = id == 0 ? "INSERT" : "REPLACE"
    try db.run(
      "\(raw: verb) INTO fact VALUES (\(id == 0 ? nil : id), \(kind.rawValue), \(key), \(book), \(value))"
    )
    return db.lastInsertedID
  }
}

extension Library {
  /// Oldest first.
  func facts(_ kind: Fact.Kind, key: Int) throws -> [Fact] {
    guard storedHashes?.mayContain(key) ?? true else { return [] }
    return try facts(where: "key = \(key)").filter { $0.kind == kind }
  }

  package func facts(_ kind: Fact.Kind, keys: [Int]) throws -> [Fact] {
    try keys.flatMap { try facts(kind, key: $0) }
  }

  package func facts(_ kind: Fact.Kind, of book: UID?) throws -> [Fact] {
    try facts(where: "book_uid = \(book) AND kind = \(kind.rawValue)")
  }

  func facts(where condition: SQL) throws -> [Fact] {
    try db.all("SELECT id, kind, key, book_uid, value FROM fact WHERE \(condition) ORDER BY id") {
      guard let kind = Fact.Kind(rawValue: $0.string(1)) else { throw Failure.damagedHistory }
      var fact = Fact(kind, key: $0.int(2), book: $0.uid(3), value: $0.bytes(4))
      fact.id = $0.int(0)
      return fact
    }
  }

  /// Zero in a library that began in format 2.
  package func lastFormat1BookID() throws -> Int {
    try facts(.format1, key: 0).first.flatMap { Int($0.text) } ?? 0
  }
}

extension LibraryEditor {
  /// Saves a new fact, or a changed one that was read from the library. Returns its id.
  /// A fact about a book that this change made stays with that book, and needs no record.
  @discardableResult
  package func remember(_ fact: Fact, about bookID: Int? = nil) throws -> Int {
    let old = fact.id == 0 ? nil : try library.facts(where: "id = \(fact.id)").first
    guard old != fact else { return fact.id }
    let id = try fact.write(in: db)
    library.storedHashes?.insert(fact.key)
    if old != nil || bookID.map(isNew) != true {
      try record(old == nil ? .add : .update, of: id, from: old, to: fact)
    }
    return id
  }

  package func forget(_ fact: Fact) throws {
    try db.run("DELETE FROM fact WHERE id = \(fact.id)")
    try record(.remove, of: fact.id, from: fact, to: nil)
  }

  /// Leaves a fact alone that has changed since.
  func revert(fact edit: Edit) throws {
    guard let id = edit.recordID else { throw Failure.damagedHistory }
    let current = try library.facts(where: "id = \(id)").first
    guard try current == Fact(id: id, history: edit.after) else { return }
    if let former = try Fact(id: id, history: edit.before) {
      try remember(former)
    } else if let current {
      try forget(current)
    }
  }

  private func record(_ action: Edit.Action, of id: Int, from old: Fact?, to new: Fact?) throws {
    try journal.record(
      Edit(action, .fact, id: id, before: old?.history ?? .null, after: new?.history ?? .null))
    if let fact = new ?? old, fact.kind == .sortName { try refile(person: fact.key) }
  }
}

extension Fact {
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
    self.init(kind, key: key, book: UID(parts[2]), value: Array(value))
    self.id = id
  }
}
