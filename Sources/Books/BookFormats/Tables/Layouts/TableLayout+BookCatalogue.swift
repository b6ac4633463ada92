extension TableLayout {
  /// The export of the Android app Book Catalogue.
  static let bookCatalogue = TableLayout(
    format: .csv, signatures: [["author_details"], ["book_uuid", "bookshelf"]],
    columns: [
      // Not `_id`, which starts from 1 on every phone.
      Column("book_uuid") { $0.book.importIDs["bookcatalogue"] = $1.text },
      .authors(\.names, "author_details"),
      .series("series_details"),
      .identifier("goodreads", "goodreads_book_id"),
      .html(\.description, "description"),
      Column("bookshelf") { record, cell in
        for shelf in cell.text.pieces(between: ",") where shelf != "Default" {
          record.shelve(on: shelf)
        }
      },
    ], nameOrder: .familyFirst, finish: spreadsheet.finish)
}
