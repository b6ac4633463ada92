import Basics
import BookFormats
import BookModel
import Library

/// A note that the user has edited or removed does not come back, and an import removes none.
extension BookUpdate {
  mutating func mergeNotes() throws {
    guard !record.notes.isEmpty else { return }
    importedNotes = baseline.map(MergeBase.init)
    var versions = Set<Int>()
    var unnamed: [Note] = []
    for (index, note) in record.notes.enumerated() {
      let stated = record.statedNoteFields.dropFirst(index).first ?? FieldSet()
      if let id = try mergeVersion(note, stating: stated) {
        versions.insert(id)
      } else {
        unnamed.append(note)
      }
    }
    guard !unnamed.isEmpty else { return }
    let pairs = try saved.withNotes(in: library) { $0.pairing(unnamed, without: versions) }
    for (note, twin) in pairs where note.comment != nil {
      if let twin { try mergeRemark(of: note, into: library.note(id: twin)) }
    }
    let new = try pairs.filter { note, twin in
      try twin == nil && (prefersFile || !saved.offered.contains(note.noteHash))
        && !isJoinedFromSavedNotes(note)
    }.map(\.note)
    var stale = new.isEmpty ? [] : try notesNoLongerGiven()
    let isSameCell = !isIdentityInDoubt && new.count == 1 && stale.count == 1
    for note in new {
      if note.createdAt == nil,
        let index = stale.firstIndex(where: { $0.isRewritten(as: note, inSameCell: isSameCell) })
      {
        try editor.updateNote(id: stale.remove(at: index).id) { $0.text = note.text }
        saved.forgetNotes()
      } else {
        try saved.withNotes(in: library) { $0.insert(try editor.addNote(note, to: saved.id)) }
      }
      given.formUnion(note.contentHashes + (note.uid == nil ? [] : note.valueHashes))
      hasChangedNotes = true
    }
  }

  /// Of two versions of a highlight the longer stays, unless the file shows that it was resized since.
  mutating func mergeHighlights() throws {
    guard !record.notes.isEmpty else { return }
    importedNotes = baseline.map(MergeBase.init)
    var index = QuoteIndex()
    try library.forEachNote(of: saved.id) { index.append($0) }
    // With no places to compare, only a quote that the reader no longer has may have been extended.
    let incoming = Set(record.notes.map(\.noteHash))
    let imported = Set(saved.records.flatMap(\.baseline.given))
    // Annotating a file makes it another record, whose remarks are still those that it gave before.
    if record.document != nil, importedNotes == nil {
      importedNotes = MergeBase()
      importedNotes?.local = imported
    }
    var gone = index.notes.indices.filter {
      imported.contains(index.notes[$0].noteHash) && !incoming.contains(index.notes[$0].noteHash)
    }.suffix(100)
    for (place, note) in record.notes.enumerated()
    where !note.contentHashes.allSatisfy(saved.offered.contains) {
      let resized = record.earlierSizes[place]?.reversed().lazy.compactMap { [index] earlier in
        index.twin(of: earlier).flatMap { index.notes[$0].noteHash == earlier.noteHash ? $0 : nil }
      }.first
      let twin =
        index.twin(of: note) ?? resized
        ?? gone.first { note.overlaps(index.notes[$0]) == nil && note.extends(index.notes[$0]) }
      guard let twin else {
        if !saved.offered.contains(note.noteHash) {
          try editor.addNote(note.placed(in: book), to: saved.id)
          given.formUnion(note.contentHashes)
        } else if let remark = note.comment {
          // The quote has been edited or removed, and its new remark is still something that was written.
          displaced.append(
            DisplacedText(field: "comment", text: remark, wasReplaced: false).note(
              from: file.label, beside: note))
        }
        hasChangedNotes = hasChangedNotes || !saved.offered.contains(note.noteHash)
        continue
      }
      gone.removeAll { $0 == twin }
      try mergeRemark(of: note, into: index.notes[twin])
      let quote = try editor.updateNote(id: index.notes[twin].id) { quote in
        guard note.extends(quote) || twin == resized else { return }
        quote.text = note.text
        quote.page = note.page ?? quote.page
        quote.location = note.location ?? quote.location
        if quote.file == note.file, note.fileOffset != nil {
          quote.fileOffset = note.fileOffset
          quote.fileLength = note.fileLength
        }
        given.insert(note.noteHash)
        hasChangedNotes = true
      }
      index.replace(at: twin, with: quote)
    }
    saved.forgetNotes()
  }

  mutating func save(_ merged: Merged<Note>, over local: Note, at time: Instant? = nil) throws {
    displaced += merged.displaced.map { $0.note(from: file.label, beside: local) }
    guard try editor.updateNote(id: local.id, at: time, { $0 = merged.record }) != local else {
      return
    }
    if merged.record.contentHash != local.contentHash { saved.forgetNotes() }
    hasChangedNotes = true
  }

  /// For a note that has the same words as `twin`, or nearly.
  private mutating func mergeRemark(of note: Note, into twin: Note) throws {
    guard let hash = note.commentHash, prefersFile || !saved.offered.contains(hash) else { return }
    // The same words may have come as a note of their own.
    guard !saved.offered.contains(Note(text: note.comment).noteHash) else { return }
    var incoming = twin
    incoming.comment = note.comment
    var asGiven = note
    asGiven.comment = twin.comment
    let isOwn = [twin, asGiven].compactMap(\.commentHash).contains {
      importedNotes?.local.contains($0) == true
    }
    var policy = MergePolicy<Note>()
    policy.winner = prefersFile ? .incoming : .local
    var base = isOwn ? MergeBase(ancestor: twin) : MergeBase()
    if record.document == nil { base.doubtful = base.local }
    let merged = twin.merging(
      incoming, base: base, policy: policy)
    report(merged.conflicts, in: twin)
    try save(merged, over: twin)
    if merged.record.comment != twin.comment { given.insert(hash) }
  }

  /// The book's notes that are as this record once gave them, and that it no longer has.
  private func notesNoLongerGiven() throws -> [Note] {
    guard let before = importedNotes?.local else { return [] }
    let incoming = Set(record.notes.map(\.noteHash))
    var stale: [Note] = []
    try library.forEachNote(of: saved.id) { note in
      if stale.count < 100, before.contains(note.noteHash), !incoming.contains(note.noteHash) {
        stale.append(note)
      }
    }
    return stale
  }

  /// Our own Goodreads export joins a book's notes into one cell.
  private func isJoinedFromSavedNotes(_ note: Note) throws -> Bool {
    guard format == .goodreads, !isRepeat else { return false }
    func lines(of note: Note) -> [String] {
      note.text?.pieces(between: "\n").map(\.singleSpaced) ?? []
    }
    var unseen = Set(lines(of: note))
    try library.forEachNote(of: saved.id) { unseen.subtract(lines(of: $0)) }
    return unseen.isEmpty
  }
}

extension Note {
  /// A reader gives a file's page only for a PDF.
  fileprivate func placed(in book: Book) -> Note {
    var note = self
    if filePage != nil, file == nil {
      note.file = book.files.filter { $0.mimeType == Book.File.pdf }.firstPresent?.uid
    }
    return note
  }

  /// Without a record id, another text may well be another note, unless it holds all of this one.
  fileprivate func isRewritten(as new: Note, inSameCell: Bool) -> Bool {
    guard kind == new.kind, page == new.page, let text, let newText = new.text else { return false }
    return inSameCell && kind == .note || newText.hasPrefix(text + " ")
      || newText.hasPrefix(text + "\n")
  }
}
