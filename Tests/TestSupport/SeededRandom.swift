/// SplitMix64, so that a failing property test fails the same way again.
package struct SeededRandom: RandomNumberGenerator {
  private var state: UInt64

  package init(seed: UInt64) { state = seed }

  package mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    var mixed = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
    mixed = (mixed ^ (mixed >> 27)) &* 0x94D0_49BB_1331_11EB
    return mixed ^ (mixed >> 31)
  }

  package mutating func int(_ range: ClosedRange<Int>) -> Int {
    Int.random(in: range, using: &self)
  }

  package mutating func pick<Element>(_ choices: [Element]) -> Element {
    choices[int(0...choices.count - 1)]
  }

  /// Rich in the characters that parsers get wrong.
  package mutating func text(upTo length: Int = 12) -> String {
    let awkward = Array("\"\\/\n\r\t\0\u{1F},; az09é\u{301}\u{85}\u{2028}\u{2029}東😀".unicodeScalars)
    let scalars = (0..<int(0...length)).map { _ in
      int(0...4) == 0 ? Unicode.Scalar(int(0...0x10FFFF)) ?? "?" : pick(awkward)
    }
    return String(String.UnicodeScalarView(scalars))
  }
}
