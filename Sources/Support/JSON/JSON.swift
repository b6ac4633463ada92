/// A JSON value. Objects keep their order and numbers their spelling, so output is repeatable and
/// a request's id is echoed exactly.
///
/// Foundation's coders are not used: a server built on them measured slower than one in Python.
package enum JSON: Sendable, Hashable {
  case null
  case bool(Bool)
  case integer(Int)
  /// Any number that is not a plain `Int`, as it was written.
  case number(String)
  case string(String)
  case array([JSON])
  case object([Member])

  package struct Member: Sendable, Hashable {
    package var key: String
    package var value: JSON

    package init(_ key: String, _ value: JSON) {
      self.key = key
      self.value = value
    }
  }

  /// Whole values are written without a fraction, and those that JSON cannot hold as null.
  package init(_ value: Double?) {
    guard let value, value.isFinite else {
      self = .null
      return
    }
    self = Int(exactly: value).map(JSON.integer) ?? .number(value.description)
  }

  package init(_ value: String?) { self = value.map(JSON.string) ?? .null }
  package init(_ value: Int?) { self = value.map(JSON.integer) ?? .null }
  package init(_ values: [String]) { self = .array(values.map(JSON.string)) }
}

extension JSON {
  /// The member of that name (the last, if it is repeated), or nil when there is none.
  package func member(_ key: String) -> JSON? {
    guard case .object(let members) = self else { return nil }
    return members.last { $0.key == key }?.value
  }

  /// Null when the member is absent, so that look-ups can be chained.
  package subscript(key: String) -> JSON { member(key) ?? .null }

  package var isNull: Bool { if case .null = self { true } else { false } }
  package var bool: Bool? { if case .bool(let value) = self { value } else { nil } }
  package var string: String? { if case .string(let value) = self { value } else { nil } }
  package var array: [JSON]? { if case .array(let value) = self { value } else { nil } }
  package var members: [Member]? { if case .object(let value) = self { value } else { nil } }

  /// Also reads `3.0`, which many encoders write for 3.
  package var int: Int? {
    if case .integer(let value) = self { return value }
    // Past 2^53 a Double no longer tells neighbouring integers apart.
    return double.flatMap { abs($0) < 0x1p53 ? Int(exactly: $0) : nil }
  }

  /// Always finite.
  package var double: Double? {
    switch self {
    case .integer(let value): Double(value)
    case .number(let text): Double(text).flatMap { $0.isFinite ? $0 : nil }
    default: nil
    }
  }

  /// This object with one more member; any other value is returned as it is.
  package func adding(_ key: String, _ value: JSON) -> JSON {
    members.map { .object($0.filter { $0.key != key } + [Member(key, value)]) } ?? self
  }
}

extension JSON: ExpressibleByBooleanLiteral, ExpressibleByIntegerLiteral,
  ExpressibleByStringInterpolation, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral
{
  package init(booleanLiteral value: Bool) { self = .bool(value) }
  package init(integerLiteral value: Int) { self = .integer(value) }
  package init(stringLiteral value: String) { self = .string(value) }
  package init(arrayLiteral elements: JSON...) { self = .array(elements) }
  package init(dictionaryLiteral members: (String, JSON)...) {
    self = .object(members.map(Member.init))
  }
}
