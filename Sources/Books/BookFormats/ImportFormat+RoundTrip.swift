import BookModel

extension ImportFormat {
  /// What Almanac's own export of `book` reads as, in a format that holds less than a book does.
  /// Nil for any other format.
  package func roundTrip(of book: Book, context: some WriterContext) throws -> ImportRecord? {
    if self == .goodreads { return try GoodreadsWriter.record(of: book) }
    guard isBibliography, let writer = ExportFormat(rawValue: rawValue)?.writer else { return nil }
    var output = ExportOutput(file: nil)
    try writer.begin(&output)
    try writer.write(book, context: context, to: &output)
    try writer.end(&output)
    let file = TextFile(utf8: Array((try output.finish() ?? "").utf8))
    let conventions = Conventions(thisYear: 0, statedOrder: nil)
    let reader: any RecordReader =
      switch self {
      case .bibtex: BibTeXRecords(file, conventions: conventions)
      case .ris: RISRecords(file: file, conventions: conventions)
      default: try JSONRecords(file, format: .cslJSON, conventions: conventions)
      }
    var record: ImportRecord?
    try reader.forEachRecord { record = ImportRecord($0.book.normalized) }
    return record
  }
}
