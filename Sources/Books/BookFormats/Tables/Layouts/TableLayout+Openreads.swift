import BookModel

extension TableLayout {
  static let openreads = TableLayout(
    format: .csv, signatures: [["olid", "book_format", "readings"]],
    columns: [
      .identifier("openlibrary", "olid"),
      .list(\.tags, "tags", separators: "|"),
      .instant(\.updatedAt, "date_modified"),
      // Each reading is start|finish|milliseconds spent.
      Column("readings") { record, cell in
        for reading in cell.text.pieces(between: ";") {
          let parts = reading.pieces(between: "|", keepingBlanks: true)
          let dates = parts.prefix(2).map { $0.isEmpty ? nil : record.date(in: cell, part: $0) }
          if parts.dropFirst(2).contains(where: { !$0.isEmpty }) { record.keepWhole(cell) }
          guard dates.count == 2, dates != [nil, nil] else { continue }
          if let started = dates[0] { record.startCells[started] = cell }
          record.book.readings.append(Book.Reading(started: dates[0], finished: dates[1]))
        }
      },
      Column("deleted") { record, cell in
        if Vocabulary.flag(cell.text) == true { record.rejection = "It is marked as deleted." }
        record.leaveOut(cell.name)
      },
      .format("book_format"),
    ])
}
