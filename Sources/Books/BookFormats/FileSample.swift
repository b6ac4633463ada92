import Basics
import Documents
import JSON

/// A file or folder whose format is to be told. Each part is read when a format first asks for it.
package final class FileSample {
  /// The first lines of a text, trimmed.
  struct Opening {
    /// Without the empty lines.
    let lines: [String]
    /// The lines up to a table's header. The lines below the header may be the text of a cell.
    let outsideCells: [String]

    func hasLine(startingWith prefix: String) -> Bool {
      outsideCells.contains { $0.hasPrefix(prefix) }
    }

    /// Whether the text is XML or HTML that holds any of `marks`, which are in lower case.
    func isMarkup(with marks: String...) -> Bool {
      guard lines.first?.hasPrefix("<") == true else { return false }
      let text = lines.joined().lowercased()
      return marks.contains { text.contains($0) }
    }
  }

  enum Content {
    case folder
    case database
    /// With the first records, or else the outer object.
    case json(TextFile, objects: [JSON])
    case text(TextFile, Opening, table: CSVTable?)
  }

  let path: String
  /// What messages call the file.
  let name: String
  /// The format that the user named.
  let named: ImportFormat?
  let conventions: Conventions
  let hints: FileHints
  package internal(set) var summary = FileSummary()
  /// Links in a folder may lead out of it.
  let access: FileAccess
  let activity: Activity

  let isFolder: Bool
  /// The first bytes. Empty for a folder.
  let head: [UInt8]
  private let size: Int
  private var cachedContent: Content?

  package init(
    path: String, name: String, named: ImportFormat?, conventions: Conventions,
    hints: FileHints = FileHints(), access: FileAccess = .unrestricted, activity: Activity
  ) throws {
    self.access = access
    self.hints = hints
    self.path = path
    self.name = name
    self.named = named
    self.conventions = conventions
    self.activity = activity
    isFolder = Files.isFolder(path)
    (head, size) = isFolder ? ([], 0) : try Files.head(of: path, count: DocumentFormat.headLength)
  }

  /// Throws for a file that is too large, empty, or neither a database nor text.
  var content: Content {
    get throws {
      let content = try cachedContent ?? readContent()
      cachedContent = content
      return content
    }
  }

  func requireImportableSize() throws {
    guard size <= Limits.importFile || AlmanacJSON.isExport(head: head) else {
      throw Failure.limitExceeded(
        "\(name.excerpt) is larger than \(Limits.describe(Limits.importFile)). Split it into parts.",
        limit: Limits.importFile)
    }
  }

  /// The table in each of `files`, with the columns that the user has named now or before.
  func tables(in files: [TextFile]) throws -> [CSVTable?] {
    let chosen = try RememberedColumns(
      given: hints.columns, known: hints.remembered, for: files, at: path)
    let tables = try files.map {
      try CSVTable($0, format: named, map: chosen?.map ?? ColumnMap(), conventions: conventions)
    }
    let headers = try zip(files, tables).map { file, table in
      try table?.header ?? (hints.columns == nil ? [] : TableHeader.firstRow(of: file))
    }
    for key in (hints.columns ?? ColumnMap()).entries.keys.sorted()
    where !headers.contains(where: { ColumnMap.index(of: key, in: $0) != nil }) {
      let found = headers.joined().compactMap(\.nonBlank).uniqued { $0 }.prefix(30).map {
        "\"\($0.excerpt)\""
      }
      throw Failure.invalidParameter(
        "columns",
        "\(name.excerpt) has no column \"\(key.excerpt)\"."
          + (found.isEmpty ? "" : " It has \(found.listed(with: "and"))."))
    }
    if !hints.remembered.contains(where: { $0 == chosen }) { summary.columnsToRemember = chosen }
    return tables
  }

  /// For a text that no format has recognised.
  func failure(ofUntitled file: TextFile) throws -> Failure {
    let header = try TableHeader.firstRow(of: file)
    let guess =
      file.isGuessed
      ? " It was read as \(file.encoding); the parameter encoding names another." : ""
    let reason =
      header.compactMap(\.nonBlank).count > 1
      ? "no column gives the title.\(guess) \(CSVTable.advice(naming: "title", among: header).dropLast())"
      : "it is not JSON, a bibliography, an e-reader's highlights, a list of ISBNs, or a table with a column named "
        + "Title or ISBN. It begins \"\(try file.firstLine() ?? "")\".\(guess) For a list of titles, give --column 1=title"
    return file.failure(reason).with("headers", JSON(header.prefix(100).map(\.excerpt)))
  }

  private func readContent() throws -> Content {
    if isFolder { return .folder }
    try requireImportableSize()
    if head.starts(with: "SQLite format 3\0".utf8) { return .database }
    let file = try TextFile(path: path, name: name, encoding: hints.encoding, activity: activity)
    guard try file.firstLine() != nil else { throw file.failure("it is empty") }
    summary.encoding = file.encoding
    if file.isGuessed, let line = try file.firstLineBeyondASCII() {
      summary.warnings.append(
        "The file is not Unicode, and was read as \(file.encoding): \"\(line.excerpt)\". If that is wrong, undo the import and name the encoding."
      )
    }
    if try JSONRecords.isJSON(file) { return .json(file, objects: try Self.firstObjects(of: file)) }
    let table = try tables(in: [file]).first ?? nil
    let lines = String(utf8: try file.piece(at: file.start).text).cleaned
      .pieces(between: "\n", keepingBlanks: true).prefix(500)
    let opening = Opening(
      lines: lines.filter { !$0.isEmpty },
      outsideCells: Array(lines.prefix(table?.headerRows ?? lines.count)))
    return .text(file, opening, table: table)
  }

  /// What tells the format of a JSON file that is not known to be a list of books.
  private static func firstObjects(of file: TextFile) throws -> [JSON] {
    guard !AlmanacJSON.isExport(head: try file.piece(at: file.start).text) else { return [] }
    var splitter = JSONSplitter(try file.head())
    var records = [JSON]()
    var outer = [JSON.Member]()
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
          // The entries may well go on past the head.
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
}

extension TextFile {
  /// The start of the first line that is not blank.
  func firstLine() throws -> String? {
    var cursor = TextCursor(self)
    guard try cursor.skip(while: \.isWhiteSpace) != nil else { return nil }
    return String(utf8: try cursor.take(upTo: 80) { !$0.isLineEnd }).excerpt
  }
}
