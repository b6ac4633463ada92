import Foundation

/// Turns text in any encoding that the system's iconv knows into UTF-8, a piece at a time.
package final class Transcoder {
  /// Files that are labelled with these are in their Windows supersets, as browsers assume too.
  private static let supersets = [
    "iso-8859-1": "windows-1252", "iso-8859-7": "windows-1253", "iso-8859-8": "windows-1255",
    "iso-8859-8-i": "windows-1255", "iso-8859-9": "windows-1254", "gb2312": "GB18030",
  ]
  private static let iconvNames = [
    "shift_jis": "CP932", "euc-kr": "CP949", "macroman": "MACINTOSH",
  ]

  package let name: String
  /// Whether a byte had no meaning in the encoding, and became U+FFFD.
  package private(set) var hasStrayBytes = false
  private let converter: iconv_t
  /// The start of a character that the next piece finishes.
  private var pending: [UInt8] = []

  /// Nil for an encoding that is not known.
  package init?(from encoding: String) {
    name = Self.supersets[encoding.lowercased()] ?? encoding
    // To iconv, no name is the locale's encoding and a slash starts options.
    guard !name.isEmpty, !name.contains("/"),
      let converter = iconv_open("UTF-8", Self.iconvNames[name.lowercased()] ?? name),
      Int(bitPattern: converter) != -1
    else { return nil }
    self.converter = converter
  }

  deinit { iconv_close(converter) }

  /// The Unicode encoding that a text's byte-order mark names.
  package static func encoding(markedIn head: [UInt8]) -> (name: String, markLength: Int)? {
    let marks: [(String, [UInt8])] = [
      ("UTF-8", .byteOrderMark), ("UTF-32LE", [0xFF, 0xFE, 0, 0]),
      ("UTF-32BE", [0, 0, 0xFE, 0xFF]),
      ("UTF-16LE", [0xFF, 0xFE]), ("UTF-16BE", [0xFE, 0xFF]),
    ]
    return marks.first { head.starts(with: $1) }.map { ($0, $1.count) }
  }

  package func convert(_ piece: some Sequence<UInt8>, isLast: Bool) -> [UInt8] {
    var input = (pending + piece).map(CChar.init(bitPattern:))
    var room = [CChar](repeating: 0, count: 16 << 10)
    var text: [UInt8] = []
    var left = input.count
    let unit = name.hasPrefix("UTF-16") ? 2 : name.hasPrefix("UTF-32") ? 4 : 1

    /// With no `source`, gives the letter that some encodings hold back in case an accent follows.
    func step(_ source: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?) -> Int32 {
      room.withUnsafeMutableBufferPointer { room in
        var (target, free) = (room.baseAddress, room.count)
        let failure = iconv(converter, source, &left, &target, &free) == -1 ? errno : 0
        text += room.dropLast(free).lazy.map(UInt8.init(bitPattern:))
        return failure
      }
    }
    input.withUnsafeMutableBufferPointer { input in
      while left > 0 {
        var source = input.baseAddress?.advanced(by: input.count - left)
        let failure = step(&source)
        if failure == EINVAL, !isLast { break }
        guard failure != 0, failure != E2BIG else { continue }
        hasStrayBytes = true
        text += "\u{FFFD}".utf8
        left -= min(left, unit)
      }
    }
    pending = input.suffix(left).map(UInt8.init(bitPattern:))
    if isLast { _ = step(nil) }
    return text
  }
}
