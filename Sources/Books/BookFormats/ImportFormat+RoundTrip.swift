import BookModel

extension ImportFormat {
  /// What Almanac's own exports of `book` read as, in a format that holds less than a book does.
  /// Empty for any other format.
  package func roundTrips(of book: Book, context: some WriterContext) throws -> [Book] {
    if self == .goodreads { return [try GoodreadsWriter.record(of: book).book] }
    guard isBibliography, let format = ExportFormat(rawValue: rawValue) else { return [] }
    return try (self == .bibtex ? [.bibtex, .biblatex] : [format]).flatMap { format in
      let writer = format.writer
      var output = ExportOutput(file: nil)
      try writer.begin(&output)
      try writer.write(book, context: context, to: &output)
      try writer.end(&output)
      let file = TextFile(utf8: Array((try output.finish() ?? "").utf8))
      let conventions = Conventions(thisYear: 0, statedOrder: nil)
      var reader: any RecordReader =
        switch self {
        case .bibtex: BibTeXRecords(file, conventions: conventions)
        case .ris: RISRecords(file: file, conventions: conventions)
        default: try JSONRecords(file, format: .cslJSON, conventions: conventions)
        }
      var books: [Book] = []
      try reader.survey { _ in }
      try reader.forEachRecord { books.append($0.book.normalized) }
      return books
    }
  }
}
