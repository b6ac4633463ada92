import Basics
import BookFormats
import BookModel

/// Enough of a file to tell whether another is a later version of it.
struct FileOutline {
  /// A record counts as held if either hash is, so that it survives a corrected title or ISBN.
  struct Key: Hashable, Comparable {
    let main, other: UInt32

    init(_ main: Int, _ other: Int? = nil) {
      self.main = UInt32(truncatingIfNeeded: main)
      self.other = UInt32(truncatingIfNeeded: other ?? main)
    }

    init(_ hash: ValueHash) { self.init(Int(truncatingIfNeeded: hash.bits >> 1)) }

    /// In an order that has nothing to do with the records, so that the first few are a fair sample.
    static func < (left: Key, right: Key) -> Bool {
      (left.main &* 0x9E37_79B1, left.other) < (right.main &* 0x9E37_79B1, right.other)
    }
  }

  private static let sampleSize = 256

  private(set) var recordCount = 0
  private(set) var readingCount = 0
  // In Unix seconds, or zero if the file does not say.
  private(set) var lastUpdate = 0
  private(set) var lastDate = 0
  /// When the file itself was written, in nanoseconds.
  var modified = 0
  /// Of a catalogue, a hash of its URL.
  var address = 0
  private var keys: [Key] = []

  init() {}

  /// What names a record within its file. In a file of highlights, each highlight is a record.
  static func keys(of record: ImportRecord, _ keys: RecordKeys, in format: ImportFormat) -> [Key] {
    if format.holdsHighlights {
      let earlier = record.earlierSizes.values.joined()
      let hasOpinion = record.book.rating != nil || record.book.review != nil
      return (record.notes + earlier).map { Key($0.noteHash) }
        + (hasOpinion ? [Key(keys.name)] : [])
    }
    if let id = keys.id { return [Key(id)] }
    if format.isBibliography, let key = record.book.citationKey {
      return [Key(ValueHash(.citationKey, text: key))]
    }
    return [record.book.title.isEmpty ? Key(keys.main) : Key(keys.name, keys.isbn)]
  }

  var sample: [Key] { Array(Set(keys).sorted().prefix(Self.sampleSize)) }

  mutating func add(_ new: [Key]) {
    recordCount += new.count
    keys += new
    if keys.count > 16 * Self.sampleSize { keys = sample }
  }

  mutating func addDates(of record: ImportRecord) {
    let book = record.book
    readingCount += book.readings.count { $0.finished != nil }
    lastUpdate = max(lastUpdate, book.updatedAt?.unixSeconds ?? 0)
    lastDate = max(lastDate, book.addedAt?.unixSeconds ?? 0)
    for reading in book.readings {
      lastDate = max(lastDate, (reading.finished ?? reading.started)?.span.lowerBound ?? 0)
    }
    for note in record.notes { lastDate = max(lastDate, note.createdAt?.unixSeconds ?? 0) }
  }

  /// `held` has those hashes of `earlier`'s sample that this file has too.
  func isLaterVersion(of earlier: FileOutline, holding held: Set<UInt32>, ignoringAge: Bool) -> Bool
  {
    guard address == 0 || address != earlier.address else { return true }
    let sample = earlier.sample
    let missing = sample.count { !held.contains($0.main) && !held.contains($0.other) }
    return !sample.isEmpty && missing * 5 <= sample.count
      && (ignoringAge || !isOlder(than: earlier, lacksRecords: missing > 0))
  }

  private func isOlder(than other: FileOutline, lacksRecords: Bool) -> Bool {
    if lastUpdate != 0, other.lastUpdate != 0, lastUpdate != other.lastUpdate {
      return lastUpdate < other.lastUpdate
    }
    guard lastDate <= other.lastDate else { return false }
    // An earlier date alone may be a correction.
    let hasLess =
      lacksRecords || recordCount < other.recordCount || readingCount < other.readingCount
    return lastDate < other.lastDate && hasLess || modified != 0 && modified < other.modified
  }

  // Stored as little-endian integers, in the order of the properties.
  var bytes: [UInt8] {
    var bytes: [UInt8] = []
    for number in [recordCount, readingCount, lastUpdate, lastDate, modified, address] {
      bytes.append(integer: number)
    }
    for key in sample { for hash in [key.main, key.other] { bytes.append(integer: hash) } }
    return bytes
  }

  init(bytes: ArraySlice<UInt8>) {
    var rest = bytes
    recordCount = rest.popInteger()
    readingCount = rest.popInteger()
    lastUpdate = rest.popInteger()
    lastDate = rest.popInteger()
    modified = rest.popInteger()
    address = rest.popInteger()
    keys = (0..<rest.count / 8).map { _ in
      Key(Int(rest.popInteger() as UInt32), Int(rest.popInteger() as UInt32))
    }
  }
}
