import Basics
import BookModel

/// A Kindle's `My Clippings.txt`. An entry is a title, a line of details, the text, and a rule.
enum Kindle {
  private static let rule = "=========="

  /// The line of details is translated, but its dash and the rule are not. Any one clipping may be odd.
  static func recognizes(_ opening: FileSample.Opening) -> Bool {
    func details(in entry: some Sequence<String>) -> String? {
      entry.dropFirst().first { _ in true }.flatMap { isDetails($0) ? $0 : nil }
    }
    if let first = details(in: opening.lines.drop { $0 == rule }),
      opening.lines.contains(rule) || KindleDetails(first).time != nil
    {
      return true
    }
    return opening.outsideCells.filter { !$0.isEmpty }.split(separator: rule).dropFirst().contains {
      details(in: $0)?.has("|") == true
    }
  }

  private static func isDetails(_ line: String) -> Bool {
    line.utf8.count < 1000 && line.first.map("-–—".contains) == true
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
    guard let line = lines.dropFirst().first, isDetails(line) else {
      return try highlights.reject("The clipping \"\(heading.excerpt)\" has no line of details.")
    }
    let book = try highlights.book(heading) { record in
      let readings = readings(of: heading)
      record = readings.first ?? record
      record.otherReadings = readings.dropFirst().map(\.book)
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

  /// The books that a heading may name, the likeliest first. A sideloaded book's is its file's name, with a
  /// number for a second copy, and its author in brackets if it has one.
  private static func readings(of heading: String) -> [ImportRecord] {
    func reading(_ title: String, by names: String?) -> ImportRecord {
      var record = ImportRecord(Book(title: title))
      record.addAuthors(in: names.map(withoutNationality))
      return record
    }
    func withoutNumber(_ text: String, digits: ClosedRange<Int>) -> String {
      text.bracketedEnding.flatMap {
        digits.contains($0.inside.utf8.count) && Int($0.inside) != nil ? $0.before : nil
      } ?? text
    }
    let whole = withoutNumber(heading, digits: 1...2)
    let parts = whole.bracketedEnding.flatMap { Int($0.inside) == nil ? $0 : nil }
    let title = withoutNumber(withoutNumber(parts?.before ?? whole, digits: 1...2), digits: 4...4)
    let plain = reading(title, by: parts?.inside)
    let halves = title.pieces(around: " - ")
    var split: [ImportRecord] = []
    if let first = halves.first, let last = halves.last, halves.count > 1, title.utf8.count < 1000 {
      split = [(halves.dropLast(), last), (halves.dropFirst(), first)].map {
        reading(withoutNumber($0.joined(separator: " - "), digits: 4...4), by: $1)
      }
    }
    let repeatingAuthor = split.prefix(1).filter {
      $0.book.authors.map(\.keyword) == plain.book.authors.map(\.keyword)
    }
    let literal = heading.bracketedEnding.map { reading($0.before, by: $0.inside) }
    return repeatingAuthor + [plain] + split
      + [literal, reading(whole, by: nil)].compactMap(\.self)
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
