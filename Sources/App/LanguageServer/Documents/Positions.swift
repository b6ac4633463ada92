import Basics
import JSON

/// Converts between offsets in bytes and the protocol's positions, whose columns count UTF-16 units.
struct Positions: Sendable {
  private let text: SourceText
  private var lineStarts = [0]

  init(in text: SourceText) {
    self.text = text
    for offset in 0..<text.count
    where text[offset] == "\n" || text[offset] == "\r" && text[offset + 1] != "\n" {
      lineStarts.append(offset + 1)
    }
  }

  /// A column past the end of its line means that end.
  func offset(of position: JSON) throws -> Int {
    guard let line = position["line"].int, var units = position["character"].int, line >= 0,
      units >= 0
    else {
      throw Failure.invalidParameter(
        "position", "A position needs a 'line' and a 'character', from 0.")
    }
    guard line < lineStarts.count else { return text.count }
    return text.skip(from: lineStarts[line]) { scalar in
      units -= scalar.utf16.count
      return units >= 0 && !scalar.isLineBreak
    }
  }

  func offsets(of range: JSON) throws -> Range<Int> {
    let start = try offset(of: range["start"])
    let end = try offset(of: range["end"])
    return min(start, end)..<max(start, end)
  }

  func range(of offsets: Range<Int>) -> JSON {
    ["start": position(of: offsets.lowerBound), "end": position(of: offsets.upperBound)]
  }

  func edit(_ offsets: Range<Int>, to newText: String) -> JSON {
    ["range": range(of: offsets), "newText": .string(newText)]
  }

  /// The whole of the line that holds an offset.
  func line(at offset: Int) -> Range<Int> {
    let start = lineStarts[lineNumber(at: offset)]
    return start..<text.endOfLine(from: start)
  }

  private func position(of offset: Int) -> JSON {
    let line = lineNumber(at: offset)
    return [
      "line": .integer(line),
      "character": .integer(text[lineStarts[line]..<max(offset, lineStarts[line])].utf16.count),
    ]
  }

  private func lineNumber(at offset: Int) -> Int {
    var lines = lineStarts.indices
    while lines.count > 1 {
      let middle = lines.lowerBound + lines.count / 2
      lines = lineStarts[middle] <= offset ? middle..<lines.upperBound : lines.lowerBound..<middle
    }
    return lines.lowerBound
  }
}
