import Basics
import BookFormats
import BookModel
import Library

/// Saves a file's records in the editor's transaction, and accounts for each.
package struct Importer {
  /// Whose value stays when a saved book and its record both have one.
  package enum Preference: Sendable {
    /// The library's, unless the file's is news.
    case library
    case file
    /// As `library`, and links to the web follow the file, which a catalogue keeps up to date.
    case fileLinks
  }

  private let file: ImportFile
  private let editor: LibraryEditor
  private let options: ImportOptions
  private var matcher: RecordMatcher
  private var report: ImportReport
  private let hasRenames: Bool
  private let lastFormat1ID: Int
  /// The baselines that a record of this file has taken for its own.
  private var claimedBaselines: Set<Int> = []
  private var repeatedBooks: [Int: ImportedBook] = [:]
  private var undecidedRows: Set<Int> = []

  private var library: Library { editor.library }

  package static func save(
    _ file: ImportFile, with editor: LibraryEditor, options: ImportOptions, activity: Activity
  ) throws -> ImportReport {
    var options = options
    if file.reader.format.holdsHighlights { options.match = .work }
    try editor.expect(books: file.recordCount)
    var importer = Importer(
      file: file, editor: editor, options: options,
      matcher: RecordMatcher(file: file, library: editor.library, options: options),
      report: ImportReport(format: file.reader.format), hasRenames: try editor.library.hasRenames(),
      lastFormat1ID: try editor.library.lastFormat1BookID())
    editor.journal.isByHand = false

    try editor.transaction.db.withLargeCache {
      try importer.saveRecords(only: nil, activity: activity)
      if !importer.undecidedRows.isEmpty {
        try importer.saveRecords(only: importer.undecidedRows, activity: activity)
      }
      try importer.finishRepeatedBooks()
      importer.report.notesAdded = editor.addedNoteCount
      guard importer.report.added > 0 else { return }
      importer.report.possibleDuplicates =
        try editor.library.duplicates(from: editor.firstNewID, activity: activity).count
    }
    return importer.report
  }

  private mutating func saveRecords(only rows: Set<Int>?, activity: Activity) throws {
    try ReadAhead<PreparedRecord>.run { [file] emit in
      var row = 0
      try file.reader.forEachRecord { record in
        try activity.checkCancellation()
        row += 1
        guard rows?.contains(row) ?? true else { return }
        let prepared = PreparedRecord(record, row: row)
        try emit(prepared, prepared.size)
      }
    } using: { prepared in
      try activity.checkCancellation()
      activity.report("Importing", done: report.rows, total: file.recordCount)
      try save(prepared, isLastPass: rows != nil)
    }
  }

  private mutating func save(_ prepared: PreparedRecord, isLastPass: Bool) throws {
    var (prepared, record, row) = (prepared, prepared.record, prepared.row)
    if case let dropped = try editor.dropForbiddenLinks(of: &record.book), !dropped.isEmpty {
      record.warnings += dropped
      prepared = PreparedRecord(record, row: row)
    }
    let owner = try record.document?.savedBook.flatMap(library.id(uid:))
    if let document = record.document {
      guard document.isRead else { return try save(known: document, of: owner, row: row) }
      try document.isbns?.applyBest(to: &record, lookups: file.lookups, library: library)
      prepared = PreparedRecord(record, row: row)
      record = prepared.record
    }
    guard let (book, print) = prepared.accepted else {
      return report.skip(row: row, record.rejection ?? "", otherType: record.otherType)
    }
    report.note(unusedColumns: record.unusedColumns)
    let known = try matcher.baselines(like: print)
    var given = try renamed(book)
    let id: Int
    switch try owner.map({ .book(id: $0) })
      ?? matcher.match(given, print, known: known, isLastPass: isLastPass)
    {
    case .undecided:
      undecidedRows.insert(row)
      return
    case .removed(let book):
      report.removed += 1
      return report.skip(
        row: row,
        "\(book.label) was removed from the library, and is left out. Its id was \(book.id).")
    case .new(let warning, let isbnOwner):
      if record.book.title.isEmpty {
        try findTitle(for: &record)
        given = try renamed(PreparedBook(record.book))
      }
      if let reason = record.rejection { return report.skip(row: row, reason) }
      if let warning { record.warnings.append(warning) }
      id = try add(&record, as: given, print, known: known, isbnOwner: isbnOwner)
    case .book(let savedID):
      id = savedID
      let updatedBefore = report.updated
      var given = given.book
      // Which of its files a book points at is for `FileLinker` to say.
      if record.document != nil {
        record.book.fileURL = nil
        given.fileURL = nil
      }
      try update(id, from: &record, as: given, print, known: known)
      if let document = record.document, try link(document, to: id, warnings: &record.warnings) {
        report.updated = updatedBefore + 1
      }
    }
    if matcher.claims[id] == nil { matcher.claims[id] = (row, print.nameKey) }
    warn(of: record.warnings, row: row, about: record.document)
  }

  /// A file that was imported before may have moved.
  private mutating func save(known document: DocumentRecord, of id: Int?, row: Int) throws {
    guard let id else {
      return report.skip(row: row, "\(document.file.path.excerpt): Its book has just been removed.")
    }
    var warnings: [String] = []
    report.existing += 1
    if try link(document, to: id, warnings: &warnings) { report.updated += 1 }
    warn(of: warnings, row: row, about: document)
  }

  /// Returns whether that changed the book.
  private func link(_ document: DocumentRecord, to id: Int, warnings: inout [String]) throws -> Bool
  {
    let before = try library.book(id: id)
    let linker = FileLinker(
      document: document, isPreferred: options.preference == .file && matcher.claims[id] == nil)
    return try before
      != editor.update(id: id) { book in
        if let warning = linker.apply(to: &book) {
          warnings.append(warning)
        }
      }
  }

  /// A row's number does not tell which file of a folder is meant.
  private mutating func warn(of warnings: [String], row: Int, about document: DocumentRecord?) {
    let subject = document.map { "\($0.file.path.excerpt): " } ?? ""
    for warning in warnings { report.warn(row: row, subject + warning) }
  }

  private func findTitle(for record: inout ImportRecord) throws {
    guard let isbn = record.book.isbn else {
      let causes = ["It has no title, and no ISBN to look up."] + record.warnings.prefix(1)
      record.rejection = causes.joined(separator: " ").replacing(ImportRecord.extraRemark, with: "")
      return
    }
    try file.lookups.complete(&record, isbn: isbn)
    record.book = record.book.normalized
  }

  private func renamed(_ prepared: PreparedBook) throws -> PreparedBook {
    guard hasRenames else { return prepared }
    var book = prepared.book
    for kind in NameKind.allCases {
      try kind.replaceNames(in: &book) { try library.currentName(of: kind, $0) }
    }
    return prepared.changed(to: book)
  }

  private mutating func add(
    _ record: inout ImportRecord, as given: PreparedBook, _ print: Fingerprint,
    known: [StoredBaseline], isbnOwner: Int?
  ) throws -> Int {
    var book = given.book
    if let isbn = book.isbn, let owner = isbnOwner {
      book.isbn = nil
      book.identifiers.addNumbered(isbn.digits, as: Identifier.isbn)
      record.warnings.append(
        "Its ISBN \(isbn.digits) is also that of \(try library.book(id: owner).label), which is "
          + "another volume or book. It is kept in identifiers.")
    }
    try insertSortNames(of: record)
    let (id, uid) = try record.avoidingConflicts(of: book) {
      try editor.insert(given.changed(to: hasRenames ? $0.normalized : $0))
    }
    for note in record.notes { try editor.addNote(note, to: id) }
    var values = print.values.map { ($0, true) }
    if hasRenames {
      values += ImportRecord(book).valueHashes.filter { !print.values.contains($0) }.map {
        ($0, true)
      }
    }
    let baseline = Baseline(from: file.origin, digest: print.digest, values: values)
    try store(baseline, of: id, uid: uid, print, known: known, replacing: nil)
    report.added += 1
    return id
  }

  private mutating func update(
    _ id: Int, from record: inout ImportRecord, as given: Book, _ print: Fingerprint,
    known: [StoredBaseline]
  ) throws {
    report.existing += 1
    let uid = try library.requireBook(id: id)
    let firstRow = matcher.claims[id]?.row
    let preference = firstRow == nil ? options.preference : .library
    let earlier = known.filter { $0.book == uid && $0.baseline.isFrom(file.origin) }
    let unchanged = earlier.first { $0.baseline.hasSeen(print.digest, from: file.origin) }
    var own = unchanged ?? earlier.first { !claimedBaselines.contains($0.id) }
    let isRepeat = firstRow != nil && own.map { claimedBaselines.contains($0.id) } ?? true
    if let firstRow, isRepeat, record.document == nil {
      record.warnings.append("It repeats row \(firstRow), and is merged with it.")
    }
    if let unchanged, preference != .file {
      claimedBaselines.insert(unchanged.id)
      if let isbn = given.isbn, let owner = try library.owner(of: isbn), owner != id {
        record.warnOfConflict(in: "isbn", value: .string(isbn.digits), owner: .integer(owner))
      }
      return
    }
    let book = try library.book(id: id)
    let saved =
      try repeatedBooks[id] ?? ImportedBook(book, in: library, lastFormat1ID: lastFormat1ID)
    if firstRow != nil { repeatedBooks[id] = saved }
    // A record with no id is known by another key once its title or ISBN has changed.
    if own == nil, firstRow == nil, print.idKey == nil,
      given.isbn == nil || book.isbn == nil || given.isbn == book.isbn
    {
      own = saved.records.first { $0.baseline.isFrom(file.origin) }
    }
    try insertSortNames(of: record)
    let update = BookUpdate(
      editor: editor, saved: saved, format: file.reader.format, baseline: own?.baseline,
      preference: preference, skipsRemoved: options.skipsRemoved, isRepeat: isRepeat)
    let (values, hasChanged) = try update.apply(&record, renamed: given, to: book)
    if hasChanged { report.updated += 1 }
    let baseline = Baseline(
      from: file.origin, digest: print.digest, values: values.sorted { $0.key.bits < $1.key.bits },
      replacing: own?.baseline)
    try store(baseline, of: id, uid: uid, print, known: known, replacing: own)
    saved.known.add(baseline)
  }

  private func insertSortNames(of record: ImportRecord) throws {
    for (name, sortName) in record.sortNames.sorted(by: <) {
      try editor.insert(sortName: sortName, of: name)
    }
  }

  /// A baseline under another key stays, since the file that it came from may be imported again.
  private mutating func store(
    _ baseline: Baseline, of id: Int, uid: UID?, _ print: Fingerprint, known: [StoredBaseline],
    replacing old: StoredBaseline?
  ) throws {
    var peers: [StoredBaseline] = []
    for record in known where record.key == print.key {
      // That of a removed book gives way, once the record has another.
      if record.baseline.digest == print.digest,
        try record.book.flatMap(library.id(uid:)) == nil
      {
        try editor.delete(record)
      } else {
        peers.append(record)
      }
    }
    // Few share one key. A repeated row is found by its digest alone.
    let isCrowded =
      peers.count >= MatchKeys.maxCompared
      || peers.contains { $0.book == uid && $0.baseline.isFrom(file.origin) }
    var stored = StoredBaseline(
      key: isCrowded ? print.digest : print.key, book: uid, baseline: baseline)
    if let old, old.key == print.key || old.key == print.digest {
      stored = StoredBaseline(id: old.id, key: old.key, book: old.book, baseline: baseline)
    }
    if let old { claimedBaselines.insert(old.id) }
    claimedBaselines.insert(try editor.insert(stored, about: id))
  }

  private func finishRepeatedBooks() throws {
    for saved in repeatedBooks.values.sorted(by: { $0.id < $1.id }) {
      try editor.update(id: saved.id) { book in
        book.tags += saved.laterTags
        book.readings = book.readings.merging(saved.laterReadings)
      }
    }
  }
}
