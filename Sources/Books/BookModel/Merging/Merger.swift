import Basics
import JSON

/// Applies each field's rule. Records are `inout` below only so that they are not copied.
struct Merger<Record: DeclaredRecord> {
  /// Of one name in a map, unless the policy keeps everything.
  private static var maxNumbered: Int { 20 }

  private(set) var result: Merged<Record>
  private var incoming: Record
  private let base: MergeBase
  private let policy: MergePolicy<Record>

  init(local: Record, incoming: Record, base: MergeBase, policy: MergePolicy<Record>) {
    result = Merged(record: local)
    self.incoming = incoming
    self.base = base
    self.policy = policy
  }

  mutating func merge(_ field: RecordField<Record>) {
    switch field.mergeRule {
    case .value(let rule): mergeValue(field, rule)
    case .set(let rule): mergeSet(field, rule)
    case .map(let path): mergeMap(field, path, keepsSecond: true)
    case .variables(let path): mergeMap(field, path, keepsSecond: false)
    case .recordIDs(let path):
      for (source, id) in incoming[keyPath: path].sorted(by: <) {
        result.record[keyPath: path].addNumbered(id, as: source)
      }
    case .earliest(let path):
      guard policy.joinsDuplicates else { return }
      result.record[keyPath: path] = [result.record[keyPath: path], incoming[keyPath: path]]
        .compactMap(\.self).min()
    case .unmerged: break
    }
  }

  // MARK: Values

  private mutating func mergeValue(_ field: RecordField<Record>, _ rule: ValueRule<Record>) {
    let fields = [field, field.partner].compactMap(\.self)
    let asGiven = field.hash(in: &incoming)
    guard asGiven != nil || fields.contains(where: policy.statedFields.contains) else { return }
    var offer = incoming
    if let partner = rule.partner {
      if !fields.allSatisfy(policy.statedFields.contains) { partner.align(&offer, result.record) }
      Self.complete(
        &offer, from: result.record, in: fields.filter { !policy.statedFields.contains($0) },
        partner)
    }
    let slot = ValueHash.Slot(field.name, incoming.mergeScope)
    let mine = field.hash(in: &result.record)
    let theirs = field.hash(in: &offer)
    guard mine != theirs else {
      // Two sources may both have given a rating, but a text has one writer.
      if case .text = rule.loser { return }
      return result.given.formUnion([theirs].compactMap(\.self))
    }
    let hasMet = base.incoming.mentions(slot)
    guard
      theirs == nil ? hasMet : !base.incoming.contains(theirs) && !base.incoming.contains(asGiven)
    else { return }
    let wasOffered = base.offered.contains(theirs) || base.offered.contains(asGiven)

    if mine.map(base.local.contains) ?? !(hasMet || base.offered.mentions(slot)) {
      keep(
        field.encode(&result.record), of: field, rule,
        .replaced(by: field.encode(&offer), isDoubtful: mine.map(base.doubtful.contains) == true))
    } else if policy.winner == .incoming {
      keep(field.encode(&result.record), of: field, rule, .overruled(by: field.encode(&offer)))
    } else if policy.joinsDuplicates, let rank = rule.rank {
      guard rank(offer) > rank(result.record) else { return }
    } else {
      guard mine != nil || !wasOffered else { return }
      if let partner = rule.partner, mine != nil, !hasMet, !wasOffered {
        Self.complete(&result.record, from: offer, in: fields, partner)
      }
      for part in fields { refuse(part.encode(&offer), for: part, rule, isKept: !wasOffered) }
      return
    }
    for part in fields { part.copy(&result.record, &offer) }
    result.given.formUnion([theirs].compactMap(\.self))
  }

  private static func complete(
    _ record: inout Record, from other: Record, in fields: [RecordField<Record>],
    _ partner: ValueRule<Record>.Partner
  ) {
    guard partner.canComplete(record, other) else { return }
    var other = other
    for field in fields where field.isEmpty(&record) { field.copy(&record, &other) }
  }

  private mutating func refuse(
    _ offered: JSON, for field: RecordField<Record>, _ rule: ValueRule<Record>, isKept: Bool
  ) {
    let kept = field.encode(&result.record)
    guard kept != offered, !offered.isNull || policy.statedFields.contains(field),
      kept.isNull || offered.isNull || !rule.agree(kept, offered)
    else { return }
    result.conflicts.append(MergeConflict(field: field.name, kept: kept, offered: offered))
    if isKept { keep(offered, of: field, rule, .refused) }
  }

  private enum Loss {
    case refused
    /// By the side that gave it.
    case replaced(by: JSON, isDoubtful: Bool)
    case overruled(by: JSON)
  }

  private mutating func keep(
    _ value: JSON, of field: RecordField<Record>, _ rule: ValueRule<Record>, _ loss: Loss
  ) {
    guard policy.keeping != .nothing, let text = rule.text(value) else { return }
    var successor: JSON?
    var (isExpected, isDoubtful) = (false, false)
    switch loss {
    case .refused: break
    case .replaced(let new, let doubt): (successor, isExpected, isDoubtful) = (new, true, doubt)
    case .overruled(let new): successor = new
    }
    switch rule.loser {
    case .dropped: return
    case .numbered(let path, let name, let evenIfReplaced):
      if !isExpected || evenIfReplaced { result.record[keyPath: path].addNumbered(text, as: name) }
      return
    case .blurb: guard policy.keeping == .everything else { return }
    case .text: break
    }
    // A text that has only been added to is still there.
    guard !isExpected || isDoubtful,
      successor.flatMap(rule.text)?.begins(withWords: text) != true
    else { return }
    result.displaced.append(
      DisplacedText(field: field.name, text: text, wasReplaced: successor != nil))
  }

  // MARK: Sets and maps

  private mutating func mergeSet(_ field: RecordField<Record>, _ rule: SetRule<Record>) {
    let theirs = Set(rule.hashes(&incoming))
    let isStated = policy.statedFields.contains(field)
    guard isStated || !theirs.isEmpty else { return }
    let mine = Set(rule.hashes(&result.record))
    let removed: Set<ValueHash> =
      isStated ? mine.filter { base.local.contains($0) && !theirs.contains($0) } : []
    let new = theirs.filter {
      !mine.contains($0) && !base.incoming.contains($0) && !base.offered.contains($0)
    }
    guard !removed.isEmpty || !new.isEmpty else { return }
    // The members that both have go along, so that a new reading is not taken for one of them.
    rule.update(&result.record, &incoming, removed, new.union(theirs.intersection(mine)))
    result.given.formUnion(new)
  }

  private mutating func mergeMap(
    _ field: RecordField<Record>, _ path: FieldPath<Record, [String: String]>, keepsSecond: Bool
  ) {
    let theirs = incoming[keyPath: path]
    var map = result.record[keyPath: path]
    func hash(_ value: String, _ key: String) -> ValueHash {
      ValueHash(.init(field.name, key), text: value)
    }
    if policy.statedFields.contains(field) {
      map = map.filter { theirs[$0.key] != nil || !base.local.contains(hash($0.value, $0.key)) }
    }
    for (key, value) in theirs.sorted(by: <) {
      let offer = hash(value, key)
      let places = map.places(ofNumbered: key)
      let held = places.map { map[$0].map { hash($0, key) } }
      guard !held.contains(offer), !base.incoming.contains(offer) else { continue }
      let hasMet = base.incoming.mentions(offer.slot)
      if let place = zip(places, held).first(where: { $0.1.map(base.local.contains) == true })?.0 {
        map[place] = value
      } else if policy.winner == .incoming
        || map[key] == nil && !hasMet && !base.offered.mentions(offer.slot)
      {
        map[key] = value
      } else if base.offered.contains(offer) || policy.keeping == .nothing {
        continue
      } else {
        let hasRoom =
          keepsSecond && map[key] != nil
          && (places.count < Self.maxNumbered || policy.keeping == .everything)
        if hasMet || !hasRoom {
          result.conflicts.append(
            MergeConflict(
              field: field.name, kept: .object([.init(key, JSON(map[key]))]),
              offered: .object([.init(key, .string(value))])))
        }
        guard hasRoom else { continue }
        map.addNumbered(value, as: key)
      }
      result.given.insert(offer)
    }
    result.record[keyPath: path] = map
  }
}

extension String {
  fileprivate func begins(withWords start: String) -> Bool {
    (singleSpaced + " ").hasPrefix(start.singleSpaced + " ")
  }
}
