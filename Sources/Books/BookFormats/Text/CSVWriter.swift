import Basics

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
