import Basics
import Foundation

/// A page's text without case, accents and hyphens, which can say where in the page something stands.
package struct SearchablePage {
  package enum Strictness {
    /// Words and punctuation, as typed into Find.
    case literal
    /// Only letters and digits, since two readers copy one passage with other spaces and marks.
    case loose
  }

  let scalars: [Unicode.Scalar]
  private(set) var bytes: [UInt8] = []
  /// The same bytes, for `strstr`.
  private var folded = ""
  /// For each byte, the index of its scalar and that scalar's offset.
  private var origins: [(index: Int32, offset: Int32)] = []

  package init(_ text: String, _ strictness: Strictness) {
    scalars = Array(text.cleaned.unicodeScalars)
    var offset = 0
    for (index, scalar) in scalars.enumerated() {
      defer { if scalar.isCounted { offset += 1 } }
      let count = bytes.count
      if scalar.isSpace {
        let isBroken = scalar == "\n" && index > 0 && scalars[index - 1].isHyphen
        if strictness == .literal, !isBroken, bytes.last ?? 0x20 != 0x20 { bytes.append(0x20) }
      } else if scalar.isCounted, strictness == .literal || scalar.isLetterOrNumber {
        if scalar.isASCII {
          bytes.append(UInt8(ascii: scalar).lowercased)
        } else {
          bytes += ("“”„".unicodeScalars.contains(scalar) ? "\"" : String(scalar).folded).utf8
        }
      }
      origins += repeatElement(
        (index: Int32(clamping: index), offset: Int32(clamping: offset)), count: bytes.count - count
      )
    }
    folded = String(decoding: bytes, as: UTF8.self)
  }

  /// The ranges of its `bytes` that are `wanted`.
  func ranges(of wanted: ArraySlice<UInt8>, limit: Int) -> [Range<Int>] {
    guard !wanted.isEmpty else { return [] }
    let pattern = String(decoding: wanted, as: UTF8.self)
    return folded.withCString { base in
      var ranges: [Range<Int>] = []
      while ranges.count < limit, let found = strstr(base + (ranges.last?.upperBound ?? 0), pattern)
      {
        let start = base.distance(to: found)
        ranges.append(start..<start + wanted.count)
      }
      return ranges
    }
  }

  func span(of range: Range<Int>) -> TextSpan {
    let start = Int(origins[range.lowerBound].offset)
    return TextSpan(offset: start, length: Int(origins[range.upperBound - 1].offset) + 1 - start)
  }

  func surroundings(of range: Range<Int>) -> (
    before: ArraySlice<Unicode.Scalar>, after: ArraySlice<Unicode.Scalar>
  ) {
    (
      scalars[..<Int(origins[range.lowerBound].index)],
      scalars[Int(origins[range.upperBound - 1].index)...].dropFirst()
    )
  }

  /// One line around a match.
  func snippet(around range: Range<Int>) -> String {
    let start = max(0, Int(origins[range.lowerBound].index) - 30)
    let end = min(scalars.count, min(Int(origins[range.upperBound - 1].index), start + 200) + 60)
    let text = String(String.UnicodeScalarView(scalars[start..<end])).singleSpaced
    return (start > 0 ? "…" : "") + text + (end < scalars.count ? "…" : "")
  }
}
