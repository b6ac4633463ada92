/// FNV-1a, for hashes that are stored: Swift's own differ from run to run.
@usableFromInline
package struct StableHash: Sendable {
  @usableFromInline var state: UInt64 = 0xCBF2_9CE4_8422_2325

  @inlinable package init() {}

  /// Of these texts, each ended by a zero byte.
  package init(_ texts: String...) { for text in texts { add(text) } }

  @inlinable package var value: Int { Int(truncatingIfNeeded: state) }

  /// With every byte of the input spread over the high bits too, which FNV alone leaves undone.
  package var mixed: UInt64 { Self.mixing(value) }

  /// The same for a `value` that was stored.
  @inlinable package static func mixing(_ value: Int) -> UInt64 {
    let bits = UInt64(truncatingIfNeeded: value)
    return (bits ^ bits >> 32) &* 0x9E37_79B9_7F4A_7C15
  }

  package mutating func add(_ text: String) {
    text.withBytes { add(bytes: $0) }
    add(byte: 0)
  }

  @inlinable package mutating func add(bytes: UnsafeBufferPointer<UInt8>) {
    for byte in bytes { add(byte: byte) }
  }

  @inlinable @inline(__always)
  package mutating func add(byte: UInt8) { state = (state ^ UInt64(byte)) &* 0x100_0000_01B3 }
}
