import Basics
import Database

/// A place as a person types it: a name or postcode, then regions or a country after commas. Or
/// its coordinates.
package struct PlaceQuery: Sendable {
  private static let maxCharacters = 200

  let name: String
  let qualifiers: [String]

  package init?(_ text: String) {
    guard text.unicodeScalars.count <= Self.maxCharacters else { return nil }
    let parts = text.cleaned.split { ",，、،".contains($0) }.map { String($0).singleSpaced }
    self.init(parts: parts)
  }

  private init?(parts: [String]) {
    let parts = parts.filter { !$0.placeKey.isEmpty }
    guard let name = parts.first else { return nil }
    self.name = name
    qualifiers = Array(parts.dropFirst())
  }

  package func within(_ areas: [String]) -> PlaceQuery {
    PlaceQuery(parts: [name] + qualifiers + areas.map(\.excerpt)) ?? self
  }

  var coordinates: Coordinates? { Coordinates(parts: [name] + qualifiers) }

  /// The place, when it was typed as coordinates and so needs no lookup.
  package var point: Place? { coordinates?.place }

  var text: String { ([name] + qualifiers).joined(separator: ", ") }

  /// The same for every way of typing it.
  var key: String { ([name] + qualifiers).map(\.placeKey).joined(separator: ",") }

  var isPostcode: Bool {
    name.utf8.contains(where: \.isDigit) && name.count(where: \.isLetter) <= 5
  }

  /// Whether every qualifier names the place's country, its region or one of its `districts`.
  func admits(_ place: Place, districts: [String] = [], languages: [String] = []) -> Bool {
    qualifiers.map(\.placeKey).allSatisfy { key in
      if key == place.country?.placeKey { return true }
      if let code = place.countryCode, Country.keys(of: code, in: languages).contains(key) {
        return true
      }
      // Exactly, or Virginia would admit West Virginia.
      if let state = State(of: place), !State.all(called: key).isEmpty {
        return state.isCalled(key)
      }
      // As in "Detroit, Mich.".
      if key.count >= 3, place.region?.placeKey.hasPrefix(key) == true { return true }
      return ([place.region].compactMap(\.self) + districts).contains {
        " \($0.placeKey) ".contains(" \(key) ")
      }
    }
  }

  /// What the qualifiers may mean, for a service to narrow its search by: "CA" has two meanings.
  func areas(languages: [String]) -> [Area] {
    let keys = qualifiers.map(\.placeKey)
    let states = keys.flatMap(State.all(called:))
    let countries = keys.last.map { Country.codes(called: $0, in: languages) } ?? []
    let agreed = keys.count > 1 ? states.filter { countries.contains($0.countryCode) } : []
    if let state = agreed.first { return [Area(state)] }
    return states.map(Area.init) + countries.map { Area(countryCode: $0) }
  }

  /// "paris tx" as "paris, tx", when it ends in a state or country.
  func withCommaRestored(languages: [String]) -> PlaceQuery? {
    let words = name.split(separator: " ")
    return words.indices.dropFirst().suffix(3).lazy.compactMap { index in
      PlaceQuery(parts: [words[..<index], words[index...]].map { $0.joined(separator: " ") })
    }
    .first { !$0.areas(languages: languages).isEmpty }?.within(qualifiers)
  }
}

extension String {
  /// The form in which place names are compared: "St. John's" is "saint johns".
  var placeKey: String {
    folded.filter { $0 != "." && $0 != "'" }.split { !$0.isLetter && !$0.isNumber }
      .map { $0 == "st" ? "saint" : $0 }.joined(separator: " ")
  }
}

extension Schema where Value == PlaceQuery {
  package static let placeQuery = Schema(
    ["type": "string", "minLength": 1, "maxLength": 200],
    expected: "a place's name or postcode of up to 200 characters, such as \"Paris, TX\"",
    decode: { json in
      let query = json.string.flatMap(PlaceQuery.init)
      guard query?.coordinates?.isOnEarth == false else { return query }
      throw Mismatch(json, mustBe: "a latitude from -90 to 90, then a longitude from -180 to 180")
    }, encode: { .string($0.text) })
}
