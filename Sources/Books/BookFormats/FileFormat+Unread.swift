import Basics
import JSON

/// The kinds of file that have no reader. They are refused by name, since parts of them may pass for
/// a table or a list of books, and half of a book is worse than none.
extension FileFormat {
  static let unreadBinaries: [FileFormat] = [
    unread("a Kindle book", convertIt, mark: "BOOKMOBI".utf8, at: 60),
    unread("a DjVu book", convertIt, mark: "AT&TFORM".utf8),
    unread(
      "a ZIP archive, but no EPUB, .xlsx or .ods", "Unpack it, or save its sheet as .xlsx",
      mark: [0x50, 0x4B, 3, 4]),
    unread("compressed with gzip", "Unpack it", mark: [0x1F, 0x8B]),
    unread("a RAR archive", "Unpack it", mark: "Rar!\u{1A}".utf8),
    unread("a 7-Zip archive", "Unpack it", mark: [0x37, 0x7A, 0xBC, 0xAF]),
    unread("an RTF document", "Save it as plain text", mark: "{\\rtf".utf8),
    unread("a file of MARC records", exportCSV) { isMARC($0.head) },
  ]

  static let unreadTexts: [FileFormat] = [
    unreadText("an OPF package") { $0.isMarkup(with: "idpf.org/2007/opf", "<package") },
    unreadText("MARCXML") { $0.isMarkup(with: "loc.gov/marc21", "<datafield") },
    unreadText("an HTML page") { $0.isMarkup(with: "<!doctype html", "<html", "</td>") },
    unreadText("XML") { $0.isMarkup(with: "<?xml", "</", "/>") },
    unreadText("EndNote's tagged text") { $0.hasLine(startingWith: "%0 ") },
    unreadText("PubMed's tagged text") { $0.hasLine(startingWith: "PMID- ") },
    unreadText("a file of MARC records") { $0.hasLine(startingWith: "=LDR ") },
  ]

  static let zoteroJSON = unread("Zotero's JSON", exportCSV) { sample in
    guard case .json(_, let objects) = try sample.content else { return false }
    return objects.contains(where: isZoteroItem)
  }

  static let otherFolder = FileFormat(name: "a folder", answersTo: folderContents.map(\.format)) {
    sample in
    guard sample.isFolder else { return nil }
    let missing = folderContents.filter { sample.named ?? $0.format == $0.format }.map {
      "no " + $0.name
    }
    return {
      throw Failure.cannotImport(
        sample.name, "it is a folder, and has \(missing.joined(separator: ", "))")
    }
  }

  /// Why a database with these tables is not read, if it is a known program's.
  static func refusal(ofDatabaseWith tables: Set<String>) -> String? {
    let known: [(tables: Set<String>, reason: String)] = [
      (["book", "page_stat_data"], "it is KOReader's database of statistics. \(notRead)"),
      (["ZAEANNOTATION"], "it is Apple Books' database of highlights. \(notRead)"),
      (["items", "itemData"], "it is Zotero's database. \(exportCSV)"),
      (
        ["book_import"],
        "it is a backup of Almanac's. almanac restore puts it in the place of the whole library"
      ),
    ]
    return known.first { tables.isSuperset(of: $0.tables) }?.reason
  }

  private static let convertIt = "Give its name the usual ending, so that it is attached to a book"
  private static let notRead = "Almanac does not read that format"
  private static let exportCSV = notRead + ", so export the books as CSV"
  private static let folderContents: [(format: ImportFormat, name: String)] = [
    (.documents, "PDF or EPUB"), (.calibre, "metadata.db of calibre's"),
    (.koreader, "files of KOReader's"),
  ]

  private static func unread(
    _ name: String, _ advice: String, recognizes: @escaping @Sendable (FileSample) throws -> Bool
  ) -> FileFormat {
    FileFormat(name: name, answersTo: ImportFormat.allCases) { sample in
      guard try recognizes(sample) else { return nil }
      return { throw Failure.cannotImport(sample.name, "it is \(name). \(advice)") }
    }
  }

  private static func unread(
    _ name: String, _ advice: String, mark: some Sequence<UInt8> & Sendable, at offset: Int = 0
  ) -> FileFormat {
    unread(name, advice) { $0.head.dropFirst(offset).starts(with: mark) }
  }

  private static func unreadText(
    _ name: String, recognizes: @escaping @Sendable (FileSample.Opening) -> Bool
  ) -> FileFormat {
    unread(name, exportCSV) { sample in
      guard case .text(_, let opening, _) = try sample.content else { return false }
      return recognizes(opening)
    }
  }
}

/// A leader: the record's length, its status and type, and later the fixed "450".
private func isMARC(_ head: [UInt8]) -> Bool {
  head.count > 24 && head[..<5].allSatisfy(\.isDigit) && head[5...6].allSatisfy(\.isLowercaseLetter)
    && head[20...].starts(with: "450".utf8)
}

private func isZoteroItem(_ json: JSON) -> Bool {
  json["itemType"].string != nil && json["creators"].array != nil
    || json["data"]["itemType"].string != nil
}
