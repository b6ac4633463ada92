import BookModel
import Database
import JSON

/// A book that has been read, as the index `book_read` has it. It is valid only inside the closure that
/// is given it, and reads no more of its row than is asked for.
struct ReadBook {
  fileprivate let row: Row
  let id: Int
  /// The dates on which its readings ended, the earliest first.
  let finishes: [PartialDate]

  var pages: Int? { row.optionalInt(3) }
  var rating: Double? { row.optionalDouble(4) }
  // These three are the columns' bytes, for a `NameCounter`.
  var language: UnsafeBufferPointer<UInt8> { row.utf8(5) }
  var authors: UnsafeBufferPointer<UInt8> { row.utf8(6) }
  var tags: UnsafeBufferPointer<UInt8> { row.utf8(7) }
}

extension Library {
  func forEachReadBook(among matches: SortedIDs?, _ body: (ReadBook) throws -> Void) throws {
    var finishes: [PartialDate] = []
    try db.forEach(
      """
      SELECT id, last_finished, earlier_finishes, pages, rating, language, authors, tags
      FROM book INDEXED BY book_read
      WHERE (last_finished IS NOT NULL OR status = 'read') AND type IS NULL
      """
    ) { row in
      let id = row.int(0)
      guard matches?.contains(id) ?? true else { return }
      finishes.removeAll(keepingCapacity: true)
      if !row.isNull(2), let earlier = try? JSON(parsing: row.bytes(2)).array {
        finishes += earlier.compactMap { $0.string.flatMap(PartialDate.init(iso8601:)) }
      }
      if let last = PartialDate(iso8601: row.utf8(1)) { finishes.append(last) }
      try body(ReadBook(row: row, id: id, finishes: finishes))
    }
  }
}
