import Basics
import JSON

/// How a request names a city.
package enum CityReference: Sendable {
  case id(Int)
  case name(PlaceQuery)
  case place(Place)
}

extension CityReference {
  package var notFound: Failure {
    let (which, value): (String, JSON) =
      switch self {
      case .id(let id): ("has the id \(id)", .integer(id))
      case .name(let query): ("is called \"\(query.text)\"", .string(query.text))
      case .place(let place): ("is at \(place.fullName.excerpt)", .string(place.name.excerpt))
      }
    return Failure(
      .notFound, "No saved city \(which).",
      facts: ["param": "city", "value": value], remedy: .findCity)
  }
}

extension Schema where Value == CityReference {
  package static let cityReference = Schema(
    describe: { definitions in
      let id = Schema<Int>.id
      let name = Schema<PlaceQuery>.placeQuery
      let city = Schema<City>.city.abridged
      return ["anyOf": .array([id.describe, name.describe, city.describe].map { $0(definitions) })]
    },
    decode: { json in
      if let id = json.int { return .id(id) }
      if json.string != nil { return .name(try Schema<PlaceQuery>.placeQuery.decode(json)) }
      if json.members != nil { return .place(try Schema<City>.city.decode(json).place) }
      throw Mismatch(json, mustBe: "a city's id, its name or a whole Place")
    },
    encode: { reference in
      switch reference {
      case .id(let id): .integer(id)
      case .name(let query): .string(query.text)
      case .place(let place): Schema<Place>.place.encode(place)
      }
    })
}
