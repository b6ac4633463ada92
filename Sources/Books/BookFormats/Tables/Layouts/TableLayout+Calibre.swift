import Basics
import BookModel

extension TableLayout {
  /// calibre's CSV catalogue, whose columns the user picks. Its database is put into the same
  /// columns.
  static let calibre = TableLayout(
    format: .calibre,
    signatures: [
      ["author_sort"], ["title_sort"], ["pubdate", "authors"], ["library_name"],
      ["uuid", "authors"], ["timestamp", "series_index"],
    ],
    columns: [
      Column("uuid") { $0.book.importIDs["calibre"] = $1.text },
      Column("authors") { $0.book.authors = Calibre.authors(in: $1.text) },
      Column("author_sort") { record, cell in
        record.authorCells.inverted = cell
        record.authorCells.isInvertedByProgram = true
      },
      .html(\.description, "comments"),
      .isbn("isbn"),
      Column("identifiers") { record, cell in
        for identifier in cell.text.pieces(between: ",") {
          guard let (type, value) = identifier.halves(at: ":") else { return record.keep(cell) }
          if type == "isbn" {
            if !value.isEmpty, record.book.extra["isbn"] != value {
              record.readISBN(in: Cell(name: "isbn", text: value, conventions: cell.conventions))
            }
          } else {
            record.book.identifiers[type] = value
          }
        }
      },
      Column("pubdate", kind: .date) { $0.book.published = Calibre.day(in: $1, of: &$0) },
      Column("timestamp", kind: .date) { record, cell in
        if !Calibre.isUnknown(cell.text) { record.book.addedAt = record.plausibleInstant(in: cell) }
      },
      .list(\.tags, "tags", separators: ","),
      .wasRead("#read"),
      .pages("#pages"),
      Column("#date_read, #read_date, #last_read", kind: .date) { record, cell in
        guard let day = Calibre.day(in: cell, of: &record) else { return }
        record.book.readings.append(Book.Reading(started: nil, finished: day))
      },
      Column("#status, #read_status, #reading_status") { record, cell in
        guard let status = Vocabulary.status(cell.text) else { return record.keep(cell) }
        record.set(\.status, to: status, from: cell)
      },
    ] + Column.redundant("title_sort")
      + Column.extra("id, formats, library_name, size"),
    finish: { record in
      // calibre gives every book a series index, even one that is in no series.
      if record.book.series == nil { record.book.seriesIndex = nil }
      record.inferStatus()
    })
}

private enum Calibre {
  /// Joined by `&`, with `&&` for an ampersand. "Unknown" is the filler for none.
  static func authors(in text: String) -> [String] {
    let placeholder = "\u{1}"
    return text.pieces(around: "&&").joined(separator: placeholder).pieces(between: "&")
      .filter { $0 != "Unknown" }.map { $0.pieces(between: placeholder).joined(separator: " & ") }
  }

  /// The year 101 marks an unknown date, and a time zone can make it 100.
  static func isUnknown(_ date: String) -> Bool {
    date.hasPrefix("0101-") || date.hasPrefix("0100-")
  }

  /// calibre keeps a day as its local midnight, and gives that in another zone. So a round hour
  /// in the afternoon or evening stands for the next day.
  static func day(in cell: Cell, of record: inout ImportRecord) -> PartialDate? {
    guard !isUnknown(cell.text) else { return nil }
    guard cell.text.has(":"), let time = Instant(iso8601: String(utf8: cell.text.utf8.prefix(19)))
    else { return record.date(in: cell) }
    let isRound = time.unixSeconds % 1800 == 0
    return PartialDate(time.adding(seconds: isRound ? 11 * 3600 : 0).day)
  }
}
