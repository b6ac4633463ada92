import Basics
import Database
import JSON

/// The only writer of cities, which records each edit in the journal.
package struct CityEditor {
  package let cities: CityStore
  private let journal: Journal

  private var db: Connection { journal.transaction.db }

  package init(_ journal: Journal) {
    self.journal = journal
    cities = CityStore(journal.transaction.db)
  }

  /// A new city goes last, and keeps `uid` unless another has it. If that is a removed city's, it
  /// takes that one's place in the list.
  package func add(
    _ choice: Choice, typedAs query: PlaceQuery? = nil, uid: UID? = nil, label: String? = nil
  ) throws -> CityStore.Addition {
    let saved = try cities.all()
    let existing = saved.city(at: choice)
    var city = existing ?? City(place: choice.place, addedAt: journal.now, uid: uid)
    if existing == nil {
      guard saved.count < Limits.cities else {
        throw Failure.limitExceeded(
          "\(Limits.cities) cities are saved, which is the most. Remove one, or ask for a forecast without saving its place.",
          limit: Limits.cities)
      }
      let id = try journal.transaction.newID(in: "city")
      city.id = id
      city.label = label
      try refuseTakenLabel(of: city)
      if try uid.map({ try cities.city(uid: $0) != nil }) ?? true {
        city.uid = try journal.transaction.newUID(
          in: "city", id: id, at: journal.now, content: city.place.name)
      }
      let removal = try city.uid.flatMap { try History(db).edits(of: $0).last }
      // Ids only rise, so this is also behind the cities that an undo may bring back.
      city.sortOrder =
        removal?.before["position"].double ?? max(Double(id), (saved.last?.sortOrder ?? 0) + 1)
      try insert(city, verb: "Added")
    }
    if let query {
      let alternatives = Schema.array(.place).encode(choice.alternatives).text
      try db.run("REPLACE INTO city_query VALUES (\(query.key), \(city.id), \(alternatives))")
    }
    return CityStore.Addition(
      city: city, created: existing == nil, alternatives: choice.alternatives)
  }

  package func remove(_ reference: CityReference) throws -> City {
    guard let city = try cities.find(reference) else { throw reference.notFound }
    try remove(city)
    return city
  }

  /// `position` counts from 1, and one past the end means last. Returns the position that it has.
  package func update(
    _ reference: CityReference, position: Int?, _ edit: (inout City) throws -> Void
  ) throws -> (city: City, position: Int) {
    guard let old = try cities.find(reference) else { throw reference.notFound }
    var city = old
    try edit(&city)
    try refuseTakenLabel(of: city)
    let saved = try cities.all()
    let oldIndex = saved.firstIndex(of: old) ?? 0
    let index = position.map { min(max($0, 1), saved.count) - 1 } ?? oldIndex
    if index != oldIndex {
      city.sortOrder = try makeRoom(at: index, among: saved.filter { $0 != old })
    }
    try save(city, over: old)
    if city != old { journal.summary = city.summary(ofChangeFrom: old) }
    return (city, index + 1)
  }

  /// Stores a city as another copy of the library has it. Returns whether that changed anything.
  @discardableResult
  package func put(_ city: City) throws -> Bool {
    guard let old = try city.uid.flatMap(cities.city(uid:)) else {
      var new = city
      new.id = try journal.transaction.newID(in: "city")
      try insert(new, verb: "Added")
      return true
    }
    var changed = old
    changed.label = city.label
    changed.sortOrder = city.sortOrder
    try save(changed, over: old)
    return changed != old
  }

  /// A removed city comes back with its id and its place in the list.
  package func revert(_ edit: Edit) throws -> [Conflict] {
    guard let uid = edit.uid else { throw Failure.damagedHistory }
    let present = try cities.city(uid: uid)
    switch edit.action {
    case .add:
      try present.map(remove)
      return []
    case .update:
      return try present.map { try revert(edit, of: $0, uid: uid) }
        ?? (edit.before.members ?? []).map { Conflict(uid, $0.key) }
    case .remove: return present == nil ? try restore(edit, uid: uid) : []
    }
  }

  private func revert(_ edit: Edit, of old: City, uid: UID) throws -> [Conflict] {
    var city = old
    var conflicts = [Conflict]()
    for field in City.editableFields {
      guard let before = edit.before.member(field.name), before != field.encode(city) else {
        continue
      }
      var reverted = city
      guard (try? field.assign(&reverted, before)) != nil else { throw Failure.damagedHistory }
      if field.encode(city) == edit.after[field.name], try holder(ofLabelOf: reverted) == nil {
        city = reverted
      } else {
        conflicts.append(Conflict(uid, field.name))
      }
    }
    try save(city, over: old)
    return conflicts
  }

  private func restore(_ edit: Edit, uid: UID) throws -> [Conflict] {
    guard var city = try? Schema.city.decode(edit.before["city"]) else {
      throw Failure.damagedHistory
    }
    guard try cities.find(.place(city.place)) == nil else { return [Conflict(uid, "name")] }
    city.sortOrder = edit.before["position"].double ?? 0
    let isLabelTaken = try holder(ofLabelOf: city) != nil
    if isLabelTaken { city.label = nil }
    try insert(city, verb: "Restored")
    for name in edit.before["typedAs"].members ?? [] {
      try db.run(
        "INSERT OR IGNORE INTO city_query VALUES (\(name.key), \(city.id), \(name.value.string))")
    }
    return isLabelTaken ? [Conflict(uid, "label")] : []
  }

  /// The sort order that puts a city at `index`. The others change only when no number is left
  /// between its neighbours, so that a move is one edit and can be undone on its own.
  private func makeRoom(at index: Int, among others: [City]) throws -> Double {
    guard let before = others.prefix(index).last?.sortOrder else {
      return (others.first?.sortOrder ?? 0) - 1
    }
    guard let after = others.dropFirst(index).first?.sortOrder else { return before + 1 }
    let middle = (before + after) / 2
    if before < middle, middle < after { return middle }
    for (number, old) in others.enumerated() {
      var city = old
      city.sortOrder = Double(number)
      try save(city, over: old)
    }
    return Double(index) - 0.5
  }

  /// Another city that has this one's label.
  package func holder(ofLabelOf city: City) throws -> City? {
    try city.label.flatMap(cities.city(labelled:)).flatMap { $0.id == city.id ? nil : $0 }
  }

  private func refuseTakenLabel(of city: City) throws {
    guard let holder = try holder(ofLabelOf: city) else { return }
    throw Failure(
      .conflict,
      "\(holder.place.fullName.excerpt) has that label. Choose another, or clear that one first.",
      facts: ["param": "label", "value": JSON(city.label), "id": JSON(holder.id)])
  }

  private func save(_ city: City, over old: City) throws {
    let changed = City.editableFields.filter { $0.encode(city) != $0.encode(old) }
    guard !changed.isEmpty else { return }
    try db.run(
      "UPDATE city SET label = \(city.label), sort_order = \(city.sortOrder) WHERE id = \(city.id)")
    journal.transaction.touch(.cities, id: city.id)
    func values(of city: City) -> JSON { .object(changed.map { .init($0.name, $0.encode(city)) }) }
    try journal.record(
      Edit(
        .update, .city, uid: city.uid, id: city.id, before: values(of: old), after: values(of: city)
      ), summary: city.summary(ofChangeFrom: old))
  }

  private func insert(_ city: City, verb: String) throws {
    let place = city.place
    try db.run(
      """
      INSERT INTO city (id, uid, name, region, country, country_code, latitude, longitude, time_zone, added_at,
        label, sort_order)
      VALUES (\(city.id), \(city.uid), \(place.name), \(place.region), \(place.country), \(place.countryCode),
        \(place.latitude), \(place.longitude), \(place.timeZone), \(city.addedAt?.unixSeconds), \(city.label),
        \(city.sortOrder))
      """)
    journal.transaction.touch(.cities, id: city.id)
    try journal.record(
      Edit(.add, .city, uid: city.uid, id: city.id), summary: "\(verb) \(place.fullName.excerpt)")
  }

  package func remove(_ city: City) throws {
    let names = try db.all("SELECT key, alternatives FROM city_query WHERE city_id = \(city.id)") {
      JSON.Member($0.string(0), .string($0.string(1)))
    }
    try db.run("DELETE FROM city WHERE id = \(city.id)")
    journal.transaction.touch(.cities, id: city.id)
    let before: JSON = [
      "city": Schema.city.encode(city), "position": JSON(city.sortOrder), "typedAs": .object(names),
    ]
    try journal.record(
      Edit(.remove, .city, uid: city.uid, id: city.id, before: before),
      summary: "Removed \(city.place.fullName.excerpt)")
  }
}

extension City {
  /// As the history records them.
  fileprivate static let editableFields = [
    labelField, Field<City>("position", \.sortOrder, .number, "Its sort order."),
  ]

  fileprivate func summary(ofChangeFrom old: City) -> String {
    let verb =
      sortOrder == old.sortOrder ? "Renamed" : label == old.label ? "Moved" : "Renamed and moved"
    return "\(verb) \(place.fullName.excerpt)"
  }
}
