import Basics
import BookModel
import Database
import JSON

/// The ISBN, citation key and import ids, which no two books may share.
extension LibraryEditor {
  static let uniqueFields: FieldSet<Book> = [\.isbn, \.citationKey, \.importIDs]

  func requireNoConflict(_ book: Book) throws {
    func requireFree(_ owner: Int?, _ field: String, _ label: String, _ value: String) throws {
      guard let owner, owner != book.id else { return }
      throw Failure(
        .conflict,
        "\(try library.book(id: owner).label) already has \(label) \(value.excerpt). Change or remove that book first.",
        facts: ["param": .string(field), "value": JSON(value).excerpt, "bookId": .integer(owner)])
    }
    if let isbn = book.isbn {
      try requireFree(library.owner(of: isbn), "isbn", "the ISBN", isbn.digits)
    }
    if let key = book.citationKey {
      try requireFree(library.owner(ofCitationKey: key), "citationKey", "the citation key", key)
    }
    for (source, recordID) in book.importIDs.sorted(by: <) {
      let owner = try library.owner(ofRecord: recordID, from: source)
      try requireFree(owner, "importIds", "the \(source.excerpt) id", recordID)
    }
  }

  /// Takes from `book` the unique values that other books have, and returns the names of those
  /// fields. An ISBN moves to `identifiers`.
  package func giveUpTakenValues(of book: inout Book) throws -> [String] {
    let before = book
    func isTaken(_ owner: Int?) -> Bool { owner != nil && owner != before.id }
    if let isbn = book.isbn, isTaken(try library.owner(of: isbn)) {
      book.isbn = nil
      book.identifiers.addNumbered(isbn.digits, as: Identifier.isbn)
    }
    if isTaken(try book.citationKey.flatMap(library.owner(ofCitationKey:))) {
      book.citationKey = nil
    }
    book.importIDs = try book.importIDs.filter {
      try !isTaken(library.owner(ofRecord: $1, from: $0))
    }
    return FieldSet(from: before, to: book).fields.map(\.name).filter {
      $0 != "identifiers"
    }
  }

  func freeCitationKey(like proposal: String, for book: Book) throws -> String {
    var key = proposal
    var number = 1
    while try isInUse(citationKey: key, byOtherThan: book) {
      // Counting up all the way would make importing thousands of namesakes quadratic.
      number = number == 5 ? max(6, book.id - 1) : number &+ 1
      key = "\(proposal)-\(number)"
    }
    return key
  }

  /// A paper may still cite a removed book, and must not come to cite another by the same key.
  private func isInUse(citationKey key: String, byOtherThan book: Book) throws -> Bool {
    if let owner = try library.id(citationKey: key) { return owner != book.id }
    return try library.removedBooks(citationKey: key).contains { !$0.isSame(as: book) }
  }
}
