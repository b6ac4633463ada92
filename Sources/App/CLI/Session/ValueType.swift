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

  /// An object with keys of the user's own.
  var isMap: Bool { alternatives.first?.schema["additionalProperties"].members != nil }

  /// From every mention of an option. `KEY=` takes a key out of the `saved` map.
  func value(of texts: [String], over saved: JSON) -> JSON {
    if let items { return .array(texts.flatMap(items.listedValues)) }
    guard isMap,
      let entries = alternatives.first.map({ ValueType($0.schema["additionalProperties"]) }),
      texts.allSatisfy({ !$0.hasPrefix("{") && $0.contains("=") })
    else { return value(of: texts.joined(separator: " ")) }
    return texts.compactMap { $0.halves(at: "=") }.reduce(saved.isNull ? [:] : saved) {
      map, entry in
      entry.1.isEmpty ? map.removing([entry.0]) : map.adding(entry.0, entries.value(of: entry.1))
    }
  }

  /// A text that fits no type stays text, for the method to say what is wrong with it.
  func value(of text: String) -> JSON {
    let parsed = try? JSON(parsing: text)
    if names.contains("object"), let parsed, parsed.members != nil { return parsed }
    if names == ["object"], !text.hasPrefix("{"), let record = record(from: text) { return record }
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

  /// The short forms of a reading, a contributor and a loan.
  private func record(from text: String) -> JSON? {
    let keys = alternatives.first?.schema["properties"] ?? .null
    if keys.member("finished") != nil {
      let (start, end) = text.halves(at: "/") ?? ("", text)
      return ["started": JSON(start.nonBlank), "finished": JSON(end == ".." ? nil : end.nonBlank)]
    }
    if keys.member("role") != nil {
      let match = text.wholeMatch(of: /(.{1,500})\(([^()]{1,100})\)\s?/)
      return [
        "name": .string(match.map { String($0.1) } ?? text),
        "role": JSON(match.map { String($0.2) }),
      ]
    }
    return keys.member("to") == nil ? nil : ["to": .string(text)]
  }

  /// `to-read` and `to read` are `toRead`, and a table's heading is its key.
  private func choice(spelt text: String) -> String? {
    let headings = [
      "year": "published", "author": "authors", "authors": "author", "key": "citationKey",
      "tag": "tags",
    ]
    func letters(_ name: String) -> String { name.lowercased().filter { !" -_".contains($0) } }
    return choices.first { $0 == text } ?? choices.first { letters($0) == letters(text) }
      ?? choices.first { $0 == headings[letters(text)] }
  }
}
