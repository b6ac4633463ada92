import Basics
import JSON

/// How one field of two versions of a record is merged.
indirect enum MergeRule<Record: Sendable>: Sendable {
  case value(ValueRule<Record>)
  /// Member by member.
  case set(SetRule<Record>)
  /// Key by key. A second value for a key is kept beside the first, as `name#2`.
  case map(FieldPath<Record, [String: String]>)
  /// Key by key, with one value for each.
  case variables(FieldPath<Record, [String: String]>)
  /// Each must go on finding the record, so none is ever replaced or removed.
  case recordIDs(FieldPath<Record, [String: String]>)
  /// Two duplicates have the earlier time. Otherwise the local one stays.
  case earliest(FieldPath<Record, Instant?>)
  /// The local value stays, unless the field is the partner in another's rule.
  case unmerged
}

/// For a field that is taken whole.
struct ValueRule<Record: Sendable>: Sendable {
  /// What becomes of the value that loses a conflict, besides being reported.
  enum Loser: Sendable {
    case dropped
    /// Something that a person wrote. It is handed back, to be kept as a note.
    case text
    /// As `text`, where the policy keeps everything.
    case blurb
    /// Kept in a map under this name, where it still finds the record or can be found.
    case numbered(FieldPath<Record, [String: String]>, String, evenIfReplaced: Bool = false)
  }

  /// A second field that means something only beside this one. The two are one value.
  struct Partner: Sendable {
    let name: String
    /// Whether the parts that the first record lacks can be taken from the second.
    let canComplete: @Sendable (Record, _ from: Record) -> Bool
    /// The two as one text, where sources divide it in different places.
    var joined: (@Sendable (inout Record) -> String)?
    /// Divides the incoming value as the local one is divided.
    var align: @Sendable (inout Record, _ local: Record) -> Void = { _, _ in }
  }

  var loser = Loser.dropped
  var partner: Partner?
  /// Whether two different values say the same, so that they are no conflict.
  var agree: @Sendable (JSON, JSON) -> Bool = haveSameWords
  /// Of two duplicates, the value of the higher rank wins.
  var rank: (@Sendable (Record) -> Int)?
  /// The value as a note's text.
  var text: @Sendable (JSON) -> String? = { $0.string }

  private static func haveSameWords(_ one: JSON, _ other: JSON) -> Bool {
    guard let one = one.string, let other = other.string else { return false }
    return one.folded == other.folded
      || Words(of: one).spelled == Words(of: other).spelled && !Words(of: one).spelled.isEmpty
  }
}

struct SetRule<Record: Sendable>: Sendable {
  let slot: ValueHash.Slot
  let hashes: @Sendable (inout Record) -> [ValueHash]
  /// Removes some members of the first record, and adds some of the second's.
  let update:
    @Sendable (inout Record, inout Record, _ removing: Set<ValueHash>, _ adding: Set<ValueHash>) ->
      Void

  init<Member>(
    _ path: FieldPath<Record, [Member]>, slot: ValueHash.Slot,
    hash: @escaping @Sendable (Member) -> ValueHash,
    isMoved: (@Sendable (_ old: Member, _ new: inout Member) -> Bool)? = nil,
    union: @escaping @Sendable ([Member], [Member]) -> [Member]
  ) {
    self.slot = slot
    hashes = { $0[keyPath: path].map(hash) }
    update = { record, other, removing, adding in
      let mine = Set(record[keyPath: path].map(hash))
      var new = other[keyPath: path].filter { adding.contains(hash($0)) }
      let kept = record[keyPath: path].compactMap { member -> Member? in
        guard removing.contains(hash(member)) else { return member }
        // A member that has only changed keeps its place.
        for index in new.indices.prefix(100)
        where !mine.contains(hash(new[index])) && isMoved?(member, &new[index]) == true {
          return new.remove(at: index)
        }
        return nil
      }
      record[keyPath: path] = union(kept, new)
    }
  }
}

extension MergeRule {
  static var whole: MergeRule { .value(ValueRule()) }

  static var text: MergeRule {
    .value(ValueRule(loser: .text) { $0.string?.singleSpaced == $1.string?.singleSpaced })
  }
}

extension RecordField where Root: DeclaredRecord {
  var partner: RecordField? {
    guard let partnerName else { return nil }
    let fields = Root.declarations
    for index in fields.indices where fields[index].name == partnerName { return fields[index] }
    return nil
  }

  /// Of a field that is taken whole, with its partner. Nil when the value is empty.
  func hash(in record: inout Root) -> ValueHash? {
    var hash: StableHash?
    func add(_ field: RecordField) {
      guard !field.isEmpty(&record) else { return }
      let value = field.encode(&record)
      var sum = hash ?? StableHash()
      sum.add(value.string?.trimmed ?? value.text)
      hash = sum
    }
    add(self)
    if let partner { add(partner) }
    guard let hash else { return nil }
    let slot = ValueHash.Slot(name, record.mergeScope)
    guard partnerName != nil, case .value(let rule) = mergeRule, let joined = rule.partner?.joined
    else { return ValueHash(slot, hash) }
    return ValueHash(slot, text: joined(&record))
  }

  func appendHashes(of record: inout Root, to hashes: inout [ValueHash]) {
    guard partnerName != nil || !isEmpty(&record) else { return }
    switch mergeRule {
    case .value: if let hash = hash(in: &record) { hashes.append(hash) }
    case .set(let rule): hashes += rule.hashes(&record)
    case .map(let path), .variables(let path):
      hashes += record[keyPath: path].map { ValueHash(.init(name, $0), text: $1) }
    case .recordIDs, .earliest, .unmerged: break
    }
  }
}
