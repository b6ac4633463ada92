import Basics

package protocol SQLBindable: Sendable {
  var sqlValue: ColumnValue { get }
}

extension Int: SQLBindable {
  package var sqlValue: ColumnValue { .integer(self) }
}

extension Bool: SQLBindable {
  package var sqlValue: ColumnValue { .integer(self ? 1 : 0) }
}

extension Double: SQLBindable {
  package var sqlValue: ColumnValue { .real(self) }
}

extension String: SQLBindable {
  package var sqlValue: ColumnValue { .text(self) }
}

extension [UInt8]: SQLBindable {
  package var sqlValue: ColumnValue { .blob(self) }
}

extension Optional: SQLBindable where Wrapped: SQLBindable {
  package var sqlValue: ColumnValue { self?.sqlValue ?? .null }
}

/// A statement and its values. Whatever is interpolated is bound, so text stays text; only another
/// `SQL`, or `\(raw:)`, becomes part of the statement.
package struct SQL: Sendable, ExpressibleByStringInterpolation {
  var text: String
  var values: [ColumnValue] = []

  package struct StringInterpolation: StringInterpolationProtocol {
    fileprivate var sql = SQL(stringLiteral: "")

    package init(literalCapacity: Int, interpolationCount: Int) {
      sql.text.reserveCapacity(literalCapacity + interpolationCount)
      sql.values.reserveCapacity(interpolationCount)
    }

    package mutating func appendLiteral(_ literal: String) { sql.text += literal }
    package mutating func appendInterpolation(raw text: String) { sql.text += text }

    package mutating func appendInterpolation(_ value: (some SQLBindable)?) {
      bind(value?.sqlValue ?? .null)
    }

    // The generic one costs more than SQLite takes to bind the value.
    package mutating func appendInterpolation(_ value: Int) { bind(.integer(value)) }
    package mutating func appendInterpolation(_ value: String) { bind(.text(value)) }
    package mutating func appendInterpolation(_ value: Int?) { bind(value?.sqlValue ?? .null) }
    package mutating func appendInterpolation(_ value: String?) { bind(value?.sqlValue ?? .null) }
    package mutating func appendInterpolation(_ value: Bool) { bind(value.sqlValue) }

    private mutating func bind(_ value: ColumnValue) {
      sql.text += "?"
      sql.values.append(value)
    }

    package mutating func appendInterpolation(_ part: SQL) {
      sql.text += part.text
      sql.values += part.values
    }
  }

  package init(stringLiteral text: String) { self.text = text }
  package init(stringInterpolation: StringInterpolation) { self = stringInterpolation.sql }

  /// For a long statement on a hot path, whose text is built once.
  package init(text: String, values: [ColumnValue]) {
    self.text = text
    self.values = values
  }
}

extension [SQL] {
  package func joined(separator: String) -> SQL {
    SQL(text: map(\.text).joined(separator: separator), values: flatMap(\.values))
  }
}

extension Window {
  package var sql: SQL { "LIMIT \(limit) OFFSET \(offset)" }
}
