import Basics
import Networking

extension Forecaster {
  /// A place in each country that has warnings.
  private static let knownPlaces = [
    Place("Detroit", "US", 42.33, -83.05, "America/Detroit"),
    Place("Toronto", "CA", 43.7, -79.42, "America/Toronto"),
    Place("Munich", "DE", 48.14, 11.58, "Europe/Berlin"),
    Place("Tromsø", "NO", 69.65, 18.96, "Europe/Oslo"),
  ]

  package func probes(with geocoder: Geocoder) -> [Probe] {
    let options = Forecast.Options(
      units: UnitSet(.metric), language: "en", dateFormat: nil, hours: 1, days: 1,
      parts: [])
    let london = Place("London", "GB", 51.51, -0.13, "Europe/London")
    let forecasts = WeatherSources.all.map { source in
      Probe(source) {
        _ = try await self.forecast(
          for: City(place: london),
          Request(source: .only(id: source.id), refresh: true, options: options))
      }
    }
    let places = Probe(OpenMeteo.source, part: "places", mirrorName: "GEOCODING") {
      guard let query = PlaceQuery(london.name) else { return }
      _ = try await geocoder.search(
        query, source: .only(id: OpenMeteo.source.id), languages: ["en"]
      ).choice()
    }
    let air = Probe(OpenMeteoAir.source) {
      if let failure = try await self.extras.air(at: [Site(london)], refresh: true).first?.failure {
        throw failure
      }
    }
    let alerts = extras.alertProviders.map { provider in
      let sites = Self.knownPlaces.filter { provider.countries.contains($0.countryCode ?? "") }.map
      { Site($0) }
      return Probe(
        provider.source, part: provider.source.id == MetNorway.source.id ? "warnings" : nil
      ) {
        guard let alerts = try await self.extras.alerts(at: sites, options, refresh: true).first
        else { throw Failure.noSourceAsked }
        if let failure = alerts.failure { throw failure }
      }
    }
    return forecasts + [places, air] + alerts
  }
}

extension Place {
  fileprivate init(
    _ name: String, _ countryCode: String, _ latitude: Double, _ longitude: Double,
    _ timeZone: String
  ) {
    self.init()
    self.name = name
    self.countryCode = countryCode
    self.timeZone = timeZone
    self.latitude = latitude
    self.longitude = longitude
  }
}
