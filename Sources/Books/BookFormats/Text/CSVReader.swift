import Basics

/// Reads RFC 4180 and what people make of it: any separator and line end, spaces around a quoted
/// cell, and quotes inside a cell that is not quoted. A faulty row never spoils the next.
package struct CSVReader {
  package struct Row: Equatable {
    package var cells: [String] = []
    package var fault: Fault?
    /// Set by a table, which passes over blank rows.
    var isAfterBlank = false

    var isBlank: Bool { fault == nil && cells.allSatisfy { $0.utf8.allSatisfy(\.isWhiteSpace) } }
  }

  package enum Fault: Equatable {
    case unclosedQuote
    case cellTooLong(column: Int)
    case tooManyCells
    case rowTooLong
  }

  static let maxCells = 1_000
  static let rowLimit = Limits.message

  var cellLimit = Limits.text
  private let separator: UInt8
  private var cursor: TextCursor
  private var cell = BoundedBuffer()
  private var usualWidth = 0

  package init(_ file: TextFile, separator: UInt8) {
    cursor = TextCursor(file)
    self.separator = separator
  }

  /// Nil at the end. An empty line is a row with one empty cell.
  package mutating func next() throws -> Row? {
    guard try cursor.peek() != nil else { return nil }
    var row = Row()
    var size = 0
    row.cells.reserveCapacity(usualWidth)
    repeat {
      if try !readCell() { row.fault = row.fault ?? .unclosedQuote }
      size += cell.count
      if cell.hasOverflowed {
        row.fault = row.fault ?? .cellTooLong(column: row.cells.count)
      } else if size > Self.rowLimit {
        row.fault = row.fault ?? .rowTooLong
      } else if row.cells.count < Self.maxCells {
        row.cells.append(cell.count == 0 ? "" : String(decoding: cell.bytes, as: UTF8.self))
      } else if cell.count > 0 {
        row.fault = row.fault ?? .tooManyCells
      }
    } while try cursor.take(separator)
    _ = try cursor.take(.carriageReturn)
    _ = try cursor.take(.lineFeed)
    usualWidth = row.cells.count
    return row
  }

  /// False for a quote that is never closed. The cell then ends like an unquoted cell, so the rows
  /// after it are still read.
  private mutating func readCell() throws -> Bool {
    var isSound = true
    if try cursor.skip(while: { $0 == .space }) == .quote {
      let start = cursor
      let quoted = try readQuotedCell()
      if quoted == .wholeCell { return true }
      // Files with tabs are seldom quoted at all, so there a quote is only a character.
      isSound = quoted == .firstWords || separator == .tab
      cursor = start
    }
    cell.reset(limit: cellLimit)
    _ = try cursor.copy(to: &cell) { [separator] in $0 == separator || $0.isLineEnd }
    return isSound
  }

  private enum Quoted { case wholeCell, firstWords, unclosed }

  private mutating func readQuotedCell() throws -> Quoted {
    var spansLines = false
    cell.reset(limit: cellLimit)
    cursor.advance()
    while let stop = try cursor.copy(to: &cell, until: { $0 == .quote || $0.isLineEnd }) {
      cursor.advance()
      if stop == .quote, try !cursor.take(.quote) {
        let next = try cursor.skip { $0 == .space } ?? .lineFeed
        if next == separator || next.isLineEnd { return .wholeCell }
        return spansLines ? .unclosed : .firstWords
      }
      spansLines = spansLines || stop != .quote
      cell.append(stop)
    }
    return .unclosed
  }
}
