import Basics
import JSON
import RPC

/// What a parameter's schema says of its values, for reading them from the command line.
struct ValueType {
  /// Each type that a value may have, with its part of the schema.
  private let alternatives: [(name: String, schema: JSON)]

  init(_ schema: JSON) {
    if let parts = schema["anyOf"].array ?? schema["allOf"].array {
      alternatives = parts.flatMap { ValueType($0).alternatives }
    } else {
      let names = (schema["type"].array ?? [schema["type"]]).compactMap(\.string)
      alternatives = names.filter { $0 != "null" }.map { ($0, schema) }
    }
  }

  init(of parameter: Parameters.Declaration) { self.init(parameter.schema(in: Definitions())) }

  var names: [String] { alternatives.map(\.name) }
  var choices: [String] {
    alternatives.flatMap { $0.schema["enum"].array ?? [] }.compactMap(\.string)
  }
  var fallback: JSON? { alternatives.first?.schema.member("default") }

  /// For a list, the type of its items.
  var items: ValueType? {
    names == ["array"] ? alternatives.first.map { ValueType($0.schema["items"]) } : nil
  }

  /// "integer|string", or "list of books|notes".
  var description: String {
    items.map { "list of " + $0.description }
      ?? (choices.isEmpty ? names : choices).joined(separator: "|")
  }

  /// A text that fits no type stays text, for the method to say what is wrong with it.
  func value(of text: String) -> JSON {
    let parsed = try? JSON(parsing: text)
    if names.contains("object"), let parsed, parsed.members != nil { return parsed }
    for name in names {
      switch (name, parsed) {
      case ("string", _): return .string(choice(spelt: text) ?? text)
      case ("boolean", .bool(let value)): return .bool(value)
      case ("integer", .integer(let value)), ("number", .integer(let value)): return .integer(value)
      case ("number", .number(let digits)): return .number(digits)
      default: continue
      }
    }
    return .string(text)
  }

  /// What one mention adds to a list: an item, a JSON array, or choices with commas between them.
  func listedValues(in text: String) -> [JSON] {
    if text.isEmpty { return [] }
    if let list = (try? JSON(parsing: text))?.array { return list }
    return (choices.isEmpty ? [text] : text.split(separator: ",").map(String.init)).map(value(of:))
  }

  /// A shell's user writes `to-read` for `toRead`.
  private func choice(spelt text: String) -> String? {
    choices.first { $0 == text } ?? choices.first { $0.kebabCased == text.kebabCased }
  }
}
