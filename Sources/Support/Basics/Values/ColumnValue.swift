/// A value as a column of a table holds it. It lets a model say how it is stored without knowing SQL.
package enum ColumnValue: Sendable, Equatable {
  case null
  case integer(Int)
  case real(Double)
  case text(String)
  case blob([UInt8])

  // The tables are STRICT, so a column holds no other type than its own.

  package var int: Int { if case .integer(let number) = self { number } else { 0 } }

  package var double: Double { if case .real(let number) = self { number } else { 0 } }

  package var string: String { if case .text(let text) = self { text } else { "" } }

  package var bytes: [UInt8] { if case .blob(let bytes) = self { bytes } else { [] } }
}
