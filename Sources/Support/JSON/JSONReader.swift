package struct JSONError: Error, Sendable, CustomStringConvertible {
  package let problem: String
  package let offset: Int
  /// The limit that the document is past, if it is otherwise JSON so far.
  package let limit: Int?
  /// The members of the outermost object that were read before the fault.
  package let membersRead: JSON

  package var description: String { "\(problem) at byte \(offset)" }
}

extension JSON {
  package static let maximumDepth = 64

  /// Reads one RFC 8259 document. An escape naming half a surrogate pair becomes U+FFFD.
  /// A value takes far more room in memory than in the text, so `maxValues` is what bounds the memory.
  package init(parsing bytes: [UInt8], maxValues: Int = .max) throws(JSONError) {
    self = try bytes.withUnsafeBufferPointer { buffer throws(JSONError) in
      var reader = JSONReader(bytes: buffer, maxValues: maxValues)
      return try reader.document()
    }
  }

  package init(parsing text: String) throws(JSONError) {
    try self.init(parsing: Array(text.utf8))
  }
}

private struct JSONReader {
  let bytes: UnsafeBufferPointer<UInt8>
  let maxValues: Int
  var offset = 0
  var valueCount = 0

  /// Zero at the end, which is valid nowhere in a document.
  var next: UInt8 { offset < bytes.count ? bytes[offset] : 0 }

  mutating func document() throws(JSONError) -> JSON {
    let value = try value(depth: 0)
    skipSpace()
    guard offset == bytes.count else { throw fault("more text after the value") }
    return value
  }

  mutating func value(depth: Int) throws(JSONError) -> JSON {
    valueCount += 1
    guard valueCount <= maxValues else {
      throw JSONError(
        problem: "made of more than \(maxValues) values", offset: offset, limit: maxValues,
        membersRead: .null)
    }
    skipSpace()
    switch next {
    case UInt8(ascii: "{"): return try object(depth: depth + 1)
    case UInt8(ascii: "["): return try array(depth: depth + 1)
    case UInt8(ascii: "\""): return .string(try string())
    case UInt8(ascii: "t"): return try word("true", .bool(true))
    case UInt8(ascii: "f"): return try word("false", .bool(false))
    case UInt8(ascii: "n"): return try word("null", .null)
    default: return try number()
    }
  }

  mutating func object(depth: Int) throws(JSONError) -> JSON {
    try open(depth: depth)
    if take("}") { return .object([]) }
    var members: [JSON.Member] = []
    members.reserveCapacity(4)
    do throws(JSONError) {
      repeat {
        skipSpace()
        guard next == UInt8(ascii: "\"") else { throw fault("expected a key in double quotes") }
        let key = try string()
        skipSpace()
        guard take(":") else { throw fault("expected ':'") }
        members.append(JSON.Member(key, try value(depth: depth)))
        skipSpace()
      } while take(",")
      guard take("}") else { throw fault("expected ',' or '}'") }
    } catch {
      throw JSONError(
        problem: error.problem, offset: error.offset, limit: error.limit,
        membersRead: depth == 1 ? .object(members) : .null)
    }
    return .object(members)
  }

  mutating func array(depth: Int) throws(JSONError) -> JSON {
    try open(depth: depth)
    if take("]") { return .array([]) }
    var elements: [JSON] = []
    repeat {
      elements.append(try value(depth: depth))
      skipSpace()
    } while take(",")
    guard take("]") else { throw fault("expected ',' or ']'") }
    return .array(elements)
  }

  mutating func open(depth: Int) throws(JSONError) {
    guard depth <= JSON.maximumDepth else {
      throw JSONError(
        problem: "nested more than \(JSON.maximumDepth) deep", offset: offset,
        limit: JSON.maximumDepth,
        membersRead: .null)
    }
    offset += 1
    skipSpace()
  }

  mutating func word(_ spelling: String, _ value: JSON) throws(JSONError) -> JSON {
    guard bytes[offset...].starts(with: spelling.utf8) else { throw fault("expected a value") }
    offset += spelling.utf8.count
    return value
  }

  mutating func number() throws(JSONError) -> JSON {
    let start = offset
    _ = take("-")
    guard take("0") || skipDigits() else { throw fault("expected a value") }
    let integerEnd = offset
    if take("."), !skipDigits() { throw fault("expected a digit") }
    if take("e") || take("E") {
      _ = take("+") || take("-")
      guard skipDigits() else { throw fault("expected a digit") }
    }
    let text = String(decoding: UnsafeBufferPointer(rebasing: bytes[start..<offset]), as: UTF8.self)
    if offset == integerEnd, text != "-0", let value = Int(text) { return .integer(value) }
    return .number(text)
  }

  mutating func string() throws(JSONError) -> String {
    offset += 1
    var text = try unescapedRun()
    while take("\\") {
      text.unicodeScalars.append(try escape())
      text += try unescapedRun()
    }
    guard take("\"") else { throw fault("a control character must be escaped in a string") }
    return text
  }

  mutating func unescapedRun() throws(JSONError) -> String {
    let start = offset
    var allBits: UInt8 = 0
    while next >= 0x20, next != UInt8(ascii: "\""), next != UInt8(ascii: "\\") {
      allBits |= next
      offset += 1
    }
    let run = UnsafeBufferPointer(rebasing: bytes[start..<offset])
    if allBits < 0x80 { return String(decoding: run, as: UTF8.self) }
    guard let text = String(validating: run, as: UTF8.self) else {
      offset = start
      throw fault("text that is not UTF-8")
    }
    return text
  }

  mutating func escape() throws(JSONError) -> Unicode.Scalar {
    if take("u") { return try unicodeEscape() }
    let scalar: Unicode.Scalar =
      switch Unicode.Scalar(next) {
      case "\"", "\\", "/": Unicode.Scalar(next)
      case "b": "\u{8}"
      case "f": "\u{C}"
      case "n": "\n"
      case "r": "\r"
      case "t": "\t"
      default: throw fault("an unknown escape")
      }
    offset += 1
    return scalar
  }

  mutating func unicodeEscape() throws(JSONError) -> Unicode.Scalar {
    var code = try codeUnit()
    if (0xD800..<0xDC00).contains(code) {
      let afterFirstHalf = offset
      if take("\\"), take("u"), case let low = try codeUnit(), (0xDC00..<0xE000).contains(low) {
        code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00)
      } else {
        offset = afterFirstHalf
      }
    }
    return Unicode.Scalar(code) ?? "\u{FFFD}"
  }

  mutating func codeUnit() throws(JSONError) -> Int {
    var code = 0
    for _ in 0..<4 {
      guard let digit = Character(Unicode.Scalar(next)).hexDigitValue else {
        throw fault("expected four hexadecimal digits")
      }
      code = code * 16 + digit
      offset += 1
    }
    return code
  }

  mutating func take(_ expected: Unicode.Scalar) -> Bool {
    guard UInt32(next) == expected.value else { return false }
    offset += 1
    return true
  }

  mutating func skipDigits() -> Bool {
    let start = offset
    while next >= UInt8(ascii: "0"), next <= UInt8(ascii: "9") { offset += 1 }
    return offset > start
  }

  mutating func skipSpace() {
    while next == 0x20 || next == 0x0A || next == 0x0D || next == 0x09 { offset += 1 }
  }

  func fault(_ problem: String) -> JSONError {
    JSONError(
      problem: offset < bytes.count ? problem : "the text ends too early", offset: offset,
      limit: nil, membersRead: .null)
  }
}
