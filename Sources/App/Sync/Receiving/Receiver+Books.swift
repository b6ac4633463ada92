import Basics
import BookModel
import JSON
import Library

extension Receiver {
  /// Returns the books that are in the library and that the remote has removed. They are left for later.
  func receiveBooks() throws -> [UID] {
    let twins = try findTwins()
    var departures: [UID] = []
    try forEachArrival(of: .books, "Merging books") {
      [folders, arrivals] (version: Version<Book>) in
      let isNew =
        version.removal == nil
        && version.record.uid.map { arrivals.isNew(RecordName(.books, $0)) } == true
      return isNew ? PreparedBook(folders.local(version.record, keeping: .blank)) : nil
    } _: { name, uid, theirs, prepared in
      let local = try stored(uid)
      if let local, local.removal == nil, theirs.removal != nil {
        departures.append(uid)
      } else if let twin = twins[uid] {
        try join(twin, to: theirs, as: uid)
      } else if let divergence = try divergence(of: uid, local, theirs) {
        try receive(divergence, as: uid, over: local)
      } else if !theirs.isPurged {
        try add(theirs, prepared, as: uid)
      }
    }
    return departures
  }

  /// A book as it should be, even while its row has let go of its unique values.
  func stored(_ uid: UID) throws -> StoredBook? {
    try library.stored(book: uid).map {
      StoredBook(displaced[$0.book.id] ?? $0.book, removal: $0.removal)
    }
  }

  /// Nil for a book that is new here.
  func divergence(of uid: UID, _ local: StoredBook?, _ theirs: Version<Book>) throws -> Divergence<
    Book
  >? {
    let name = RecordName(.books, uid)
    guard local != nil || edited.contains(name) else { return nil }
    let edits = try unsent.fields(of: name)
    let base: Version<Book>? = edits.isEmpty ? nil : arrivals.baseVersion(name)
    var ours: Version<Book>
    if let local {
      ours = try library.version(
        of: local, in: folders, otherwise: (theirs.isPurged ? base : theirs)?.record)
    } else {
      guard let stamp = edits[UnsentEdits.purged] else { return nil }
      let survivor = try library.survivor(of: uid)
      ours = Version(.blank, removal: Removal(survivor == nil ? .byUser : .merge, at: stamp.time))
      ours.mergedInto = survivor
      ours.isPurged = true
    }
    var divergence = Divergence(ours: ours, theirs: theirs, base: base, edits: edits)
    let ancestor = divergence.ancestor.record
    divergence.ours.record = renames.applying(
      renames.there, to: divergence.ours.record, since: ancestor)
    divergence.theirs.record = renames.applying(
      renames.here, to: divergence.theirs.record, since: ancestor)
    return divergence
  }

  private func add(_ theirs: Version<Book>, _ prepared: PreparedBook?, as uid: UID) throws {
    let name = RecordName(.books, uid)
    var result = theirs
    result.record = renames.applying(renames.here, to: theirs.record, since: .blank)
    if theirs.removal == nil {
      result.record.tags = try spellTags(
        result.record.tags, arrivingIn: name, as: theirs.record.tags)
    }
    guard let prepared, result.record == theirs.record, theirs.record.isComplete,
      try library.owners(ofUniqueValuesIn: prepared.book).isEmpty
    else { return try save(result, as: uid, over: nil, beside: theirs) }
    try store(theirs.auxiliary, in: name, ofNewBook: editor.put(new: prepared))
    report.received.add(to: .books)
  }

  func receive(_ divergence: Divergence<Book>, as uid: UID, over local: StoredBook?) throws {
    let (ours, theirs) = (divergence.ours, divergence.theirs)
    let annotated = theirs.removal == nil ? annotatedThere : annotatedHere
    var fate = divergence.fate(isAnnotated: annotated.contains(uid))
    var survivor: UID?
    if fate.removal?.reason == .merge {
      (fate, survivor) = try resolveMerge(of: uid, divergence, fate)
    }
    if fate.removal != nil, ours.isPurged {
      if let survivor { try forwardEdits(in: divergence, of: uid, to: survivor) }
      return
    }

    var result = Version(theirs.record, removal: fate.removal)
    result.auxiliary = divergence.mergedAuxiliary
    var merged = Merged(record: ours.removal == nil ? theirs.record : ours.record)
    // A merged book keeps the values that it had then. Later edits go to the book that it is part of.
    if survivor == nil || ours.removal != nil && theirs.removal != nil {
      merged = divergence.merged()
    }
    result.record = merged.record
    if let survivor { try moveNotes(of: uid, to: survivor) }
    if fate.removal == nil, ours.removal?.reason == .merge { try setSurvivor(of: uid, to: nil) }
    let published: Version<Book>? = try arrivals.remoteVersion(RecordName(.books, uid))
    try save(result, as: uid, over: local, beside: published ?? theirs)
    if let survivor { try forwardEdits(in: divergence, of: uid, to: survivor) }
    if fate.removal != nil, theirs.isPurged { purge.books.append(uid) }
    if fate.isRevived { try reportRevival(of: uid, titled: result.record.title) }
    try keepLosers(of: merged, in: uid)
  }

  /// Stores a shared version, and leaves unsent what the remote's lacks.
  func save(
    _ result: Version<Book>, as uid: UID, over local: StoredBook?, beside theirs: Version<Book>
  ) throws {
    let name = RecordName(.books, uid)
    var shared = result.record
    if result.removal == nil {
      shared.tags = try spellTags(shared.tags, arrivingIn: name, as: theirs.record.tags)
    }
    let book = folders.local(shared, keeping: local?.book ?? .blank).normalized
    if try store(StoredBook(book, removal: result.removal), as: uid) {
      report.received.add(to: .books)
    }
    try store(result.auxiliary, in: name)
    guard let saved = try stored(uid) else { return }
    var version = try library.version(of: saved, in: folders, otherwise: theirs.record)
    if version.removal?.reason == .merge, theirs.removal?.reason == .merge {
      version.mergedInto = theirs.mergedInto
    }
    try settle(name, as: version, beside: theirs)
  }

  /// Reports the conflicts, and makes a note of each text that lost.
  func keepLosers(of merged: Merged<Book>, in uid: UID) throws {
    try report(merged.conflicts, in: uid, titled: merged.record.title)
    try keep(merged.displaced.map { $0.note(from: Self.conflictSource) }, in: uid)
  }
}

extension Divergence<Book> {
  /// A description is kept as a note only if someone typed it.
  func merged() -> Merged<Book> {
    let description = FieldSet<Book>(arrayLiteral: \.description).fields
    return fork.merged(
      keepsDescription: description.allSatisfy {
        stamp(.ours, of: $0).isByHand && stamp(.theirs, of: $0).isByHand
      })
  }
}

extension Book {
  /// Whether saving it would fill nothing in.
  fileprivate var isComplete: Bool { citationKey != nil && addedAt != nil && updatedAt != nil }
}
