import Basics
import BookModel
import JSON

/// Almanac's own format: every field and note, but no ids, which belong to one library.
enum AlmanacJSON {
  static let version = 1
  /// An import holds one book with its notes in memory. An export refuses a book that an import
  /// could not read.
  static let maxBytesInBook = 256 << 20
  static let maxPartsInBook = 4_000_000
  static let note = Schema.object(blank: Note(), noteFields)

  fileprivate static let opening = #"{"format":"almanac","version":\#(version),"books":["#
  fileprivate static let book = Schema.object(bookFields)
  private static let bookFields = Book.declarations.filter { $0.role != .local }.map(\.json)
  private static let noteFields = Note.declarations.filter { $0.role != .local }.map(\.json)
  private static let fieldsByName = Dictionary(bookFields.map { ($0.name, $0) }) { first, _ in first
  }

  /// Whether a file starts exactly as an export does.
  static func isExport(head: [UInt8]) -> Bool { head.starts(with: opening.utf8) }

  static func requireKnown(version given: JSON, of file: TextFile) throws {
    guard given.int.map({ $0 > version }) ?? true else { return }
    throw file.failure(
      "it is in version \(given.excerpt.text) of the format, and this Almanac reads version "
        + "\(version). Upgrade Almanac")
  }

  static func preview(of json: JSON) -> RecordPreview {
    RecordPreview(
      loneISBN: json["title"].string?.nonBlank == nil ? record(from: json).loneISBN : nil,
      citationKey: json["citationKey"].string)
  }

  /// A member that is unknown or does not fit its field is kept in `extra`, with a warning.
  static func record(from json: JSON) -> ImportRecord {
    var record = ImportRecord()
    var unfit = [String: String]()
    for member in json.members ?? [] where !member.value.isNull && member.key != "id" {
      do {
        try Mismatch.reported {
          try Mismatch.under(member.key.excerpt) { try read(member, into: &record) }
        }
      } catch {
        let failure = Failure(error)
        guard failure.kind != .limitExceeded else { return ImportRecord(rejected: failure.message) }
        unfit[member.key] = member.value.string ?? member.value.text
        record.warnings.append(failure.message + ImportRecord.extraRemark)
      }
    }
    // The members may come in any order, and `fileUrl` must not replace one of `files` here.
    if unfit["files"] == nil, json["files"].array != nil {
      try? fieldsByName["files"]?.assign(&record.book, json["files"])
    }
    record.book.extra.merge(unfit) { given, _ in given }
    record.misfits = unfit
    record.statedFileURL = json.member("fileUrl").map { $0.string ?? "" }
    record.predatesEditions =
      json["addedAt"].string != nil && json.member("files") == nil && json.member("editions") == nil
    record.statedFields = FieldSet(namedIn: json) { unfit[$0] == nil }
    return record
  }

  /// Takes notes with their ids too.
  static func read(notes json: JSON, into record: inout ImportRecord) throws {
    record.notes = try Schema<[Note]>.array(.note).decode(json)
    record.statedNoteFields = (json.array ?? []).map { FieldSet(namedIn: $0) }
  }

  private static func read(_ member: JSON.Member, into record: inout ImportRecord) throws {
    if member.key == "notes" {
      try read(notes: member.value, into: &record)
    } else if member.key == "sortNames" {
      record.sortNames = try Schema.textMap.decode(member.value)
    } else if let field = fieldsByName[member.key] {
      try field.assign(&record.book, member.value)
    } else {
      record.unusedColumns.append(member.key)
      throw Mismatch { .invalidParameter($0, "'\($0)' is not a field of a book.") }
    }
  }
}

/// One book a line, so that two exports can be compared with `diff`.
struct AlmanacJSONWriter: BookWriter {
  let separator = ","

  func begin(_ output: inout ExportOutput) throws {
    try output.write(AlmanacJSON.opening)
  }

  func write(_ book: Book, context: some WriterContext, to output: inout ExportOutput) throws {
    var bytes = 0
    var parts = 0
    func write(_ json: JSON, droppingLast count: Int = 0) throws {
      let text = json.bytes
      bytes = bytes + text.count + 16
      parts = parts + json.partCount + 2
      guard bytes <= AlmanacJSON.maxBytesInBook, parts <= AlmanacJSON.maxPartsInBook else {
        throw Failure.limitExceeded(
          "\(book.label) has too many notes for a file that can be imported again. Use a backup, or export the other books.",
          limit: AlmanacJSON.maxBytesInBook)
      }
      try output.write(text.dropLast(count))
    }
    try output.write("\n")
    let sortNames = try book.authors.compactMap { name in
      try context.sortName(of: name).map { JSON.Member(name, .string($0)) }
    }
    let fields = AlmanacJSON.book.encode(book)
    try write(
      sortNames.isEmpty ? fields : fields.adding("sortNames", .object(sortNames)), droppingLast: 1)
    try output.write(#","notes":["#)
    var isFirst = true
    try context.forEachNote(of: book.id) { note in
      if !exchange(&isFirst, with: false) { try output.write(",") }
      try write(AlmanacJSON.note.encode(note))
    }
    try output.write("]}")
  }

  func end(_ output: inout ExportOutput) throws { try output.write("\n]}\n") }
}

extension JSON {
  /// At least as many parts as `JSONSplitter` counts in this value.
  fileprivate var partCount: Int {
    (array ?? members?.map(\.value) ?? []).reduce(1) { $0 + $1.partCount }
      + (self == [] || self == [:] ? 1 : 0)
  }
}
