import Basics
import Database
import Foundation
import JSON

/// Somewhere that has weather.
package struct Place: Sendable, Equatable {
  package var name = ""
  package var region: String?
  package var country: String?
  package var countryCode: String?
  package var latitude = 0.0
  package var longitude = 0.0
  package var timeZone: String?

  package init() {}

  /// "Paris, Texas, United States".
  package var fullName: String {
    [name, region, country ?? countryCode].compactMap(\.self).uniqued { $0 }.joined(separator: ", ")
  }

  /// Whether the two are one town. Sources put a big city's centre kilometres apart, and one source
  /// gives it a name in each language, so neither the name nor the position decides alone.
  func isSame(as other: Place, alsoCalled otherNames: [String] = []) -> Bool {
    let distance = kilometres(to: other)
    guard distance < 15, !isAcrossABorder(from: other) else { return false }
    if distance < 1 { return true }
    // A name's key has no minus signs, so it cannot tell one point from another.
    guard PlaceQuery(name)?.coordinates == nil else { return false }
    let key = name.placeKey
    return ([other.name] + otherNames).contains { $0.placeKey == key }
  }

  /// Flat-earth arithmetic, which is exact enough between neighbours.
  func kilometres(to other: Place) -> Double {
    let east = (longitude - other.longitude).remainder(dividingBy: 360) * cos(latitude.radians)
    return hypot(latitude - other.latitude, east) * 111.2
  }

  /// Neighbours in different states or countries are different towns, as the two Kansas Cities are.
  /// Only states that we know are compared, since sources spell other regions differently.
  private func isAcrossABorder(from other: Place) -> Bool {
    if let countryCode, let theirs = other.countryCode, countryCode != theirs { return true }
    guard let ours = State(of: self), let theirs = State(of: other) else { return false }
    return ours != theirs
  }
}

extension Place {
  package static var fields: [Field<Place>] {
    let text = Schema.nonBlank.nullable
    return [
      Field("name", \.name, .nonBlank, "What it is called.", required: true),
      Field("region", \.region, text, "Its state, province or the like."),
      Field("country", \.country, text, "Its country's name."),
      Field("countryCode", \.countryCode, Schema.countryCode.nullable, "ISO 3166-1 alpha-2."),
      Field("latitude", \.latitude, .latitude, "Degrees north.", required: true),
      Field("longitude", \.longitude, .longitude, "Degrees east.", required: true),
      Field("timeZone", \.timeZone, Schema.timeZone.nullable, "Its IANA time zone."),
    ]
  }
}

extension Schema where Value == Place {
  package static let place = object(blank: Place(), Place.fields)
    .named("Place", "Somewhere that has weather.")
}

extension Schema where Value == Double {
  package static let latitude = number(-90...90)
  package static let longitude = number(-180...180)
}

extension Schema where Value == String {
  package static let countryCode = Schema(
    ["type": "string", "pattern": "^[A-Za-z]{2}$"], expected: "two letters, such as \"CO\"",
    decode: { json in
      guard let code = json.string, code.utf8.count == 2, code.count == 2 else { return nil }
      return code.allSatisfy(\.isLetter) ? code.uppercased() : nil
    }, encode: JSON.string)

  package static let timeZone = Schema(
    ["type": "string"], expected: "an IANA time zone such as \"America/Bogota\"",
    decode: { $0.string.flatMap { Zone(ianaName: $0) == nil ? nil : $0 } }, encode: JSON.string)
}
