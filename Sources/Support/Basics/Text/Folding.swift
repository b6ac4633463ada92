import Foundation
import Synchronization

extension String {
  /// The form in which text is compared: lower case, without accents, and with letters such as
  /// `ø`, `ł` and `ß` and full-width forms spelt as on an English keyboard.
  package var folded: String {
    if withBytes({ $0.allSatisfy { $0 < 0x80 } }) {
      return String(unsafeUninitializedCapacity: utf8.count) { folded in
        let count = folded.initialize(fromContentsOf: utf8)
        for index in 0..<count { folded[index] = folded[index].lowercased }
        return count
      }
    }
    var bytes: [UInt8] = []
    bytes.reserveCapacity(utf8.count)
    var hasHalfWidthKana = false
    var plainStart = 0
    cleaned.withBytes { text in
      text.forEachScalar { scalar, range in
        guard !scalar.isASCII else { return }
        bytes += text[plainStart..<range.lowerBound].lazy.map(\.lowercased)
        bytes += Folding.spelling(of: scalar).utf8
        plainStart = range.upperBound
        hasHalfWidthKana = hasHalfWidthKana || (0xFF66...0xFF9F).contains(scalar.value)
      }
      bytes += text[plainStart...].lazy.map(\.lowercased)
    }
    // Half-width kana carry their voicing as a separate mark, which must be composed again.
    let folded = String(decoding: bytes, as: UTF8.self)
    return hasHalfWidthKana ? folded.cleaned : folded
  }
}

private enum Folding {
  /// Foundation takes microseconds to decompose a letter, and a library uses few distinct letters.
  static let known = Mutex<[Unicode.Scalar: String]>([:])

  static func spelling(of scalar: Unicode.Scalar) -> String {
    // Ideographs and Hangul syllables have no case or accents.
    if (0x4E00...0x9FFF).contains(scalar.value) || (0xAC00...0xD7A3).contains(scalar.value) {
      return String(scalar)
    }
    return known.withLock { known in
      if let spelling = known[scalar] { return spelling }
      let spelling = decompose(scalar)
      if known.count < 10_000 { known[scalar] = spelling }
      return spelling
    }
  }

  static func decompose(_ scalar: Unicode.Scalar) -> String {
    let parts = String(scalar).decomposedStringWithCompatibilityMapping.lowercased().unicodeScalars
    return parts.filter { !isAccent($0) }.map { plainLetters[$0] ?? String($0) }.joined()
      .precomposedStringWithCanonicalMapping
  }

  /// Marks that people leave out when they type: Latin, Greek and Cyrillic accents, Hebrew and
  /// Arabic vowel points, and invisible ones. The vowel signs of other scripts are letters.
  static func isAccent(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.value {
    case 0x300...0x36F, 0x1AB0...0x1AFF, 0x1DC0...0x1DFF, 0xFE20...0xFE2F, 0x640: true
    case 0x591...0x6ED: scalar.properties.generalCategory == .nonspacingMark
    default: scalar.properties.isDefaultIgnorableCodePoint
    }
  }

  /// Letters that Unicode does not take apart.
  static let plainLetters: [Unicode.Scalar: String] = [
    "ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ħ": "h",
    "ı": "i", "ŧ": "t", "ŋ": "n", "ς": "σ", "’": "'", "‘": "'", "ʼ": "'", "ʻ": "'",
  ]
}
