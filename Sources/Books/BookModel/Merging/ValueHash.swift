import Basics

/// One value of a record in eight bytes: which field it is of, and a hash of it. That is enough to
/// tell what has changed since, at a fraction of the room that the values would take.
///
/// The hashes are stored, so how they are made must not change.
package struct ValueHash: Sendable, Hashable {
  /// A field, or one key of a map.
  package struct Slot: Sendable, Hashable {
    fileprivate let bits: UInt64

    package init(_ field: String, _ key: String = "") { bits = StableHash(field, key).mixed >> 40 }
    fileprivate init(bits: UInt64) { self.bits = bits }

    package static let tags = Slot("tags")
    package static let readings = Slot("readings")
    package static let editions = Slot("editions")
    /// As Almanac 1.1 hashed a book's only file.
    package static let files = Slot("fileUrl")
  }

  /// 24 bits of slot and 39 of value. The lowest is free for whoever stores it.
  package let bits: UInt64

  package var slot: Slot { Slot(bits: bits >> 40) }

  package init(bits: UInt64) { self.bits = bits & ~1 }
  package init(_ slot: Slot, _ hash: StableHash) {
    self.init(bits: slot.bits << 40 | hash.mixed >> 24)
  }
  package init(_ slot: Slot, text: String) { self.init(slot, StableHash(text.trimmed)) }
  package init(tag: String) { self.init(.tags, text: Book.tagKey(tag)) }

  package init(reading: Book.Reading) {
    var hash = StableHash(reading.started?.iso8601 ?? "", reading.finished?.iso8601 ?? "")
    if reading.isAbandoned { hash.add("abandoned") }
    self.init(.readings, hash)
  }
}

/// Values, and the slots that have had one.
package struct ValueSet: Sendable {
  package var hashes: Set<ValueHash> = []
  private var slots: Set<ValueHash.Slot> = []

  package init(_ hashes: some Sequence<ValueHash> = []) { insert(hashes) }

  package mutating func insert(_ new: some Sequence<ValueHash>) {
    for hash in new {
      hashes.insert(hash)
      slots.insert(hash.slot)
    }
  }

  package func contains(_ hash: ValueHash?) -> Bool { hash.map(hashes.contains) ?? false }
  package func mentions(_ slot: ValueHash.Slot) -> Bool { slots.contains(slot) }
}

extension DeclaredRecord {
  /// One for each value, member of a set and key of a map that a merge compares.
  package var valueHashes: [ValueHash] {
    var record = self
    var hashes: [ValueHash] = []
    for field in Self.declarations { field.appendHashes(of: &record, to: &hashes) }
    return hashes
  }
}
