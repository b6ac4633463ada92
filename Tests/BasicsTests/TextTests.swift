import Foundation
import TestSupport
import Testing

@testable import Basics

struct TextTests {
  @Test func scalarsThatNeedNoCleaningStayInAnyCompany() {
    var dice = SeededRandom(seed: 1)
    let scalars = (0..<0x10000).compactMap(Unicode.Scalar.init).filter(\.needsNoCleaning)
    for scalar in scalars {
      let text = String(String.UnicodeScalarView([dice.pick(scalars), "e", scalar, "か", scalar]))
      #expect(Array(text.precomposedStringWithCanonicalMapping.utf8) == Array(text.utf8))
    }
  }

  @Test func bytesGiveTheScalarsOfTheirText() {
    var dice = SeededRandom(seed: 1)
    for text in (0..<500).map({ _ in dice.text() }) + [
      "\u{7F}\u{80}\u{7FF}\u{800}\u{FFFF}\u{10FFFF}"
    ] {
      var (scalars, spellings) = ([Unicode.Scalar](), [String]())
      text.withBytes { bytes in
        bytes.forEachScalar {
          scalars.append($0)
          spellings.append(bytes.text(in: $1))
        }
      }
      #expect(scalars == Array(text.unicodeScalars))
      #expect(spellings == scalars.map(String.init))
    }
  }

  @Test func singleSpacingKeepsEveryWord() {
    var dice = SeededRandom(seed: 1)
    let parts = [" ", "\t", "\n", "\u{A0}", "\u{3000}", "\u{2003}", "a", "é", "東", "—", "😀"]
    for _ in 0..<2_000 {
      let text = (0..<dice.int(0...8)).map { _ in dice.pick(parts) }.joined()
      #expect(
        text.singleSpaced == text.split(whereSeparator: \.isWhitespace).joined(separator: " "))
    }
  }
}
