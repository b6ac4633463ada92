import Basics
import JSON

/// One property of a book or a note, with all that is derived from it. It is a class, since copying a
/// struct of so many closures for each field was a fifth of the time of an edit.
package final class RecordField<Root: Sendable>: Sendable {
  package enum Role: Sendable {
    /// Part of what a service knows of a book, and never empty.
    case required
    /// Part of what a service knows of a book.
    case info
    /// The user's own.
    case personal
    /// Set by the library. It travels with an export, but cannot be edited.
    case managed
    /// Means something only in this library, so input is checked and ignored.
    case local
  }

  /// The columns of the search index. Only `searchLibrary` looks in `details`.
  package enum Search: Sendable { case title, authors, other, details }

  package let name: String
  package let json: Field<Root>
  package let role: Role
  package let form: FieldForm<Root>
  let path: any PartialKeyPath<Root> & Sendable
  package let search: Search?

  // These take the record `inout` even to read it, as Swift would copy it whole for each field.
  package let encode: @Sendable (inout Root) -> JSON
  package let restore: @Sendable (inout Root, JSON) throws -> Void
  package let read: @Sendable (inout Root, ColumnValue) throws -> Void
  package let columnValue: @Sendable (inout Root) -> ColumnValue
  let normalize: (@Sendable (inout Root) -> Void)?
  let mergeRule: MergeRule<Root>
  /// The field that is merged with it as one value.
  let partnerName: String?
  let forEachText: @Sendable (inout Root, (String) -> Void) -> Void
  /// The texts that a search finds it by.
  package let forEachSearched: @Sendable (inout Root, (String) -> Void) -> Void
  package let isEmpty: @Sendable (inout Root) -> Bool
  let copy: @Sendable (_ to: inout Root, _ from: inout Root) -> Void
  let isEqual: @Sendable (inout Root, inout Root) -> Bool

  init<Value: Equatable>(
    _ name: String, _ path: FieldPath<Root, Value>, _ type: FieldType<Root, Value>,
    _ summary: String,
    role: Role = .personal, search: Search? = nil, merge: MergeRule<Root>? = nil
  ) {
    let property = StoredProperty(path)
    json =
      role == .local
      ? Field(name, type.schema, summary) { $0[keyPath: path] }
      : Field(name, path, type.schema, summary, required: role == .required)
    self.name = name
    self.role = role
    self.path = path
    self.search = search
    form = type.form(path)
    let encodeValue = type.encode
    let column = type.column
    encode = { encodeValue(property.get(&$0)) }
    let stored = type.stored ?? type.schema
    restore = { root, json in root[keyPath: path] = try stored.decode(json) }
    read = { root, value in try property.modify(&root) { $0 = try column.read(value) } }
    columnValue = { column.write(property.get(&$0)) }
    if let normalize = type.normalize {
      self.normalize = { root in property.modify(&root) { $0 = normalize($0) } }
    } else {
      normalize = nil
    }
    mergeRule = merge ?? (role == .managed || role == .local ? .unmerged : .whole)
    if case .value(let rule) = mergeRule {
      partnerName = rule.partner?.name
    } else {
      partnerName = nil
    }
    let texts = type.forEachText
    let isEmptyValue = type.isEmpty
    forEachText = { texts(property.get(&$0), $1) }
    let searched = type.forEachSearched ?? texts
    forEachSearched = { searched(property.get(&$0), $1) }
    isEmpty = { isEmptyValue(property.get(&$0)) }
    copy = { root, source in property.modify(&root) { $0 = property.get(&source) } }
    isEqual = { property.get(&$0) == property.get(&$1) }
  }
}

package typealias FieldPath<Root, Value> = any WritableKeyPath<Root, Value> & Sendable

/// Reaches a stored property by its offset: going through key paths took 40% of the instructions
/// of reading a book.
private struct StoredProperty<Root, Value>: Sendable {
  private let path: FieldPath<Root, Value>
  private let offset: Int?

  init(_ path: FieldPath<Root, Value>) {
    self.path = path
    offset = MemoryLayout<Root>.offset(of: path)
  }

  @inline(__always)
  func get(_ root: inout Root) -> Value {
    withUnsafePointer(to: &root) { root in
      guard let offset else { return root.pointee[keyPath: path] }
      return (UnsafeRawPointer(root) + offset).assumingMemoryBound(to: Value.self).pointee
    }
  }

  @inline(__always)
  func modify(_ root: inout Root, _ body: (inout Value) throws -> Void) rethrows {
    guard let offset else { return try body(&root[keyPath: path]) }
    try withUnsafeMutablePointer(to: &root) {
      try body(&(UnsafeMutableRawPointer($0) + offset).assumingMemoryBound(to: Value.self).pointee)
    }
  }
}

/// The bytes of text in a record.
package struct TextSize: Sendable {
  /// Its JSON cannot be shorter than this.
  package var total = 0
  package var longest = 0
}

extension Array {
  func json<Root>(_ roles: RecordField<Root>.Role...) -> [Field<Root>]
  where Element == RecordField<Root> {
    filter { roles.contains($0.role) }.map(\.json)
  }

  func normalizing<Root>(_ root: Root) -> Root where Element == RecordField<Root> {
    var root = root
    for index in indices { self[index].normalize?(&root) }
    return root
  }

  func size<Root>(of root: Root) -> TextSize where Element == RecordField<Root> {
    var root = root
    var size = TextSize()
    for index in indices {
      self[index].forEachText(&root) { text in
        size.total += text.utf8.count + 3
        size.longest = Swift.max(size.longest, text.utf8.count)
      }
    }
    return size
  }
}

extension Schema {
  /// The object of these fields, written through their own encoders, which are quicker.
  static func record(blank: Value, _ fields: [RecordField<Value>]) -> Schema {
    let object = object(blank: blank, fields.map(\.json))
    let names = fields.map(\.name)
    let encoders = fields.map(\.encode)
    return Schema(describe: object.describe, decode: object.decode) { value in
      var value = value
      return .object(names.indices.map { JSON.Member(names[$0], encoders[$0](&value)) })
    }
  }
}
