import Basics
import BookFormats
import BookModel
import Database
import Documents
import Library

/// Books' files, each a record. A file is known again by its content, and is then not opened.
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
    var ids: [FileIdentity: Int] = [:]
    var stems: [String: Int] = [:]
    for linked in try readLibrary({ try $0.files() }).reversed() {
      guard let path = linked.file.localPath, let identity = FileIdentity(path) else { continue }
      ids[identity] = linked.bookID
      stems[DocumentRecord.stem(of: path)] = linked.bookID
    }
    // A file that is read names its book best, and audio only joins one.
    func rank(_ path: String) -> Int {
      Book.File(path).isReadable ? 0 : Book.File(path).isAudio ? 2 : 1
    }
    try activity.forEach(
      (0...2).flatMap { turn in paths.filter { rank($0) == turn } }, "Reading the files"
    ) { path in
      guard try access.allows(path) else {
        return records.append(ImportRecord(rejected: FileAccess.refusal(of: path)))
      }
      if let reason = DocumentFolder.refusal(of: path), !isAlone {
        return records.append(ImportRecord(rejected: "\(path.excerpt): \(reason)"))
      }
      do {
        records.append(
          try record(
            of: path, owner: FileIdentity(path).flatMap { ids[$0] },
            sibling: stems[DocumentRecord.stem(of: path)]))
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
      var preview = RecordPreview(isbnsToCheck: unknown)
      preview.doisToCheck = record.document?.dois?.all ?? []
      try visit(preview)
    }
  }

  func forEachRecord(_ body: (ImportRecord) throws -> Void) throws { try records.forEach(body) }

  /// `sibling` is the book that has a file of the same name beside it.
  private func record(of path: String, owner: Int?, sibling: Int?) throws -> ImportRecord {
    try store.refuseOwnFile(path, parameter: "path")
    var document = DocumentRecord(file: try DocumentFile(path: path))
    var saved = try readLibrary { library in
      let marks = try library.all(ContentMark.self, key: ContentMark.key(of: document.file))
      let mark = try marks.last { try $0.book.flatMap(library.id(uid:)) != nil }
      let former =
        try mark?.book.flatMap(library.id(uid:))
        ?? library.id(record: document.file.fingerprint, from: Self.name)
      document.isKnown = former != nil
      document.formerFile = mark?.file
      document.hasReadAnnotations = try !library.all(
        ContentMark.self, key: ContentMark.key(ofAnnotationsIn: document.file)
      ).isEmpty
      return (owner ?? former ?? sibling).flatMap { try? library.book(id: $0) }
    }
    func isSaved(_ book: Book) throws -> Bool {
      try readLibrary { try !$0.candidates(for: PreparedBook(book)).isEmpty }
    }
    var record = ImportRecord()
    if !Book.File(path).isReadable {
      record = try ImportRecord(namedAfter: path, isSaved: isSaved)
      record.book.fileURL = Files.link(to: path)
      record.book.importIDs[Self.name] = document.file.fingerprint
      document.isRead = true
    } else if readsKnownFiles || !document.isKnown
      || !document.hasReadAnnotations && Book.File(path).mimeType == Book.File.pdf
      || saved?.awaitsLookup != false
    {
      let opened = try document.file.open(activity)
      let metadata = try opened.metadata()
      let text = try OuterPages(of: opened)
      record = try ImportRecord(
        metadata, path: path, text: text, thisYear: thisYear, isSaved: isSaved)
      document.textHash = text.hash.map { $0 ^ StableHash(metadata.title ?? "").value }
      if owner == nil, !document.isKnown, let (book, file) = try document.textHash.flatMap(lostFile)
      {
        (saved, document.formerFile) = (book, file)
      }
      if Files.isFolder(path.dropLast(path.fileExtension.count) + "sdr") {
        record.warnings.append(
          "KOReader's highlights are beside it. The format koreader imports those.")
      }
      record.book.fileURL = Files.link(to: path)
      record.book.importIDs[Self.name] = document.file.fingerprint
      document.isRead = true
      do {
        record.notes += try Note.all(annotatedIn: opened)
        document.hasReadAnnotations = metadata.printedPages != nil
      } catch let failure as Failure where failure.kind != .cancelled {
        record.warnings.append("Its highlights, if it has any, are not read. " + failure.message)
      }
      document.isbns = ISBNClaims(metadata, path: path, text: text)
      if metadata.printedPages != nil { document.dois = DOIClaims(metadata, text: text) }
    }
    document.savedBook = saved?.uid
    record.document = document
    return record
  }

  /// A file with the same text that is no longer where it was: one that has been annotated and renamed.
  private func lostFile(withText hash: Int) throws -> (Book, UID?)? {
    try readLibrary { library in
      try library.all(ContentMark.self, key: hash).compactMap { mark in
        let book = try mark.book.flatMap(library.id(uid:)).map(library.book(id:))
        return book.flatMap {
          $0.files.contains { $0.uid == mark.file && $0.isMissing } ? ($0, mark.file) : nil
        }
      }.first
    }
  }

  private func readLibrary<Value>(_ body: (Library) throws -> Value) throws -> Value {
    try store.database.read(activity) { try body(Library($0)) }
  }
}

extension Book {
  /// As a book does whose file was imported while the services could not be reached.
  fileprivate var awaitsLookup: Bool {
    (isbn != nil || identifiers[Identifier.doi] != nil && type == .book) && publisher == nil
  }
}
