import Basics
import BookModel
import Library

extension Receiver {
  /// Completes "Another version of this note, from …".
  static let conflictSource = "another machine"

  /// Finds the books that the remote has given a note, if we have removed any.
  func findAnnotatedBooks() throws {
    guard
      try edited.contains(where: {
        try $0.kind == .books && $0.uid.flatMap(library.id(uid:)) == nil
      })
    else { return }
    try forEachArrival(of: .notes, "Comparing notes") { (_: Version<Note>) in
    } _: { name, uid, theirs, _ in
      guard theirs.removal == nil, arrivals.hasChanged(name), let book = theirs.book else { return }
      let isWorkedOn =
        if let base: Version<Note> = arrivals.baseVersion(name) {
          base.removal != nil || base.book != book || base.handEdits != theirs.handEdits
            || !theirs.handEdits.isEmpty && base.record != theirs.record
        } else {
          try library.stored(note: uid) == nil && !edited.contains(name)
        }
      if isWorkedOn { annotatedThere.insert(book) }
    }
  }

  /// Returns the notes that were purged with their books, and whose fate is that of those books.
  func receiveNotes() throws -> [UID] {
    var twins = try unpublishedNotesByContent()
    var purgedWithBooks: [UID] = []
    try forEachArrival(of: .notes, "Merging notes") { (_: Version<Note>) in
    } _: { name, uid, theirs, _ in
      let edits = try unsent.fields(of: name)
      var ours = try library.stored(note: uid).map(Version.init)
      if ours == nil, let stamp = edits[UnsentEdits.purged] {
        ours = Version(.blank, removal: Removal(.byUser, at: stamp.time))
        ours?.isPurged = true
      }
      guard let ours else { return theirs.isPurged ? () : try add(theirs, as: uid, twins: &twins) }
      let divergence = Divergence(
        ours: ours, theirs: theirs, base: edits.isEmpty ? nil : arrivals.baseVersion(name),
        edits: edits)
      if try !receive(divergence, as: uid, beside: theirs) { purgedWithBooks.append(uid) }
    }
    return purgedWithBooks
  }

  /// False for a note that was purged with its book, which may yet come back.
  private func receive(_ divergence: Divergence<Note>, as uid: UID, beside theirs: Version<Note>)
    throws -> Bool
  {
    let ours = divergence.ours
    var fate = divergence.fate()
    if ours.isPurged, fate.removal != nil {
      // It comes back with its book, unless it was removed by itself.
      guard theirs.removal == nil, divergence.edits[Member.removed] == nil,
        try theirs.book.map(home).flatMap(library.id(uid:)) != nil
      else { return true }
      fate = .init()
    }
    if theirs.isPurged, fate.removal != nil, theirs.book != nil, ours.removal == nil {
      return false
    }

    let merged = divergence.fork.merged()
    var result = Version((try? merged.record.accepted()) ?? ours.record, removal: fate.removal)
    let isMovedOnlyHere = theirs.isPurged || theirs.book == divergence.ancestor.book
    result.book = isMovedOnlyHere ? ours.book : theirs.book
    let book = try save(result, as: uid, beside: theirs)
    if fate.removal != nil, theirs.isPurged { purge.notes.append(uid) }
    let isPlacedHere = divergence.hasBase && (theirs.removal != nil || result.book != theirs.book)
    if fate.removal == nil, isPlacedHere || divergence.isEditedByHand(on: .ours) {
      annotatedHere.insert(book)
    }
    if fate.isRevived { try reportRevival(of: uid, titled: title(of: book)) }
    try keepLosers(of: merged, in: book)
    return true
  }

  private func add(_ theirs: Version<Note>, as uid: UID, twins: inout [NoteKey: [UID]]) throws {
    guard theirs.removal == nil, !twins.isEmpty,
      let key = try theirs.book.map({
        NoteKey(book: try home(of: $0), content: theirs.record.contentHash)
      }),
      let index = try twins[key]?.prefix(20).firstIndex(where: {
        try library.stored(note: $0)?.note.isAtSamePlace(as: theirs.record) == true
      }), let twinUID = twins[key]?.remove(at: index), var twin = try library.stored(note: twinUID)
    else {
      try save(theirs, as: uid, beside: theirs)
      return
    }
    var ours = Version(twin)
    ours.record.uid = uid
    var edits = try unsent.fields(of: RecordName(.notes, twinUID))
    edits[UnsentEdits.record] = incidental
    let merged = Divergence(ours: ours, theirs: theirs, base: nil, edits: edits).fork.merged()
    var result = theirs
    result.record = merged.record
    try keepLosers(of: merged, in: save(result, as: uid, beside: theirs))
    twin.removal = Removal(.merge, at: editor.now)
    try editor.put(twin, as: twinUID)
  }

  /// Returns the book that the note is in.
  @discardableResult
  private func save(_ version: Version<Note>, as uid: UID, beside theirs: Version<Note>) throws
    -> UID
  {
    guard var book = version.book else { throw UnreadableFile(reason: "It names no book.") }
    if version.removal == nil { book = try place(of: version.record, in: book) }
    if try editor.put(StoredNote(version.record, of: book, removal: version.removal), as: uid) {
      report.received.add(to: .notes)
    }
    try library.stored(note: uid).map {
      try settle(RecordName(.notes, uid), as: Version($0), beside: theirs)
    }
    return book
  }

  /// A note follows its book into a merge, and its file into a split.
  private func place(of note: Note, in uid: UID) throws -> UID {
    let home = try home(of: uid)
    func hasFile(_ book: Book) -> Bool { book.files.contains { $0.uid == note.file } }
    guard note.file != nil, let book = try stored(home)?.book, !hasFile(book) else { return home }
    return try library.booksDistinct(from: book).first { other in
      try stored(other).map { $0.removal == nil && hasFile($0.book) } == true
    } ?? home
  }

  func placeUnpublishedNotes() throws {
    for uid in unpublished(.notes) {
      guard var note = try library.stored(note: uid), note.removal == nil else { continue }
      note.book = try place(of: note.note, in: note.book)
      try editor.put(note, as: uid)
      annotatedHere.insert(note.book)
    }
  }

  /// For a note that was purged with its book.
  func followBook(_ uid: UID) throws {
    if try library.note(uid: uid) == nil {
      purge.notes.append(uid)
    } else {
      try unsent.mark(RecordName(.notes, uid), [Member.removed], incidental)
    }
  }

  private func keepLosers(of merged: Merged<Note>, in book: UID) throws {
    guard !merged.conflicts.isEmpty else { return }
    try report(merged.conflicts, in: merged.record.uid, titled: title(of: book))
    try keep(
      merged.displaced.map { $0.note(from: Self.conflictSource, beside: merged.record) }, in: book)
  }

  /// Adds each of these that the book does not have yet.
  func keep(_ notes: [Note], in book: UID) throws {
    guard !notes.isEmpty else { return }
    var present = Set(
      try library.noteUIDs(of: book).compactMap(library.stored(note:)).filter { $0.removal == nil }
        .map(\.note.contentHash))
    for var note in notes where present.insert(note.contentHash).inserted {
      note.createdAt = editor.now
      note.updatedAt = editor.now
      let uid = try editor.transaction.newUID(
        in: "note", id: 0, at: editor.now, content: book.text + (note.text ?? ""))
      try editor.put(StoredNote(note.validated(), of: book), as: uid)
      try unsent.mark(RecordName(.notes, uid), [UnsentEdits.record], incidental)
    }
  }

  private func title(of book: UID) throws -> String { try stored(book)?.book.title ?? "" }

  private struct NoteKey: Hashable {
    let book: UID
    let content: Int
  }

  private func unpublishedNotesByContent() throws -> [NoteKey: [UID]] {
    var notes: [NoteKey: [UID]] = [:]
    for uid in unpublished(.notes) {
      guard let stored = try library.stored(note: uid), stored.removal == nil else { continue }
      // Its book may be about to become part of another.
      let theirs: Version<Book>? = try? arrivals.remoteVersion(RecordName(.books, stored.book))
      notes[
        NoteKey(book: theirs?.mergedInto ?? stored.book, content: stored.note.contentHash),
        default: []
      ].append(uid)
    }
    return notes
  }
}

extension Note {
  fileprivate func isAtSamePlace(as other: Note) -> Bool {
    location ?? other.location == other.location ?? location
      && filePage ?? other.filePage == other.filePage ?? filePage
  }
}
