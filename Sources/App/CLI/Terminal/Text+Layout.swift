import BookFormats

extension Text {
  package func padded(to columns: Int, alignsRight: Bool = false) -> Text {
    let padding = Text(repeating: " ", columns - width)
    return alignsRight ? padding + self : self + padding
  }

  /// Cut to `columns`, with an ellipsis where something is missing.
  package func truncated(to columns: Int) -> Text {
    guard width > columns else { return self }
    guard columns > 0 else { return "" }
    let head = cells.prefix(fitting: columns - 1)
    return Text(cells: head) + Text("…", head.last?.style ?? .plain)
  }

  /// Broken at spaces, and inside a word only if that is longer than a line.
  package func wrapped(to columns: Int) -> [Text] {
    var lines = [Text]()
    var rest = cells[...]
    repeat {
      var line = rest.prefix(fitting: columns)
      if line.endIndex < rest.endIndex, rest[line.endIndex].character != " ",
        let space = line.lastIndex(where: { $0.character == " " }), space > line.startIndex
      {
        line = rest[..<space]
      }
      if line.isEmpty { line = rest.prefix(1) }
      lines.append(Text(cells: line))
      rest = rest[line.endIndex...].drop { $0.character == " " }
    } while !rest.isEmpty
    return lines
  }

  /// Wrapped to the right of `lead`, which starts the first line.
  package func wrapped(to columns: Int, after lead: Text) -> [Text] {
    wrapped(to: columns - lead.width).enumerated().map { index, line in
      (index == 0 ? lead : Text(repeating: " ", lead.width)) + line
    }
  }

  /// A text of several lines, each wrapped and given `margin`.
  package static func paragraphs(
    _ string: String, _ style: Style = .plain, width: Int, margin: Text = ""
  ) -> [Text] {
    string.split(separator: "\n", omittingEmptySubsequences: false)
      .flatMap { Text(String($0), style).wrapped(to: width - margin.width) }
      .map { margin + $0 }
  }

  /// Terms with their meanings beside them, or below where that leaves too little room.
  package static func definitions(
    _ entries: [(term: Text, meaning: Text)], width: Int, margin: Text = ""
  ) -> [Text] {
    let minRoom = 24
    let widths = entries.map { margin.width + $0.term.width + 2 }
    let column = widths.filter { $0 <= min(30, width - minRoom) }.max() ?? 0
    let isBeside = 2 * widths.count { $0 <= column } > entries.count
    let indent = Text(repeating: " ", isBeside ? column : margin.width + 4)
    return zip(entries, widths).flatMap { entry, termWidth in
      isBeside && termWidth <= column
        ? entry.meaning.wrapped(to: width, after: (margin + entry.term).padded(to: column))
        : entry.term.wrapped(to: width, after: margin)
          + entry.meaning.wrapped(to: width, after: indent)
    }
  }
}

extension Collection<Text.Cell> {
  fileprivate func prefix(fitting columns: Int) -> SubSequence {
    var room = columns
    return prefix { cell in
      room -= cell.width
      return room >= 0
    }
  }
}

extension [Text] {
  /// The texts in lines, with as many on each line as fit there whole.
  package func filling(_ columns: Int, separator: Text) -> [Text] {
    filter { !$0.isEmpty }.reduce(into: []) { lines, next in
      if let last = lines.last, last.width + separator.width + next.width <= columns {
        lines[lines.count - 1] = last + separator + next
      } else {
        lines += next.wrapped(to: columns)
      }
    }
  }
}

extension [[Text]] {
  /// The blocks that are not empty, with a blank line between them.
  package var spaced: [Text] { [Text](filter { !$0.isEmpty }.joined(separator: [""])) }
}
