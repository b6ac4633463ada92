import Basics
import JSON

/// What makes two books without an ISBN the same: title, subtitle, series, series index and
/// authors, ignoring case, accents and spacing.
package struct Identity: Equatable {
  private let bytes: [UInt8]

  package init(of book: Book) {
    let parts = [book.title, book.subtitle ?? "", book.series ?? "", JSON(book.seriesIndex).text]
    bytes = (parts + book.authors).flatMap { $0.folded.utf8.filter { $0 > 0x20 } + [0] }
  }

  package var hash: Int {
    var hash = StableHash()
    for byte in bytes { hash.add(byte: byte) }
    return hash.value
  }
}
