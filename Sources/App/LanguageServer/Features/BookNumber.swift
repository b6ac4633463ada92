import Basics
import BookModel

/// An ISBN or a DOI in a text, with any label before it.
struct BookNumber: Sendable {
  enum Value: Sendable, Equatable {
    case isbn(ISBN)
    case doi(DOI)
  }

  private static let labels =
    [
      "https://doi.org/", "http://doi.org/", "https://dx.doi.org/", "http://dx.doi.org/",
      "doi.org/",
      "doi: ", "doi:", "doi ", "urn:isbn:",
    ] + ["isbn-13", "isbn-10", "isbn"].flatMap { [$0 + ": ", $0 + ":", $0 + " ", $0] }

  let value: Value
  let range: Range<Int>

  /// The numbers in a line. An ISBN is judged by its check digit, with no network: editors ask at
  /// every move of the cursor.
  static func all(in line: Range<Int>, of text: SourceText) -> [BookNumber] {
    var found = [BookNumber]()
    var offset = line.lowerBound
    while offset < line.upperBound {
      guard text[offset].isASCIIDigit else {
        offset += 1
        continue
      }
      let label = labels.first { text.has($0, at: offset - $0.utf8.count, ignoringCase: true) }
      let start = offset - (label?.utf8.count ?? 0)
      guard !text.scalar(before: start).isLetterOrNumber,
        let (value, end) = doi(at: offset, in: text) ?? isbn(at: offset, in: text)
      else {
        offset = text.skip(from: offset, while: \.isASCIIDigit)
        continue
      }
      found.append(BookNumber(value: value, range: start..<end))
      offset = end
    }
    return found
  }

  private static func doi(at start: Int, in text: SourceText) -> (Value, Int)? {
    let slash = text.skip(from: start + 3, while: \.isASCIIDigit)
    guard text.has("10.", at: start), slash - start >= 7, text[slash] == "/" else { return nil }
    var depth = 0
    // A DOI may hold round brackets, and may also be inside them.
    var end = text.skip(from: slash) { scalar in
      depth += scalar == "(" ? 1 : scalar == ")" ? -1 : 0
      return depth >= 0 && !scalar.isSpace && !scalar.isOne(of: "\"[]{}>")
    }
    while text[end - 1].isOne(of: ".,;:!?*'") { end -= 1 }
    return DOI(text[start..<end]).map { (.doi($0), end) }
  }

  /// Spaces may part an ISBN's groups, so it ends where ten or thirteen digits hold their check.
  private static func isbn(at start: Int, in text: SourceText) -> (Value, Int)? {
    var offset = start
    var digits = ""
    var best = (Value, Int)?.none
    while digits.count < 13,
      text[offset].isASCIIDigit || digits.count == 9 && text[offset].isOne(of: "xX")
    {
      digits.unicodeScalars.append(text[offset])
      offset += 1
      let goesOn =
        text[offset].isLetterOrNumber && text[offset].isASCII
        || text[offset] == "-" && text[offset + 1].isASCIIDigit
      if digits.count == 10 || digits.count == 13, !goesOn, let isbn = try? ISBN(digits) {
        best = (.isbn(isbn), offset)
      }
      if let (scalar, end) = text.scalar(at: offset), scalar.isOne(of: "- ‐‑–") { offset = end }
    }
    return best
  }
}
