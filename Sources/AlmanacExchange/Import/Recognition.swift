import AlmanacCore
import JSON

extension ImportFile {
  /// Tells the format from the content. `name` is what messages call the file.
  static func source(
    at path: String, name: String, format: ImportFormat?, conventions: Conventions,
    activity: Activity
  ) throws -> any RecordSource {
    let (head, size) = try Files.head(of: path, count: 100)
    try UnreadFormat.refuse(name) { if case .bytes(let fits) = $0 { fits(head) } else { false } }
    guard size <= Limits.importFile || AlmanacJSON.isExport(head: head) else {
      throw Failure.limitExceeded(
        "\(name.excerpt) is larger than \(Limits.describe(Limits.importFile)). Split it into parts.",
        limit: Limits.importFile)
    }
    if head.starts(with: "SQLite format 3\0".utf8) {
      try require(format, of: name, being: "a database", isOneOf: [.calibre, .kobo])
      if format.map({ $0 == .kobo }) ?? Kobo.recognizes(path) {
        return try Kobo.read(path, activity: activity)
      }
      return try CalibreLibrary(path: path, head: head, conventions: conventions)
    }
    let file = try TextFile(path: path, name: name, activity: activity)
    return try source(of: file, format: format, conventions: conventions)
  }

  /// For a folder that is no calibre library. A reader's device has both books and KOReader's files on
  /// them, and the books come first.
  static func source(
    inFolder path: String, format: ImportFormat?, activity: Activity,
    documents: (_ paths: [String]) throws -> DocumentSource
  ) throws -> any RecordSource {
    if format ?? .documents == .documents,
      case let folder = try DocumentFolder(path, activity: activity),
      folder.hasDocuments
    {
      return try documents(folder.paths)
    }
    if format ?? .koreader == .koreader,
      case let sidecars = try KOReader.sidecars(in: path, activity: activity), !sidecars.isEmpty
    {
      return try KOReader.read(sidecars: sidecars, in: path, activity: activity)
    }
    let wanted: [(ImportFormat, String)] = [
      (.documents, "PDF or EPUB"), (.calibre, "metadata.db of calibre's"),
      (.koreader, "files of KOReader's"),
    ]
    try require(format, of: path, being: "a folder", isOneOf: wanted.map(\.0))
    let missing = wanted.filter { format ?? $0.0 == $0.0 }.map { "no " + $0.1 }
    throw Failure.cannotImport(path, "it is a folder, and has \(missing.joined(separator: ", "))")
  }

  static func source(of file: TextFile, format: ImportFormat?, conventions: Conventions) throws
    -> any RecordSource
  {
    guard let firstLine = try firstLine(of: file) else { throw file.failure("it is empty") }
    if try JSONRecords.isJSON(file) {
      let objects = try firstObjects(of: file)
      if format == .koreader || objects.contains(where: KOReader.recognizes) {
        try require(format, of: file.name, being: "KOReader's export", isOneOf: [.koreader])
        return try KOReader.read(export: file)
      }
      try UnreadFormat.refuse(file.name) {
        if case .object(let fits) = $0 { objects.contains(where: fits) } else { false }
      }
      if format == .cslJSON || objects.contains(where: CSLItem.recognizes) {
        try require(format, of: file.name, being: "CSL-JSON", isOneOf: [.cslJSON])
        return try bibliography(file, as: .cslJSON, conventions: conventions)
      }
      try require(
        format, of: file.name, being: "JSON", isOneOf: [.json, .librarything, .hackerbooks])
      return try JSONRecords(file, format: format, conventions: conventions)
    }
    let table = try Table(file, format: format, conventions: conventions)
    let opening = try opening(of: file, table: table)
    if format == .kindle || Kindle.recognizes(opening) {
      try require(format, of: file.name, being: "Kindle clippings", isOneOf: [.kindle])
      return try Kindle.read(file)
    }
    if format == .koreader || KOReader.recognizes(opening) {
      try require(format, of: file.name, being: "KOReader's file on a book", isOneOf: [.koreader])
      return try KOReader.read(sidecar: file)
    }
    if let table, Readwise.recognizes(table) {
      try require(format, of: file.name, being: "Readwise's CSV", isOneOf: [.readwise, .csv])
      if format != .csv { return try Readwise.read(table, fileName: file.name) }
    }
    try UnreadFormat.refuse(file.name) {
      if case .text(let fits) = $0 { fits(opening) } else { false }
    }
    if RISRecords.recognizes(opening) {
      try require(format, of: file.name, being: "RIS", isOneOf: [.ris])
      return try bibliography(file, as: .ris, conventions: conventions)
    }
    if try BibTeXReader.recognizes(opening) || table == nil && BibTeXReader.hasEntry(file) {
      try require(format, of: file.name, being: "BibTeX", isOneOf: [.bibtex])
      return try bibliography(file, as: .bibtex, conventions: conventions)
    }
    try require(
      format, of: file.name, being: format == .json ? "not JSON" : "plain text or a table",
      isOneOf: [.csv, .goodreads, .storygraph, .librarything, .calibre, .isbnList])
    if format == .isbnList { return ISBNList(file) }
    if let table { return table }
    if format == nil, try ISBNList.recognizes(file) { return ISBNList(file) }
    throw file.failure(
      "it is not JSON, a bibliography, an e-reader's highlights, a list of ISBNs, "
        + "or a table with a column named Title or ISBN. "
        + "It begins \"\(firstLine)\"")
  }

  static func bibliography(_ file: TextFile, as format: ImportFormat, conventions: Conventions)
    throws
    -> any RecordSource
  {
    switch format {
    case .bibtex: BibTeXRecords(file, conventions: conventions)
    case .ris: RISRecords(file: file, conventions: conventions)
    default: try JSONRecords(file, format: .cslJSON, conventions: conventions)
    }
  }

  static func require(
    _ format: ImportFormat?, of name: String, being kind: String, isOneOf formats: [ImportFormat]
  ) throws {
    guard let format, !formats.contains(format) else { return }
    throw Failure.cannotImport(name, "it is \(kind), and so not in the format \(format.rawValue)")
  }

  private static func opening(of file: TextFile, table: Table?) throws -> UnreadFormat.Opening {
    let lines = String(utf8: try file.piece(at: file.start).text).cleaned
      .pieces(between: "\n", keepingBlanks: true).prefix(500)
    return UnreadFormat.Opening(
      lines: lines.filter { !$0.isEmpty },
      outsideCells: Array(lines.prefix(table.map { $0.headerRow + 1 } ?? lines.count)))
  }

  /// What tells the format of a JSON file that is not known to be a list of books.
  private static func firstObjects(of file: TextFile) throws -> [JSON] {
    guard !AlmanacJSON.isExport(head: try file.piece(at: file.start).text) else { return [] }
    var splitter = JSONSplitter(try file.head())
    var (records, outer) = ([JSON](), [JSON.Member]())
    func collect(_ splitter: inout JSONSplitter) throws {
      if case .parsed(let json) = try splitter.value(), records.count < 20 { records.append(json) }
    }
    // The head may end in the middle of a value. Real damage is for the reader to report.
    if try splitter.peek() == UInt8(ascii: "[") {
      try? splitter.forEachElement(collect)
    } else {
      try? splitter.forEachMember { key, splitter in
        if ["books", "items", "documents"].contains(key) {
          try splitter.forEachElement(collect)
        } else if key == "entries" {
          // They may well go on past the head.
          outer.append(JSON.Member(key, []))
          _ = try splitter.value()
        } else if case .parsed(let value) = try splitter.value() {
          outer.append(JSON.Member(key, value))
        }
      }
    }
    guard !records.contains(where: HackerBooks.recognizes) else { return [] }
    // What is beside a list of records describes the list.
    return records.isEmpty ? [JSON.object(outer)] : records
  }

  private static func firstLine(of file: TextFile) throws -> String? {
    var cursor = TextCursor(file)
    guard try cursor.skip(while: \.isWhiteSpace) != nil else { return nil }
    return String(utf8: try cursor.take(most: 80) { !$0.isLineEnd }).excerpt
  }
}
