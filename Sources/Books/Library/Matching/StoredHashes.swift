import Basics
import BookModel
import Database

/// Tells that no auxiliary record or match key has a hash, and that no book has an ISBN, a citation key or an author,
/// without asking the database. A large import would otherwise spend a fifth of its time on asking for those
/// that are not there.
///
/// It is a Bloom filter of two megabytes, so it may take a hash for stored that is not.
final class StoredHashes {
  private static let wordCount = 1 << 18

  private var words = [UInt64](repeating: 0, count: wordCount)

  init(in db: Connection) throws {
    try db.forEach("SELECT key FROM fact UNION ALL SELECT hash FROM match_key WHERE NOT removed") {
      insert($0.int(0))
    }
    try db.forEach(
      """
      SELECT isbn FROM book WHERE isbn IS NOT NULL UNION ALL SELECT citation_key FROM book
      UNION ALL SELECT citation_key FROM removed_book UNION ALL SELECT name FROM author
      """
    ) { insert(unique: $0.string(0)) }
  }

  func insertUniqueValues(of book: borrowing Book) {
    if let isbn = book.isbn { insert(unique: isbn.digits) }
    if let key = book.citationKey { insert(unique: key) }
  }

  /// An ISBN's digits, a citation key or an author's spelling.
  func insert(unique text: String) { insert(Self.hash(ofUnique: text)) }

  func mayContain(unique text: String) -> Bool { mayContain(Self.hash(ofUnique: text)) }

  /// Ignores case as `NOCASE` does.
  private static func hash(ofUnique text: String) -> Int {
    var hash = StableHash()
    text.withBytes { for byte in $0 { hash.add(byte: byte.lowercased) } }
    return hash.value
  }

  func insert(_ hash: Int) {
    let (first, second) = Self.places(of: hash)
    words[first.word] |= first.bits
    words[second.word] |= second.bits
  }

  func mayContain(_ hash: Int) -> Bool {
    let (first, second) = Self.places(of: hash)
    return words[first.word] & first.bits == first.bits
      && words[second.word] & second.bits == second.bits
  }

  private typealias Place = (word: Int, bits: UInt64)

  /// Four bits in each of two words, since each mistake ends a batch of inserts.
  private static func places(of hash: Int) -> (Place, Place) {
    func bits(from mixed: UInt64) -> UInt64 {
      (0..<4).reduce(0) { $0 | 1 << (mixed >> (22 + 6 * $1) & 63) }
    }
    let first = StableHash.mixing(hash)
    let second = StableHash.mixing(Int(truncatingIfNeeded: first))
    return ((Int(first >> 46), bits(from: first)), (Int(second >> 46), bits(from: second)))
  }
}
