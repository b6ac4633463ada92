import AlmanacCore

/// Writes RFC 4180.
package enum CSVWriter {
  package static func line(_ cells: [String], separator: UInt8 = UInt8(ascii: ",")) -> [UInt8] {
    var line: [UInt8] = []
    line.reserveCapacity(512)
    for (index, cell) in cells.enumerated() {
      if index > 0 { line.append(separator) }
      // A spreadsheet that expects another separator must not find a cell's start inside a text.
      let needsQuotes = cell.utf8.contains {
        $0 == separator || $0 == .quote || $0 == .comma || $0 == .semicolon || $0 < .space
      }
      guard needsQuotes || cell.utf8.first == .space || cell.utf8.last == .space else {
        line += cell.utf8
        continue
      }
      line.append(.quote)
      for byte in cell.utf8 {
        if byte == .quote { line.append(.quote) }
        line.append(byte)
      }
      line.append(.quote)
    }
    line += "\r\n".utf8
    return line
  }
}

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
