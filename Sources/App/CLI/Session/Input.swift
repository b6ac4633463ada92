import Basics
import Foundation

/// The lines of stdin that are not blank, each as soon as it ends. A scanner may end one with a
/// carriage return alone, which `readLine` would wait through.
struct InputLines: Sequence, IteratorProtocol {
  /// Far longer than any ISBN or DOI. The rest of such a line is dropped, and it fails as it is.
  private static let maxBytes = 4096

  mutating func next() -> String? {
    var line: [UInt8] = []
    while true {
      let next = UInt8(exactly: getchar())
      if let next, next != 0x0A, next != 0x0D {
        if line.count < Self.maxBytes { line.append(next) }
        continue
      }
      // Leaving out zero bytes and the marks of byte order also reads digits that Windows saved as UTF-16.
      let text = String(decoding: line.drop { $0 >= 0xFE }, as: UTF8.self)
      if let text = text.replacing("\u{FEFF}", with: "").nonBlank { return text }
      guard next != nil else { return nil }
      line = []
    }
  }
}

enum Input {
  /// All of stdin, as the text of one field.
  static func text() throws -> String {
    var bytes: [UInt8] = []
    while bytes.count <= Limits.text, let byte = UInt8(exactly: getchar()) { bytes.append(byte) }
    guard bytes.count <= Limits.text else {
      throw Failure.limitExceeded(
        "The text is longer than \(Limits.describe(Limits.text)).", limit: Limits.text)
    }
    guard let text = String(validating: bytes, as: UTF8.self) else {
      throw Failure(.badFile, "The text is not UTF-8. Convert it first, with iconv.")
    }
    // As with a shell's `$(…)`, the last line's end is no part of it.
    return String(text.trimmingPrefix("\u{FEFF}").dropLast(text.last?.isNewline == true ? 1 : 0))
  }
}
