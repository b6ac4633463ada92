import Basics
import BookModel
import Database
import Library

/// The base for a record in Almanac's own export, which a spreadsheet or another machine may have edited.
///
/// The file does not say which version it began as. That is one that this library exported, or the one
/// that it last imported, and of those it is taken to be the closest.
struct Ancestry<Record: Stamped> {
  typealias LastImport = (base: MergeBase, stamp: VersionStamp)

  private struct Candidate {
    let base: MergeBase
    let stamp: VersionStamp
    /// Nil for the last import.
    var record: Record?
    let differences: Int
    /// Whether it was exported before the incoming version was made, and not within the same second.
    var wasExportedInTime = false
    /// Whether its stamp is the incoming one, which a spreadsheet leaves as it was, and no other
    /// version here has that time.
    var isExact = false
    /// Whether it was exported within a second of being made, as when a script edits on two machines.
    var isHasty = false
    /// Whether the last import is of a later version.
    var isSuperseded = false
  }

  private(set) var base = MergeBase()
  /// The base as a record, if it is from the history.
  private(set) var ancestor: Record?
  /// Whether it may take the last import's place.
  private(set) var isLatest: Bool
  /// Whether a later version has been imported, and this one comes from none that the library has had.
  private(set) var isOutdated = false

  init(
    of incoming: Record, stating stated: FieldSet<Record>, history: [PastVersion<Record>],
    exports: [ExportLog.Entry], lastImport: LastImport?
  ) {
    let stamp = incoming.stamp
    isLatest = lastImport.map { !stamp.isOlder(than: $0.stamp) } ?? true
    let candidates = Self.candidates(
      for: incoming, stating: stated, history: history, exports: exports, lastImport: lastImport)
    guard let (best, rivals) = Self.closest(of: candidates, to: stamp) else {
      isOutdated = !isLatest
      // A version from elsewhere is another record, but what it said before is still no news.
      if let lastImport { base.incoming = lastImport.base.incoming }
      return
    }
    (base, ancestor) = (best.base, best.record)
    for rival in rivals { base.doubtful.formUnion(base.local.subtracting(rival.base.local)) }
    guard let last = lastImport?.base, best.record != nil else { return }
    if best.isSuperseded, best.stamp != stamp {
      // It may as well have gone back from the last import to an earlier value, so that is a conflict.
      base.incoming = last.incoming
    } else {
      // What lost a conflict then must not win now.
      base.incoming.hashes.formUnion(last.incoming.hashes.subtracting(last.local))
    }
  }

  /// From the earliest to the latest, but with those that are superseded last.
  private static func candidates(
    for incoming: Record, stating stated: FieldSet<Record>, history: [PastVersion<Record>],
    exports: [ExportLog.Entry], lastImport: LastImport?
  ) -> [Candidate] {
    let stamp = incoming.stamp
    func candidate(_ base: MergeBase, _ stamp: VersionStamp) -> Candidate {
      Candidate(
        base: base, stamp: stamp, differences: incoming.differences(from: base, stating: stated))
    }
    func candidate(_ version: PastVersion<Record>) -> Candidate {
      var found = candidate(MergeBase(ancestor: version.record), version.record.stamp)
      found.record = version.record
      found.isExact =
        found.stamp == stamp && history.count { $0.record.stamp.time == stamp.time } == 1
      return found
    }
    let possible = history.filter { stamp.mayFollow($0.record.stamp) }
    let alike = possible.filter { $0.record.stamp == stamp }.map(candidate)
    if let same = alike.first(where: { $0.differences == 0 }) { return [same] }

    var exported = possible.compactMap { version -> Candidate? in
      guard let export = exports.first(where: { version.changes.contains($0.change) }),
        version.record.stamp == stamp || export.time <= stamp.time ?? export.time
      else { return nil }
      var found = candidate(version)
      found.isHasty = export.time == found.stamp.time
      found.wasExportedInTime = export.time < stamp.time ?? export.time
      return found
    }
    guard let last = lastImport else {
      // Almanac 1.1 kept no log of its exports.
      return exported.isEmpty ? possible.filter(\.isFirst).map(candidate) + alike : exported
    }
    guard stamp.mayFollow(last.stamp) else { return exported }
    for index in exported.indices {
      exported[index].isSuperseded =
        last.stamp.time != nil && last.stamp.mayFollow(exported[index].stamp)
    }
    var imported = candidate(last.base, last.stamp)
    imported.isExact = last.stamp == stamp
    // A record that has gone back to every value of a superseded version has done so on purpose.
    return [imported] + exported.filter { !$0.isSuperseded }
      + exported.filter { $0.isSuperseded && $0.differences > 0 }
  }

  /// The rivals are the earlier versions that fit nearly as well, since two machines can make the same edit.
  private static func closest(of candidates: [Candidate], to stamp: VersionStamp) -> (
    Candidate, rivals: [Candidate]
  )? {
    let hasExact = candidates.contains(where: \.isExact)
    func rank(_ index: Int) -> (Int, Int, Int, Int, Int) {
      let each = candidates[index]
      let edits = (stamp.revision ?? 0) - (each.stamp.revision ?? stamp.revision ?? 0)
      return (
        hasExact && each.differences == 0 && each.record != nil ? .max : each.differences,
        each.isExact ? 0 : 1,
        // People export in order to import.
        each.wasExportedInTime && !each.isSuperseded ? -index : 0,
        // Each revision since then has changed a field, and seldom have two changed the same one.
        edits <= each.differences ? 0 : 1,
        // The earlier of two gives conflicts, and never a loss.
        index
      )
    }
    guard let index = candidates.indices.min(by: { rank($0) < rank($1) }) else { return nil }
    let best = candidates[index]
    guard !best.isExact || best.isHasty else { return (best, []) }
    return (best, candidates[..<index].filter { $0.differences <= best.differences + 2 })
  }
}
