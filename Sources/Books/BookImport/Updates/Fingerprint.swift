import Basics
import BookFormats
import BookModel
import Library

/// The hashes that a record is found by.
struct RecordKeys {
  /// From its uid or its id in the source, if it has one.
  let id: Int?
  let isbn: Int?
  /// From its title and first author.
  let name: Int

  /// The one that its baseline is stored under.
  var main: Int { id ?? isbn ?? name }

  init(of book: Book) {
    id =
      book.uid.map { StableHash("uid", $0.text).value }
      ?? book.importIDs.min(by: <).map { StableHash("id", $0, $1).value }
    isbn = book.isbn.map { StableHash("isbn", $0.digits).value }
    name = StableHash("name", book.fullTitle.folded, book.authors.first?.folded ?? "").value
  }
}

/// What a record is known again by, in this import and in later ones.
struct Fingerprint {
  /// Values that set two records of one title, or of one ISBN, apart.
  private static let tellingSlots =
    Set(
      ["title", "isbn", "series", "published", "publisher", "language", "edition"].map {
        ValueHash.Slot($0)
      }
    )
    .union(
      [.init("extra", ExtraKey.volume), .citationKey]
        + [CSLKey.container, CSLKey.volume, CSLKey.page].map { .init("csl", $0) })

  let keys: RecordKeys
  let values: [ValueHash]
  /// Of the whole record.
  let digest: Int
  /// Whether nothing but its title says which book it is. Rows of quotes are many to a book, whatever
  /// else they hold.
  let isAnonymous: Bool

  init(of record: ImportRecord) {
    let book = record.book
    keys = RecordKeys(of: book)
    values = record.valueHashes
    var digest = Self.digest(of: values) &+ (keys.id ?? 0)
    if book.uid != nil {
      // A later version with the same values must still show that the ones in between are older.
      for time in [book.updatedAt] + record.notes.map(\.updatedAt) {
        digest = digest &* 31 &+ (time?.unixSeconds ?? 0)
      }
      digest &+= book.revision &* 0x9E37_79B9
    }
    self.digest = digest
    isAnonymous =
      book.authors.isEmpty && keys.main == keys.name && book.citationKey == nil
      && !record.notes.contains { $0.kind != .note }
  }

  /// Of all but the title, which rows may spell differently.
  var detailsDigest: Int { Self.digest(of: values.filter { $0.slot != .title }) }

  /// Whether the two have the same telling values, wherever both have one.
  func agrees(with baseline: Baseline) -> Bool {
    let known = ValueSet(baseline.hashes)
    return values.allSatisfy {
      !Self.tellingSlots.contains($0.slot) || !known.mentions($0.slot) || known.contains($0)
    }
  }

  /// A sum, since a map has no order.
  private static func digest(of values: [ValueHash]) -> Int {
    values.reduce(0) { sum, value in
      let bits = (value.bits ^ value.bits >> 29) &* 0xBF58_476D_1CE4_E5B9
      return sum &+ Int(truncatingIfNeeded: bits ^ bits >> 32)
    }
  }
}

extension ValueHash.Slot {
  static let title = Self("title")
  static let citationKey = Self("citationKey")
  static let notes = Self("notes")
  static let comments = Self("comments")
}

extension ImportRecord {
  /// All that it says of its book. A note with a uid is merged field by field, and needs a hash for each.
  var valueHashes: [ValueHash] {
    book.valueHashes + notes.flatMap { $0.contentHashes + ($0.uid == nil ? [] : $0.valueHashes) }
  }
}

/// A note with no uid is known by what it says.
extension Note {
  var noteHash: ValueHash { ValueHash(.notes, text: String(contentHash)) }
  var commentHash: ValueHash? {
    comment.map { ValueHash(.comments, StableHash(String(contentHash), $0)) }
  }
  var contentHashes: [ValueHash] { [noteHash, commentHash].compactMap(\.self) }
}
