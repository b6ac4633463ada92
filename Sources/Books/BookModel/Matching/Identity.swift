import Basics
import JSON

/// What makes two books without an ISBN the same: title, subtitle, series, series index and
/// authors, ignoring case, accents and spacing.
package struct Identity: Equatable {
  private let bytes: [UInt8]

  package init(of book: Book) {
    let parts = [book.title, book.subtitle ?? "", book.series ?? "", JSON(book.seriesIndex).text]
    // One author may have written the introduction to several books.
    let place =
      book.type == .book
      ? []
      : [book.type.rawValue]
        + [CSLKey.container, CSLKey.volume, CSLKey.page].map { book.csl[$0] ?? "" }
    bytes = (parts + book.authors + place).flatMap { $0.folded.utf8.filter { $0 > 0x20 } + [0] }
  }

  package var hash: Int {
    var hash = StableHash()
    for byte in bytes { hash.add(byte: byte) }
    return hash.value
  }
}
