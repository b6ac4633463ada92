import Basics
import BookFormats
import BookModel
import JSON

extension ImportRecord {
  /// Saves the book without whichever of its unique values another book has.
  mutating func avoidingConflicts<Value>(of book: Book, _ save: (Book) throws -> Value) throws
    -> Value
  {
    var book = book
    while true {
      do { return try save(book) } catch let failure as Failure where failure.kind == .conflict {
        let before = book
        let field = failure.facts["param"].string ?? ""
        switch field {
        case "isbn": book.isbn = nil
        case "citationKey": book.citationKey = nil
        default: book.importIDs = [:]
        }
        guard book != before else { throw failure }
        warnOfConflict(in: field, value: failure.facts["value"], owner: failure.facts["bookId"])
      }
    }
  }

  mutating func warnOfConflict(in field: String, value: JSON, owner: JSON) {
    warnings.append(
      "Its \(field) \(value.text) is not used, as the book with the id \(owner.text) has it.")
  }
}
