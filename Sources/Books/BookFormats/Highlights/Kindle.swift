import Basics
import BookModel

/// A Kindle's `My Clippings.txt`. An entry is a title, a line of details, the text, and a rule.
enum Kindle {
  private static let rule = "=========="

  /// The line of details is translated, but its dash and the rule are not.
  static func recognizes(_ opening: FileSample.Opening) -> Bool {
    let lines = opening.lines.drop { $0 == rule }
    guard let details = lines.dropFirst().first, details.singleSpaced.hasPrefix("- ") else {
      return false
    }
    return lines.contains(rule) || KindleDetails(details).time != nil
  }

  static func read(_ file: TextFile) throws -> Highlights {
    var highlights = Highlights(.kindle, fileName: file.name)
    var cursor = TextCursor(file)
    var entry = [String]()
    var size = 0
    while let (text, isWhole) = try cursor.line() {
      let isRule = text.trimmed == rule
      size += (isWhole ? text.utf8.count : Limits.text) + 1
      if !isRule, size <= Limits.text { entry.append(text) }
      guard try isRule || cursor.peek() == nil else { continue }
      if size > Limits.text {
        try highlights.reject(ImportRecord.tooLong("A clipping"))
      } else {
        try add(entry.drop { $0.nonBlank == nil }, to: &highlights)
      }
      entry = []
      size = 0
    }
    return highlights
  }

  private static func add(_ lines: ArraySlice<String>, to highlights: inout Highlights) throws {
    guard let heading = lines.first?.trimmed else { return }
    guard let line = lines.dropFirst().first, line.hasPrefix("-"), line.utf8.count < 1000 else {
      return try highlights.reject("The clipping \"\(heading.excerpt)\" has no line of details.")
    }
    let book = try highlights.book(heading) { record in
      let parts = heading.bracketedEnding
      record.book.title = parts?.before ?? heading
      record.addAuthors(in: parts.map { withoutNationality($0.inside) })
    }
    let details = KindleDetails(line)
    let text = lines.dropFirst(2).joined(separator: "\n").trimmed
    // In place of the text, a publisher's limit leaves a message in angle brackets.
    guard details.kind == .bookmark || !text.isEmpty,
      details.kind != .quote
        || !(text.hasPrefix("<") && text.hasSuffix(">") && text.utf8.count { $0 == 0x3E } == 1)
    else {
      return highlights.warn(
        "A highlight whose text the Kindle did not keep is left out.", about: book)
    }
    var note = Note(details.kind, text: text, at: highlights.time(details.timestamp, in: book))
    if let page = details.page { note.set(printedPage: page) }
    note.location = details.location ?? note.location
    try note.kind == .note ? highlights.add(remark: note, to: book) : highlights.add(note, to: book)
  }

  /// The Chinese shop writes `[美] 沃尔特·艾萨克森`.
  private static func withoutNationality(_ names: String) -> String {
    guard let first = names.first, "[(（【".contains(first),
      let end = names.prefix(8).firstIndex(where: "])）】".contains)
    else { return names }
    return String(names[end...].dropFirst())
  }
}

extension FileFormat {
  static let kindle = text("Kindle clippings", [.kindle]) { sample, file, opening, _ in
    sample.named == .kindle || Kindle.recognizes(opening) ? { try Kindle.read(file) } : nil
  }
}
