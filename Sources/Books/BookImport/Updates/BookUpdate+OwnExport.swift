import Basics
import BookFormats
import BookModel
import JSON
import Library

/// Records with a uid, which are versions of the library's own.
extension BookUpdate {
  private static let editableFields = FieldSet<Book> { $0.role != .managed && $0.role != .local }

  /// Whether it is the saved book as that is now, as most of an export's records are.
  func isCurrent(_ incoming: Book) -> Bool {
    incoming.uid == book.uid && record.misfits.isEmpty
      && !FieldSet(from: book, to: incoming).overlaps(Self.editableFields)
  }

  /// Nil for a record with no uid. Takes from `incoming` what a spreadsheet has damaged.
  mutating func ancestry(of incoming: inout Book, policy: inout MergePolicy<Book>) throws
    -> Ancestry<Book>?
  {
    guard let uid = incoming.uid else { return nil }
    // A book that was merged into this one has a history of its own.
    let own = uid == book.uid ? book : try library.removedBook(uid: uid)?.book
    guard own != nil || baseline != nil else { return nil }
    let filled = FieldSet<Book>.all.subtracting(FieldSet(emptyIn: &incoming))
    policy.statedFields = record.statedFields.union(filled.subtracting(.extra))
    if policy.statedFields.overlaps([\.fileURL]), book.files.count < 2 {
      policy.statedFields = policy.statedFields.union([\.files])
    }
    policy.keeping = .everything
    let history = try own.map(library.versions(of:)) ?? []
    if !prefersFile {
      refuseMisfits(in: &incoming, stated: &policy.statedFields)
      refuseDamage(
        in: &incoming, stated: &policy.statedFields, from: [book] + history.map(\.record))
    }
    // Almanac 1.1 kept no stamp. The last import is no older than the first.
    let first = history.first(where: \.isFirst)?.record.stamp
    let lastImport = baseline.map {
      (MergeBase($0), $0.isFromFormat2 ? first ?? $0.stamp : $0.stamp)
    }
    return Ancestry(
      of: incoming, stating: policy.statedFields, history: history, exports: file.exports,
      lastImport: lastImport)

  }

  /// An outdated version changes nothing, and what it would have is reported.
  mutating func refuseChanges(in incoming: Book, base: MergeBase) {
    var policy = MergePolicy<Book>()
    policy.winner = .incoming
    policy.keeping = .nothing
    let offer = book.merging(incoming, base: base, policy: policy).record
    report(
      FieldSet(from: book, to: offer).fields.map {
        MergeConflict(field: $0.name, kept: $0.json.encode(book), offered: $0.json.encode(incoming))
      })
  }

  /// A value that could not be read in full is no edit, and has no place in `extra` here.
  private mutating func refuseMisfits(in incoming: inout Book, stated: inout FieldSet<Book>) {
    for (name, text) in record.misfits.sorted(by: <) {
      let field = Book.declarations.first { $0.name == name }
      guard field != nil || name == "notes" else { continue }
      if incoming.extra[name] == text { incoming.extra[name] = nil }
      record.warnings = record.warnings.map { $0.replacing(ImportRecord.extraRemark, with: "") }
      guard field?.role != .managed else { continue }
      report([
        MergeConflict(field: name, kept: field?.json.encode(book) ?? .null, offered: .string(text))
      ])
      guard let field else { continue }
      field.json.copy(&incoming, Book())
      stated = stated.subtracting(FieldSet { $0 === field })
    }
  }

  /// `versions` begins with the record as it is.
  mutating func refuseDamage<Record: Stamped>(
    in incoming: inout Record, stated: inout FieldSet<Record>, from versions: [Record]
  ) {
    guard format == .csv, let current = versions.first else { return }
    let exported = [current] + versions.filter { $0.stamp == incoming.stamp }.prefix(8)
    for field in stated.fields where field.role != .managed && field.role != .local {
      let offered = field.encode(&incoming)
      guard !exported.contains(where: { field.json.encode($0) == offered }),
        let original = exported.last(where: {
          SpreadsheetDamage.explains(field, from: field.json.encode($0), to: offered)
        })
      else { continue }
      report(
        [MergeConflict(field: field.name, kept: field.json.encode(current), offered: offered)],
        in: current as? Note)
      field.json.copy(&incoming, original)
    }
  }

  /// Nil unless the library has or had a note with its uid. Otherwise the id of that note.
  mutating func mergeVersion(_ note: Note, stating stated: FieldSet<Note>) throws -> Int? {
    guard let uid = note.uid else { return nil }
    var found = try library.note(uid: uid)
    if found == nil, let removed = try library.removedNote(uid: uid)?.note {
      // An edit that the user has not seen outweighs a removal.
      let isSeen =
        try saved.offered.contains(note.noteHash)
        || ([removed] + library.versions(of: removed).map(\.record)).contains {
          $0.noteHash == note.noteHash
        }
      let staysAway =
        skipsRemoved || !prefersFile && importedNotes?.incoming.contains(note.noteHash) == true
      if isSeen, staysAway, try library.isRemovedByUser(note: uid) { return removed.id }
      found = try editor.restore(removed, to: saved.id)
      saved.forgetNotes()
      hasChangedNotes = true
    }
    guard let local = found else { return nil }
    defer {
      if let now = try? library.note(id: local.id) {
        given.formUnion(Set(note.valueHashes).intersection(now.valueHashes))
      }
    }
    guard local.valueHashes != note.valueHashes else { return local.id }

    var (incoming, policy) = (note, MergePolicy<Note>())
    policy.statedFields = stated
    policy.winner = prefersFile ? .incoming : .local
    let history = try library.versions(of: local)
    if !prefersFile {
      refuseDamage(
        in: &incoming, stated: &policy.statedFields, from: [local] + history.map(\.record))
    }
    let ancestry = Ancestry(
      of: incoming, stating: stated, history: history, exports: file.exports,
      lastImport: lastImport(of: local))
    var base = ancestry.base
    if prefersFile { base.incoming.hashes = [] }

    let merged = local.merging(incoming, base: base, policy: policy)
    report(merged.conflicts, in: local)
    if !ancestry.isLatest, !prefersFile { isLatest = false }
    guard !ancestry.isOutdated || prefersFile, (try? merged.record.validated()) != nil else {
      return local.id
    }
    try save(
      merged, over: local, at: merged.record.valueHashes == note.valueHashes ? note.updatedAt : nil)
    return local.id
  }

  /// The baseline has no time for a note. While the note is as the record gave it, its own time is that.
  private func lastImport(of note: Note) -> (base: MergeBase, stamp: VersionStamp)? {
    guard let base = importedNotes, base.incoming.mentions(.init("kind", note.mergeScope)) else {
      return nil
    }
    return (base, note.valueHashes.allSatisfy(base.local.contains) ? note.stamp : VersionStamp())
  }
}

extension MergeBase {
  init(_ baseline: Baseline) {
    self.init()
    incoming = ValueSet(baseline.hashes)
    local = baseline.given
    if baseline.isFromFormat2 { doubtful = local }
  }
}
