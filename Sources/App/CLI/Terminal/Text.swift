/// A colour or weight, by its number in the terminal's escape sequences.
package enum Style: Int, Sendable {
  case plain = 0
  case bold = 1
  case dim = 2
  case red = 31
  case green = 32
  case yellow = 33
  case blue = 34
  case magenta = 35
  case cyan = 36
}

/// One line for a terminal. Whatever string it is made from, it holds no control character, so
/// the only escape sequences that it sends are those of its styles.
package struct Text: Sendable, Equatable {
  struct Cell: Sendable, Equatable {
    let character: Character
    let style: Style
    let width: Int
  }

  var cells: [Cell]

  init(cells: some Sequence<Cell>) { self.cells = Array(cells) }

  package init(_ string: String, _ style: Style = .plain) {
    cells = string.printableLine.map { Cell(character: $0, style: style, width: $0.columns) }
  }

  package init(repeating character: Character, _ count: Int, _ style: Style = .plain) {
    self.init(String(repeating: character, count: max(0, count)), style)
  }

  /// In columns, of which a Chinese character or an emoji takes two.
  package var width: Int { cells.reduce(0) { $0 + $1.width } }
  package var isEmpty: Bool { cells.isEmpty }

  package static func + (left: Text, right: Text) -> Text { Text(cells: left.cells + right.cells) }

  package func rendered(withStyles: Bool) -> String {
    var line = ""
    var current = Style.plain
    func change(to style: Style) {
      guard withStyles, style != current else { return }
      line += style == .plain ? "\u{1B}[0m" : "\u{1B}[0;\(style.rawValue)m"
      current = style
    }
    let end = cells.lastIndex { $0.character != " " }.map { $0 + 1 } ?? 0
    for cell in cells[..<end] {
      change(to: cell.style)
      line.append(cell.character)
    }
    change(to: .plain)
    return line
  }
}

extension Text: ExpressibleByStringInterpolation {
  package struct StringInterpolation: StringInterpolationProtocol {
    var cells: [Cell] = []

    package init(literalCapacity: Int, interpolationCount: Int) {}

    package mutating func appendLiteral(_ literal: String) { appendInterpolation(literal) }
    package mutating func appendInterpolation(_ text: Text) { cells += text.cells }

    package mutating func appendInterpolation(
      _ value: some CustomStringConvertible, _ style: Style = .plain
    ) {
      cells += Text(value.description, style).cells
    }
  }

  package init(stringLiteral value: String) { self.init(value, .plain) }
  package init(stringInterpolation: StringInterpolation) { cells = stringInterpolation.cells }
}

extension [Text] {
  /// The texts that are not empty, with `separator` between them.
  package func joined(by separator: Text) -> Text {
    Text(cells: filter { !$0.isEmpty }.map(\.cells).joined(separator: separator.cells))
  }
}
