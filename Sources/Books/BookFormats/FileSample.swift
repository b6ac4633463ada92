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
    access: FileAccess = .unrestricted, activity: Activity
  ) throws {
    self.access = access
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

  private func readContent() throws -> Content {
    if isFolder { return .folder }
    guard size <= Limits.importFile || AlmanacJSON.isExport(head: head) else {
      throw Failure.limitExceeded(
        "\(name.excerpt) is larger than \(Limits.describe(Limits.importFile)). Split it into parts.",
        limit: Limits.importFile)
    }
    if head.starts(with: "SQLite format 3\0".utf8) { return .database }
    let file = try TextFile(path: path, name: name, activity: activity)
    guard try file.firstLine() != nil else { throw file.failure("it is empty") }
    if try JSONRecords.isJSON(file) { return .json(file, objects: try Self.firstObjects(of: file)) }
    let table = try CSVTable(file, format: named, conventions: conventions)
    let lines = String(utf8: try file.piece(at: file.start).text).cleaned
      .pieces(between: "\n", keepingBlanks: true).prefix(500)
    let opening = Opening(
      lines: lines.filter { !$0.isEmpty },
      outsideCells: Array(lines.prefix(table.map { $0.headerRow + 1 } ?? lines.count)))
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
