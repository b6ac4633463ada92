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
    let (word, bits) = Self.place(of: hash)
    words[word] |= bits
  }

  func mayContain(_ hash: Int) -> Bool {
    let (word, bits) = Self.place(of: hash)
    return words[word] & bits == bits
  }

  /// Four bits of one word, since each mistake ends a batch of inserts.
  private static func place(of hash: Int) -> (word: Int, bits: UInt64) {
    let mixed = UInt64(truncatingIfNeeded: hash ^ hash >> 32) &* 0x9E37_79B9_7F4A_7C15
    let bits = (0..<4).reduce(UInt64(0)) { $0 | 1 << (mixed >> (22 + 6 * $1) & 63) }
    return (Int(mixed >> 46), bits)
  }
}
