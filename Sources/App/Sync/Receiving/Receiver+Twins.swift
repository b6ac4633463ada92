import Basics
import BookModel
import Library

/// The same book, added on two machines. The published uid survives.
extension Receiver {
  /// How surely two books are one. The members count in their order.
  private struct Likeness: Comparable, Hashable {
    /// Whether both were imported from one record.
    let sharesRecord: Bool
    let evidence: Resemblance.Evidence
    let agreements: Int

    static func < (left: Likeness, right: Likeness) -> Bool {
      (left.sharesRecord ? 1 : 0, left.evidence, left.agreements)
        < (right.sharesRecord ? 1 : 0, right.evidence, right.agreements)
    }
  }

  private struct Pair {
    let arrival: UID
    let ours: UID
    let likeness: Likeness
  }

  /// By each arriving book, the unpublished one that it is. A book that fits two equally has no twin.
  func findTwins() throws -> [UID: UID] {
    let unpublished = Set(unpublished(.books))
    guard !unpublished.isEmpty else { return [:] }
    var pairs: [Pair] = []
    try forEachArrival(of: .books, "Comparing books") { (version: Version<Book>) in
      version.removal == nil ? PreparedBook(version.record) : nil
    } _: { name, uid, theirs, prepared in
      guard let prepared, arrivals.isNew(name), try library.stored(book: uid) == nil else { return }
      pairs += try self.pairs(of: theirs, prepared, as: uid, among: unpublished)
    }

    var twins: [UID: UID] = [:]
    var taken = Set<UID>()
    for (likeness, level) in Dictionary(grouping: pairs, by: \.likeness).sorted(by: {
      $0.key > $1.key
    }) {
      let open = level.filter { twins[$0.arrival] == nil && !taken.contains($0.ours) }
      let counts = open.reduce(into: [UID: Int]()) { counts, pair in
        for uid in [pair.arrival, pair.ours] { counts[uid, default: 0] += 1 }
      }
      // Equal rows of one file are paired in their order.
      for pair in open
      where twins[pair.arrival] == nil && !taken.contains(pair.ours)
        && (likeness.sharesRecord || counts[pair.arrival] == 1 && counts[pair.ours] == 1)
      {
        twins[pair.arrival] = pair.ours
        taken.insert(pair.ours)
      }
    }
    return twins
  }

  private func pairs(
    of theirs: Version<Book>, _ prepared: PreparedBook, as uid: UID, among unpublished: Set<UID>
  )
    throws -> [Pair]
  {
    let arrival = prepared.book
    var sameRecord = try arrival.importIDs.compactMap { try library.id(record: $1, from: $0) }
    for entry in theirs.auxiliary.entries.prefix(20) where entry.kind == .baseline {
      sameRecord += try library.auxiliaryRows(key: entry.key).prefix(MatchKeys.maxCompared)
        .filter { $0.kind == .baseline && $0.entry.recordDigest == entry.recordDigest }
        .compactMap { try $0.book.flatMap(library.id(uid:)) }
    }
    let ids =
      try sameRecord + library.owners(ofUniqueValuesIn: arrival) + library.candidates(for: prepared)
    let marks = theirs.auxiliary.entries.filter { $0.kind == .distinctMark }.map(\.key)
    return try Set(ids).sorted().compactMap { id in
      guard case let ours = try library.requireBook(id: id), unpublished.contains(ours) else {
        return nil
      }
      let book = try library.book(id: id)
      let profile = BookProfile(book)
      let sharesRecord = sameRecord.contains(id)
      let isOtherRecord = arrival.importIDs.contains { book.importIDs[$0] ?? $1 != $1 }
      let found = prepared.profile.resemblance(to: profile)
      guard sharesRecord || found?.kind == .sameEdition && !isOtherRecord,
        try library.distinctMarks(of: book).isDisjoint(with: marks)
      else { return nil }
      let evidence = found.map { $0.evidence > .title ? .isbn : $0.evidence } ?? .similarTitle
      return Pair(
        arrival: uid, ours: ours,
        likeness: Likeness(
          sharesRecord: sharesRecord, evidence: evidence,
          agreements: prepared.profile.agreements(with: profile)))
    }
  }

  func join(_ twin: UID, to theirs: Version<Book>, as uid: UID) throws {
    guard let local = try stored(twin) else { return }
    let twinName = RecordName(.books, twin)
    var ours = try library.version(of: local, in: folders, otherwise: theirs.record)
    ours.record = renames.applying(renames.there, to: ours.record, since: .blank)
    ours.record.uid = uid
    var arrival = theirs
    arrival.record = renames.applying(renames.here, to: theirs.record, since: .blank)
    var edits = try unsent.fields(of: twinName)
    edits[UnsentEdits.record] = edits[UnsentEdits.record] ?? incidental
    let divergence = Divergence(ours: ours, theirs: arrival, base: nil, edits: edits)
    var merged = divergence.merged()
    // Both keys find the book.
    merged.conflicts.removeAll { $0.field == "citationKey" }
    var result = Version(merged.record, removal: nil)
    result.auxiliary = divergence.mergedAuxiliary

    let name = RecordName(.books, uid)
    for field in Book.sharedFields.fields where divergence.stamp(.ours, of: field).isByHand {
      try unsent.mark(name, [field.name], divergence.stamp(.ours, of: field))
    }
    try displace(local.book.id)
    try save(result, as: uid, over: local, beside: theirs)
    try moveNotes(of: twin, to: uid)
    try store(AuxiliarySet(), in: twinName)
    try store(StoredBook(local.book, removal: Removal(.merge, at: editor.now)), as: twin)
    try setSurvivor(of: twin, to: uid)
    try keepLosers(of: merged, in: uid)
  }
}

extension AuxiliarySet.Entry {
  /// Of a baseline: the bytes that hash all that its record said.
  fileprivate var recordDigest: ArraySlice<UInt8> { value.dropFirst(8).prefix(8) }
}
