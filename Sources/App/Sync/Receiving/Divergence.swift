import Basics
import BookModel
import Library

/// One record here, on the remote, and as the two last had it. It decides who wins, and writes nothing.
struct Divergence<Record: SharedRecord> {
  enum Side { case ours, theirs }

  /// Whether the record is in the library afterwards.
  struct Fate {
    var removal: Removal?
    /// Whether one side's removal gives way to the other's work.
    var isRevived = false
  }

  var ours: Version<Record>
  var theirs: Version<Record>
  /// The base's values where we have unsent edits, and ours elsewhere. So only an edit counts as ours.
  private(set) var ancestor: Version<Record>
  let edits: [String: Stamp]
  private let base: Version<Record>?

  var hasBase: Bool { base != nil }

  init(
    ours: Version<Record>, theirs: Version<Record>, base: Version<Record>?, edits: [String: Stamp]
  ) {
    self.ours = ours
    self.theirs = theirs
    self.base = base
    self.edits = edits
    if ours.isPurged {
      self.ours.record = (base?.isPurged == false ? base : theirs)?.record ?? .blank
      self.ours.auxiliary = (base ?? theirs).auxiliary
      self.ours.book = (base ?? theirs).book
    }
    let isWhollyOurs = base == nil && edits[UnsentEdits.record] != nil && !ours.isPurged
    func isOurs(_ member: String) -> Bool { isWhollyOurs || edits[member] != nil }

    var former = base?.record ?? .blank
    ancestor = self.ours
    FieldSet { isOurs($0.name) && $0.name != "uid" }.copy(from: &former, to: &ancestor.record)
    ancestor.auxiliary = ancestor.auxiliary.taking(
      from: base?.auxiliary ?? AuxiliarySet(), where: isOurs)
    if isOurs(Member.book) { ancestor.book = base?.book }

    // What the remote does not say, or says in a way that cannot be read, is unchanged.
    func isUnknown(_ member: String) -> Bool { theirs.isPurged || theirs.unreadable[member] != nil }
    FieldSet { isUnknown($0.name) }.copy(from: &ancestor.record, to: &self.theirs.record)
    self.theirs.auxiliary = theirs.auxiliary.taking(from: ancestor.auxiliary, where: isUnknown)
  }

  subscript(side: Side) -> Version<Record> { side == .ours ? ours : theirs }

  func stamp(_ side: Side, of field: RecordField<Record>) -> Stamp {
    let given = field.role == .personal && field.name != "citationKey" && base == nil
    let own = edits[field.name] ?? (given ? edits[UnsentEdits.record] : nil)
    let byHand =
      side == .theirs ? theirs.handEdits[field.name] : own?.isByHand == true ? own?.time : nil
    return Stamp(isByHand: byHand != nil, time: byHand ?? self[side].record.updatedAt ?? .epoch)
  }

  /// A tie goes to the remote, as does a citation key that neither side has chosen.
  var fork: Fork<Record> {
    Fork(ours: ours.record, theirs: theirs.record, ancestor: ancestor.record) { fields in
      let (mine, other) = (
        fields.map { stamp(.ours, of: $0) }.max(), fields.map { stamp(.theirs, of: $0) }.max()
      )
      guard let mine, let other else { return false }
      return mine > other && (mine.isByHand || fields.first?.name != "citationKey")
    }
  }

  var mergedAuxiliary: AuxiliarySet {
    ours.auxiliary.merging(theirs.auxiliary, since: ancestor.auxiliary) { _ in
      ours.record.updatedAt ?? .epoch > theirs.record.updatedAt ?? .epoch
    }
  }

  /// Whether a person has worked on it there since the base, or without a base since the other side's last change.
  func isEditedByHand(on side: Side) -> Bool {
    let other = self[side == .ours ? .theirs : .ours]
    let isMergedInto = self[side].auxiliary.entries.subtracting(ancestor.auxiliary.entries)
      .contains { $0.kind == .mergeAlias }
    return isMergedInto && hasBase
      || FieldSet(from: ancestor.record, to: self[side].record).fields.contains { field in
        let stamp = stamp(side, of: field)
        return stamp.isByHand && field.role != .managed && (hasBase || stamp.time > other.lastTime)
      }
  }

  /// `isAnnotated` says whether the side that has not removed it has given it a note.
  func fate(isAnnotated: Bool = false) -> Fate {
    let isOurChoice =
      edits[Member.removed] != nil || ours.isPurged || !hasBase && edits[UnsentEdits.record] != nil
    switch (ours.removal, theirs.removal) {
    case (nil, nil): return Fate()
    case (let mine?, let other?):
      let isOursWeightier =
        mine.reason != other.reason && (mine.reason == .merge || other.reason == .undo)
      return Fate(removal: isOurChoice && isOursWeightier ? mine : other)
    case (nil, let removal?):
      if base?.removal != nil, isOurChoice { return Fate() }
      return fate(of: removal, against: .ours, isAnnotated: isAnnotated, isComparable: isOurChoice)
    case (let removal?, nil):
      guard isOurChoice, base?.removal == nil else { return Fate() }
      return fate(of: removal, against: .theirs, isAnnotated: isAnnotated, isComparable: true)
    }
  }

  private func fate(of removal: Removal, against side: Side, isAnnotated: Bool, isComparable: Bool)
    -> Fate
  {
    // A merged book lives on, and takes the other side's edits with it.
    guard removal.reason != .merge else { return Fate(removal: removal) }
    if isAnnotated || isEditedByHand(on: side) { return Fate(isRevived: true) }
    guard !hasBase, isComparable else { return Fate(removal: removal) }
    let restored = side == .ours ? edits[Member.removed]?.time : theirs.handEdits[Member.removed]
    let isSameVersion = ours.record.updatedAt == theirs.record.updatedAt
    let times = [restored, isSameVersion ? nil : self[side].record.updatedAt].compactMap(\.self)
    return times.contains { $0 > removal.at } ? Fate(isRevived: true) : Fate(removal: removal)
  }
}
