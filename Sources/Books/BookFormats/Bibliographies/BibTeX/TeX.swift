import Basics

/// Text as TeX spells it, and back.
package enum TeX {
  /// BibTeX counts even a brace after a backslash, so each gets a hidden partner. pandoc drops
  /// `\textbraceleft`, `\textbar` and `\textasciigrave`, which is why they are not used.
  package static func escaped(_ text: String) -> String {
    var result: [UInt8] = []
    for byte in text.utf8 {
      switch Unicode.Scalar(byte) {
      case "#", "$", "%", "&", "_": result += [.backslash, byte]
      case "{": result += #"\{\vphantom{\}}"#.utf8
      case "}": result += #"\vphantom{\{}\}"#.utf8
      case "\\": result += #"\textbackslash{}"#.utf8
      case "~": result += #"\textasciitilde{}"#.utf8
      case "^": result += #"\textasciicircum{}"#.utf8
      case "<": result += #"\textless{}"#.utf8
      case ">": result += #"\textgreater{}"#.utf8
      case "`": result += #"\`{}"#.utf8
      case "-" where result.last == byte: result += "{}-".utf8
      default: result.append(byte)
      }
    }
    return String(utf8: result)
  }

  /// Without commands, braces and maths signs.
  static func plainText(_ tex: String) -> String {
    TeXDecoder.decode(tex, macros: TeXMacros()).plain
  }

  /// The parts between any of `marks`, in either case, where they are not in braces.
  static func split(_ tex: String, at marks: [String]) -> [String] {
    let bytes = Array(tex.singleSpaced.utf8)
    var parts = [String]()
    var start = 0
    var depth = 0
    for (index, byte) in bytes.enumerated() where index >= start {
      depth = max(0, depth + (byte == UInt8(ascii: "{") ? 1 : byte == UInt8(ascii: "}") ? -1 : 0))
      guard depth == 0, index == 0 || bytes[index - 1] != .backslash,
        let mark = marks.first(where: {
          bytes[index...].lazy.map(\.lowercased).starts(with: $0.utf8)
        })
      else { continue }
      parts.append(String(utf8: bytes[start..<index]).trimmed)
      start = index + mark.utf8.count
    }
    return parts + [String(utf8: bytes[start...]).trimmed]
  }
}
