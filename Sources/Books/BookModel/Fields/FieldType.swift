import Basics
import JSON

/// How one kind of value is read, stored and tidied. `FieldType+Kinds.swift` has them all.
///
/// `Value` is not constrained to a protocol with requirements: the runtime would search the whole
/// program for each value's conformance, which was a quarter of the instructions of starting up.
struct FieldType<Root, Value: Sendable>: Sendable {
  var schema: Schema<Value>
  /// The same as the schema's, without its generic wrappers.
  let encode: @Sendable (Value) -> JSON
  let column: ColumnCodec<Value>
  let form: @Sendable (FieldPath<Root, Value>) -> FieldForm<Root>
  let isEmpty: @Sendable (Value) -> Bool
  var normalize: (@Sendable (Value) -> Value)?
  var forEachText: @Sendable (Value, (String) -> Void) -> Void = { _, _ in }
  /// The texts that a search looks in, where they are not all that it holds.
  var forEachSearched: (@Sendable (Value, (String) -> Void) -> Void)?
  /// Reads the history, where a value that today's schema refuses must still come back.
  var stored: Schema<Value>?
}

/// What a field holds, for formats that write some kinds of value in a way of their own.
package enum FieldForm<Root>: Sendable {
  case title(FieldPath<Root, String>)
  case text(FieldPath<Root, String?>)
  case list(FieldPath<Root, [String]>)
  case map(FieldPath<Root, [String: String]>)
  case count(FieldPath<Root, Int?>)
  case number(FieldPath<Root, Double?>)
  case date(FieldPath<Root, PartialDate?>)
  case instant(FieldPath<Root, Instant?>)
  case flag(FieldPath<Root, Bool>)
  case contributors, isbn, language, format, status, rating, readings, citationKey
  /// Anything else, which is written as its JSON.
  case json
}

struct ColumnCodec<Value: Sendable>: Sendable {
  /// Not called for NULL, which leaves the property as it starts.
  let read: @Sendable (ColumnValue) throws -> Value
  let write: @Sendable (Value) -> ColumnValue
}

extension ColumnCodec {
  /// As JSON text, or NULL when it is empty.
  static func json(_ schema: Schema<Value>) -> ColumnCodec where Value: Collection {
    ColumnCodec(
      read: { try schema.decode(JSON(parsing: $0.string)) },
      write: { $0.isEmpty ? .null : .text(schema.encode($0).text) })
  }
}

extension ColumnCodec where Value == String? {
  static var text: ColumnCodec {
    ColumnCodec(read: { $0.string }, write: { $0.map(ColumnValue.text) ?? .null })
  }
}

extension ColumnCodec where Value == [String] {
  /// A list joined with U+001F, which stored text cannot hold; NULL when it is empty.
  static var joined: ColumnCodec {
    ColumnCodec(
      read: { column in
        let text = column.string
        guard text.utf8.contains(0x1F) else { return [text] }
        return text.utf8.split(separator: 0x1F, omittingEmptySubsequences: false)
          .map { String(decoding: $0, as: UTF8.self) }
      }, write: { $0.isEmpty ? .null : .text($0.joined(separator: "\u{1F}")) })
  }
}
