import Basics
import JSON

/// Two copies of one record that have been edited apart since a known version. A field that one side
/// has changed takes exactly that side's value. Those that both have changed go through the one merge.
package struct Fork<Record: DeclaredRecord> {
  var ours, theirs, ancestor: Record
  /// Whether our values win in fields that both sides have changed.
  let prefersOurs: ([RecordField<Record>]) -> Bool
  var conflicts: [MergeConflict] = []

  /// A blank `ancestor` stands for one that is not known.
  package init(
    ours: Record, theirs: Record, ancestor: Record,
    prefersOurs: @escaping ([RecordField<Record>]) -> Bool
  ) {
    self.ours = ours
    self.theirs = theirs
    self.ancestor = ancestor
    self.prefersOurs = prefersOurs
  }

  /// Makes `unit` one value if both sides have changed a part of it. Returns the record that lost.
  @discardableResult
  mutating func settle(asOneValue unit: FieldSet<Record>) -> Record? {
    let ourChanges = unit.differing(from: &ancestor, to: &ours)
    let theirChanges = unit.differing(from: &ancestor, to: &theirs)
    guard !ourChanges.isEmpty, !theirChanges.isEmpty else { return nil }
    var (winner, loser) =
      prefersOurs(ourChanges.union(theirChanges).fields) ? (ours, theirs) : (theirs, ours)
    conflicts += unit.differing(from: &winner, to: &loser).fields.map {
      MergeConflict(field: $0.name, kept: $0.encode(&winner), offered: $0.encode(&loser))
    }
    unit.copy(from: &winner, to: &ours)
    unit.copy(from: &winner, to: &theirs)
    return loser
  }

  func mergedByField(keeping: MergePolicy<Record>.Keeping) -> Merged<Record> {
    var (ours, theirs, ancestor) = (ours, theirs, ancestor)
    let ourChanges = FieldSet(from: ancestor, to: ours)
    let theirChanges = FieldSet(from: ancestor, to: theirs)
    var winner = theirs
    ourChanges.subtracting(theirChanges).copy(from: &ours, to: &winner)
    let contested = ourChanges.intersection(theirChanges).differing(from: &ours, to: &theirs)
    guard !contested.isEmpty else { return Merged(record: winner, conflicts: conflicts) }

    var (loser, base) = (winner, winner)
    contested.copy(from: &ours, to: &loser)
    contested.copy(from: &ancestor, to: &base)
    for field in contested.fields {
      if case .instant(let path) = field.form {
        let times = [ours[keyPath: path], theirs[keyPath: path]].compactMap(\.self)
        winner[keyPath: path] = field.name == "updatedAt" ? times.max() : times.min()
      } else if !field.mergeRule.isUnion, prefersOurs([field]) {
        field.copy(&winner, &ours)
        field.copy(&loser, &theirs)
      }
    }
    var policy = MergePolicy<Record>()
    policy.statedFields = .all
    policy.keeping = keeping
    var merged = winner.merging(loser, base: MergeBase(ancestor: base), policy: policy)
    merged.conflicts += conflicts
    return merged
  }
}

extension Fork<Note> {
  package func merged() -> Merged<Note> { mergedByField(keeping: .personal) }
}

extension MergeRule {
  /// No side loses such a field, and theirs keeps its order and spelling.
  fileprivate var isUnion: Bool {
    switch self {
    case .set, .recordIDs: true
    default: false
    }
  }
}
