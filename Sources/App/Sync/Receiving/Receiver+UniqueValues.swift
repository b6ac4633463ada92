import Basics
import BookModel
import JSON
import Library

/// ISBNs, citation keys and import ids. Books that claim the same one let go of theirs until every book has
/// arrived, so that two can swap.
extension Receiver {
  /// Returns whether that changed anything.
  @discardableResult
  func store(_ target: StoredBook, as uid: UID) throws -> Bool {
    var target = target
    let id = try library.id(uid: uid)
    target.book.uid = uid
    target.book.id = id ?? 0
    let former = id.flatMap { displaced.removeValue(forKey: $0) }
    let owners = target.removal == nil ? try library.owners(ofUniqueValuesIn: target.book) : []
    guard !owners.isEmpty || former != nil && target.removal == nil else {
      return try editor.put(target, as: uid)
    }
    try owners.forEach(displace)
    try editor.put(StoredBook(target.book.withoutUniqueValues), as: uid)
    target.book.id = try library.id(uid: uid) ?? 0
    displaced[target.book.id] = target.book
    return target.book != former
  }

  func displace(_ id: Int) throws {
    guard displaced[id] == nil, case let book = try library.book(id: id), let uid = book.uid else {
      return
    }
    displaced[id] = book
    try editor.put(StoredBook(book.withoutUniqueValues), as: uid)
  }

  /// The book whose claim is published keeps a value. The other gives way, as a restored book does.
  func returnUniqueValues() throws {
    let ranked = displaced.values.map { (book: $0, rank: rank(of: $0)) }
    displaced = [:]
    for (wanted, _) in ranked.sorted(by: { ($0.rank, $0.book.id) < ($1.rank, $1.book.id) }) {
      guard let uid = wanted.uid else { continue }
      var book = wanted
      let givenUp = try editor.giveUpTakenValues(of: &book)
      try editor.put(StoredBook(book), as: uid)
      var (before, after) = (wanted, try library.book(id: book.id))
      let changed = Book.sharedFields.differing(from: &before, to: &after).fields
      try unsent.mark(RecordName(.books, uid), changed.map(\.name), incidental)
      let conflicts = changed.filter { givenUp.contains($0.name) }.map {
        MergeConflict(field: $0.name, kept: $0.encode(&after), offered: $0.encode(&before))
      }
      try report(conflicts, in: uid, titled: book.title)
    }
  }

  /// Lowest for a book whose values are all published.
  private func rank(of book: Book) -> Int {
    guard let name = book.uid.map({ RecordName(.books, $0) }) else { return 0 }
    guard let theirs: Version<Book> = try? arrivals.remoteVersion(name), theirs.removal == nil
    else {
      return edited.contains(name) ? 4 : 0
    }
    let published = theirs.record
    return [
      book.isbn != published.isbn, book.citationKey != published.citationKey,
      book.importIDs != published.importIDs,
    ].count { $0 }
  }
}

extension Book {
  /// A book must have a key, and its uid is one that no other has.
  fileprivate var withoutUniqueValues: Book {
    var book = self
    book.isbn = nil
    book.importIDs = [:]
    book.citationKey = uid?.text
    return book
  }
}
