import JSON

extension Schema where Value == Bool {
  package static let boolean = Schema(
    ["type": "boolean"], expected: "true or false", decode: \.bool, encode: JSON.bool)
}

extension Schema where Value == Int {
  package static let integer = Schema(
    ["type": "integer"], expected: "an integer", decode: \.int, encode: JSON.integer)

  /// Any integer, so that an id which was never given is `notFound` like an id that was removed.
  package static var id: Schema { integer }

  package static let count = integer(0...Int.max)

  package static func integer(_ range: ClosedRange<Int>) -> Schema {
    let low = range.lowerBound
    let high = range.upperBound
    return Schema(
      high == .max
        ? ["type": "integer", "minimum": .integer(low)]
        : ["type": "integer", "minimum": .integer(low), "maximum": .integer(high)],
      expected: high == .max ? "an integer of \(low) or more" : "an integer from \(low) to \(high)",
      decode: { $0.int.flatMap { range.contains($0) ? $0 : nil } }, encode: JSON.integer)
  }
}

extension Schema where Value == Double {
  package static let number = Schema(
    ["type": "number"], expected: "a number", decode: \.double, encode: { JSON($0) })

  package static func number(_ range: ClosedRange<Double>) -> Schema {
    let low = JSON(range.lowerBound)
    let high = JSON(range.upperBound)
    return Schema(
      ["type": "number", "minimum": low, "maximum": high],
      expected: "a number from \(low.text) to \(high.text)",
      decode: { $0.double.flatMap { range.contains($0) ? $0 : nil } }, encode: { JSON($0) })
  }
}

extension Schema where Value == String {
  /// Any text within the size limit, as it was sent.
  package static let string = Schema(
    ["type": "string"], expected: "a string", decode: limitedString, encode: JSON.string)

  /// Cleaned and trimmed, and not empty after that.
  package static let nonBlank = Schema(
    ["type": "string", "minLength": 1], expected: "a string that is not blank",
    decode: { try limitedString($0)?.nonBlank }, encode: JSON.string)

  /// Made absolute. A NUL would cut the path short in every system call.
  package static let path = Schema(
    ["type": "string", "minLength": 1], expected: "a file's path",
    decode: { json in
      try limitedString(json).flatMap {
        $0.isEmpty || $0.utf8.contains(0) ? nil : Files.absolute($0)
      }
    }, encode: JSON.string)

  /// The shape of a BCP 47 tag; `en_GB`, as POSIX locales spell it, becomes `en-GB`.
  package static let languageTag = Schema(
    ["type": "string"], expected: "a BCP 47 language tag such as \"en\" or \"pt-BR\"",
    decode: { json in
      guard let text = json.string, text.utf8.count <= 64 else { return nil }
      let parts = text.split(omittingEmptySubsequences: false) { $0 == "-" || $0 == "_" }
      guard let language = parts.first, (2...3).contains(language.count),
        language.allSatisfy(\.isLetter),
        parts.allSatisfy({ (1...8).contains($0.count) }),
        parts.joined().allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber) })
      else { return nil }
      return ([language.lowercased()] + parts.dropFirst().map(String.init)).joined(separator: "-")
    }, encode: JSON.string)

  package static func oneOf(_ choices: [String]) -> Schema {
    Schema(
      ["type": "string", "enum": JSON(choices)],
      expected: "one of " + choices.joined(separator: ", "),
      decode: { $0.string.flatMap { choices.contains($0) ? $0 : nil } }, encode: JSON.string)
  }

  private static func limitedString(_ json: JSON) throws -> String? {
    guard let text = json.string else { return nil }
    // Composing can make text three times as long, and what is stored must be accepted back.
    let size = text.utf8.count
    guard size <= Limits.text / 3 || size <= Limits.text && text.cleaned.utf8.count <= Limits.text
    else {
      throw Mismatch { path in
        .limitExceeded(
          "'\(path)' is longer than \(Limits.describe(Limits.text)). Shorten it.",
          limit: Limits.text
        ).with("param", .string(path))
      }
    }
    return text
  }
}

extension Schema where Value == Instant {
  package static let instant = Schema(
    ["type": "string", "format": "date-time"],
    expected: "an ISO 8601 time such as \"2026-03-14T09:26:53Z\"",
    decode: \.instant, encode: { .string($0.iso8601) })
}

extension Schema where Value == JSON {
  /// Passed through unchecked.
  package static func json(_ description: JSON) -> Schema {
    Schema(describe: { _ in description }, decode: { $0 }, encode: { $0 })
  }
}

extension Schema where Value: CaseIterable & RawRepresentable<String> & SendableMetatype {
  /// One of an enumeration's cases, by its raw value.
  package static var choice: Schema {
    Schema(
      ["type": "string", "enum": JSON(Value.allCases.map(\.rawValue))],
      expected: "one of " + Value.allCases.map(\.rawValue).joined(separator: ", "),
      decode: { $0.string.flatMap(Value.init(rawValue:)) }, encode: { .string($0.rawValue) })
  }
}

extension Schema where Value == [String: String] {
  /// Written with sorted keys.
  package static let textMap = Schema(
    ["type": "object", "additionalProperties": ["type": "string"]],
    expected: "an object whose values are strings",
    decode: { json in
      guard let members = json.inputMembers else { return nil }
      var map: [String: String] = [:]
      for member in members where !member.value.isNull {
        try Mismatch.under(member.key.excerpt) {
          let key = try Schema<String>.string.decode(.string(member.key))
          map[key] = try Schema<String>.string.decode(member.value)
        }
      }
      return map
    },
    encode: { map in
      .object(map.isEmpty ? [] : map.map { .init($0, .string($1)) }.sorted { $0.key < $1.key })
    })
}

extension Schema {
  package static func array<Element>(_ element: Schema<Element>) -> Schema
  where Value == [Element] {
    Schema(
      describe: { ["type": "array", "items": element.describe($0)] },
      decode: { json in
        guard let elements = json.array else { throw Mismatch(json, mustBe: "an array") }
        return try elements.enumerated().map { index, json in
          try Mismatch.under("[\(index)]") { try element.decode(json) }
        }
      }, encode: { .array($0.map(element.encode)) })
  }
}

extension Schema where Value == UID {
  package static let uid = Schema(
    ["type": "string", "format": "uuid"], expected: "a UUID, as Almanac gave it",
    decode: { $0.string.flatMap(UID.init) }, encode: { .string($0.text) })
}

extension Schema where Value == Failure? {
  /// A JSON-RPC error object inside a result, or null.
  package static let failure = Schema<JSON>.json([
    "type": "object",
    "properties": [
      "code": ["type": "integer"], "message": ["type": "string"], "data": ["type": "object"],
    ],
    "required": ["code", "message", "data"],
  ]).nullable.map(decode: { _ in nil }, encode: { (failure: Failure?) in failure?.json })
}
