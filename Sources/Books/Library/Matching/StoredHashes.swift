import Database

/// Tells that no auxiliary record or match key has a hash, without asking the database. A large import would
/// otherwise spend an eighth of its time on asking for those that are not there.
///
/// It is a Bloom filter of one megabyte, so it may take a hash for stored that is not.
final class StoredHashes {
  private static let wordCount = 1 << 17

  private var words = [UInt64](repeating: 0, count: wordCount)

  init(in db: Connection) throws {
    try db.forEach("SELECT key FROM fact UNION ALL SELECT hash FROM match_key WHERE NOT removed") {
      insert($0.int(0))
    }
  }

  func insert(_ hash: Int) {
    let (word, bit) = Self.place(of: hash)
    words[word] |= bit
  }

  func mayContain(_ hash: Int) -> Bool {
    let (word, bit) = Self.place(of: hash)
    return words[word] & bit != 0
  }

  private static func place(of hash: Int) -> (word: Int, bit: UInt64) {
    ((hash >> 6) & (wordCount - 1), 1 << UInt64(hash & 63))
  }
}
