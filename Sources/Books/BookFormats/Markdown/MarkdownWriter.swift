import Basics
import BookModel
import JSON

/// A book's details and notes, to be read. It is not made to be imported again.
package struct MarkdownWriter: BookWriter {
  package let separator = "\n"

  package func write(_ book: Book, context: some WriterContext, to output: inout ExportOutput)
    throws
  {
    try output.write("# \(Self.line(book.fullTitle))\n")
    let details = Self.details(of: book).map { label, value in
      "- \(label): \(Self.line(value.array?.compactMap(\.string).joined(separator: ", ") ?? value.string ?? value.text))\n"
    }
    if !details.isEmpty { try output.write("\n" + details.joined()) }
    try Self.writeSections(of: book, context: context) { try output.write($0) }
  }

  /// The details that the book has, each with its label.
  static func details(of book: Book) -> [(label: String, value: JSON)] {
    let readings = book.readings.map {
      [$0.started, $0.finished].map { $0?.iso8601 ?? "?" }.joined(separator: " to ")
        + ($0.isAbandoned ? " (abandoned)" : "")
    }
    let all: [(String, JSON)] = [
      ("Authors", JSON(book.authors)),
      (
        "Contributors", JSON(book.contributors.map { $0.name + ($0.role.map { " (\($0))" } ?? "") })
      ),
      ("Series", JSON(book.series)), ("Series index", JSON(book.seriesIndex)),
      ("Publisher", JSON(book.publisher)), ("Published", JSON(book.published?.iso8601)),
      ("ISBN", JSON(book.isbn?.digits)), ("Pages", JSON(book.pages)),
      ("Language", JSON(book.language)), ("Format", JSON(book.format?.rawValue)),
      ("First published", JSON(book.firstPublished)), ("Owned", book.isOwned ? true : .null),
      ("Shelf mark", JSON(book.shelfMark)),
      ("Tags", JSON(book.tags)), ("Status", JSON(book.status?.rawValue)),
      ("Rating", JSON(book.rating)),
      ("Readings", JSON(readings)), ("Citation key", JSON(book.citationKey)),
    ]
    return all.filter { !$1.isNull && $1 != [] }
  }

  /// The description, the review, and the notes in the order of the book.
  static func writeSections(
    of book: Book, context: some WriterContext, _ write: (String) throws -> Void
  )
    throws
  {
    for case (let heading, let text?) in [
      ("Description", book.description), ("Review", book.review),
    ] {
      try write("\n## \(heading)\n\n\(block(text))\n")
    }
    var places: [(page: Int, location: Int, id: Int)] = []
    try context.forEachNote(of: book.id) {
      places.append(($0.page ?? .max, $0.place?.lowerBound ?? .max, $0.id))
    }
    if !places.isEmpty { try write("\n## Notes\n") }
    for place in places.sorted(by: <) {
      let note = try context.note(id: place.id)
      let source = [
        note.page.map { "page \($0)" }, note.location.map(line), note.createdAt?.day.iso8601,
      ]
      var parts = note.text.map { [block($0, prefix: note.kind == .quote ? "> " : "")] } ?? []
      parts += note.comment.map { [block($0)] } ?? []
      parts.append(
        "*\(note.kind.rawValue.capitalizedFirst), \(source.compactMap { $0 }.joined(separator: ", "))*"
      )
      try write("\n" + parts.joined(separator: "\n\n") + "\n")
    }
  }

  /// Indentation goes, since it would make a line code.
  private static func block(_ text: String, prefix: String = "") -> String {
    text.trimmed.pieces(between: "\n", keepingBlanks: true).map { (prefix + line($0)).trimmed }
      .joined(separator: "\n")
  }

  /// Text that CommonMark, pandoc and Obsidian all show as it is, with no more backslashes than that takes.
  package static func line(_ text: String) -> String {
    let bytes = Array(text.singleSpaced.utf8)
    let marker = bytes.firstIndex { !$0.isDigit }
    var escaped: [UInt8] = []
    for (index, byte) in bytes.enumerated() {
      let previous = index > 0 ? bytes[index - 1] : .space
      let next = bytes.dropFirst(index + 1).first ?? .space
      let isMarkup =
        switch Unicode.Scalar(byte) {
        case "\\", "`", "*", "_", "[", "]", "<", ">", "$", "~", "|", "^", "{": true
        case "#", "@": !previous.isDigit && !previous.lowercased.isLowercaseLetter
        case "&": next != .space
        case "=", "%": next == byte || previous == byte || index == 0
        case "-", "+", ":": index == 0
        case ".", ")": index == marker && index > 0 && next == .space
        default: false
        }
      escaped += isMarkup ? [.backslash, byte] : [byte]
    }
    return String(utf8: escaped)
  }
}

extension String {
  fileprivate var capitalizedFirst: String { prefix(1).uppercased() + dropFirst() }
}
