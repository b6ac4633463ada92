import Basics
import BookModel

/// Readwise's CSV, a row for each highlight.
enum Readwise {
  private static let readColumns = [
    "Highlight", "Book Title", "Book Author", "Amazon Book ID", "Note", "Location Type", "Location",
    "Highlighted at", "Document tags",
  ].map(\.keyword)

  static func recognizes(_ table: CSVTable) -> Bool {
    let keywords = Set(table.header.map(\.keyword))
    return keywords.isSuperset(of: readColumns.prefix(2))
      && !keywords.isDisjoint(with: ["bookauthor", "amazonbookid", "locationtype", "highlightedat"])
  }

  static func read(_ table: CSVTable, fileName: String) throws -> Highlights {
    var highlights = Highlights(.readwise, fileName: fileName)
    let keywords = table.header.map(\.keyword)
    try table.forEachRow { row in
      if let reason = table.rejection(of: row) { return try highlights.reject(reason) }
      func cell(_ name: String) -> String? {
        keywords.firstIndex(of: name.keyword).flatMap { row.cells.dropFirst($0).first?.nonBlank }
      }
      guard let title = cell("Book Title") else {
        return try highlights.reject("A highlight has no Book Title.")
      }
      let book = try highlights.book(title + "\n" + (cell("Book Author") ?? "")) { record in
        record.book.title = title
        record.addAuthors(in: cell("Book Author"))
        record.book.identifiers["amazon"] = cell("Amazon Book ID")
        record.book.tags = cell("Document tags")?.pieces(between: ",") ?? []
      }
      for (index, name) in table.header.enumerated() where !readColumns.contains(keywords[index]) {
        if row.cells.dropFirst(index).first?.nonBlank != nil {
          highlights.leaveOut(column: name, of: book)
        }
      }
      guard cell("Tags")?.pieces(between: ",").contains("discard") != true else {
        return highlights.warn(
          "The highlights that were discarded in Readwise are left out.", about: book)
      }
      var note = Note(
        .quote, text: cell("Highlight"), comment: cell("Note").map(withoutHeadingMark),
        at: highlights.time(Timestamp(cell("Highlighted at")), in: book))
      // Any other kind of place is only a counter.
      switch (cell("Location Type")?.keyword, cell("Location")) {
      case ("page", let page?): note.set(printedPage: page)
      case ("location", let location): note.location = location
      default: break
      }
      try highlights.add(note, to: book)
    }
    return highlights
  }

  /// `.h1` tells Readwise that the highlight is a heading.
  private static func withoutHeadingMark(_ note: String) -> String {
    let mark = note.prefix { !$0.isWhitespace }
    return [".h1", ".h2", ".h3"].contains(mark) ? String(note.dropFirst(mark.count)) : note
  }
}

extension FileFormat {
  static let readwise = text("Readwise's CSV", [.readwise]) { sample, file, _, table in
    guard sample.named != .csv, let table, Readwise.recognizes(table) else { return nil }
    return { try Readwise.read(table, fileName: file.name) }
  }
}
