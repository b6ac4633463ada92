import Basics
import BookModel
import Database
import Documents
import Foundation
import JSON

/// A calibre library's `metadata.db`. Nothing is written to its folder, not even a journal.
package struct CalibreLibrary: RecordReader {
  /// The database of the library that `folder` is, if it is one.
  package static func database(in folder: String) -> String? {
    let path = folder + (folder.hasSuffix("/") ? "" : "/") + "metadata.db"
    return Files.exists(path) ? path : nil
  }

  package let format = ImportFormat.calibre
  private let path: String
  private let folder: String
  private let db: Connection
  private let tables: Set<String>
  /// Gives a book's row of calibre's CSV catalogue.
  private var selectRow = ""
  private var header: [String] = []
  private var hasUsers = false
  private var htmlColumns: [Int] = []
  private let conventions: Conventions

  init(path: String, head: [UInt8], conventions: Conventions) throws {
    self.path = Files.resolved(path) ?? path
    self.conventions = conventions
    // The books are beside the name that was given, even if that is a link to another disk.
    folder = Files.resolved(Files.folder(of: path)) ?? Files.folder(of: path)
    do {
      db = try Self.open(self.path, usesLog: head.dropFirst(18).first == 2)
      // Views are never read: calibre's own need functions that only it has.
      tables = Set(
        try db.all("SELECT name FROM sqlite_master WHERE type = 'table'") { $0.string(0) })
      try requireCalibre()
      hasUsers =
        try db.int(
          "SELECT count(*) FROM pragma_table_info('annotations') WHERE name IN ('user', 'user_type')"
        ) == 2
      let columns = try standardColumns() + customColumns()
      header = columns.map(\.name)
      htmlColumns = columns.indices.filter { columns[$0].isHTML }
      selectRow = "SELECT \(columns.map(\.sql).joined(separator: ", ")) FROM books WHERE id = ?"
      db.limitValues(toBytes: 4 * Limits.text)
    } catch let error as SQLiteError {
      throw Self.failure(error, path: path)
    }
  }

  package func survey(_ visit: (RecordPreview) throws -> Void) throws {
    try forEachID { _ in try visit(RecordPreview()) }
  }

  package func forEachRecord(_ body: (ImportRecord) throws -> Void) throws {
    let reader = RowReader(.calibre, header: header, conventions: conventions)
    try forEachID { id in
      let record: ImportRecord
      do { record = try self.record(id: id, reader: reader) } catch let error as SQLiteError {
        guard error.cause == .tooBig else { throw Self.failure(error, path: path) }
        record = ImportRecord(rejected: ImportRecord.tooLong("A text in it"))
      }
      try body(record)
    }
  }

  /// The ids are read first, so that an error in `body` is never blamed on this database.
  private func forEachID(_ body: (Int) throws -> Void) throws {
    let ids: [Int]
    do {
      ids = try db.all("SELECT id FROM books ORDER BY id LIMIT \(Limits.importRecords + 1)") {
        $0.int(0)
      }
    } catch let error as SQLiteError { throw Self.failure(error, path: path) }
    try ids.forEach(body)
  }

  private func record(id: Int, reader: RowReader) throws -> ImportRecord {
    var cells = try db.first(SQL(text: selectRow, values: [.integer(id)])) { row in
      (0..<Int32(header.count)).map(row.string)
    }
    for index in htmlColumns {
      if let html = cells?[index] { cells?[index] = try HTML.plainText(html) }
    }
    var record = try reader.record(from: (cells ?? []).map(FormulaGuard.protect))
    let folder = try db.first("SELECT path FROM books WHERE id = \(id)") { $0.string(0) } ?? ""
    let files = try db.all(
      """
      SELECT name || '.' || lower(format) FROM data
      WHERE book = \(id) ORDER BY upper(format) NOT IN ('EPUB', 'PDF'), upper(format) LIMIT 100
      """
    ) { $0.string(0) }
    // Since version 9 calibre counts pages, and writes a negative number where it could not.
    if record.book.pages == nil, tables.contains("books_pages_link") {
      record.book.pages = try db.int(
        "SELECT pages FROM books_pages_link WHERE book = \(id) AND pages > 0")
    }
    record.book.coverURL = link(to: "\(folder)/cover.jpg")
    record.book.files = files.compactMap { link(to: "\(folder)/\($0)") }.map {
      Book.File($0, mimeType: Book.File.mimeType(named: $0) ?? "application/octet-stream")
    }
    record.notes = try annotations(of: id, warnings: &record.warnings)
    return record
  }

  /// Nil unless the file is there, inside the library.
  private func link(to relativePath: String) -> String? {
    let file = "\(folder)/\(relativePath)"
    guard !relativePath.pieces(between: "/").contains(".."), !file.has("\0"), Files.exists(file)
    else { return nil }
    return Files.link(to: file)
  }

  /// The highlights and bookmarks made in calibre's viewer. Those of its server's other users are theirs.
  private func annotations(of id: Int, warnings: inout [String]) throws -> [Note] {
    guard tables.contains("annotations") else { return [] }
    let isOwners = hasUsers ? "user_type = 'local' OR user = '*'" : "1"
    let rows = try db.all(
      "SELECT annot_data, \(raw: isOwners) FROM annotations WHERE book = \(id) ORDER BY id"
    ) {
      (json: (try? JSON(parsing: $0.bytes(0))) ?? .null, isOwners: $0.bool(1))
    }.filter { $0.json["removed"] != true }
    if rows.contains(where: { !$0.isOwners }) {
      warnings.append("The annotations of the calibre server's other users are left out.")
    }
    return rows.filter(\.isOwners).map(\.json).uniqued { $0["uuid"].string ?? $0.text }.compactMap {
      json in
      let time = Timestamp(json: json["timestamp"]).instant(warning: &warnings)
      var note = Note(
        .quote, text: json["highlighted_text"].string, comment: json["notes"].string, at: time)
      if note.text == nil { note = Note(.bookmark, text: json["title"].string, at: time) }
      note.position = json["spine_index"].double
      return note.text == nil ? nil : note
    }
  }
}

// How the tables become the catalogue's columns.
extension CalibreLibrary {
  private struct Selection {
    let name: String
    let sql: String
    var isHTML = false
  }

  private static let linkedTables = ["authors", "tags", "series", "publishers", "ratings"]

  private func requireCalibre() throws {
    let links = Self.linkedTables.map { "books_\($0)_link" }
    guard !tables.isSuperset(of: ["books", "comments", "data"] + Self.linkedTables + links) else {
      return
    }
    throw Failure.cannotImport(
      path,
      FileFormat.refusal(ofDatabaseWith: tables)
        ?? "it is a database, but not a calibre library's metadata.db")
  }

  /// The `value` of each row of `table` that the book is linked to, joined by `separator`.
  private static func linked(
    _ table: String, by key: String, value: String = "name", order: String = "id",
    separator: String = ", "
  ) -> String {
    """
    (SELECT group_concat(part, '\(separator)') FROM (
      SELECT \(value) AS part FROM books_\(table)_link AS link
      JOIN \(table) AS item ON item.id = link.\(key) WHERE link.book = books.id ORDER BY link.\(order)))
    """
  }

  private func standardColumns() throws -> [Selection] {
    let name = "replace(replace(name, '|', ','), '&', '&&')"
    var columns =
      ["id", "uuid", "title", "timestamp", "pubdate", "series_index"].map { ($0, $0) } + [
        ("authors", Self.linked("authors", by: "author", value: name, separator: " & ")),
        ("tags", Self.linked("tags", by: "tag")),
        ("series", Self.linked("series", by: "series")),
        ("publisher", Self.linked("publishers", by: "publisher")),
        ("rating", Self.linked("ratings", by: "rating", value: "item.rating / 2.0")),
        ("comments", "(SELECT text FROM comments WHERE book = books.id)"),
        ("formats", "(SELECT group_concat(lower(format), ', ') FROM data WHERE book = books.id)"),
      ]
    if tables.isSuperset(of: ["languages", "books_languages_link"]) {
      let code = "item.lang_code"
      columns.append(
        ("languages", Self.linked("languages", by: "lang_code", value: code, order: "item_order")))
    }
    if tables.contains("identifiers") {
      let pairs = "SELECT group_concat(type || ':' || val) FROM identifiers WHERE book = books.id"
      columns.append(("identifiers", "(\(pairs))"))
    }
    if try db.int("SELECT 1 FROM pragma_table_info('books') WHERE name = 'isbn'") != nil {
      columns.append(("isbn", "isbn"))
    }
    // Not the book's own `author_sort`, which goes stale when an author is renamed.
    if try db.int("SELECT 1 FROM pragma_table_info('authors') WHERE name = 'sort'") != nil {
      let sort = "replace(item.sort, '|', ',')"
      columns.append(
        ("author_sort", Self.linked("authors", by: "author", value: sort, separator: " | ")))
    }
    return columns.map { Selection(name: $0, sql: $1) }
  }

  /// Computed columns have no table, and are left out.
  private func customColumns() throws -> [Selection] {
    guard tables.contains("custom_columns") else { return [] }
    return try db.all(
      "SELECT id, label, datatype, normalized FROM custom_columns WHERE NOT mark_for_delete LIMIT 500"
    ) { row in
      let table = "custom_column_\(row.int(0))"
      let type = row.string(2)
      guard tables.contains(table), !row.bool(3) || tables.contains("books_\(table)_link") else {
        return nil
      }
      let value =
        switch type {
        case "rating": "item.value / 2.0"
        case "bool": "CASE WHEN item.value THEN 'True' ELSE 'False' END"
        case "series" where row.bool(3): "item.value || coalesce(' [' || link.extra || ']', '')"
        default: "item.value"
        }
      let sql =
        row.bool(3)
        ? Self.linked(table, by: "value", value: value)
        : "(SELECT \(value) FROM \(table) AS item WHERE book = books.id)"
      return Selection(name: "#" + row.string(1), sql: sql, isHTML: type == "comments")
    }.compactMap { (selection: Selection?) in selection }
  }
}

extension CalibreLibrary {
  private static func open(_ path: String, usesLog: Bool) throws -> Connection {
    if usesLog, Connection.hasLog(at: path) { throw Failure.cannotImport(path, inUse) }
    let db =
      try usesLog
      ? Connection(path: path, access: .immutable, busyTimeout: .zero)
      : Connection(path: path, access: .readOnly, busyTimeout: .seconds(5))
    try db.execute(script: "PRAGMA trusted_schema = OFF; BEGIN")
    return db
  }

  private static let inUse = "another program is changing it. Close calibre and try again"

  private static func failure(_ error: SQLiteError, path: String) -> Failure {
    let isInUse = error.cause == .busy || error.cause == .readOnly
    return .cannotImport(
      path, isInUse ? inUse : "it cannot be read as a calibre library (\(error))")
  }
}

extension FileFormat {
  /// Claims any database. The reader says what a database is if it is not calibre's.
  static let calibreDatabase = FileFormat(name: "a database", answersTo: [.calibre]) { sample in
    guard case .database = try sample.content else { return nil }
    return {
      .records(
        try CalibreLibrary(path: sample.path, head: sample.head, conventions: sample.conventions))
    }
  }
}
