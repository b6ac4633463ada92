import Basics
import Networking
import RPC
import Weather

/// What a request says of its forecast. What is nil comes from the settings.
package struct ForecastChoices: Sendable {
  package var source: SourceChoice?
  package var units: Units?
  package var language: String?
  package var dateFormat: String?
  package var parts: Set<Forecast.Part> = []
  package var refresh = false
  private let hours: Int
  private let days: Int
  private let overrideUnits: @Sendable (inout UnitOverrides) throws -> Void

  package init(
    hours: Int, days: Int, overrideUnits: @escaping @Sendable (inout UnitOverrides) throws -> Void
  ) {
    self.hours = hours
    self.days = days
    self.overrideUnits = overrideUnits
  }

  fileprivate func request(given settings: Settings) throws -> Forecaster.Request {
    var overrides = settings.unitOverrides
    try overrideUnits(&overrides)
    return Forecaster.Request(
      source: source ?? settings.weatherSource, refresh: refresh,
      options: Forecast.Options(
        units: UnitSet(units ?? settings.units, overrides), language: language ?? settings.language,
        dateFormat: dateFormat ?? settings.dateFormat, hours: hours, days: days, parts: parts))
  }
}

package typealias CityForecast = (city: City, outcome: Result<Forecast, Failure>)

/// Each forecast uses a turn in `settings` and one in `cities`.
extension Service {
  package func forecast(
    for reference: CityReference?, _ choices: ForecastChoices, _ context: RequestContext
  ) async throws -> Forecast {
    let settings = try await settings(context)
    let request = try choices.request(given: settings)
    // The setting comes first, so that asking in another language needs no second lookup.
    let languages = [settings.language, choices.language ?? settings.language]
    let city = try await city(for: reference, source: request.source, languages: languages, context)
    return try await context.throttled { try await forecaster.forecast(for: city, request) }
  }

  package func forecastAll(_ choices: ForecastChoices, _ context: RequestContext) async throws
    -> [CityForecast]
  {
    let request = try choices.request(given: await settings(context))
    let cities = try await savedCities(context)
    return try await context.throttled {
      Array(zip(cities, try await forecaster.forecasts(for: cities, request)))
    }
  }

  private func savedCities(_ context: RequestContext) async throws -> [City] {
    let cities = try await context.inTurn(lanes.cities) {
      try self.read(context) { try CityStore($0).all() }
    }
    // Thousands of waiting requests then share one list.
    return lastCities.withLock { last in
      if last != cities { last = cities }
      return last
    }
  }

  /// The city that a forecast is for: the first saved one by default.
  private func city(
    for reference: CityReference?, source: SourceChoice, languages: [String],
    _ context: RequestContext
  ) async throws -> City {
    let (found, saved) = try await context.inTurn(lanes.cities) {
      try self.read(context) { db -> (City?, [City]) in
        if let city = try reference.flatMap(CityStore(db).find) { return (city, []) }
        return (nil, try CityStore(db).all())
      }
    }
    if let found { return found }
    switch reference {
    case nil:
      if let first = saved.first { return first }
      throw Failure(.notFound, "No city is saved.", remedy: .saveCity)
    case .id(let id): throw CityReference.id(id).notFound
    case .place(let place): return City(place: place)
    case .name(let query):
      let choice = try await context.throttled {
        try await geocoder.search(query, source: source, languages: languages).choice()
      }
      return saved.city(at: choice) ?? City(place: choice.place)
    }
  }
}
