import Basics
import Database
import JSON

/// The saved cities, and the names they were added under.
package struct CityStore {
  package struct Addition: Sendable {
    package let city: City
    package let created: Bool
    package let alternatives: [Place]
  }

  private let db: Connection

  package init(_ db: Connection) { self.db = db }

  /// In the user's order.
  package func all() throws -> [City] { try cities(where: "TRUE") }

  /// Nil when no saved city fits. A name that fits several is refused.
  package func find(_ reference: CityReference) throws -> City? {
    switch reference {
    case .id(let id): try cities(where: "id = \(id)").first
    case .place(let place): try all().city(at: Choice(place))
    case .name(let query):
      try query.point.flatMap { try find(.place($0)) }
        ?? city(labelled: query.text) ?? city(called: query)
    }
  }

  package func city(uid: UID) throws -> City? { try cities(where: "uid = \(uid)").first }

  func city(labelled label: String) throws -> City? {
    let key = label.placeKey
    return try cities(where: "label IS NOT NULL").first { $0.label?.placeKey == key }
  }

  /// What adding this name gave before, so that it is never looked up again.
  package func earlierAddition(of query: PlaceQuery) throws -> Addition? {
    if let city = try city(labelled: query.text) {
      return Addition(city: city, created: false, alternatives: [])
    }
    let row = try db.first("SELECT city_id, alternatives FROM city_query WHERE key = \(query.key)")
    {
      (id: $0.int(0), alternatives: $0.bytes(1))
    }
    guard let row, let city = try find(.id(row.id)) else { return nil }
    let alternatives = try? Schema.array(.place).decode(JSON(parsing: row.alternatives))
    return Addition(city: city, created: false, alternatives: alternatives ?? [])
  }

  private func city(called query: PlaceQuery) throws -> City? {
    // Keys have no minus signs, so coordinates go by a name only as it is spelt.
    if query.coordinates != nil {
      return try all().first { PlaceQuery($0.place.name)?.text == query.text }
    }
    let name = query.name.placeKey
    let typed = try db.all("SELECT key, city_id FROM city_query") { ($0.string(0), $0.int(1)) }
    let words = query.text.placeKey
    let keysByCity = Dictionary(grouping: typed, by: \.1)
    let fitting = try all().filter { city in
      let keys = city.id.flatMap { keysByCity[$0] }?.map(\.0) ?? []
      // Commas aside, since people leave them out and a name may have its own.
      if (keys + [city.place.name]).contains(where: { $0.placeKey == words }) { return true }
      let isNamed =
        city.place.name.placeKey == name || keys.contains { "\($0),".hasPrefix("\(name),") }
      return isNamed && query.admits(city.place)
    }
    guard fitting.count > 1 else { return fitting.first }
    let list = fitting.prefix(10).map { "\($0.place.fullName.excerpt) (id \($0.id ?? 0))" }
    throw Failure.invalidParameter(
      "city",
      "\"\(query.text)\" fits several saved cities: \(list.joined(separator: "; ")). "
        + "Give the id, or add the region or country.", value: .string(query.text)
    ).with("cities", .array(fitting.map(Schema.city.encode)))
  }

  func cities(where condition: SQL) throws -> [City] {
    try db.all(
      """
      SELECT id, name, region, country, country_code, latitude, longitude, time_zone, added_at, uid,
        label, sort_order
      FROM city WHERE \(condition) ORDER BY sort_order, id
      """
    ) { row in
      var place = Place()
      place.name = row.string(1)
      place.region = row.optionalString(2)
      place.country = row.optionalString(3)
      place.countryCode = row.optionalString(4)
      place.latitude = row.optionalDouble(5) ?? 0
      place.longitude = row.optionalDouble(6) ?? 0
      place.timeZone = row.optionalString(7)
      var city = City(
        id: row.int(0), place: place, addedAt: Instant(unixSeconds: row.int(8)), uid: row.uid(9))
      city.label = row.optionalString(10)
      city.sortOrder = row.optionalDouble(11) ?? 0
      return city
    }
  }
}

extension [City] {
  /// The nearest of those that are the same town as the one chosen.
  package func city(at choice: Choice) -> City? {
    filter { $0.place.isSame(as: choice.place, alsoCalled: choice.otherNames) }
      .min { $0.place.kilometres(to: choice.place) < $1.place.kilometres(to: choice.place) }
  }
}

extension CityStore.Addition {
  package var choice: Choice { Choice(place: city.place, alternatives: alternatives) }
}
