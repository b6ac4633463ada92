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
  private let book: PreparedBook?
  private let print: Fingerprint?

  /// Nil for a record that is rejected.
  var accepted: (book: PreparedBook, print: Fingerprint)? {
    book.map { ($0, print ?? Fingerprint(of: record)) }
  }

  /// `isLazy` is for a record that has probably not changed. The thread that saves then has little to do,
  /// and takes over some of the work.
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
    book = record.rejection == nil ? PreparedBook(record.book, isLazy: isLazy) : nil
    print = record.rejection == nil && !isLazy ? Fingerprint(of: record) : nil
  }
}
