import Basics
import JSON

/// Reads `return { … }`, a Lua file that only holds data, without running it. A table becomes an
/// object whose number keys are written out. Lua itself would run whatever else a file held.
struct LuaReader {
  private static let deepest = 50
  private static let escapes: [UInt8: UInt8] = [
    0x61: 7, 0x62: 8, 0x66: 12, 0x6E: 10, 0x72: 13, 0x74: 9, 0x76: 11,
  ]

  private var cursor: TextCursor

  static func read(_ file: TextFile) throws -> JSON {
    var reader = LuaReader(cursor: TextCursor(file))
    guard try reader.word() == "return", try reader.next() == UInt8(ascii: "{") else {
      throw reader.unexpected("\"return {\"")
    }
    let table = try reader.value(depth: 0)
    guard try reader.next() == nil else { throw reader.unexpected("the end") }
    return table
  }

  private mutating func value(depth: Int) throws -> JSON {
    switch try next().map(Unicode.Scalar.init) {
    case "{": return try table(depth: depth + 1)
    case "\"", "'": return .string(try string())
    default: return try literal(word())
    }
  }

  private func literal(_ word: String) throws -> JSON {
    if let value = Bool(word) { return .bool(value) }
    if let value = Int(word) { return .integer(value) }
    if let value = Double(word) { return value.isFinite ? JSON(value) : .null }
    guard word == "nil" else { throw unexpected("a plain value") }
    return .null
  }

  private mutating func table(depth: Int) throws -> JSON {
    guard depth <= Self.deepest else {
      throw cursor.file.failure("its tables are nested too deeply")
    }
    var members = [JSON.Member]()
    var count = 0
    try expect("{")
    while try !take("}") {
      var key: String?
      var item: JSON?
      if try take("[") {
        let given = try value(depth: depth)
        key = given.string ?? given.text
        try expect("]")
        try expect("=")
      } else if try next()?.lowercased.isLowercaseLetter == true {
        let word = try word()
        if try take("=") { key = word } else { item = try literal(word) }
      }
      if key == nil { count += 1 }
      members.append(JSON.Member(key ?? String(count), try item ?? value(depth: depth)))
      guard try take(",") || take(";") || next() == UInt8(ascii: "}") else {
        throw unexpected("a comma")
      }
    }
    return .object(members)
  }

  /// A backslash may stand before a real line end.
  private mutating func string() throws -> String {
    guard let quote = try cursor.peek() else { throw unexpected("a text") }
    cursor.advance()
    var bytes: [UInt8] = []
    while let byte = try cursor.peek() {
      cursor.advance()
      if byte == quote { return String(utf8: bytes) }
      guard byte == .backslash, let escaped = try cursor.peek() else {
        bytes.append(byte)
        continue
      }
      if escaped.isDigit {
        bytes.append(UInt8(try run(of: \.isDigit, atMost: 3)) ?? UInt8(ascii: "?"))
      } else {
        cursor.advance()
        let isHex = escaped == UInt8(ascii: "x")
        bytes.append(
          isHex
            ? UInt8(try run(of: { _ in true }, atMost: 2), radix: 16) ?? UInt8(ascii: "?")
            : Self.escapes[escaped] ?? escaped)
      }
    }
    throw unexpected("a closing quote")
  }

  /// A name or a number.
  private mutating func word() throws -> String {
    _ = try next()
    return try run(
      of: { $0.isDigit || $0.lowercased.isLowercaseLetter || "_.+-".utf8.contains($0) }, atMost: 100
    )
  }

  private mutating func run(of isPart: (UInt8) -> Bool, atMost count: Int) throws -> String {
    String(utf8: try cursor.take(upTo: count, while: isPart))
  }

  /// The next byte that is no white space and in no comment.
  private mutating func next() throws -> UInt8? {
    while true {
      let byte = try cursor.skip(while: \.isWhiteSpace)
      var ahead = cursor
      guard try ahead.take(UInt8(ascii: "-")), try ahead.take(UInt8(ascii: "-")) else {
        return byte
      }
      try cursor.skip { !$0.isLineEnd }
    }
  }

  private mutating func take(_ symbol: Unicode.Scalar) throws -> Bool {
    try next() != nil && cursor.take(UInt8(ascii: symbol))
  }

  private mutating func expect(_ symbol: Unicode.Scalar) throws {
    guard try take(symbol) else { throw unexpected("'\(symbol)'") }
  }

  private func unexpected(_ expected: String) -> Failure {
    cursor.file.failure(
      "it is damaged, or is Lua that holds more than data: \(expected) is missing")
  }
}
