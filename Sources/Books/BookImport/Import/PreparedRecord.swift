import Basics
import BookFormats
import BookModel
import Library

/// A record made ready to save, as far as that needs no library and so suits a second thread.
final class PreparedRecord: Sendable {
  let record: ImportRecord
  let row: Int
  /// The bytes of its text, roughly.
  let size: Int
  /// Nil for a record that is rejected.
  let accepted: (book: PreparedBook, print: Fingerprint)?

  /// `isLazy` is for a record that has probably not changed, so that its book need not be made ready.
  init(_ record: consuming ImportRecord, row: Int, isLazy: Bool = false) {
    record.book = record.book.normalized
    let notes = record.notes.map { try? $0.validated() }
    record.statedNoteFields = zip(notes, record.statedNoteFields).filter { $0.0 != nil }.map(\.1)
    record.notes = notes.compactMap(\.self)
    let sizes = [record.book.textSize] + record.notes.map(\.textSize)
    if sizes.contains(where: { $0.longest > Limits.text }) {
      record.rejection = ImportRecord.tooLong("A text in it")
    }
    self.record = record
    self.row = row
    size = sizes.reduce(0) { $0 + $1.total + MemoryLayout<Note>.size }
    accepted =
      record.rejection == nil
      ? (PreparedBook(record.book, isLazy: isLazy), Fingerprint(of: record)) : nil
  }
}
