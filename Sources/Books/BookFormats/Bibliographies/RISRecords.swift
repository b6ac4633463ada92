import Basics
import BookModel

/// The books of a RIS file, whose lines are `TI  - The title`, from `TY` to `ER`.
struct RISRecords: RecordReader {
  struct Entry {
    let type: String
    var fields: [(tag: String, text: String)] = []
    var size = 0

    var key: String? { fields.first { $0.tag == "ID" }?.text }
  }

  private static let bookTypes: Set = ["BOOK", "EBOOK", "EDBOOK"]
  /// The tags for people's roles, as Zotero writes them.
  private static let roles = [
    "AU": "author", "A1": "author", "A2": "series editor", "A3": "editor", "ED": "editor",
    "A4": "translator",
  ]

  private static let fields = Reference.fields([
    .title("TI, T1, BT"), .citationKey("ID"), .isbns("SN"), .doi("DO"), .edition("ET"),
    .text(\.publisher, "PB"), .text(\.publisherPlace, "CY, PP"), .text(\.series, "T2, T3"),
    .seriesIndex("M1, SV"), .extra(as: ExtraKey.volume, "VL"), .pages("SP"), .language("LA"),
    .text(\.description, "AB, N2"), .list(\.tags, "KW", separators: "\n"), .address("UR"),
    Column("N1, RN") { record, cell in
      try Column.note("", isHTML: cell.text.hasPrefix("<")).read(&record, cell)
    },
    Column("DA, PY, Y1") { record, cell in
      // `2009/05//` has an empty day, and then a place for any text.
      let numbers =
        cell.text.pieces(between: "/", keepingBlanks: true).prefix(3).map { Int($0) } + [nil, nil]
      let date = numbers[0].flatMap {
        $0 > 31 ? PartialDate(year: $0, month: numbers[1], day: numbers[2]) : nil
      }
      guard let date = date ?? record.date(in: cell) else { return }
      let known = record.book.published?.iso8601 ?? ""
      if date.iso8601.hasPrefix(known) {
        record.book.published = date
      } else if !known.hasPrefix(date.iso8601) {
        record.keep(cell)
      }
    },
  ])

  let format = ImportFormat.ris
  let file: TextFile
  let conventions: Conventions

  static func recognizes(_ opening: FileSample.Opening) -> Bool {
    opening.outsideCells.contains { tagged($0)?.tag == "TY" }
  }

  func survey(_ visit: (RecordPreview) throws -> Void) throws {
    try Self.forEachEntry(in: file) { entry in
      let isLone = !entry.fields.contains { ["TI", "T1", "BT"].contains($0.tag) }
      try visit(
        RecordPreview(
          loneISBN: isLone ? try record(of: entry).loneISBN : nil, citationKey: entry.key))
    }
  }

  func forEachRecord(_ body: (ImportRecord) throws -> Void) throws {
    try Self.forEachEntry(in: file) { try body(record(of: $0)) }
  }

  /// An entry also ends where the next begins. An entry with no `TY` has an empty type.
  static func forEachEntry(in file: TextFile, _ body: (Entry) throws -> Void) throws {
    var cursor = TextCursor(file)
    var entry = Entry?.none
    while let (line, isWhole) = try cursor.line() {
      let field = tagged(line)
      if let tag = field?.tag, tag == "TY" || tag == "ER" {
        try entry.map(body)
        entry = tag == "TY" ? Entry(type: field?.text.uppercased() ?? "") : nil
        continue
      }
      if entry == nil, field != nil { entry = Entry(type: "") }
      entry?.size += isWhole ? line.utf8.count + 50 : 4 * Limits.text
      guard let size = entry?.size, size < 4 * Limits.text else { continue }
      if let field {
        entry?.fields.append(field)
      } else if let last = entry?.fields.indices.last {
        entry?.fields[last].text += "\n" + line.trimmed
      }
    }
    try entry.map(body)
  }

  private static func tagged(_ line: String) -> (tag: String, text: String)? {
    let tag = line.utf8.prefix(2)
    let rest = line.unicodeScalars.dropFirst(2)
    // A record that was copied from a web page has no-break spaces, and may have a longer dash.
    let gap = rest.prefix(while: \.isSpace).count
    guard tag.first?.isUppercaseLetter == true,
      tag.allSatisfy({ $0.isUppercaseLetter || $0.isDigit }),
      (1...3).contains(gap), ["-", "–", "—"].contains(rest.dropFirst(gap).first)
    else { return nil }
    return (String(utf8: tag), String(rest.dropFirst(gap + 1)).trimmed)
  }

  private func record(of entry: Entry) throws -> ImportRecord {
    guard !entry.type.isEmpty else {
      return ImportRecord(rejected: "It has no type: its TY line is missing.")
    }
    guard Self.bookTypes.contains(entry.type) else { return ImportRecord(otherType: entry.type) }
    guard entry.size < 4 * Limits.text else {
      return ImportRecord(rejected: ImportRecord.tooLong("A text in it"))
    }
    var reference = Reference(fields: Self.fields, conventions: conventions)
    for (tag, text) in entry.fields {
      if let role = Self.roles[tag] {
        // EndNote gives the editors of an edited book as its authors.
        let role = entry.type == "EDBOOK" && role == "author" ? "editor" : role
        for name in text.pieces(between: "\n") { Self.add(name, as: role, to: &reference) }
      } else if tag == "L1" {
        try reference.attach(
          text.pieces(between: "\n"), from: tag, text, folders: [Files.folder(of: file.name)])
      } else {
        try reference.read(
          tag, ["KW", "N1", "RN", "AB", "N2"].contains(tag) ? text : text.singleSpaced)
      }
    }
    return reference.record
  }

  /// `Family, Given, Jr.` A comma at the end marks the name of an organisation.
  private static func add(_ name: String, as role: String, to reference: inout Reference) {
    let parts = name.pieces(between: ",")
    if name.hasSuffix(",") {
      reference.add(family: name.trimming(", "), role: role)
    } else if parts.count == 2 || parts.count == 3 && NamePart.isSuffix(parts[2]) {
      reference.add(
        family: parts[0], given: parts[1], suffix: parts.dropFirst(2).joined(), role: role)
    } else {
      reference.record.add(WrittenPerson(name: name, roles: [role]))
    }
  }
}

extension FileFormat {
  static let ris = text("RIS", [.ris]) { sample, file, opening, _ in
    guard RISRecords.recognizes(opening) else { return nil }
    return { RISRecords(file: file, conventions: sample.conventions) }
  }
}
