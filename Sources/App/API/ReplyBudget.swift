import Basics
import BookModel

/// Stops a list from being built in memory when it is already too large to send.
struct ReplyBudget {
  private var bytesLeft = Limits.reply

  mutating func spend(_ bytes: Int) throws {
    bytesLeft -= bytes
    guard bytesLeft >= 0 else { throw Failure.replyTooLarge }
  }

  mutating func admit(_ book: Book) throws -> Book {
    try spend(book.textSize.total)
    return book
  }

  mutating func admit(_ book: Book, selecting selection: FieldSelection?) throws -> SelectedBook {
    let selected = SelectedBook(book, selection)
    try spend(selected.textSize.total)
    return selected
  }

  mutating func admit(_ note: Note) throws -> Note {
    try spend(note.textSize.total + 100)
    return note
  }
}
