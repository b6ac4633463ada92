import JSON

/// One member of an object.
package struct Field<Root: Sendable>: Sendable {
  package let name: String
  package let summary: String
  /// Whether input must have it. Output has every field.
  package let isRequired: Bool
  package let describe: @Sendable (Definitions) -> JSON
  package let encode: @Sendable (Root) -> JSON
  /// Decodes a value into its place.
  package let assign: @Sendable (inout Root, JSON) throws -> Void
  /// Sets the field to what it is in the second argument.
  package let copy: @Sendable (inout Root, Root) -> Void

  /// A field that is read and written.
  package init<Value>(
    _ name: String, _ path: any WritableKeyPath<Root, Value> & Sendable, _ schema: Schema<Value>,
    _ summary: String, required: Bool = false
  ) {
    self.name = name
    self.summary = summary
    isRequired = required
    describe = schema.describe
    encode = { schema.encode($0[keyPath: path]) }
    assign = { root, json in root[keyPath: path] = try schema.decode(json) }
    copy = { root, source in root[keyPath: path] = source[keyPath: path] }
  }

  /// A field of results. As input it is checked and ignored, so a result can be sent back whole.
  package init<Value>(
    _ name: String, _ schema: Schema<Value>, _ summary: String,
    get: @escaping @Sendable (Root) -> Value
  ) {
    self.name = name
    self.summary = summary
    isRequired = false
    describe = schema.describe
    encode = { schema.encode(get($0)) }
    assign = { _, json in _ = try schema.decode(json) }
    copy = { _, _ in }
  }

  /// A field of one of `Root`'s parts, written as if it were `Root`'s own.
  package init<Part>(_ field: Field<Part>, of path: any WritableKeyPath<Root, Part> & Sendable) {
    name = field.name
    summary = field.summary
    isRequired = field.isRequired
    describe = field.describe
    encode = { field.encode($0[keyPath: path]) }
    assign = { root, json in try field.assign(&root[keyPath: path], json) }
    copy = { root, source in field.copy(&root[keyPath: path], source[keyPath: path]) }
  }
}

extension Schema {
  /// An object, whose input is decoded onto `blank`. A result-only object needs no `blank`.
  package static func object(blank: Value? = nil, _ fields: [Field<Value>]) -> Schema {
    // Kept apart from the fields, which unspecialised code would copy whole for each value.
    let names = fields.map(\.name)
    let encoders = fields.map(\.encode)
    return Schema(
      describe: { describe(fields, in: $0) },
      decode: { json in
        guard var value = blank, let members = json.inputMembers else {
          throw Mismatch(json, mustBe: "an object")
        }
        for member in members where !fields.contains(where: { $0.name == member.key }) {
          throw Mismatch.unknown(member.key, value: member.value, accepted: fields.map(\.name))
        }
        for field in fields {
          try Mismatch.under(field.name) {
            let member = json[field.name]
            if !member.isNull { return try field.assign(&value, member) }
            if field.isRequired { throw Mismatch.missing }
          }
        }
        return value
      },
      encode: { value in
        var members: [JSON.Member] = []
        members.reserveCapacity(names.count)
        for index in names.indices { members.append(.init(names[index], encoders[index](value))) }
        return .object(members)
      })
  }

  /// A result with one member, such as `{book}`.
  package func wrapped(as name: String, _ summary: String) -> Schema {
    .object([Field(name, self, summary) { $0 }])
  }

  private static func describe(_ fields: [Field<Value>], in definitions: Definitions) -> JSON {
    let properties = fields.map { field in
      let schema = field.describe(definitions)
      return JSON.Member(field.name, definitions.isBrief ? schema : schema.described(field.summary))
    }
    let required = fields.filter { $0.isRequired || !definitions.isInput }.map(\.name)
    let description: JSON = [
      "type": "object", "properties": .object(properties), "required": JSON(required),
    ]
    // Results stay open, since later versions may add members.
    return definitions.isInput ? description.adding("additionalProperties", false) : description
  }
}

extension JSON {
  /// The members of an object that a client sent. `[]` has none: Lua sends that for an empty table.
  package var inputMembers: [Member]? { self == [] ? [] : members }
}
