import Basics
import BookModel
import Database

/// A class, since every request that waits for one would otherwise hold room for several books.
package final class AddedBook: Sendable {
  package let book: Book
  package let created: Bool
  package let conflicts: [RecordConflict]

  package init(created book: Book) { (self.book, created, conflicts) = (book, true, []) }
  package init(known book: Book, conflicts: [RecordConflict] = []) {
    (self.book, created, self.conflicts) = (book, false, conflicts)
  }
}

extension LibraryEditor {
  /// What a person gives with a book, as against what a service knows of it.
  private static let personalFields = FieldSet<Book> { $0.role == .personal }

  /// Makes the other books part of the first. Its own values stay, and theirs fill what is empty.
  package func merge(_ otherIDs: [Int], into id: Int) throws -> (
    book: Book, conflicts: [RecordConflict]
  ) {
    let first = try library.book(id: id)
    var book = first
    var conflicts: [RecordConflict] = []
    var kept: [Note] = []
    var policy = MergePolicy<Book>()
    policy.joinsDuplicates = true
    policy.keeping = .everything
    for otherID in otherIDs {
      let other = try library.book(id: otherID)
      let incoming = book.isOtherEdition(other) ? other.withMainEditionListed(beside: book) : other
      var merged = book.merging(incoming, policy: policy)
      // Both may have had one file, under two uids.
      func uid(ofTheirs file: UID?) -> UID? {
        let url = (other.files.first { $0.uid == file } ?? (file == nil ? other.defaultFile : nil))?
          .url
        return merged.record.files.first { $0.url == url }?.uid ?? file
      }
      if book.progress == nil, other.progress?.filePage != nil {
        let file = uid(ofTheirs: other.progress?.file)
        merged.record.progress?.file = file
      }
      merged.record.reconcileReading(since: book, offered: other.status)
      for noteID in try db.ints("SELECT id FROM note WHERE book_id = \(otherID) ORDER BY id") {
        let note = try library.note(id: noteID)
        try move(
          note, to: id,
          file: note.filePage == nil && note.file == nil ? nil : uid(ofTheirs: note.file))
      }
      try moveAuxiliaryRecords(of: other.uid, to: first.uid)
      try insert(
        MergeAlias(formerKey: MergeAlias.key(of: library.requireBook(id: otherID)), book: first.uid)
      )
      try remove(other, savedAs: RemovedBook(book: other, reason: .merge))
      book = merged.record
      // Every book has a key of its own, and each goes on finding this one.
      conflicts += merged.conflicts.filter { $0.field != "citationKey" }.map {
        RecordConflict($0, in: first.uid, of: first)
      }
      kept += merged.displaced.map { $0.note(from: "the merged book \(other.label)") }
    }
    var notes = try NoteSet(of: id, in: library)
    try add(distinct: kept, to: id, beside: &notes)
    book = try save(merged: book, over: first)
    journal.isByHand = false
    journal.summary = "Merged \(otherIDs.count.counting("book")) into \(book.label)"
    return (book, conflicts)
  }

  /// For a book that is added again: the saved one gains the personal values and notes that it lacks.
  package func add(_ given: Book, notes: [Note], toSaved id: Int) throws -> AddedBook {
    let source = "adding the book again"
    let saved = try library.book(id: id)
    var (whole, personal) = (given.normalized, Book())
    Self.personalFields.copy(from: &whole, to: &personal)
    personal.id = id
    try requireAllowedLinks(of: personal)
    let taken = try giveUpTakenValues(of: &personal)
    var merged = saved.merging(personal)
    merged.record.reconcileReading(since: saved, offered: given.status)
    let book = try save(merged: merged.record, over: saved)
    let refused = Book.declarations.filter { taken.contains($0.name) }.map {
      MergeConflict(field: $0.name, kept: $0.json.encode(book), offered: $0.encode(&whole))
    }
    var conflicts = (merged.conflicts + refused).map { RecordConflict($0, in: book.uid, of: book) }
    guard !notes.isEmpty || !merged.displaced.isEmpty else {
      return AddedBook(known: book, conflicts: conflicts)
    }

    var present = try NoteSet(of: id, in: library)
    var kept = merged.displaced.map { $0.note(from: source) }
    for (note, twinID) in present.pairing(notes) {
      guard let twin = try twinID.map(library.note(id:)) else {
        present.insert(try addNote(note, to: id))
        continue
      }
      var remark = twin
      remark.comment = note.comment
      let merged = twin.merging(remark)
      try updateNote(id: twin.id) { $0 = merged.record }
      conflicts += merged.conflicts.map { RecordConflict($0, in: twin.uid, of: book) }
      kept += merged.displaced.map { $0.note(from: source, beside: twin) }
    }
    try add(distinct: kept, to: id, beside: &present)
    return AddedBook(known: book, conflicts: conflicts)
  }

  /// Adds those of `notes` whose text the book does not have yet, once each. Returns how many.
  @discardableResult
  package func add(distinct notes: [Note], to bookID: Int, beside present: inout NoteSet) throws
    -> Int
  {
    var count = 0
    for note in notes where !present.contains(note) {
      present.insert(try addNote(note, to: bookID))
      count += 1
    }
    return count
  }
}
