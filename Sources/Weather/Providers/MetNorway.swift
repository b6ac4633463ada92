import JSON
import Networking

/// The Norwegian Meteorological Institute, which forecasts for the whole world with no key.
/// Its terms: https://api.met.no/doc/TermsOfService
struct MetNorway: WeatherProvider {
  /// All installations together may make twenty calls a second, so each keeps well below that.
  static let rateLimit = RateLimit(interval: .milliseconds(200), maxConcurrency: 2)
  static let source = Source(
    id: "metNorway", name: "MET Norway", hosts: ["METNORWAY": ["api.met.no"]], rateLimit: rateLimit,
    credit: Attribution(
      text: "Adapted from weather data by MET Norway (CC BY 4.0)",
      url: "https://creativecommons.org/licenses/by/4.0/"), backsUp: OpenMeteo.mirrorName)

  private let service: WebService

  init(_ environment: Environment) { service = Self.source.makeService(in: environment) }

  var knowsLocalTime: Bool { false }

  func forecastFeed(_ scope: ForecastScope) -> Feed {
    Self.feed("locationforecast/2.0/complete", from: service)
  }

  func outlook(in answer: JSON, for place: Place) throws -> Outlook {
    guard let outlook = MetNorwayAnswer(json: answer).outlook(for: place) else {
      throw service.unusableReply("no forecast in it")
    }
    return outlook
  }

  /// MET Norway refuses coordinates with more than the four decimals that `latLon` has.
  static func feed(_ path: String, from service: WebService, query: [(String, String?)] = [])
    -> Feed
  {
    Feed(
      service: service,
      requests: { places in
        places.map {
          HTTPRequest("https://api.met.no/weatherapi/\(path)", query: $0.latLon + query)
        }
      }, json: { try json(in: $0, from: service) }, obeysExpiry: true)
  }

  private static func json(in reply: HTTPReply, from service: WebService) throws -> JSON {
    switch reply.status {
    // 203 is an answer from a version that will be withdrawn.
    case 200, 203: return try service.json(in: reply.body)
    case 403:
      var failure = service.failure(for: reply)
      failure.message =
        "\(service.name) turned the request down (status 403). It wants a way to reach its users: "
        + "set ALMANAC_CONTACT to your e-mail address."
      throw failure
    default: throw service.failure(for: reply)
    }
  }
}
