import Basics
import BookModel
import Documents
import JSON

/// What a table's column means, and the names that it goes by.
struct Column: Sendable {
  /// The kinds of column that the first pass over a file looks at.
  enum Kind { case title, isbn, date, rating, people, citationKey, other }

  let kind: Kind
  /// The likeliest name first. Of several such columns in one row, the first with a value is read
  /// and the others are kept in `extra`.
  private(set) var names: [String]
  /// Of `names`.
  private(set) var keywords: [String]
  /// What `columns` calls it, if it is a column of a person's own table.
  private(set) var field: String?
  /// For names that may mean something else: whether the table shows that they mean this.
  private(set) var condition: (@Sendable (Evidence) -> Bool)?
  let read: @Sendable (inout ImportRecord, Cell) throws -> Void

  /// `names` are separated by commas.
  init(
    _ names: String, kind: Kind = .other,
    read: @escaping @Sendable (inout ImportRecord, Cell) throws -> Void
  ) {
    self.names = names.pieces(between: ",")
    keywords = self.names.map(\.keyword)
    self.kind = kind
    self.read = read
  }

  /// What can settle a doubtful header.
  struct Evidence {
    /// The column's first cells that hold anything.
    let cells: [String]
    /// The fields of the columns that have been found so far.
    let fields: Set<String>

    func mostly(_ test: (String) -> Bool) -> Bool { cells.count(where: test) * 3 > cells.count * 2 }
  }

  /// The same, which also goes by that field's headers in other languages.
  func holding(_ field: String) -> Column {
    var column = self
    column.field = field
    column.names += Headers.translations[field] ?? []
    column.keywords = column.names.map(\.keyword)
    return column
  }

  func holding(_ field: String, if condition: @escaping @Sendable (Evidence) -> Bool) -> Column {
    var column = self
    column.field = field
    column.condition = condition
    return column
  }

  typealias Field<Value> = FieldPath<Book, Value>

  /// For a cell that has no field.
  static let kept = Column("") { $0.keep($1) }
  /// For a cell that says more than was read from it.
  static let keptWhole = Column("") { $0.keepWhole($1) }

  /// Columns that go to `extra` under these spellings, whatever their case in the file.
  static func extra(_ names: String) -> [Column] {
    names.pieces(between: ",").map { Column($0) { $0.keep($1) } }
  }

  /// Columns that only repeat what another says.
  static func redundant(_ names: String) -> [Column] {
    names.pieces(between: ",").map { Column($0) { $0.leaveOut($1.name) } }
  }

  /// For programs that list articles or films among the books.
  static func itemType(_ names: String) -> Column {
    Column(names) { record, cell in
      guard !Vocabulary.isBookType(cell.text) else { return record.keep(cell) }
      record.reject(otherType: cell.text)
    }
  }

  static func title(_ names: String) -> Column {
    Column(names, kind: .title) { record, cell in
      if record.book.title.isEmpty {
        record.book.title = cell.text.singleSpaced
      } else {
        record.keep(cell)
      }
    }
  }

  static func text(_ field: Field<String?>, _ names: String) -> Column {
    Column(names) { $0.set(field, to: $1.text, from: $1) }
  }

  static func html(_ field: Field<String?>, _ names: String) -> Column {
    Column(names) { $0.set(field, to: try HTML.plainText($1.text), from: $1) }
  }

  /// Split at the first of `separators` that the cell holds.
  static func list(_ field: Field<[String]>, _ names: String, separators: String = "|;,") -> Column
  {
    Column(names) { record, cell in
      let separator = separators.unicodeScalars.first(where: cell.text.has)
      record.book[keyPath: field] += cell.text.pieces(between: separator.map(String.init) ?? "")
    }
  }

  static func isbn(_ names: String) -> Column { Column(names, kind: .isbn) { $0.readISBN(in: $1) } }

  static func identifier(_ site: String, _ names: String) -> Column {
    Column(names) { record, cell in
      guard !Vocabulary.isPlaceholder(cell.text), cell.text != "0" else { return }
      record.set(\.identifiers[site], to: cell.text, from: cell)
    }
  }

  /// A site's own number for the record. A number that a spreadsheet rounded would match other
  /// books.
  static func recordID(of source: String, _ names: String) -> Column {
    Column(names) { record, cell in
      guard !cell.text.has("+") else { return record.keep(cell, isNot: "a whole id") }
      record.book.importIDs[source] = WrittenNumber.whole(cell.text).map(String.init) ?? cell.text
    }
  }

  /// No edition is older than the common era, so a year BC is the work's.
  static func published(_ names: String) -> Column {
    let date = date(\.published, names)
    return Column(names, kind: .date) { record, cell in
      guard let year = WrittenNumber.yearBC(cell.text) else { return try date.read(&record, cell) }
      record.set(\.firstPublished, to: year, from: cell)
    }
  }

  static func date(_ field: Field<PartialDate?>, _ names: String) -> Column {
    Column(names, kind: .date) { record, cell in
      // A spreadsheet may have written the year as 2,005 or 2005.0.
      let year = WrittenNumber.whole(cell.text).flatMap { $0 < 3000 ? $0 : nil }
      guard year != 0, let date = year.flatMap({ PartialDate(year: $0) }) ?? record.date(in: cell)
      else { return }
      record.set(field, to: date, from: cell)
    }
  }

  /// With `isStored`, any time passes that a library may have stored.
  static func instant(_ field: Field<Instant?>, _ names: String, isStored: Bool = false) -> Column {
    Column(names, kind: .date) { record, cell in
      let instant = isStored ? record.instant(in: cell) : record.plausibleInstant(in: cell)
      if let instant { record.set(field, to: instant, from: cell) }
    }
  }

  static func started(_ names: String) -> Column {
    Column(names, kind: .date) { $0.readReading(\.started, in: $1) }
  }

  static func finished(_ names: String) -> Column {
    Column(names, kind: .date) { $0.readReading(\.finished, in: $1) }
  }

  static func readings(_ names: String) -> Column {
    Column(names, kind: .date) { $0.readReadings(in: $1) }
  }

  /// Other programs write 0 for a count that they do not know.
  static func pages(_ names: String) -> Column { count(\.pages, names, keepsZero: false) }

  static func count(_ field: Field<Int?>, _ names: String, keepsZero: Bool) -> Column {
    Column(names) { record, cell in
      guard let pages = WrittenNumber.pages(cell.text) else {
        return record.keep(cell, isNot: "a number of pages")
      }
      if pages > 0 || keepsZero { record.set(field, to: pages, from: cell) }
    }
  }

  /// Other programs write 0 for a book that is not rated.
  static func rating(_ names: String, keepsZero: Bool = false) -> Column {
    Column(names, kind: .rating) { record, cell in
      let best = cell.conventions.bestRating
      let mark =
        best == 5 ? nil : WrittenNumber.decimal(cell.text).map { ($0 * 500 / best).rounded() / 100 }
      guard let rating = mark ?? WrittenNumber.rating(cell.text), (0...5).contains(rating) else {
        return record.keep(cell, isNot: "a rating from 0 to \(Int(best))")
      }
      if rating > 0 || keepsZero { record.set(\.rating, to: rating, from: cell) }
    }
  }

  static func seriesIndex(_ names: String) -> Column { number(\.seriesIndex, names) }

  static func number(_ field: Field<Double?>, _ names: String) -> Column {
    Column(names) { record, cell in
      let digits = cell.text.utf8.drop { $0 == UInt8(ascii: "#") }
      guard let index = WrittenNumber.decimal(String(utf8: digits)) else {
        return record.keep(cell, isNot: "a number")
      }
      record.set(field, to: index, from: cell)
    }
  }

  /// A book has one language, so a list of several, or one with a remark, is also kept.
  static func language(_ names: String) -> Column {
    Column(names) { record, cell in
      guard !Vocabulary.isPlaceholder(cell.text),
        let (tag, isWhole) = Vocabulary.firstLanguage(in: cell.text)
      else { return record.keep(cell, isNot: "a language that Almanac knows") }
      record.set(\.language, to: tag, from: cell)
      if !isWhole { record.keepWhole(cell) }
    }
  }

  static func status(_ names: String) -> Column {
    Column(names) { record, cell in
      guard let status = Vocabulary.status(cell.text) else {
        return record.keep(cell, isNot: "a reading status")
      }
      record.set(\.status, to: status, from: cell)
    }
  }

  /// A column headed "Read" holds a tick, a status or a date.
  static func wasRead(_ names: String) -> Column {
    Column(names, kind: .date) { record, cell in
      if let status = Vocabulary.flag(cell.text) == true ? .read : Vocabulary.status(cell.text) {
        record.set(\.status, to: status, from: cell)
      } else if WrittenDate(cell.text, thisYear: cell.conventions.thisYear) != nil {
        record.readReading(\.finished, in: cell)
      } else {
        record.keep(cell)
      }
    }
  }

  static func favorite(_ names: String) -> Column { flag(\.favorite, names) }

  static func flag(_ field: Field<Bool>, _ names: String) -> Column {
    let stated = FieldSet<Book>(arrayLiteral: field)
    return Column(names) { record, cell in
      guard let flag = Vocabulary.flag(cell.text) else {
        return record.keep(cell, isNot: "yes or no")
      }
      record.book[keyPath: field] = flag
      record.statedFields = record.statedFields.union(stated)
    }
  }

  static func note(_ names: String, kind: Note.Kind = .note, isHTML: Bool = false) -> Column {
    Column(names) { record, cell in
      var note = Note(text: isHTML ? try HTML.plainText(cell.text) : cell.text)
      note.kind = kind
      record.notes.append(note)
    }
  }

  /// A URL, or a path from the root or the home folder. Under "Cover", people also write "hardback".
  static func link(_ field: Field<String?>, _ names: String) -> Column {
    Column(names) { record, cell in
      if cell.text.hasPrefix("~/") {
        return record.set(field, to: Files.absolute(cell.text), from: cell)
      }
      let isLink =
        cell.text.hasPrefix("/") || cell.text.hasPrefix("file:") || cell.text.isWebURL
      if isLink { record.set(field, to: cell.text, from: cell) } else { record.keep(cell) }
    }
  }

  /// A field's JSON, in which a string needs no quotes.
  static func json(_ field: Basics.Field<Book>) -> Column {
    Column(field.name) { record, cell in
      do {
        try field.assign(&record.book, (try? JSON(parsing: cell.text)) ?? .string(cell.text))
      } catch {
        record.keep(cell, isNot: "a value for this field")
      }
    }
  }

  /// With `isStored`, any key passes that a library may have stored, even if no new book may get
  /// it.
  static func citationKey(_ names: String, isStored: Bool = false) -> Column {
    Column(names, kind: .citationKey) { record, cell in
      guard let key = cell.text.nonBlank,
        isStored ? CitationKey.isValid(key) : CitationKey.isAcceptable(key)
      else {
        return record.keep(cell, isNot: "a usable citation key")
      }
      record.book.citationKey = key
    }
  }
}
