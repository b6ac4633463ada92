import Basics
import BookModel
import JSON

extension TableLayout {
  static let almanac = TableLayout(
    format: .csv, signatures: [["citationKey", "importIds"], ["citationKey", "addedAt"]],
    columns: AlmanacCSV.columns.map(\.column), cellLimit: CSVReader.rowLimit, isOwnExport: true)
}

/// Almanac's own table: a column for each field of a book, under that field's name.
struct AlmanacCSV: BookWriter {
  fileprivate typealias Entry = (column: Column, text: @Sendable (Book, [Note]) -> String?)

  func begin(_ output: inout ExportOutput) throws {
    // Without the mark, Excel reads the file as Windows-1252.
    if output.isFile { try output.write("\u{FEFF}") }
    try output.write(CSVWriter.line(Self.columns.flatMap(\.column.names)))
  }

  func write(_ book: Book, context: some WriterContext, to output: inout ExportOutput) throws {
    var notes: [Note] = []
    try context.forEachNote(of: book.id) { notes.append($0) }
    let cells = Self.columns.map { FormulaGuard.protect($0.text(book, notes) ?? "") }
    try output.write(CSVWriter.line(cells))
  }

  /// Programs may read the columns by position, so later fields come after the notes.
  fileprivate static let columns: [Entry] = {
    let fields = Book.declarations.filter { $0.role != .local }
    let place = (fields.firstIndex { $0.name == "updatedAt" } ?? 0) + 1
    return fields.prefix(place).map(entry(for:)) + [notes, noteUIDs]
      + fields.dropFirst(place).map(entry(for:))
  }()

  /// Programs know the cell of notes by these keys. A key that was added later is written only when
  /// it has a value.
  private static let noteKeys = ["kind", "text", "page", "createdAt", "updatedAt"]

  private static func json(of note: Note) -> JSON {
    let members = AlmanacJSON.note.encode(note).members ?? []
    return .object(
      members.filter { noteKeys.contains($0.key) || $0.key != "uid" && !$0.value.isNull })
  }

  private static let notes: Entry = (
    // What someone has typed into the cell is one note.
    Column("notes") { record, cell in
      do { try AlmanacJSON.read(notes: JSON(parsing: cell.text), into: &record) } catch {
        guard !cell.text.hasPrefix(#"[{"kind":"#) else {
          return record.keep(cell, isNot: "a whole list of notes")
        }
        record.notes = [Note(text: cell.text)]
      }
    },
    { _, notes in notes.isEmpty ? nil : JSON.array(notes.map(json(of:))).text }
  )

  /// The notes' uids have a column of their own, so that the cell of notes stays as programs know
  /// it.
  private static let noteUIDs: Entry = (
    Column("noteUids") { record, cell in
      let uids = items(cell.text).map(UID.init)
      guard uids.count == record.statedNoteFields.count else { return record.leaveOut(cell.name) }
      for index in uids.indices { record.notes[index].uid = uids[index] }
    }, { _, notes in joined(notes.compactMap { $0.uid?.text }) }
  )

  private static func entry(for field: RecordField<Book>) -> Entry {
    let name = field.name
    func plain(_ column: Column) -> Entry {
      entry(column) { book in
        let json = field.json.encode(book)
        return json.isNull ? nil : json.string ?? json.text
      }
    }
    switch field.form {
    case .title(let path):
      return plain(Column(name, kind: .title) { $0.book[keyPath: path] = $1.text })
    case .text(let path) where name == "fileUrl":
      return plain(
        Column(name) { record, cell in
          record.book[keyPath: path] = cell.text
          record.statedFileURL = cell.text
        })
    case .text(let path): return plain(.text(path, name))
    case .list(let path): return list(path, name)
    case .map(let path): return map(path, name)
    case .count(let path): return plain(.count(path, name, keepsZero: true))
    case .number(let path): return plain(.number(path, name))
    case .date(let path): return plain(.date(path, name))
    case .instant(let path): return plain(.instant(path, name, isStored: true))
    case .language: return plain(.language(name))
    case .flag(let path): return plain(.flag(path, name))
    case .format: return plain(.format(name))
    case .status: return plain(.status(name))
    case .rating: return plain(.rating(name, keepsZero: true))
    case .citationKey: return plain(.citationKey(name, isStored: true))
    case .json:
      return entry(.json(field.json)) { book in
        let json = field.json.encode(book)
        return json.isNull || json == [] ? nil : json.string ?? json.text
      }
    case .isbn:
      // The hyphen keeps a spreadsheet from taking the ISBN for a number, and rounding it.
      return entry(.isbn(name)) {
        $0.isbn.map { "\($0.digits.prefix(3))-\($0.digits.dropFirst(3))" }
      }
    case .contributors:
      let column = Column(name) {
        $0.book.contributors = items($1.text).map(WrittenNames.contributor)
      }
      return entry(column) { book in
        joined(
          book.contributors.map { person in
            let role = person.role ?? (person.name.hasSuffix(")") ? "" : nil)
            return person.name + (role.map { " (\($0))" } ?? "")
          })
      }
    case .readings:
      return entry(Column(name, read: readReadings)) { book in
        joined(
          book.readings.map {
            "\($0.started?.iso8601 ?? "..")/\($0.finished?.iso8601 ?? "..")"
              + ($0.isAbandoned ? abandoned : "")
          })
      }
    }
  }

  private static func entry(_ column: Column, text: @escaping @Sendable (Book) -> String?) -> Entry
  {
    (column, { book, _ in text(book) })
  }

  private static func list(_ field: Column.Field<[String]>, _ name: String) -> Entry {
    entry(Column(name) { $0.book[keyPath: field] = items($1.text) }) { joined($0[keyPath: field]) }
  }

  private static func map(_ field: Column.Field<[String: String]>, _ name: String) -> Entry {
    let column = Column(name) { record, cell in
      guard let map = try? Schema.textMap.decode(JSON(parsing: cell.text)) else {
        return record.keep(cell, isNot: "a JSON object of texts")
      }
      record.book[keyPath: field].merge(map) { $1 }
      record.statedFields = record.statedFields.union(FieldSet { $0.name == name })
    }
    return entry(column) { book in
      book[keyPath: field].isEmpty ? nil : Schema.textMap.encode(book[keyPath: field]).text
    }
  }

  private static let abandoned = " abandoned"

  /// ISO 8601 intervals, with `..` for an end that is not known.
  private static func readReadings(_ record: inout ImportRecord, _ cell: Cell) {
    var readings: [Book.Reading] = []
    for interval in items(cell.text) {
      let isAbandoned = interval.hasSuffix(abandoned)
      let ends = String(interval.dropLast(isAbandoned ? abandoned.count : 0)).pieces(between: "/")
      let dates = ends.map(PartialDate.init(iso8601:))
      guard ends.count == 2, zip(ends, dates).allSatisfy({ $0 == ".." || $1 != nil }) else {
        return record.readReadings(in: cell)
      }
      var reading = Book.Reading(started: dates[0], finished: dates[1])
      reading.isAbandoned = isAbandoned
      readings.append(reading)
    }
    record.book.readings = readings
  }

  /// Joined by semicolons. A semicolon that is part of an item is doubled.
  private static func joined(_ items: [String]) -> String {
    items.map { item in
      item.has(";") ? String(utf8: item.utf8.flatMap { $0 == .semicolon ? [$0, $0] : [$0] }) : item
    }.joined(separator: "; ")
  }

  private static func items(_ text: String) -> [String] {
    var items = [String]()
    var item = [UInt8]()
    var rest = Array(text.utf8)[...]
    while let byte = rest.popFirst() {
      if byte == .semicolon, rest.first != .semicolon {
        items.append(String(utf8: exchange(&item, with: [])).trimmed)
        continue
      }
      if byte == .semicolon { rest = rest.dropFirst() }
      item.append(byte)
    }
    return (items + [String(utf8: item).trimmed]).filter { !$0.isEmpty }
  }
}
