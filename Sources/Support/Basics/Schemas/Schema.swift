import JSON

/// Reads, writes and describes one type, so that the three cannot drift apart.
package struct Schema<Value: Sendable>: Sendable {
  /// The JSON Schema, in the keywords that drafts 7 and 2020-12 share.
  package let describe: @Sendable (Definitions) -> JSON
  package let decode: @Sendable (JSON) throws -> Value
  package let encode: @Sendable (Value) -> JSON

  package init(
    describe: @escaping @Sendable (Definitions) -> JSON,
    decode: @escaping @Sendable (JSON) throws -> Value,
    encode: @escaping @Sendable (Value) -> JSON
  ) {
    self.describe = describe
    self.decode = decode
    self.encode = encode
  }

  /// A value with no parts. `expected` completes "… must be", for when `decode` returns nil.
  package init(
    _ description: @autoclosure @escaping @Sendable () -> JSON,
    expected: @autoclosure @escaping @Sendable () -> String,
    decode: @escaping @Sendable (JSON) throws -> Value?,
    encode: @escaping @Sendable (Value) -> JSON
  ) {
    self.init(
      describe: { _ in description() },
      decode: { json in
        guard let value = try decode(json) else { throw Mismatch(json, mustBe: expected()) }
        return value
      }, encode: encode)
  }

  package var nullable: Schema<Value?> {
    Schema<Value?>(
      describe: { describe($0).allowingNull },
      decode: { $0.isNull ? nil : try decode($0) },
      encode: { if let value = $0 { encode(value) } else { .null } })
  }

  /// For a property that is nil only until it is given, so that a result never has it as null.
  package var optional: Schema<Value?> {
    Schema<Value?>(describe: describe, decode: nullable.decode, encode: nullable.encode)
  }

  /// The same JSON as another Swift type.
  package func map<Other>(
    decode convert: @escaping @Sendable (Value) throws -> Other,
    encode revert: @escaping @Sendable (Other) -> Value
  ) -> Schema<Other> {
    Schema<Other>(
      describe: describe, decode: { try convert(decode($0)) }, encode: { encode(revert($0)) })
  }

  /// A brief description gives only this schema's type, because the summary says where to look.
  package var abridged: Schema {
    Schema(
      describe: { $0.isBrief ? ["type": describe($0)["type"]] : describe($0) }, decode: decode,
      encode: encode)
  }

  /// Described once under `name`, and referred to wherever it is used.
  package func named(_ name: String, _ summary: String) -> Schema {
    Schema(
      describe: { definitions in
        definitions.isBrief
          ? describe(definitions)
          : definitions.define(name) { describe(definitions).described(summary) }
      }, decode: decode, encode: encode)
  }
}

/// Collects the named schemas of a document.
package final class Definitions {
  /// What clients send may leave out members that results always have.
  package var isInput = false
  /// For a model, which pays by the word: the members of objects go undescribed.
  package var isBrief = false
  package private(set) var collected: [String: JSON] = [:]
  private let referencePrefix: String?

  /// With no prefix, named schemas are written out in place.
  package init(referencePrefix: String? = nil) { self.referencePrefix = referencePrefix }

  func define(_ name: String, _ describe: () -> JSON) -> JSON {
    let description = describe()
    guard let referencePrefix else { return description }
    let name = isInput && description.member("properties") != nil ? name + "Input" : name
    collected[name] = description
    return ["$ref": .string(referencePrefix + name)]
  }
}

extension JSON {
  /// This JSON Schema with a description. Draft 7 ignores whatever stands beside a `$ref`.
  package func described(_ summary: String) -> JSON {
    (member("$ref") == nil ? self : ["allOf": [self]]).adding("description", .string(summary))
  }

  /// This JSON Schema, widened to accept null.
  package var allowingNull: JSON {
    let null: JSON = ["type": "null"]
    if let choices = self["anyOf"].array {
      return choices.contains(null) ? self : adding("anyOf", .array(choices + [null]))
    }
    guard let type = member("type") else { return ["anyOf": [self, null]] }
    let types = type.array ?? [type]
    if types.contains("null") { return self }
    let widened = members?.map { member in
      switch member.key {
      case "type": Member("type", .array(types + ["null"]))
      case "enum": Member("enum", .array((member.value.array ?? []) + [.null]))
      default: member
      }
    }
    return .object(widened ?? [])
  }
}
