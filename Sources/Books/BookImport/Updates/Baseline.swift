import Basics
import BookFormats
import Library

/// Where a file came from, as far as that tells a later export from another source's.
struct Origin {
  fileprivate let source: UInt32
  fileprivate let path: UInt32
  /// When the file was last written, if that is known.
  fileprivate let stamp: Int?

  init(source: any RecordReader, path: String, stamp: Int?) {
    self.source = UInt32(truncatingIfNeeded: StableHash(source.name).value)
    self.path = UInt32(truncatingIfNeeded: StableHash(source.format.rawValue, path).value)
    self.stamp = stamp
  }
}

/// What one record said of its book when it was last imported.
struct Baseline {
  private static let maxVersions = 8

  private var source, path: UInt32
  /// Of the whole record.
  private(set) var digest: Int
  /// Hashes of a digest with its file's time, the newest first. They tell an old file that is
  /// imported again from a new one that has gone back to an old value.
  private var versions: [UInt32]
  /// Each value, and whether the book has it from this record.
  var values: [(hash: ValueHash, isTaken: Bool)]

  init(
    from origin: Origin, digest: Int, values: [(ValueHash, Bool)], replacing old: Baseline? = nil
  ) {
    source = origin.source
    path = origin.path
    self.digest = digest
    self.values = values
    let all = [Self.version(of: digest, from: origin)].compactMap { $0 } + (old?.versions ?? [])
    versions = Array(all.uniqued { $0 }.prefix(Self.maxVersions))
  }

  /// The same kind of file, or the same file with other columns.
  func isFrom(_ origin: Origin) -> Bool { source == origin.source || path == origin.path }

  func isFromPath(of origin: Origin) -> Bool { path == origin.path }

  /// Whether a record with this digest is no news.
  func hasSeen(_ digest: Int, from origin: Origin) -> Bool {
    digest == self.digest || Self.version(of: digest, from: origin).map(versions.contains) == true
  }

  private static func version(of digest: Int, from origin: Origin) -> UInt32? {
    origin.stamp.map { UInt32(truncatingIfNeeded: StableHash(String(digest), String($0)).value) }
  }

  // Stored as little-endian integers: source, path, digest, a count of versions, those, the values.

  var bytes: [UInt8] {
    var bytes: [UInt8] = []
    bytes.reserveCapacity(17 + 4 * versions.count + 8 * values.count)
    func append(_ number: some FixedWidthInteger) {
      withUnsafeBytes(of: number.littleEndian) { bytes += $0 }
    }
    append(source)
    append(path)
    append(digest)
    append(UInt8(clamping: versions.count))
    for version in versions { append(version) }
    for (hash, isTaken) in values { append(hash.bits | (isTaken ? 1 : 0)) }
    return bytes
  }

  /// Damaged bytes give a baseline that fits no record.
  init(bytes: [UInt8]) {
    var rest = bytes[...]
    func next<Number: FixedWidthInteger>() -> Number {
      defer { rest = rest.dropFirst(MemoryLayout<Number>.size) }
      return rest.prefix(MemoryLayout<Number>.size).reversed().reduce(0) { $0 << 8 | Number($1) }
    }
    source = next()
    path = next()
    digest = next()
    versions = (0..<(next() as UInt8)).map { _ in next() }
    values = (0..<rest.count / 8).map { _ in
      let bits: UInt64 = next()
      return (ValueHash(bits: bits), bits & 1 == 1)
    }
  }
}

/// A baseline, with the book that it is about and the key that its record is found by.
struct StoredBaseline {
  var id = 0
  let key: Int
  let book: UID?
  let baseline: Baseline
}

extension StoredBaseline: AuxiliaryRecord {
  static let kind = AuxiliaryRow.Kind.baseline

  init(_ row: AuxiliaryRow) {
    self.init(id: row.id, key: row.key, book: row.book, baseline: Baseline(bytes: row.value))
  }

  var row: AuxiliaryRow {
    AuxiliaryRow(Self.kind, id: id, key: key, book: book, value: baseline.bytes)
  }
}

/// The values of one or more baselines, ready for questions.
struct KnownValues {
  private var counts: [ValueHash: Int] = [:]
  private var taken: Set<ValueHash> = []
  private var slots: Set<ValueHash.Slot> = []

  init(_ baselines: some Sequence<Baseline>) { for baseline in baselines { add(baseline) } }

  mutating func add(_ baseline: Baseline) {
    for (hash, isTaken) in baseline.values {
      counts[hash, default: 0] += 1
      slots.insert(hash.slot)
      if isTaken { taken.insert(hash) }
    }
  }

  func count(of hash: ValueHash) -> Int { counts[hash] ?? 0 }
  func contains(_ hash: ValueHash) -> Bool { counts[hash] != nil }
  func mentions(_ slot: ValueHash.Slot) -> Bool { slots.contains(slot) }
  /// Whether a book that has this value has it from a file.
  func supplied(_ hash: ValueHash?) -> Bool { hash.map(taken.contains) ?? false }
}
