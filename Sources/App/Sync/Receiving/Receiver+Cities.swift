import Basics
import BookModel
import JSON
import Library
import Weather

extension Receiver {
  private var cityEditor: CityEditor { CityEditor(editor.journal) }
  private var cities: CityStore { cityEditor.cities }

  func receiveCities() throws {
    var versions: [(name: RecordName, theirs: CityVersion)] = []
    for name in arrivals.remote.names(of: .cities) {
      try passingOverUnreadable(name) {
        try arrivals.remote.file(name).map {
          versions.append((name, try CityVersion($0, named: name)))
        }
      }
    }
    guard !versions.isEmpty else { return }
    // As each city should be labelled. Labels are given out last, so that two cities can swap.
    var labels: [UID: (label: String, isPublished: Bool)] = [:]
    for city in try cities.all() {
      guard let uid = city.uid, let label = city.label else { continue }
      labels[uid] = (label, !edited.contains(RecordName(.cities, uid)))
    }
    // Removals come first, since they free places.
    for (name, theirs) in versions.filter({ $0.theirs.removal != nil })
      + versions.filter({ $0.theirs.removal == nil })
    {
      try activity.checkCancellation()
      try passingOverUnreadable(name) { try receive(theirs, named: name, labels: &labels) }
    }
    try giveOut(labels)
    try separateEqualPositions()
  }

  private func receive(
    _ theirs: CityVersion, named name: RecordName,
    labels: inout [UID: (label: String, isPublished: Bool)]
  ) throws {
    guard let uid = name.uid else { return }
    let local = try cities.city(uid: uid)
    let edits = try unsent.fields(of: name)
    let base = arrivals.baseFile(name).flatMap { try? CityVersion($0, named: name) }
    let removed = edits[Member.removed] ?? edits[UnsentEdits.purged]

    if let removal = theirs.removal {
      let isRelabelled = edits[CityVersion.label] != nil && local?.label != base?.city?.label
      let isWanted =
        base.map { $0.removal == nil ? isRelabelled : removed != nil }
        ?? edits.values.contains { $0.isByHand && $0.time > removal.at }
      if let local, isWanted {
        try unsent.mark(name, [Member.removed], incidental)
        if base?.removal == nil { try reportRevival(of: uid, titled: local.place.fullName) }
        return
      }
      if let local {
        try cityEditor.remove(local)
        report.received.add(to: .cities)
      }
      if theirs.city == nil, arrivals.hasChanged(name) { purge.cities.append(uid) }
      return try unsent.unmark(name, edits.keys.filter { $0 != UnsentEdits.purged })
    }

    guard var city = theirs.city else { return }
    if local == nil, let removed, base?.removal == nil {
      guard base.map({ $0.city?.label != city.label }) ?? (theirs.lastTime > removed.time) else {
        return
      }
      try reportRevival(of: uid, titled: city.place.fullName)
    }
    if let local {
      try keepOurEdits(of: local, in: &city, edits: edits, theirs: theirs, base: base?.city)
    }
    if local == nil, let twin = try cities.find(.place(city.place)), let twinUID = twin.uid,
      edited.contains(RecordName(.cities, twinUID))
    {
      try keepOurEdits(
        of: twin, in: &city, edits: unsent.fields(of: RecordName(.cities, twinUID)), theirs: theirs,
        base: nil)
      try cityEditor.remove(twin)
      try unsent.mark(RecordName(.cities, twinUID), [Member.removed], incidental)
    }
    guard try local != nil || cities.all().count < Limits.cities else {
      throw UnreadableFile(reason: "\(Limits.cities) cities are saved, which is the most.")
    }
    labels[uid] = city.label.map { ($0, $0 == theirs.city?.label) }
    try settle(name, differing: city.members.names(differingFrom: theirs.members), marked: edits)
    let isChanged = city.label != local?.label || city.sortOrder != local?.sortOrder
    if city.label != local?.label { city.label = nil }
    try cityEditor.put(city)
    if isChanged { report.received.add(to: .cities) }
  }

  private func keepOurEdits(
    of local: City, in city: inout City, edits: [String: Stamp], theirs: CityVersion, base: City?
  ) throws {
    if edits[CityVersion.position] != nil, city.sortOrder == base?.sortOrder {
      city.sortOrder = local.sortOrder
    }
    guard let stamp = edits[CityVersion.label] ?? (base == nil ? edits[UnsentEdits.record] : nil),
      local.label != base?.label, local.label != city.label
    else { return }
    guard city.label != base?.label else { return city.label = local.label }
    let prefersOurs = stamp.time > theirs.handEdits[CityVersion.label] ?? theirs.lastTime
    let (kept, offered) = prefersOurs ? (local.label, city.label) : (city.label, local.label)
    city.label = kept
    try report(
      [MergeConflict(field: CityVersion.label, kept: JSON(kept), offered: JSON(offered))],
      in: city.uid,
      titled: city.place.fullName)
  }

  /// The city whose label is published keeps it.
  private func giveOut(_ labels: [UID: (label: String, isPublished: Bool)]) throws {
    for (uid, claim) in labels.sorted(by: {
      ($0.value.isPublished ? 0 : 1, $0.key.text) < ($1.value.isPublished ? 0 : 1, $1.key.text)
    }) {
      guard var city = try cities.city(uid: uid), city.label != claim.label else { continue }
      city.label = claim.label
      guard var holder = try cityEditor.holder(ofLabelOf: city) else {
        try cityEditor.put(city)
        continue
      }
      let givesWay = claim.isPublished && holder.uid.flatMap { labels[$0]?.isPublished } != true
      if givesWay {
        holder.label = nil
        try cityEditor.put(holder)
        try cityEditor.put(city)
        continue
      }
      try unsent.mark(RecordName(.cities, uid), [CityVersion.label], incidental)
      try report(
        [MergeConflict(field: CityVersion.label, kept: .null, offered: .string(claim.label))],
        in: uid,
        titled: city.place.fullName)
    }
  }

  /// Two machines may have given two cities one position, and each would then list its own first. Ours goes last.
  private func separateEqualPositions() throws {
    let all = try cities.all()
    var taken = Set<Double>()
    var last = all.last?.sortOrder ?? 0
    func isOurs(_ city: City) -> Bool {
      city.uid.map { edited.contains(RecordName(.cities, $0)) } ?? false
    }
    for var city in all.filter({ !isOurs($0) }) + all.filter(isOurs)
    where !taken.insert(city.sortOrder).inserted {
      guard let uid = city.uid else { continue }
      last += 1
      city.sortOrder = last
      try cityEditor.put(city)
      try unsent.mark(RecordName(.cities, uid), [CityVersion.position], incidental)
    }
  }
}
