import Basics
import JSON

/// A valid ISBN, always held as 13 digits.
package struct ISBN: Sendable, Hashable {
  package let digits: String

  /// Reads an ISBN as people type, paste or scan it. Throws `invalidISBN`, saying what is wrong.
  package init(_ text: String) throws {
    func invalid(_ reason: String, _ problem: String) -> Failure {
      Failure(
        .invalidISBN, "\"\(text.excerpt)\" is not an ISBN: \(problem).",
        facts: ["reason": .string(reason), "value": JSON(text).excerpt])
    }
    let compact = Self.compact(text)
    if let stray = compact.first(where: { !("0"..."9").contains($0) && $0 != "x" }) {
      throw invalid("character", "it holds the character '\(String(stray).excerpt)'")
    }
    var values = compact.map { $0 == "x" ? 10 : Int($0.value) - 48 }
    // An SBN, the older British number, is an ISBN without its leading zero.
    if values.count == 9 { values.insert(0, at: 0) }
    if values.count == 18, !values.contains(10) { values.removeLast(5) }  // a price add-on
    guard values.count == 10 || values.count == 13 else {
      throw invalid("length", "its length is \(values.count), and must be 10 or 13 digits")
    }
    guard !(values.count == 10 ? values.dropLast() : values[...]).contains(10) else {
      throw invalid("character", "the character X can only end a 10-digit ISBN")
    }
    let body = values.count == 10 ? [9, 7, 8] + values.dropLast() : Array(values.dropLast())
    guard body.starts(with: [9, 7, 8]) || body.starts(with: [9, 7, 9]) else {
      throw invalid("prefix", "its prefix must be 978 or 979")
    }
    guard !body.starts(with: [9, 7, 9, 0]) else {
      throw invalid("prefix", "the prefix 979-0 is for printed music")
    }
    let check = Self.checkDigit13(body)
    guard values.last == (values.count == 10 ? Self.checkDigit10(values.dropLast()) : check) else {
      throw invalid("checkDigit", "its check digit does not fit, so look for a typing mistake")
    }
    digits = String(decoding: (body + [check]).map { UInt8($0 + 48) }, as: UTF8.self)
  }

  /// For digits that were valid when they were stored.
  package init(stored digits: String) { self.digits = digits }

  /// Nil for an ISBN that begins 979, which has no short form.
  package var isbn10: String? {
    guard digits.hasPrefix("978") else { return nil }
    let body = digits.dropFirst(3).dropLast()
    let check = Self.checkDigit10(body.utf8.map { Int($0) - 48 }[...])
    return body + (check == 10 ? "X" : String(check))
  }

  /// The text without its label, spaces and dashes, in lower case and ASCII digits.
  package static func compact(_ text: String) -> [Unicode.Scalar] {
    func isSeparator(_ scalar: Unicode.Scalar) -> Bool {
      scalar.isSpace || scalar == "-"
        || !scalar.isASCII && (scalar.properties.isDash || scalar == "ー")
    }
    if text.utf8.allSatisfy(\.isDigit) { return text.utf8.map(Unicode.Scalar.init) }
    var rest = Array(text.folded.unicodeScalars).drop(while: isSeparator)
    if let label = ["urn:isbn", "isbn", "sbn"].first(where: { rest.starts(with: $0.unicodeScalars) }
    ) {
      rest = rest.dropFirst(label.count).drop(while: isSeparator)
      // "ISBN 13 978…" has a length in its label, and "ISBN 1305…" does not.
      if rest.starts(with: "10".unicodeScalars) || rest.starts(with: "13".unicodeScalars) {
        let after = rest.dropFirst(2).drop(while: isSeparator)
        if after.first == ":" || [10, 13, 18].contains(after.count { !isSeparator($0) }) {
          rest = after
        }
      }
      if rest.first == ":" { rest = rest.dropFirst() }
    }
    return rest.filter { !isSeparator($0) }
  }

  private static func checkDigit10(_ body: ArraySlice<Int>) -> Int {
    zip(1..., body).reduce(0) { $0 + $1.0 * $1.1 } % 11
  }

  private static func checkDigit13(_ body: [Int]) -> Int {
    (10 - body.enumerated().reduce(0) { $0 + $1.element * ($1.offset % 2 == 0 ? 1 : 3) } % 10) % 10
  }
}
