extension JSON {
  /// Compact UTF-8.
  package var bytes: [UInt8] {
    var writer = JSONWriter()
    writer.write(self)
    return writer.finish()
  }

  package var text: String { String(decoding: bytes, as: UTF8.self) }

  /// With each member and element on a line.
  package var indentedText: String { indented(by: "") }

  private func indented(by margin: String) -> String {
    let inner = margin + "  "
    func block(_ open: String, _ lines: [String], _ close: String) -> String {
      "\(open)\n\(inner)\(lines.joined(separator: ",\n" + inner))\n\(margin)\(close)"
    }
    return switch self {
    case .array(let items) where !items.isEmpty:
      block("[", items.map { $0.indented(by: inner) }, "]")
    case .object(let members) where !members.isEmpty:
      block("{", members.map { "\(JSON($0.key).text): \($0.value.indented(by: inner))" }, "}")
    default: text
    }
  }
}

/// Writes into memory of its own: `Array.append` checks ownership and capacity for every byte.
private struct JSONWriter: ~Copyable {
  private var storage = UnsafeMutablePointer<UInt8>.allocate(capacity: 1000)
  private var capacity = 1000
  private var count = 0

  deinit { storage.deallocate() }

  func finish() -> [UInt8] { Array(UnsafeBufferPointer(start: storage, count: count)) }

  /// Inlined, so that only an array or an object costs a call and a retain.
  @inline(__always)
  mutating func write(_ value: borrowing JSON) {
    switch value {
    case .null: put(word: "null")
    case .bool(let value): if value { put(word: "true") } else { put(word: "false") }
    case .integer(let value): put(integer: value)
    case .number(let text): put(text)
    case .string(let text): quote(text)
    case .array(let elements): write(elements)
    case .object(let members): write(members)
    }
  }

  @inline(never)
  private mutating func write(_ elements: [JSON]) {
    put(byte: UInt8(ascii: "["))
    for index in elements.indices {
      if index > 0 { put(byte: UInt8(ascii: ",")) }
      write(elements[index])
    }
    put(byte: UInt8(ascii: "]"))
  }

  @inline(never)
  private mutating func write(_ members: [JSON.Member]) {
    put(byte: UInt8(ascii: "{"))
    for index in members.indices {
      if index > 0 { put(byte: UInt8(ascii: ",")) }
      quote(members[index].key)
      put(byte: UInt8(ascii: ":"))
      write(members[index].value)
    }
    put(byte: UInt8(ascii: "}"))
  }

  private mutating func quote(_ text: String) {
    guard text.utf8.withContiguousStorageIfAvailable({ quote($0) }) == nil else { return }
    Array(text.utf8).withUnsafeBufferPointer { quote($0) }
  }

  private mutating func quote(_ bytes: UnsafeBufferPointer<UInt8>) {
    reserve(bytes.count + 2)
    putReserved(UInt8(ascii: "\""))
    var index = putPlain(bytes, from: 0)
    while index < bytes.count { index = putPlain(bytes, from: putEscaped(bytes, at: index)) }
    putReserved(UInt8(ascii: "\""))
  }

  /// Copies bytes up to the first that may need an escape, and returns its index. The position is
  /// a local, since each byte stored would make Swift load the properties again.
  @inline(__always)
  private mutating func putPlain(_ bytes: UnsafeBufferPointer<UInt8>, from start: Int) -> Int {
    var index = start
    var output = storage + count
    while index < bytes.count, case let byte = bytes[index], !Self.mayNeedEscape(byte) {
      output.pointee = byte
      index = index &+ 1
      output = output + 1
    }
    count = output - storage
    return index
  }

  /// The first comparison rules out small letters, which are the commonest bytes.
  @inline(__always)
  private static func mayNeedEscape(_ byte: UInt8) -> Bool {
    guard Int8(bitPattern: byte) <= UInt8(ascii: "\\") else { return false }
    return byte < 0x20 || byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "\\") || byte == 0xC2
      || byte == 0xE2
  }

  /// Returns the index after what it has written, and leaves room for the rest and a quote.
  @inline(never)
  private mutating func putEscaped(_ bytes: UnsafeBufferPointer<UInt8>, at index: Int) -> Int {
    guard let (escape, length) = Self.escape(in: bytes, at: index) else {
      putReserved(bytes[index])
      return index + 1
    }
    put(escape)
    reserve(bytes.count - index)
    return index + length
  }

  /// U+0085, U+2028 and U+2029 are escaped too: Node and Python split lines at them.
  private static func escape(in bytes: UnsafeBufferPointer<UInt8>, at index: Int) -> (String, Int)?
  {
    let byte = bytes[index]
    switch byte {
    case UInt8(ascii: "\""): return (#"\""#, 1)
    case UInt8(ascii: "\\"): return (#"\\"#, 1)
    case 0x09: return (#"\t"#, 1)
    case 0x0A: return (#"\n"#, 1)
    case 0x0D: return (#"\r"#, 1)
    case ..<0x20: return ((byte < 0x10 ? #"\u000"# : #"\u00"#) + String(byte, radix: 16), 1)
    case 0xC2 where bytes[index...].starts(with: "\u{85}".utf8): return (#"\u0085"#, 2)
    case 0xE2 where bytes[index...].starts(with: "\u{2028}".utf8): return (#"\u2028"#, 3)
    case 0xE2 where bytes[index...].starts(with: "\u{2029}".utf8): return (#"\u2029"#, 3)
    default: return nil
    }
  }

  private mutating func put(_ text: String) {
    var text = text
    text.withUTF8 { bytes in
      reserve(bytes.count)
      for byte in bytes { putReserved(byte) }
    }
  }

  @inline(__always)
  private mutating func put(word: StaticString) {
    reserve(word.utf8CodeUnitCount)
    (storage + count).update(from: word.utf8Start, count: word.utf8CodeUnitCount)
    count &+= word.utf8CodeUnitCount
  }

  /// `String(integer)` takes twice the instructions.
  private mutating func put(integer: Int) {
    reserve(20)
    if integer < 0 { putReserved(UInt8(ascii: "-")) }
    let start = count
    var rest = integer.magnitude
    repeat {
      putReserved(UInt8(ascii: "0") + UInt8(truncatingIfNeeded: rest % 10))
      rest /= 10
    } while rest > 0
    var digits = UnsafeMutableBufferPointer(start: storage + start, count: count - start)
    digits.reverse()
  }

  private mutating func put(byte: UInt8) {
    reserve(1)
    putReserved(byte)
  }

  private mutating func putReserved(_ byte: UInt8) {
    storage[count] = byte
    count &+= 1
  }

  private mutating func reserve(_ extra: Int) {
    if count + extra > capacity { grow(by: extra) }
  }

  @inline(never)
  private mutating func grow(by extra: Int) {
    capacity = max(capacity * 2, count + extra)
    let larger = UnsafeMutablePointer<UInt8>.allocate(capacity: capacity)
    larger.initialize(from: storage, count: count)
    storage.deallocate()
    storage = larger
  }
}
