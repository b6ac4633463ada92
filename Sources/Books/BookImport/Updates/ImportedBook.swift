import BookModel
import Library

/// What earlier imports and the user have done to one saved book. It is kept while further rows
/// are about that book, so that thousands of them cost no more each than the first.
final class ImportedBook {
  let id: Int
  let records: [StoredBaseline]
  /// What all files have said of it, this one's earlier rows included, and what the user has taken away.
  var offered: ValueSet
  let setByHand: Set<ValueHash>
  /// Whether it is older than baselines, so that nothing tells its edits from a file's changes.
  let isFromFormat1: Bool
  /// From repeated rows. They are saved at the end, in one write.
  var laterTags: [String] = []
  var laterReadings: [Book.Reading] = []
  private var notes: NoteSet?

  init(_ book: Book, in library: Library, lastFormat1ID: Int) throws {
    id = book.id
    records = try library.all(StoredBaseline.self, of: book.uid)
    let edits = try library.handEdits(of: book)
    offered = ValueSet(records.flatMap(\.baseline.hashes) + edits.unset)
    setByHand = edits.set
    isFromFormat1 = book.id <= lastFormat1ID
  }

  func withNotes<Value>(in library: Library, _ body: (inout NoteSet) throws -> Value) throws
    -> Value
  {
    var present = try exchange(&notes, with: nil) ?? NoteSet(of: id, in: library)
    defer { notes = present }
    return try body(&present)
  }

  /// After a note's text has changed.
  func forgetNotes() { notes = nil }
}
