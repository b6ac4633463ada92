import Basics
import BookFormats
import BookModel

/// What a record is known again by, in this import and in later ones.
struct Fingerprint {
  /// Values that set two records of one title, or of one ISBN, apart.
  private static let tellingSlots =
    Set(
      ["title", "isbn", "series", "published", "publisher", "language", "edition"].map {
        ValueHash.Slot($0)
      }
    )
    .union([
      .init("extra", ExtraKey.volume), .init("citationKey"),
    ])

  let values: [ValueHash]
  /// Of the whole record.
  let digest: Int
  /// From its uid or its id in the source, if it has one.
  let idKey: Int?
  let isbnKey: Int?
  /// From its title and first author.
  let nameKey: Int

  /// The one that its baseline is stored under.
  var key: Int { idKey ?? isbnKey ?? nameKey }

  init(of record: ImportRecord) {
    let book = record.book
    values = record.valueHashes
    idKey =
      book.uid.map { StableHash("uid", $0.text).value }
      ?? book.importIDs.min(by: <).map { StableHash("id", $0, $1).value }
    isbnKey = book.isbn.map { StableHash("isbn", $0.digits).value }
    nameKey = StableHash("name", book.fullTitle.folded, book.authors.first?.folded ?? "").value
    // A sum, since a map has no order.
    digest = values.reduce(idKey ?? 0) { sum, value in
      let bits = (value.bits ^ value.bits >> 29) &* 0xBF58_476D_1CE4_E5B9
      return sum &+ Int(truncatingIfNeeded: bits ^ bits >> 32)
    }
  }

  /// Whether the two have the same telling values, wherever both have one.
  func agrees(with baseline: Baseline) -> Bool {
    let known = KnownValues([baseline])
    return values.allSatisfy {
      !Self.tellingSlots.contains($0.slot) || !known.mentions($0.slot) || known.contains($0)
    }
  }
}
