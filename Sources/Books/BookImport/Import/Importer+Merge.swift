import Basics
import BookFormats
import BookModel
import Library

/// Records whose book the library has, or has had.
extension Importer {
  /// A book that comes back is the one that was removed, with its id, key and notes.
  mutating func restore(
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
  mutating func update(
    _ id: Int, from record: inout ImportRecord, as given: Book, _ print: Fingerprint,
    known: [StoredBaseline]
  ) throws -> Bool {
    guard let document = record.document else {
      return try merge(&record, as: given, into: id, print, known: known)
    }
    // Which of its files a book points at is for `FileLinker` to say.
    var given = given
    (record.book.files, given.files) = ([], [])
    if !record.notes.isEmpty {
      var linked = try library.book(id: id)
      let place = FileLinker(document: document, isPreferred: false).apply(to: &linked).place
      let file = place.flatMap { linked.files.named().dropFirst($0).first?.uid }
      for index in record.notes.indices { record.notes[index].file = file }
    }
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
    let isAlias =
      try file.reader.format.isBibliography
      && given.citationKey.flatMap(library.id(citationKey:)) == id
    if let firstRow, isRepeat, record.document == nil, !isAlias {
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
      if let unchanged { claimedBaselines.insert(unchanged.id) }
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
      let values = update.values(saying: print.values + update.editionHashes)
      let old = baselines.first.flatMap {
        $0.baseline.file == matcher.lineage.id || Lineage.namesItself(record) ? $0 : nil
      }
      for baseline in baselines { claimedBaselines.insert(baseline.id) }
      try store(values, of: record, print, bookID: id, uid: uid, known: known, replacing: old)
      saved.offered.insert(values.map(\.0))
    }
    return update.book != book || !further.isEmpty
  }

  /// A baseline under another key stays, since the file that it came from may be imported again.
  mutating func store(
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

  func finishRepeatedBooks() throws {
    for saved in repeatedBooks.values.sorted(by: { $0.id < $1.id }) {
      try editor.update(id: saved.id) { book in
        book.tags += saved.laterTags
        book.readings = book.readings.merging(saved.laterReadings)
      }
    }
  }
}
