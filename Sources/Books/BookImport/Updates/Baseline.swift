import Basics
import BookModel
import Database
import Library

/// What one record said of its book when it was last imported.
struct Baseline {
  private static let maxDigests = 8
  private static let layoutMark: UInt8 = 0x80

  /// The `ImportedFile` that the record is in. Almanac 1.1 has a hash of the kind of file here.
  let file: UInt32
  /// Of the whole record.
  let digest: Int
  /// Of a record in Almanac's own formats.
  private(set) var stamp = VersionStamp()
  /// Each value, and whether the book has it from this record.
  let values: [(hash: ValueHash, isGiven: Bool)]
  /// Such a baseline may claim a value that another file of the same kind gave.
  private(set) var isFromFormat2 = false
  /// Parts of the record's former digests, the newest first. Almanac 1.1 mixed the file's time into each.
  private var formerDigests: [UInt32] = []

  init(
    file: UInt32, digest: Int, stamp: VersionStamp, values: [(ValueHash, Bool)],
    replacing old: Baseline? = nil
  ) {
    self.file = file
    self.digest = digest
    self.stamp = stamp
    self.values = values
    guard let old else { return }
    formerDigests = Array(
      ((old.digest == digest ? [] : [UInt32(truncatingIfNeeded: old.digest)]) + old.formerDigests)
        .uniqued { $0 }.prefix(
          Self.maxDigests))
  }

  var hashes: [ValueHash] { values.map(\.hash) }
  var given: Set<ValueHash> { Set(values.filter(\.isGiven).map(\.hash)) }

  func hasHad(_ digest: Int) -> Bool {
    digest != self.digest && formerDigests.contains(UInt32(truncatingIfNeeded: digest))
  }

  /// Whether Almanac 1.1 imported a record with this digest from a file that was written at `time`.
  func hasHad(_ digest: Int, inFileOf time: Int?) -> Bool {
    time.map {
      formerDigests.contains(
        UInt32(truncatingIfNeeded: StableHash(String(digest), String($0)).value))
    } ?? false
  }

  // Stored as little-endian integers: file, revision, digest, a count of former digests, the time, those
  // digests, the values. In format 2 the count has no mark, the revision means nothing, and there is no time.
  var bytes: [UInt8] {
    var bytes: [UInt8] = []
    bytes.reserveCapacity(21 + 4 * formerDigests.count + 8 * values.count)
    bytes.append(integer: file)
    bytes.append(integer: UInt32(clamping: stamp.revision ?? 0))
    bytes.append(integer: digest)
    bytes.append(UInt8(clamping: formerDigests.count) | Self.layoutMark)
    bytes.append(integer: UInt32(clamping: stamp.time?.unixSeconds ?? 0))
    for digest in formerDigests { bytes.append(integer: digest) }
    for (hash, isGiven) in values { bytes.append(integer: hash.bits | (isGiven ? 1 : 0)) }
    return bytes
  }

  /// Damaged bytes give a baseline that fits no record.
  init(bytes: [UInt8]) {
    var rest = bytes[...]
    file = rest.popInteger()
    let revision: UInt32 = rest.popInteger()
    digest = rest.popInteger()
    let count: UInt8 = rest.popInteger()
    isFromFormat2 = count & Self.layoutMark == 0
    if !isFromFormat2 {
      let time: UInt32 = rest.popInteger()
      stamp = VersionStamp(
        revision: revision == 0 ? nil : Int(revision),
        time: time == 0 ? nil : Instant(unixSeconds: Int(time)))
    }
    formerDigests = (0..<count & ~Self.layoutMark).map { _ in rest.popInteger() }
    values = (0..<rest.count / 8).map { _ in
      let bits: UInt64 = rest.popInteger()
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

extension [UInt8] {
  mutating func append(integer: some FixedWidthInteger) {
    Swift.withUnsafeBytes(of: integer.littleEndian) { self += $0 }
  }
}

extension ArraySlice<UInt8> {
  /// Bytes that are missing count as zeros.
  mutating func popInteger<Number: FixedWidthInteger>() -> Number {
    defer { self = dropFirst(MemoryLayout<Number>.size) }
    return prefix(MemoryLayout<Number>.size).reversed().reduce(0) {
      $0 << 8 | Number(truncatingIfNeeded: $1)
    }
  }
}
