import Basics
import BookFormats
import BookModel
import Library

/// Saves a file's records in the editor's transaction, and accounts for each.
package struct Importer {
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
  private var hasBaselines = false
  /// With those that it has brought back.
  private var addedIDs: Set<Int> = []

  private var library: Library { editor.library }

  package static func save(
    _ file: ImportFile, with editor: LibraryEditor, options: ImportOptions, activity: Activity
  ) throws -> ImportReport {
    var options = options
    if file.reader.format.holdsHighlights { options.match = .work }
    try editor.expect(books: file.recordCount)
    let lineage = try Lineage(
      of: file, ignoringAge: options.prefersFile, in: editor.library, now: editor.now,
      activity: activity)
    var importer = Importer(
      file: file, editor: editor, options: options,
      matcher: RecordMatcher(
        file: file, library: editor.library, options: options, lineage: lineage),
      report: ImportReport(format: file.reader.format), hasRenames: try editor.library.hasRenames(),
      lastFormat1ID: try editor.library.lastFormat1BookID())
    editor.journal.isByHand = false

    try editor.transaction.db.withLargeCache {
      try importer.saveRecords(only: nil, activity: activity)
      if !importer.undecidedRows.isEmpty {
        try importer.saveRecords(only: importer.undecidedRows, activity: activity)
      }
      try importer.finishRepeatedBooks()
      try importer.matcher.lineage.save(with: editor, hasBaselines: importer.hasBaselines)
      importer.report.notesAdded = editor.addedNoteCount
      guard importer.report.added > 0 else { return }
      importer.report.possibleDuplicates =
        try editor.library.duplicates(from: importer.addedIDs.min() ?? 0, activity: activity).count
      { $0.ids.contains(where: importer.addedIDs.contains) }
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
    if !isLastPass { matcher.lineage.note(record, print) }
    let known = try matcher.baselines(like: print)
    var given = try renamed(book)
    let id: Int
    switch try owner.map({ .book(id: $0) })
      ?? matcher.match(record, as: given, print, known: known, isLastPass: isLastPass)
    {
    case .undecided:
      undecidedRows.insert(row)
      return
    case .removed(let removed) where removed.reason == .byUser:
      guard !skipsRemoved(record) else {
        report.removed += 1
        return report.skip(
          row: row,
          "\(removed.book.label) was removed from the library, and is left out. Its id was \(removed.book.id)."
        )
      }
      id = try restore(removed, for: &record, as: given.book, print, known: known)
    case .removed(let removed):
      guard
        let remade = try add(&record, as: &given, print, known: known, inPlaceOf: removed, row: row)
      else { return }
      id = remade
    case .new(let warning, let isbnOwner):
      if let warning { record.warnings.append(warning) }
      guard
        let added = try add(
          &record, as: &given, print, known: known, isbnOwner: isbnOwner, row: row)
      else { return }
      id = added
    case .book(let savedID):
      id = savedID
      report.existing += 1
      if try update(id, from: &record, as: given.book, print, known: known) { report.updated += 1 }
    }
    if matcher.claims[id] == nil {
      matcher.claims[id] = (row, print.keys.name, print.isAnonymous ? print.detailsDigest : nil)
    }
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
  private mutating func link(_ document: DocumentRecord, to id: Int, warnings: inout [String])
    throws -> Bool
  {
    let before = try library.book(id: id)
    let linker = FileLinker(
      document: document, isPreferred: options.prefersFile && matcher.claims[id] == nil)
    let after = try editor.update(id: id) { book in
      if let warning = linker.apply(to: &book) { warnings.append(warning) }
    }
    report.noteUpdate(from: before, to: after)
    return before != after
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

  private func skipsRemoved(_ record: ImportRecord) -> Bool {
    options.skipsRemoved ?? !(file.reader.isOwnExport || record.book.uid != nil)
  }

  /// Nil if the record is skipped after all. `former` is the same book from an import that was undone.
  private mutating func add(
    _ record: inout ImportRecord, as given: inout PreparedBook, _ print: Fingerprint,
    known: [StoredBaseline],
    isbnOwner: Int? = nil, inPlaceOf former: RemovedBook? = nil, row: Int
  ) throws -> Int? {
    if record.book.title.isEmpty {
      try findTitle(for: &record)
      given = try renamed(PreparedBook(record.book))
    }
    if let reason = record.rejection {
      report.skip(row: row, reason)
      return nil
    }
    var book = given.book
    if let isbn = book.isbn, let owner = try former == nil ? isbnOwner : library.owner(of: isbn) {
      book.isbn = nil
      book.identifiers.addNumbered(isbn.digits, as: Identifier.isbn)
      record.warnings.append(
        "Its ISBN \(isbn.digits) is also that of \(try library.book(id: owner).label), which is "
          + "another volume or book. It is kept in identifiers.")
    }
    try insertSortNames(of: record)
    var known = known
    let (id, uid): (Int, UID?)
    if let former {
      for stored in try library.all(StoredBaseline.self, of: former.book.uid) {
        try editor.delete(stored)
      }
      known.removeAll { $0.book == former.book.uid }
      (id, uid) = (
        try editor.remake(former, as: book.normalized, notes: record.notes).id, former.book.uid
      )
    } else {
      (id, uid) = try record.avoidingConflicts(of: book) { [given] in
        try editor.insert(given.changed(to: hasRenames ? $0.normalized : $0))
      }
      for note in record.notes { try editor.addNote(note, to: id) }
    }
    var values = print.values.map { ($0, true) }
    if hasRenames {
      values += book.valueHashes.filter { !print.values.contains($0) }.map { ($0, true) }
    }
    try store(values, of: record, print, bookID: id, uid: uid, known: known, replacing: nil)
    addedIDs.insert(id)
    report.noteAddition(of: book, id: id, hasNotes: !record.notes.isEmpty)
    return id
  }

  /// A book that comes back is the one that was removed, with its id, key and notes.
  private mutating func restore(
    _ removed: RemovedBook, for record: inout ImportRecord, as given: Book, _ print: Fingerprint,
    known: [StoredBaseline]
  ) throws -> Int {
    let (book, conflicts) = try editor.restore(removed)
    record.warnings += conflicts.map {
      "It comes back without its \($0.field), which another book has now."
    }
    addedIDs.insert(book.id)
    report.noteAddition(of: book, id: book.id, hasNotes: !record.notes.isEmpty)
    _ = try update(book.id, from: &record, as: given, print, known: known)
    return book.id
  }

  /// Returns whether that changed the book or its notes.
  private mutating func update(
    _ id: Int, from record: inout ImportRecord, as given: Book, _ print: Fingerprint,
    known: [StoredBaseline]
  ) throws -> Bool {
    guard let document = record.document else {
      return try merge(&record, as: given, into: id, print, known: known)
    }
    // Which of its files a book points at is for `FileLinker` to say.
    var given = given
    (record.book.fileURL, given.fileURL) = (nil, nil)
    let hasChanged = try merge(&record, as: given, into: id, print, known: known)
    return try link(document, to: id, warnings: &record.warnings) || hasChanged
  }

  private mutating func merge(
    _ record: inout ImportRecord, as given: Book, into id: Int, _ print: Fingerprint,
    known: [StoredBaseline]
  ) throws -> Bool {
    let uid = try library.requireBook(id: id)
    let firstRow = matcher.claims[id]?.row
    let prefersFile = options.prefersFile && firstRow == nil
    let earlier = known.filter { $0.book == uid }
    let own = matcher.lineage.own(earlier, of: record, print)
    let unchanged = own.first {
      $0.baseline.digest == print.digest
        && ($0.baseline.file == matcher.lineage.id || Lineage.namesItself(record))
    }
    var baselines =
      unchanged.map { [$0] }
      ?? own.filter { !claimedBaselines.contains($0.id) }.uniqued(by: \.baseline.file)
    let isRepeat =
      firstRow != nil && baselines.first.map { claimedBaselines.contains($0.id) } ?? true
    if let firstRow, isRepeat, record.document == nil {
      record.warnings.append("It repeats row \(firstRow), and is merged with it.")
    }
    // In a later version of its file a record may go back to what it said before. Elsewhere that is old news.
    let isOldNews =
      record.book.uid == nil
      && earlier.contains {
        own.isEmpty && $0.baseline.hasHad(print.digest)
          || $0.baseline.hasHad(print.digest, inFileOf: file.blankOutline.modified)
      }
    if !prefersFile, unchanged != nil || isOldNews {
      claimedBaselines.formUnion([unchanged?.id].compactMap(\.self))
      if let isbn = given.isbn, let owner = try library.owner(of: isbn), owner != id {
        record.warnOfConflict(in: "isbn", value: .string(isbn.digits), owner: .integer(owner))
      }
      return false
    }
    let book = try library.book(id: id)
    let saved =
      try repeatedBooks[id] ?? ImportedBook(book, in: library, lastFormat1ID: lastFormat1ID)
    if firstRow != nil { repeatedBooks[id] = saved }
    // A record with no id is known by another key once its title or ISBN has changed.
    if baselines.isEmpty, firstRow == nil, print.keys.id == nil,
      given.isbn == nil || book.isbn == nil || given.isbn == book.isbn
    {
      baselines = matcher.lineage.own(saved.records, of: record, print).uniqued(by: \.baseline.file)
    }
    try insertSortNames(of: record)
    var update = BookUpdate(
      editor: editor, file: file, saved: saved, baselines: baselines, prefersFile: prefersFile,
      skipsRemoved: skipsRemoved(record), isRepeat: isRepeat, record: record, book: book)
    try update.apply(given)
    record = update.record
    report.note(update.conflicts)
    let further = update.deferredFields + (update.hasChangedNotes ? ["notes"] : [])
    report.noteUpdate(from: book, to: update.book, alsoIn: further)
    if update.isLatest {
      let values = update.values(saying: print.values)
      let old = baselines.first.flatMap {
        $0.baseline.file == matcher.lineage.id || Lineage.namesItself(record) ? $0 : nil
      }
      claimedBaselines.formUnion(baselines.map(\.id))
      try store(values, of: record, print, bookID: id, uid: uid, known: known, replacing: old)
      saved.offered.insert(values.map(\.0))
    }
    return update.book != book || !further.isEmpty
  }

  private func insertSortNames(of record: ImportRecord) throws {
    for (name, sortName) in record.sortNames.sorted(by: <) {
      try editor.insert(sortName: sortName, of: name)
    }
  }

  /// A baseline under another key stays, since the file that it came from may be imported again.
  private mutating func store(
    _ values: [(ValueHash, Bool)], of record: ImportRecord, _ print: Fingerprint, bookID: Int,
    uid: UID?,
    known: [StoredBaseline], replacing old: StoredBaseline?
  ) throws {
    let fileID = matcher.lineage.id
    let stamp = record.book.uid == nil ? VersionStamp() : record.book.stamp
    let baseline = Baseline(
      file: fileID, digest: print.digest, stamp: stamp, values: values, replacing: old?.baseline)
    var peers: [StoredBaseline] = []
    for stored in known where stored.key == print.keys.main {
      // That of a removed book gives way, once the record has another.
      if stored.baseline.digest == print.digest, try stored.book.flatMap(library.id(uid:)) == nil {
        try editor.delete(stored)
      } else {
        peers.append(stored)
      }
    }
    // Few share one key. A repeated row is found by its digest alone.
    let isCrowded =
      !Lineage.namesItself(record)
      && (peers.count { $0.baseline.file == fileID } >= MatchKeys.maxCompared
        || peers.contains { $0.book == uid && $0.baseline.file == fileID })
    var stored = StoredBaseline(
      key: isCrowded ? print.digest : print.keys.main, book: uid, baseline: baseline)
    if let old, old.key == print.keys.main || old.key == print.digest {
      stored = StoredBaseline(id: old.id, key: old.key, book: old.book, baseline: baseline)
    }
    claimedBaselines.insert(try editor.insert(stored, about: bookID))
    hasBaselines = true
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
