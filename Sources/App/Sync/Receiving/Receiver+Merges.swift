import Basics
import BookModel
import Library

/// Books that one side has removed or merged while the other went on with them.
extension Receiver {
  private static let maxChain = 100

  func receiveDeparture(of uid: UID) throws {
    guard let theirs: Version<Book> = try arrivals.remoteVersion(RecordName(.books, uid)),
      let local = try stored(uid), let divergence = try divergence(of: uid, local, theirs)
    else { return }
    try receive(divergence, as: uid, over: local)
  }

  /// The book that a record is in now: itself, unless it has been merged.
  func home(of uid: UID) throws -> UID {
    var book = uid
    for _ in 0..<Self.maxChain {
      guard try library.id(uid: book) == nil, let survivor = try library.survivor(of: book) else {
        break
      }
      book = survivor
    }
    return book
  }

  /// Finds the book that a merged one is part of. The published direction of a merge holds.
  func resolveMerge(of uid: UID, _ divergence: Divergence<Book>, _ fate: Divergence<Book>.Fate)
    throws -> (
      Divergence<Book>.Fate, survivor: UID?
    )
  {
    let isTheirs = divergence.theirs.removal?.reason == .merge
    let first = isTheirs ? divergence.theirs.mergedInto : divergence.ours.mergedInto
    if !isTheirs, try leads(from: first, to: uid) {
      return (.init(removal: divergence.theirs.removal), nil)
    }
    guard let survivor = try first.map(home), survivor != uid, try stored(survivor) != nil else {
      // With nothing to live on in, it is a removed book like any other.
      let side: Divergence<Book>.Side = isTheirs ? .ours : .theirs
      let isWanted =
        (isTheirs ? annotatedHere : annotatedThere).contains(uid)
        || divergence.isEditedByHand(on: side)
      return (isWanted && divergence[side].removal == nil ? .init(isRevived: true) : fate, nil)
    }
    return (isTheirs ? .init(removal: divergence.theirs.removal) : fate, survivor)
  }

  /// Whether the remote's merges, with ours, make `start` a part of `goal`.
  private func leads(from start: UID?, to goal: UID) throws -> Bool {
    var next = start
    for _ in 0..<Self.maxChain {
      guard let book = next, book != goal else { break }
      let theirs: Version<Book>? = try? arrivals.remoteVersion(RecordName(.books, book))
      next =
        try theirs?.mergedInto ?? (library.id(uid: book) == nil ? library.survivor(of: book) : nil)
    }
    return next == goal
  }

  func setSurvivor(of uid: UID, to survivor: UID?) throws {
    for book in try editor.setSurvivor(of: uid, to: survivor) {
      try unsent.mark(RecordName(.books, book), [AuxiliaryRow.Kind.mergeAlias.member], incidental)
    }
  }

  func moveNotes(of uid: UID, to survivor: UID) throws {
    for noteUID in try library.noteUIDs(of: uid) {
      guard var note = try library.stored(note: noteUID), note.removal == nil else { continue }
      note.book = survivor
      try editor.put(note, as: noteUID)
      try unsent.mark(RecordName(.notes, noteUID), [Member.book], incidental)
    }
  }

  /// Gives `survivor` what the side that did not merge the book has done to it.
  func forwardEdits(in divergence: Divergence<Book>, of uid: UID, to survivor: UID) throws {
    try moveAuxiliaryRecords(of: uid, to: survivor)
    let side: Divergence<Book>.Side = divergence.theirs.removal?.reason == .merge ? .ours : .theirs
    guard divergence[side].removal == nil, let local = try stored(survivor) else { return }
    var (source, ancestor) = (divergence[side].record, divergence.ancestor.record)
    var unchanged = FieldSet<Book> { $0.role == .managed }
    if !divergence.hasBase {
      let other = divergence[side == .ours ? .theirs : .ours].record
      unchanged = unchanged.union(FieldSet.all.subtracting(FieldSet(from: source, to: other)))
    }
    unchanged.copy(from: &source, to: &ancestor)
    let fields = FieldSet(from: ancestor, to: source).fields
    let isAnnotated = (side == .ours ? annotatedHere : annotatedThere).contains(uid)
    guard !fields.isEmpty || isAnnotated else { return }

    let name = RecordName(.books, survivor)
    let published: Version<Book>? = try? arrivals.remoteVersion(name)
    let own = try unsent.fields(of: name)
    let before = folders.shared(local.book, otherwise: published?.record ?? .blank)
    var fork = Fork(ours: source, theirs: before, ancestor: ancestor) { fields in
      fields.contains { field in
        let byHand =
          own[field.name].flatMap { $0.isByHand ? $0.time : nil }
          ?? published?.handEdits[field.name]
        return divergence.stamp(side, of: field)
          > Stamp(isByHand: byHand != nil, time: byHand ?? before.updatedAt ?? .epoch)
      }
    }
    fork.redirectEditionEdits()
    var merged = fork.merged(keepsDescription: true)
    if merged.record != before {
      merged.record.updatedAt = [before.updatedAt, source.updatedAt].compactMap(\.self).max()
    }
    let isRevived = local.removal != nil && (isAnnotated || divergence.isEditedByHand(on: side))
    // Files that stay on this machine go along too.
    var keeping = local.book
    keeping.files += try stored(uid)?.book.files.filter { folders.staysHere($0.url) } ?? []
    let book = folders.local(merged.record, keeping: keeping).normalized
    if try store(StoredBook(book, removal: isRevived ? nil : local.removal), as: survivor),
      side == .theirs
    {
      report.received.add(to: .books)
    }
    for field in FieldSet(from: before, to: merged.record).fields {
      try unsent.mark(name, [field.name], divergence.stamp(side, of: field))
    }
    if isRevived {
      purge.books.removeAll { $0 == survivor }
      try unsent.mark(name, [Member.removed], incidental)
      try reportRevival(of: survivor, titled: book.title)
    }
    try keepLosers(of: merged, in: survivor)
  }

  private func moveAuxiliaryRecords(of uid: UID, to survivor: UID) throws {
    let members = Set(try library.auxiliaryRows(of: uid).map(\.kind.member))
    try editor.moveAuxiliaryRecords(of: uid, to: survivor)
    for book in [uid, survivor] { try unsent.mark(RecordName(.books, book), members, incidental) }
    try setSurvivor(of: uid, to: survivor)
  }
}
