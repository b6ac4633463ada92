/// FNV-1a, for hashes that are stored: Swift's own differ from run to run.
package struct StableHash: Sendable {
  private var state: UInt64 = 0xCBF2_9CE4_8422_2325

  package init() {}

  /// Of these texts, each ended by a zero byte.
  package init(_ texts: String...) { for text in texts { add(text) } }

  package var value: Int { Int(truncatingIfNeeded: state) }

  package mutating func add(_ text: String) {
    text.withBytes { for byte in $0 { add(byte: byte) } }
    add(byte: 0)
  }

  @inline(__always)
  package mutating func add(byte: UInt8) { state = (state ^ UInt64(byte)) &* 0x100_0000_01B3 }
}
