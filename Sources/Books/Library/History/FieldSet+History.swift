import BookModel
import JSON

extension FieldSet<Book> {
  /// The revision follows from the edits, so the history leaves it out.
  private static let unrecorded: FieldSet = [\.revision]

  var recorded: FieldSet { subtracting(Self.unrecorded) }
}

extension FieldSet<Note> {
  /// The title is the book's, so the history leaves it out.
  private static let unrecorded: FieldSet = [\.bookTitle]

  var recorded: FieldSet { subtracting(Self.unrecorded) }
}

extension FieldSet {
  func values(in record: Record) -> JSON {
    var record = record
    return values(in: &record)
  }
}
