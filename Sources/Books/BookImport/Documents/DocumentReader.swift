import Basics
import BookFormats
import BookModel
import Database
import Documents
import Library

/// PDFs and EPUBs, each a record. A file is known again by its content, and is then not opened.
struct DocumentReader: RecordReader {
  /// Under this name a book's `importIds` has the fingerprint of its file.
  static let name = ImportFormat.documents.rawValue

  let format = ImportFormat.documents
  private var records: [ImportRecord] = []
  private let store: Store
  private let readsKnownFiles: Bool
  private let thisYear: Int
  private let activity: Activity

  /// A file that cannot be read costs only itself, or is the error if it is `isAlone`.
  init(
    paths: [String], isAlone: Bool, options: ImportOptions, store: Store, access: FileAccess,
    now: Instant,
    activity: Activity
  ) throws {
    self.store = store
    self.activity = activity
    thisYear = now.day.year
    readsKnownFiles = options.prefersFile
    let owners = try readLibrary { try $0.files() }.compactMap { file in
      file.localPath.flatMap(FileIdentity.init).map { ($0, file.bookID) }
    }
    let ids = Dictionary(owners) { first, _ in first }
    try activity.forEach(paths, "Reading the files") { path in
      guard try access.allows(path) else {
        return records.append(ImportRecord(rejected: FileAccess.refusal(of: path)))
      }
      do {
        records.append(try record(of: path, owner: FileIdentity(path).flatMap { ids[$0] }))
      } catch let failure as Failure
        where !isAlone && ![.cancelled, .storage].contains(failure.kind)
      {
        let isNamed = failure.facts["path"].string != nil
        records.append(
          ImportRecord(rejected: (isNamed ? "" : "\(path.excerpt): ") + failure.message))
      }
    }
  }

  func survey(_ visit: (RecordPreview) throws -> Void) throws {
    for record in records {
      let claimed = record.document?.isbns?.all.map(\.isbn) ?? []
      let unknown = try claimed.filter { isbn in
        try readsKnownFiles
          || readLibrary { try $0.id(isbn: isbn).map($0.book(id:))?.awaitsLookup ?? true }
      }
      try visit(RecordPreview(isbnsToCheck: unknown))
    }
  }

  func forEachRecord(_ body: (ImportRecord) throws -> Void) throws { try records.forEach(body) }

  private func record(of path: String, owner: Int?) throws -> ImportRecord {
    try store.refuseOwnFile(path, parameter: "path")
    var document = DocumentRecord(file: try DocumentFile(path: path))
    let saved = try readLibrary { library in
      let former = try library.id(record: document.file.fingerprint, from: Self.name)
      document.isKnown = former != nil
      return (owner ?? former).flatMap { try? library.book(id: $0) }
    }
    document.savedBook = saved?.uid
    var record = ImportRecord()
    if readsKnownFiles || !document.isKnown || saved?.awaitsLookup != false {
      let opened = try document.file.open(activity)
      let metadata = try opened.metadata()
      let text = try OuterPages(of: opened)
      record = try ImportRecord(metadata, path: path, text: text, thisYear: thisYear) { book in
        try readLibrary { try !$0.candidates(for: PreparedBook(book)).isEmpty }
      }
      if Files.isFolder(path.dropLast(path.fileExtension.count) + "sdr") {
        record.warnings.append(
          "KOReader's highlights are beside it. The format koreader imports those.")
      }
      record.book.fileURL = Files.link(to: path)
      record.book.importIDs[Self.name] = document.file.fingerprint
      document.isRead = true
      document.isbns = ISBNClaims(metadata, path: path, text: text)
    }
    record.document = document
    return record
  }

  private func readLibrary<Value>(_ body: (Library) throws -> Value) throws -> Value {
    try store.database.read(activity) { try body(Library($0)) }
  }
}

extension Book {
  /// As a book does whose file was imported while the services could not be reached.
  fileprivate var awaitsLookup: Bool { isbn != nil && publisher == nil }
}
