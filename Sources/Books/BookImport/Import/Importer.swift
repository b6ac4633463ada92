import Basics
import BookFormats
import BookModel
import Library

/// Saves a file's records in the editor's transaction, and accounts for each.
package struct Importer {
  let file: ImportFile
  let editor: LibraryEditor
  let options: ImportOptions
  var matcher: RecordMatcher
  var report: ImportReport
  let hasRenames: Bool
  let lastFormat1ID: Int
  /// The baselines that a record of this file has taken for its own.
  var claimedBaselines = IDSet()
  var repeatedBooks: [Int: ImportedBook] = [:]
  var undecidedRows: Set<Int> = []
  var hasBaselines = false
  /// By a path without its ending, the book that has a file there.
  var stemOwners: [String: Int] = [:]
  /// With those that it has brought back.
  var addedIDs = IDSet()

  var library: Library { editor.library }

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
        file: file, library: editor.library, options: options, lineage: lineage,
        hasRemovedBooks: try editor.library.hasRemovedBooks()),
      report: ImportReport(format: file.reader.format, summary: file.summary),
      hasRenames: try editor.library.hasRenames(),
      lastFormat1ID: try editor.library.lastFormat1BookID())
    importer.matcher.claims.reserveCapacity(min(file.recordCount, Limits.importRecords))
    editor.journal.isByHand = false

    try editor.transaction.db.withLargeCache {
      try editor.transaction.db.batchingInserts {
        try importer.saveRecords(only: nil, activity: activity)
      }
      if !importer.undecidedRows.isEmpty {
        try importer.saveRecords(only: importer.undecidedRows, activity: activity)
      }
      try importer.finishRepeatedBooks()
      try importer.matcher.lineage.save(with: editor, hasBaselines: importer.hasBaselines)
      if let columns = file.summary.columnsToRemember { try editor.insert(columns) }
      importer.report.notesAdded = editor.addedNoteCount
      guard importer.report.added > 0 else { return }
      importer.report.possibleDuplicates =
        try editor.library.duplicates(from: importer.addedIDs.lowest ?? 0, activity: activity).count
      { $0.ids.contains(where: importer.addedIDs.contains) }
    }
    return importer.report
  }

  private mutating func saveRecords(only rows: Set<Int>?, activity: Activity) throws {
    // Most records of a file's later version have not changed.
    let isLazy = matcher.lineage.hasEarlierVersion
    try ReadAhead<PreparedRecord>.run { [file, options] emit in
      var row = 0
      try file.reader.forEachRecord { record in
        try activity.checkCancellation()
        row += 1
        guard rows?.contains(row) ?? true else { return }
        var record = record
        if let types = options.types, record.document == nil { record.reject(unlessOf: types) }
        let prepared = PreparedRecord(record, row: row, isLazy: isLazy)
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
    if record.predatesEditions {
      try liftOldKeys(of: &record)
      prepared = PreparedRecord(record, row: row)
    }
    if let stated = record.statedFileURL, record.book.fileURL != stated.nonBlank {
      var saved = try record.book.uid.flatMap(library.id(uid:)).map(library.book(id:)) ?? Book()
      saved.setFiles(record.book.files, fileURL: stated.nonBlank)
      record.book.files = saved.files
      record.statedFileURL = nil
      return try save(PreparedRecord(record, row: row), isLastPass: isLastPass)
    }
    let owner = try record.document.flatMap {
      try $0.savedBook.flatMap(library.id(uid:)) ?? stemOwners[$0.stem]
    }
    if let document = record.document {
      guard owner != nil || !Book.File(document.file.path).isAudio else {
        return report.skip(
          row: row,
          "\(document.file.path.excerpt): No book has a file of the same name. Give it to one with addFile."
        )
      }
      // A file that is not read has only a name, which must not complete or contradict its book.
      if owner != nil, !Book.File(document.file.path).isReadable {
        return try save(known: document, of: owner, row: row)
      }
      guard document.isRead else { return try save(known: document, of: owner, row: row) }
      let hasDOI =
        try document.dois?.applyOwn(to: &record, lookups: file.lookups, library: library) ?? false
      if !hasDOI {
        try document.isbns?.applyBest(to: &record, lookups: file.lookups, library: library)
      }
      if let types = options.types { record.reject(unlessOf: types) }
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
    var match =
      try owner.map { .book(id: $0) }
      ?? matcher.match(record, as: given, print, known: known, isLastPass: isLastPass)
    if case .new = match, let id = try matcher.savedBook(amongOtherReadingsOf: record) {
      match = .book(id: id)
    }
    switch match {
    case .undecided:
      undecidedRows.insert(row)
      matcher.undecidedNames[print.keys.name, default: 0] += 1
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
    if matcher.claims[id] == nil { matcher.claims[id] = Claim(row: row, print) }
    warn(of: record.warnings, row: row, about: record.document)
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

  /// As the migration to format 3 does for a library.
  private func liftOldKeys(of record: inout ImportRecord) throws {
    let own = try record.book.uid.flatMap(library.id(uid:))
    record.book.liftFilesFromExtra()
    try record.book.liftEditionsFromIdentifiers { try library.owner(of: $0) ?? own != own }
    let file = record.book.files.first?.uid
    if record.book.progress?.filePage != nil { record.book.progress?.file = file }
    for index in record.notes.indices where record.notes[index].filePage != nil {
      // The library may know better, since a merge in 1.1 left a note's page in the other book's file.
      let saved = try record.notes[index].uid.flatMap(library.note(uid:))
      record.notes[index].file = saved?.file ?? file
    }
    record.predatesEditions = false
  }

  func skipsRemoved(_ record: ImportRecord) -> Bool {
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
      uid = former.book.uid
      id = try record.avoidingConflicts(of: book) { [notes = record.notes] in
        try editor.remake(former, as: $0.normalized, notes: notes).id
      }
    } else {
      (id, uid) = try record.avoidingConflicts(of: book) { [given] in
        try editor.insert(given.changed(to: hasRenames ? $0.normalized : $0))
      }
      for var note in record.notes {
        if record.document != nil, note.filePage != nil { note.file = book.files.first?.uid }
        try editor.addNote(note, to: id)
      }
    }
    var values = print.values.map { ($0, true) }
    if hasRenames {
      values += book.valueHashes.filter { !print.values.contains($0) }.map { ($0, true) }
    }
    try store(values, of: record, print, bookID: id, uid: uid, known: known, replacing: nil)
    addedIDs.insert(id)
    if let document = record.document, case let saved = try library.book(id: id) {
      try note(document, as: saved.files.first, of: saved)
    }
    report.noteAddition(of: book, id: id, hasNotes: !record.notes.isEmpty)
    return id
  }

  func insertSortNames(of record: ImportRecord) throws {
    for (name, sortName) in record.sortNames.sorted(by: <) {
      try editor.insert(sortName: sortName, of: name)
    }
  }
}
