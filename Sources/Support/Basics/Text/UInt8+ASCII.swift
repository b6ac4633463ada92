extension UInt8 {
  package static let tab: UInt8 = 0x09
  package static let lineFeed: UInt8 = 0x0A
  package static let carriageReturn: UInt8 = 0x0D
  package static let space: UInt8 = 0x20
  package static let quote = UInt8(ascii: "\"")
  package static let comma = UInt8(ascii: ",")
  package static let semicolon = UInt8(ascii: ";")
  package static let backslash = UInt8(ascii: "\\")

  package var isLineEnd: Bool { self == .lineFeed || self == .carriageReturn }
  package var isWhiteSpace: Bool { self == .space || self == .tab || isLineEnd }
}
