import AlmanacCore
import JSON

/// What makes two books without an ISBN the same: title, subtitle, series, series index and
/// authors, ignoring case, accents and spacing.
struct Identity: Equatable {
  private let bytes: [UInt8]

  init(of book: Book) {
    let parts = [book.title, book.subtitle ?? "", book.series ?? "", JSON(book.seriesIndex).text]
    bytes = (parts + book.authors).flatMap { $0.folded.utf8.filter { $0 > 0x20 } + [0] }
  }

  /// FNV-1a. It is stored, and Swift's own hashing differs from run to run.
  var hash: Int {
    let hash = bytes.reduce(0xCBF2_9CE4_8422_2325 as UInt64) {
      ($0 ^ UInt64($1)) &* 0x100_0000_01B3
    }
    return Int(truncatingIfNeeded: hash)
  }
}
