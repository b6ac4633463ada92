import Basics
import JSON

/// The OpenRPC view of the methods.
package enum OpenRPC {
  private static let generalErrors: [Failure.Kind] = [
    .invalidParams, .cancelled, .limitExceeded, .storage,
  ]

  /// `exampleResults` has the result of each method's example under its name. `notifications` are
  /// those that the server sends, which OpenRPC has no place for.
  package static func document(
    info: JSON, methods: [Method], exampleResults: JSON, notifications: JSON
  ) -> JSON {
    let definitions = Definitions(referencePrefix: "#/components/schemas/")
    let described = methods.map {
      describe($0, exampleResult: exampleResults[$0.name], in: definitions)
    }
    let schemas = definitions.collected.map(JSON.Member.init).sorted { $0.key < $1.key }
    let errors = Failure.Kind.allCases.map { kind in
      JSON.Member("\(kind)", ["code": .integer(kind.rawValue), "message": .string(kind.meaning)])
    }
    return [
      "openrpc": "1.3.2", "info": info, "methods": .array(described),
      "components": ["schemas": .object(schemas), "errors": .object(errors)],
      "x-notifications": notifications,
    ]
  }

  private static func describe(_ method: Method, exampleResult: JSON, in definitions: Definitions)
    -> JSON
  {
    let declared = method.body.parameters.declarations
    definitions.isInput = true
    let params = (declared.filter(\.isRequired) + declared.filter { !$0.isRequired }).map {
      [
        "name": .string($0.name), "description": .string($0.summary),
        "required": .bool($0.isRequired), "schema": $0.schema(in: definitions),
      ] as JSON
    }
    definitions.isInput = false
    let errors = (method.errors + generalErrors).uniqued { $0 }.map {
      ["$ref": "#/components/errors/\($0)"] as JSON
    }
    let example = ((try? JSON(parsing: method.example).members) ?? []).map {
      ["name": .string($0.key), "value": $0.value] as JSON
    }
    return [
      "name": .string(method.name), "summary": .string(method.summary),
      "description": .string(method.details ?? method.summary), "paramStructure": "by-name",
      "params": .array(params),
      "result": ["name": "result", "schema": method.describeResult(definitions)],
      "errors": .array(errors),
      "examples": [
        [
          "name": .string(method.name), "params": .array(example),
          "result": ["name": "result", "value": exampleResult],
        ]
      ],
    ]
  }
}
