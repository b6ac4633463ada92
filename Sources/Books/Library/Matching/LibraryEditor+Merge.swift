import Basics
import BookModel

extension LibraryEditor {
  /// Makes the other books part of the first. Its own values stay, and theirs fill what is empty.
  package func merge(_ otherIDs: [Int], into id: Int) throws -> Book {
    var merged = try library.book(id: id)
    var reviews = Set([merged.review?.singleSpaced])
    for otherID in otherIDs {
      let other = try library.book(id: otherID)
      for noteID in try db.ints("SELECT id FROM note WHERE book_id = \(otherID) ORDER BY id") {
        let note = try library.note(id: noteID)
        var moved = note
        moved.bookID = id
        try replace(note, with: moved)
      }
      if reviews.insert(other.review?.singleSpaced).inserted, merged.review != nil,
        other.review != nil
      {
        try addNote(Note(text: other.review), to: id)
      }
      try moveAuxiliaryRecords(of: other.uid, to: merged.uid)
      try insert(
        MergeAlias(
          formerKey: MergeAlias.key(of: library.requireBook(id: otherID)), book: merged.uid))
      try remove(other, savedAs: RemovedBook(book: other, reason: .merge))
      merged.absorb(other)
    }
    let book = try update(id: id) { $0 = merged }
    journal.isByHand = false
    journal.summary = "Merged \(otherIDs.count.counting("book")) into \(book.label)"
    return book
  }
}
