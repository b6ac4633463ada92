import BookModel
import Documents

// Columns that tell one edition or volume from another.
extension Column {
  /// The keys of `extra` that are spelt alike for every file, so that books can be compared by them.
  static let sharedExtraKeys = [ExtraKey.volume]

  /// A column that goes to `extra` under one of `sharedExtraKeys`.
  static func extra(as key: String, _ names: String) -> Column {
    Column(names) { record, cell in
      guard !Vocabulary.isPlaceholder(cell.text) else { return }
      record.book.extra[key] = withoutDecimals(cell.text)
      record.leaveOut(cell.name)
    }
  }

  static func edition(_ names: String) -> Column {
    Column(names) { record, cell in
      guard !Vocabulary.isPlaceholder(cell.text) else { return }
      record.set(\.edition, to: withoutDecimals(cell.text), from: cell)
    }
  }

  /// A cell that says more, as "Mass Market Paperback" does, is kept too.
  static func format(_ names: String) -> Column {
    Column(names) { record, cell in
      guard !Vocabulary.isPlaceholder(cell.text) else { return }
      guard let format = Vocabulary.format(cell.text) else { return record.keep(cell) }
      record.set(\.format, to: format, from: cell)
      if cell.text.keyword != format.rawValue, cell.name != "format" {
        record.book.extra[cell.name] = cell.text
      }
    }
  }

  /// Yes or no, or a number of copies.
  static func owned(_ names: String) -> Column {
    Column(names) { record, cell in
      let copies = WrittenNumber.whole(cell.text)
      guard let isOwned = copies.map({ $0 > 0 }) ?? Vocabulary.flag(cell.text) else {
        return record.keep(cell)
      }
      record.book.isOwned = record.book.isOwned || isOwned
      record.statedFields = record.statedFields.union(.owned)
      if copies ?? 0 > 1 { record.book.extra[cell.name] = cell.text }
    }
  }

  /// A year, with a sign or "BC" before the common era, or a date.
  static func firstPublished(_ names: String) -> Column {
    Column(names) { record, cell in
      let number = WrittenNumber.yearBC(cell.text) ?? WrittenNumber.whole(cell.text)
      guard number != 0 else { return }
      guard
        let year = number.flatMap({ $0 <= 9999 ? $0 : nil })
          ?? PartialDate(freeText: cell.text)?.year
      else { return record.keep(cell, isNot: "a year") }
      record.set(\.firstPublished, to: year, from: cell)
    }
  }

  static func doi(_ names: String) -> Column {
    Column(names) { record, cell in
      guard !Vocabulary.isPlaceholder(cell.text), cell.text != "0" else { return }
      record.set(\.identifiers[Identifier.doi], to: DOI(cell.text)?.name ?? cell.text, from: cell)
    }
  }

  /// A spreadsheet may have written 2 as 2.0.
  private static func withoutDecimals(_ text: String) -> String {
    WrittenNumber.decimal(text).flatMap { Int(exactly: $0) }.map(String.init) ?? text
  }

  /// A series' name, which may hold the book's number. Read it after any column for the number
  /// alone.
  static func series(_ names: String) -> Column {
    Column(names) { record, cell in
      let written = WrittenSeries(cell.text)
      // If the number's own column says otherwise, the number in this cell is part of the name.
      guard (written.index ?? record.book.seriesIndex) == (record.book.seriesIndex ?? written.index)
      else { return record.set(\.series, to: cell.text, from: cell) }
      record.set(\.series, to: written.name, from: cell)
      guard record.book.series == written.name else { return }
      record.book.seriesIndex = record.book.seriesIndex ?? written.index
      if !written.isWhole { record.keepWhole(cell) }
    }
  }

  /// A line of free text, which only fills the fields that the columns before it left empty.
  static func publication(_ names: String) -> Column {
    Column(names) { record, cell in
      let line = WrittenPublication(try HTML.decodingEntities(cell.text))
      record.book.publisher = record.book.publisher ?? line.publisher
      record.book.published = record.book.published ?? line.year.flatMap { PartialDate(year: $0) }
      record.book.pages = record.book.pages ?? line.pages
      record.book.edition = record.book.edition ?? line.edition
      record.book.publisherPlace = record.book.publisherPlace ?? line.place
      if line.isEmpty { record.keep(cell) } else { record.keepWhole(cell) }
    }
  }
}
