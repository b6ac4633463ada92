import Basics

/// Keeps a spreadsheet from running text as a formula, by putting an apostrophe before it.
package enum FormulaGuard {
  package static func protect(_ text: String) -> String { isRisky(text) ? "'" + text : text }

  /// Undoes `protect`, and reads `="0140449337"`, the formula that keeps a number's zeros.
  package static func text(in cell: String) -> String {
    let bytes = cell.utf8
    if bytes.first == UInt8(ascii: "'"), isRisky(cell) {
      return String(decoding: bytes.dropFirst(), as: UTF8.self)
    }
    guard bytes.first == UInt8(ascii: "="), bytes.count >= 3, bytes.dropFirst().first == .quote,
      bytes.last == .quote
    else { return cell }
    return String(decoding: bytes.dropFirst(2).dropLast(), as: UTF8.self)
  }

  /// Apostrophes are looked past, so text that begins `'=` gets one more and comes back the same.
  private static func isRisky(_ text: String) -> Bool {
    for scalar in text.unicodeScalars {
      switch scalar {
      case "=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠": return true
      default: if scalar != "'", !scalar.isSpace { return false }
      }
    }
    return false
  }
}
