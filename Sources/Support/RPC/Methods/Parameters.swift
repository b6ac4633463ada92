import Basics
import JSON

/// A declared parameter. A handler can read only those it declared, as `call[parameter]`.
package struct Parameter<Value>: Sendable {
  let read: @Sendable (_ params: JSON) throws -> Value
}

/// Parameters that are the fields of one value, such as a book.
package struct FieldParameters<Root: Sendable>: Sendable {
  fileprivate let fields: [Field<Root>]
  fileprivate let defaults: Root?

  /// The names that `params` has, each with whether it is null.
  func given(in params: JSON) -> [String: Bool] {
    fields.reduce(into: [:]) { $0[$1.name] = params.member($1.name)?.isNull }
  }

  package func apply(_ params: JSON, to root: inout Root) throws {
    for field in fields {
      guard let value = params.member(field.name) else { continue }
      if !value.isNull {
        try field.assign(&root, value)
      } else if let defaults {
        field.copy(&root, defaults)
      }
    }
  }
}

/// The parameters of one method, in the order they were declared.
package struct Parameters: Sendable {
  package struct Declaration: Sendable {
    package let name: String
    package let summary: String
    package let isRequired: Bool
    var isNullable = true
    let describe: @Sendable (Definitions) -> JSON
    let check: @Sendable (JSON) throws -> Void
  }

  package static let progressTokenName = "progressToken"
  package static let snapshotName = "snapshot"

  package init() {}

  package private(set) var declarations: [Declaration] = []
  /// The message of the first progress report, if the method makes any.
  private(set) var progressMessage: String?

  package mutating func required<Value>(
    _ name: String, _ schema: Schema<Value>, _ summary: String
  ) -> Parameter<Value> {
    declare(name, schema, summary, isRequired: true)
    return Parameter { try schema.decode($0[name]) }
  }

  package mutating func optional<Value>(
    _ name: String, _ schema: Schema<Value>, _ summary: String
  ) -> Parameter<Value?> {
    declare(name, schema, summary, isRequired: false)
    return Parameter { params in
      let value = params[name]
      return value.isNull ? nil : try schema.decode(value)
    }
  }

  package mutating func optional<Value>(
    _ name: String, _ schema: Schema<Value>, default fallback: Value, _ summary: String
  ) -> Parameter<Value> {
    let withDefault = Schema(
      describe: { schema.describe($0).adding("default", schema.encode(fallback)) },
      decode: schema.decode, encode: schema.encode)
    let given = optional(name, withDefault, summary)
    return Parameter { try given.read($0) ?? fallback }
  }

  /// An optional parameter for each field. Null means absent; with `nullClears` it puts back the
  /// value in `blank`, except in a required field.
  package mutating func fields<Root>(
    _ fields: [Field<Root>], blank: Root, nullClears: Bool = false
  ) -> FieldParameters<Root> {
    declarations += fields.map { field in
      Declaration(
        name: field.name, summary: field.summary, isRequired: false,
        isNullable: !(nullClears && field.isRequired), describe: field.describe,
        check: { json in
          var scratch = blank
          try field.assign(&scratch, json)
        })
    }
    return FieldParameters(fields: fields, defaults: nullClears ? blank : nil)
  }

  /// Accepts `progressToken`. `message` says what the method starts by doing.
  package mutating func progress(_ message: String) {
    progressMessage = message
    declare(
      Self.progressTokenName, Self.token, "Any string or integer, to receive `$/progress` with it.",
      isRequired: false)
  }

  /// Accepts `snapshot`, for a method that changes nothing in the library.
  package mutating func snapshot() {
    _ = optional(
      Self.snapshotName, .boolean, default: false,
      "Waits for no earlier request.")
  }

  package static let token = Schema<JSON>(
    ["type": ["string", "integer"]], expected: "a string or an integer",
    decode: { $0.string != nil || $0.int != nil ? $0 : nil }, encode: { $0 })

  private mutating func declare<Value>(
    _ name: String, _ schema: Schema<Value>, _ summary: String, isRequired: Bool
  ) {
    declarations.append(
      Declaration(
        name: name, summary: summary, isRequired: isRequired, isNullable: !isRequired,
        describe: schema.describe, check: { _ = try schema.decode($0) }))
  }

  /// As the JSON Schema of one object.
  package func describe(in definitions: Definitions, without omitted: Set<String> = []) -> JSON {
    let declared = declarations.filter { !omitted.contains($0.name) }
    let properties = declared.map { parameter in
      JSON.Member(parameter.name, parameter.schema(in: definitions).described(parameter.summary))
    }
    return [
      "type": "object", "properties": .object(properties),
      "required": JSON(declared.filter(\.isRequired).map(\.name)), "additionalProperties": false,
    ]
  }

  /// For one parameter whose members are these.
  package var asObject: Schema<JSON> {
    Schema(
      describe: { describe(in: $0) },
      decode: { json in
        guard let members = json.inputMembers else { throw Mismatch(json, mustBe: "an object") }
        try check(members)
        return json
      }, encode: { $0 })
  }

  /// Checks everything before the request takes its turn, so a bad one delays no other.
  func validate(_ params: JSON) throws {
    let meansNone = params.isNull || params.array.map { $0 == [] || $0 == [.null] } ?? false
    guard let members = meansNone ? [] : params.members else {
      let names = declarations.map(\.name).joined(separator: ", ")
      throw Failure(
        .invalidParams,
        "Parameters go by name, in an object. "
          + (names.isEmpty ? "None are accepted." : "Accepted: \(names)."))
    }
    try Mismatch.reported { try check(members) }
  }

  private func check(_ members: [JSON.Member]) throws {
    for member in members {
      guard let declaration = declarations.first(where: { $0.name == member.key }) else {
        throw Mismatch.unknown(member.key, value: member.value, accepted: declarations.map(\.name))
      }
      if member.value.isNull, declaration.isNullable { continue }
      try Mismatch.under(member.key) { try declaration.check(member.value) }
    }
    for declaration in declarations where declaration.isRequired {
      if !members.contains(where: { $0.key == declaration.name }) {
        try Mismatch.under(declaration.name) { throw Mismatch.missing }
      }
    }
  }
}

extension Parameters.Declaration {
  package func schema(in definitions: Definitions) -> JSON {
    isNullable ? describe(definitions).allowingNull : describe(definitions)
  }
}
