import Basics
import JSON

/// What two versions of a record had when they last met. Empty for two that never have.
package struct MergeBase: Sendable {
  /// What the incoming side had. Any of it that it still has is no change.
  package var incoming = ValueSet()
  /// What the local side has in common with it, and has not edited since. Only this may be replaced or removed.
  package var local: Set<ValueHash> = []
  /// Those of `local` that the incoming side may after all never have had. Such a text is kept when it is replaced.
  package var doubtful: Set<ValueHash> = []
  /// What the local side has been offered before, by anyone. If it lacks one of these, that is its choice.
  package var offered = ValueSet()

  package init() {}

  /// For two versions that come from `ancestor`.
  package init(ancestor: some DeclaredRecord) {
    incoming = ValueSet(ancestor.valueHashes)
    local = incoming.hashes
  }
}

/// What the caller of a merge decides.
package struct MergePolicy<Record: DeclaredRecord>: Sendable {
  package enum Side: Sendable { case local, incoming }

  /// Which of the values that lose are kept somewhere.
  package enum Keeping: Sendable, Comparable {
    case nothing
    /// A person's text, and whatever finds the record.
    case personal
    case everything
  }

  /// The fields that the incoming side gives in full, so that what they lack has been removed. In the
  /// others a lack means nothing.
  package var statedFields = FieldSet<Record>()
  /// Whose value stays when both have changed it.
  package var winner = Side.local
  package var keeping = Keeping.personal
  /// Whether the two were separate records until now.
  package var joinsDuplicates = false

  package init() {}
}

/// Two values of a field that could not both stay.
package struct MergeConflict: Sendable, Equatable {
  package let field: String
  package let kept: JSON
  package let offered: JSON

  package init(field: String, kept: JSON, offered: JSON) {
    self.field = field
    self.kept = kept
    self.offered = offered
  }
}

package struct Merged<Record: DeclaredRecord>: Sendable {
  package var record: Record
  package var conflicts: [MergeConflict] = []
  /// The caller keeps these as notes.
  package var displaced: [DisplacedText] = []
  /// The values that the result has from the incoming side, for the `local` of their next base.
  package var given: Set<ValueHash> = []

  package init(record: Record, conflicts: [MergeConflict] = []) {
    self.record = record
    self.conflicts = conflicts
  }
}

extension DeclaredRecord {
  /// The one three-way merge. A value that only one side has changed since `base` is that side's.
  package func merging(
    _ incoming: Self, base: MergeBase = MergeBase(), policy: MergePolicy<Self> = MergePolicy()
  ) -> Merged<Self> {
    var merger = Merger(local: self, incoming: incoming, base: base, policy: policy)
    for field in Self.declarations { merger.merge(field) }
    return merger.result
  }

  /// Takes what is empty here from what a service or a file's metadata says, and drops the rest.
  package mutating func fill(from other: Self) {
    var policy = MergePolicy<Self>()
    policy.keeping = .nothing
    var other = other
    for field in Self.declarations where !field.isEmpty(&self) {
      if case .set = field.mergeRule { field.copy(&other, &self) }
    }
    self = merging(other, policy: policy).record
  }
}

extension DeclaredRecord {
  /// In how many fields it differs from what `base` says that the incoming side had.
  package func differences(from base: MergeBase, stating stated: FieldSet<Self>) -> Int {
    var record = self
    return Self.declarations.count { field in
      var hashes: [ValueHash] = []
      field.appendHashes(of: &record, to: &hashes)
      guard hashes.allSatisfy(base.incoming.contains) else { return true }
      guard stated.contains(field) else { return false }
      switch field.mergeRule {
      case .value: return hashes.isEmpty && base.incoming.mentions(.init(field.name, mergeScope))
      case .set(let rule):
        return base.incoming.hashes.count { $0.slot == rule.slot } > Set(hashes).count
      default: return false
      }
    }
  }
}
