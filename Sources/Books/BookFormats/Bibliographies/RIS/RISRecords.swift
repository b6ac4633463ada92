import Basics
import BookModel

/// The entries of a RIS file, whose lines are `TI  - The title`, from `TY` to `ER`.
struct RISRecords: RecordReader {
  struct Entry {
    let type: String
    var fields: [(tag: String, text: String)] = []
    var size = 0

    var key: String? { fields.first { $0.tag == "ID" }?.text }
  }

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
    guard entry.size < 4 * Limits.text else {
      return ImportRecord(rejected: ImportRecord.tooLong("A text in it"))
    }
    return try SourceEntry(ris: entry).record(
      conventions: conventions, folders: [Files.folder(of: file.name)])
  }
}

extension FileFormat {
  static let ris = text("RIS", [.ris]) { sample, file, opening, _ in
    guard RISRecords.recognizes(opening) else { return nil }
    return { RISRecords(file: file, conventions: sample.conventions) }
  }
}
