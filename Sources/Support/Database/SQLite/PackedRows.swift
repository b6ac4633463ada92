import Basics
import CSQLite

/// The values of many runs of one statement, with their texts in one buffer. Another thread can then bind
/// them without a copy, and without counting references to what this one made.
struct PackedRows {
  enum Value {
    case null
    case integer(Int)
    case real(Double)
    // These two are places in `bytes`.
    case text(Range<Int>)
    case blob(Range<Int>)
  }

  let statement: String
  /// How many values a row has.
  let width: Int
  private(set) var values: [Value] = []
  private(set) var bytes: [UInt8] = []

  init(like sql: SQL) {
    statement = sql.text
    width = sql.values.count
  }

  /// Returns the memory that the row takes.
  mutating func append(_ row: [ColumnValue]) -> Int {
    let start = bytes.count
    for index in row.indices {
      let end = bytes.count
      switch row[index] {
      case .null: values.append(.null)
      case .integer(let number): values.append(.integer(number))
      case .real(let number): values.append(.real(number))
      case .text(let text):
        text.withBytes { bytes += $0 }
        values.append(.text(end..<bytes.count))
      case .blob(let blob):
        bytes += blob
        values.append(.blob(end..<bytes.count))
      }
    }
    return bytes.count - start + row.count * MemoryLayout<Value>.stride
  }
}

extension PackedRows.Value {
  /// Returns SQLite's status. `bytes` must last for as long as the value is bound.
  func bind(to statement: OpaquePointer, at index: Int32, in bytes: UnsafeBufferPointer<UInt8>)
    -> Int32
  {
    switch self {
    case .null: sqlite3_bind_null(statement, index)
    case .integer(let number): sqlite3_bind_int64(statement, index, Int64(number))
    case .real(let number): sqlite3_bind_double(statement, index, number)
    case .text(let place):
      almanac_bind_text(
        statement, index, bytes.baseAddress?.advanced(by: place.lowerBound), UInt64(place.count),
        false)
    case .blob(let place):
      almanac_bind_blob(
        statement, index, bytes.baseAddress?.advanced(by: place.lowerBound), UInt64(place.count),
        false)
    }
  }
}
