import Basics
import BookModel

extension TableLayout {
  /// The site's export, with 23, 24 or 31 columns.
  static let goodreads = TableLayout(
    format: .goodreads, signatures: [["Exclusive Shelf"], ["Book Id", "Bookshelves"]],
    columns: Goodreads.columns + Column.extra("Exclusive Shelf"),
    finish: { Goodreads.readShelves(&$0, exclusive: "Exclusive Shelf", separators: ",") })

  /// The table that the site asks people to fill in, which other programs write too.
  static let goodreadsTemplate = TableLayout(
    format: .goodreads, signatures: [["My Rating", "Bookshelves"]],
    columns: Goodreads.columns + Column.extra("Shelves"),
    finish: { Goodreads.readShelves(&$0, exclusive: "Shelves", separators: ", ") })
}

private enum Goodreads {
  static let columns: [Column] =
    [
      .recordID(of: "goodreads", "Book Id"),
      Column("Title", kind: .title, read: readTitle),
      Column("Author") { $0.book.authors = [$1.text] },
      // Goodreads only moves the last word, so this column does not tell the family name.
      Column("Author l-f") { record, cell in
        guard record.book.authors.isEmpty else { return record.leaveOut(cell.name) }
        record.book.authors = [WrittenNames.inReadingOrder(cell.text)]
      },
      Column("Additional Authors") { $0.book.authors += WrittenNames.commaList($1.text) },
      .isbn("ISBN13"),
      .isbn("ISBN"),
      .rating("My Rating"),
      .pages("Number of Pages"),
      .published("Year Published"),
      .format("Binding"),
      .firstPublished("Original Publication Year"),
      .owned("Owned Copies"),
      .finished("Date Read"),
      .instant(\.addedAt, "Date Added"),
      .html(\.review, "My Review"),
      .note("Private Notes", isHTML: true),
    ]
    + Column.extra(
      "Average Rating, Bookshelves with positions, Spoiler, "
        + "Read Count, Recommended For, Recommended By, Original Purchase Date, "
        + "Original Purchase Location, Condition, Condition Description, BCID, "
        + "Bookshelves")

  /// The exclusive shelf is the status, and `Bookshelves` repeats it. Any other shelf is the user's
  /// own, even if it is called "tbr".
  static func readShelves(_ record: inout ImportRecord, exclusive: String, separators: String) {
    let main = record.takeKept(exclusive)
    if let main { record.shelve(on: main) }
    guard let list = record.takeKept("Bookshelves") else { return }
    for shelf in list.pieces(between: list.has(",") ? "," : separators)
    where shelf.keyword != main?.keyword {
      if main == nil || Vocabulary.isFavoritesShelf(shelf) {
        record.shelve(on: shelf)
      } else {
        record.book.tags.append(shelf)
      }
    }
  }

  /// The series is only in the title: `Mort (Discworld, #4; Death, #1)`.
  private static func readTitle(_ record: inout ImportRecord, _ cell: Cell) {
    record.book.title = cell.text.singleSpaced
    guard let (title, ending) = record.book.title.bracketedEnding,
      let (name, rest) = ending.halves(at: "#"), rest.utf8.first?.isDigit == true,
      let series = String(utf8: name.utf8.dropLast(name.utf8.last == .comma ? 1 : 0)).nonBlank
    else { return }
    record.book.title = title
    record.book.series = series
    record.book.seriesIndex = WrittenNumber.decimal(rest.halves(at: ";")?.before ?? rest)
    if record.book.seriesIndex == nil || rest.has(";") { record.book.extra["Series"] = ending }
  }
}
