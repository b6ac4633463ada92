import Basics
import JSON
import Networking

/// A source of forecasts that also finds places by name.
protocol PlaceProvider: WeatherProvider {
  var placeService: WebService { get }
  var placeAttribution: Attribution { get }
  /// False for a source that guesses the country of a bare postcode, and so is asked last for one.
  var findsPostcodesAnywhere: Bool { get }
  /// The searches to try in order, until a result is convincing.
  func searches(for query: PlaceQuery, languages: [String]) -> [PlaceSearch]
  /// To be tried when none of the places that `searches` found is in the area asked for.
  func lastResorts(for query: PlaceQuery, languages: [String]) -> [PlaceSearch]
  /// Searches for a name that the service spells in a way that the user could not be expected to.
  func respellings(of query: PlaceQuery, languages: [String]) -> [PlaceSearch]
  func placesJSON(in reply: HTTPReply, for search: PlaceSearch) throws -> JSON
  func candidates(in json: JSON, language: String) throws -> [Candidate]
  /// Whether a refusal is for too many calls at once, which passes in a moment.
  func isBusy(_ reply: HTTPReply) -> Bool
}

extension PlaceProvider {
  var findsPostcodesAnywhere: Bool { true }
  func lastResorts(for query: PlaceQuery, languages: [String]) -> [PlaceSearch] { [] }
  func respellings(of query: PlaceQuery, languages: [String]) -> [PlaceSearch] { [] }

  func isBusy(_ reply: HTTPReply) -> Bool { false }
}

struct PlaceSearch: Sendable {
  let request: HTTPRequest
  /// The same for searches that differ only in case or accents.
  let key: String
  let language: String
}

extension Place {
  /// From a service's reply. Whatever a client could not send back is left out.
  init?(name: JSON, region: JSON, countryCode: JSON, latitude: JSON, longitude: JSON) {
    guard let name = try? Schema.nonBlank.decode(name),
      let latitude = try? Schema.latitude.decode(latitude),
      let longitude = try? Schema.longitude.decode(longitude)
    else { return nil }
    self.init()
    self.name = name
    self.latitude = latitude
    self.longitude = longitude
    self.region = try? Schema.nonBlank.decode(region)
    self.countryCode = try? Schema.countryCode.decode(countryCode)
  }
}
