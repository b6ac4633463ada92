import AlmanacCore
import AlmanacStore
import HTTP
import JSON
import JSONSchema

/// A source of places and forecasts, as pure functions from questions to requests and from replies
/// to values. Retries, caching and the clock live outside it.
protocol WeatherProvider: Sendable {
  var source: WeatherSource { get }

  var placeService: Service { get }
  var placeAttribution: Attribution { get }
  /// To be tried in order, until one convinces.
  func searches(for query: PlaceQuery, languages: [String]) -> [PlaceSearch]
  /// To be tried when none of the places that `searches` found is in the area asked for.
  func lastResorts(for query: PlaceQuery, languages: [String], found: Int) -> [PlaceSearch]
  func placesJSON(in reply: HTTPReply, for search: PlaceSearch) throws -> JSON
  func candidates(in json: JSON, language: String) throws -> [Candidate]

  var forecastService: Service { get }
  var forecastAttribution: Attribution { get }
  var placesPerCall: Int { get }
  func forecastRequests(for places: [Place]) -> [HTTPRequest]
  func forecastJSON(in reply: HTTPReply) throws -> JSON
  /// Rearranges the replies to `forecastRequests` into one answer for each place.
  func answers(in replies: [JSON]) -> [JSON]
  func outlook(in answer: JSON, for place: Place) throws -> Outlook
}

struct PlaceSearch: Sendable {
  let request: HTTPRequest
  /// The same for searches that differ only in case or accents.
  let key: String
  let language: String
}

/// The credit that a source's terms require wherever its data is shown.
package struct Attribution: Sendable {
  let text: String
  let url: String
}

extension Schema where Value == Attribution {
  package static let attribution = object([
    Field("text", .string, "The credit to show.") { $0.text },
    Field("url", .string, "Where the credit should link to.") { $0.url },
  ]).named("Attribution", "The credit that the source requires beside its data.")
}

extension Place {
  /// From a service's reply. Whatever a client could not send back is left out.
  init?(name: JSON, region: JSON, countryCode: JSON, latitude: JSON, longitude: JSON) {
    guard let name = try? Schema.nonBlank.decode(name),
      let latitude = try? Schema.latitude.decode(latitude),
      let longitude = try? Schema.longitude.decode(longitude)
    else { return nil }
    self.init()
    (self.name, self.latitude, self.longitude) = (name, latitude, longitude)
    self.region = try? Schema.nonBlank.decode(region)
    self.countryCode = try? Schema.countryCode.decode(countryCode)
  }
}

extension Double {
  /// A coordinate to about ten metres, and never with an exponent.
  var coordinateText: String { JSON(rounded(toPlaces: 4)).text }

  func rounded(toPlaces places: Int) -> Double {
    let scale = (0..<places).reduce(1.0) { scale, _ in scale * 10 }
    return (self * scale).rounded() / scale
  }
}
