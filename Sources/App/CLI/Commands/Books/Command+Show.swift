import Basics
import JSON

extension Command {
  static var show: Command {
    Command(
      "show", "BOOK", "Show a book with its notes.",
      details: Session.bookNames + " In a pipe each line has a field's name and its value.",
      examples: ["almanac show monte cristo", "almanac show 3 --json"], completion: .books
    ) { session in
      let book = try session.namedBook()
      let missing = try session.missingFiles(of: book)
      let rows =
        (book.members ?? []).map { [$0.key, $0.value.plain] } + missing.map { ["missingFile", $0] }
      try session.show(["book": book], rows: rows) { width in
        let notes = try session.call("listNotes", ["bookId": book["id"], "limit": 10])
        return BookPage(
          book: book, notes: notes, missingFiles: missing, dates: try session.dates(),
          width: min(width, 100)
        ).lines
      }
    }
  }
}
