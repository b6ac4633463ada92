import Basics
import Networking
import RPC
import Service
import Weather

extension API {
  var forecastMethods: [Method] { [forecast, forecastAll] }

  private var forecast: Method {
    Method(
      "forecast", "Get a city's weather now, by the hour and by the day.",
      details: "The city need not be saved, and is not saved by this. A forecast is reused for ten "
        + "minutes; when no source answers, the last one comes back with `stale` set.",
      effect: .reads, usesNetwork: true, errors: [.notFound, .noMatch, .apiKey],
      example: #"{"city": "Bogotá", "language": "es", "hours": 1, "days": 1}"#, maxConcurrency: 64,
      result: Schema.forecast
    ) { [self] params in
      let reference = params.optional(
        "city", .cityReference, "An id, a name or a Place; the first saved city by default.")
      let parameters = ForecastParameters(&params)
      return .task(turns: [lanes.settings, lanes.cities]) { call in
        try await self.service.forecast(
          for: call[reference], parameters.choices(in: call), call.context)
      }
    }
  }

  private var forecastAll: Method {
    Method(
      "forecastAll", "Get the weather of every saved city.",
      details:
        "Open-Meteo is asked for all of them in one call. One city's failure spoils no other.",
      effect: .reads, usesNetwork: true, example: #"{"hours": 0, "days": 1}"#, maxConcurrency: 8,
      result: Schema<[CityForecast]>.array(.cityForecast)
        .wrapped(as: "forecasts", "In the order of listCities.")
    ) { [self] params in
      let parameters = ForecastParameters(&params)
      return .task(turns: [lanes.settings, lanes.cities]) { call in
        try await self.service.forecastAll(parameters.choices(in: call), call.context)
      }
    }
  }
}

private struct ForecastParameters: Sendable {
  private let source: Parameter<SourceChoice?>
  private let units: Parameter<Units?>
  private let unitOverrides: FieldParameters<UnitOverrides>
  private let language: Parameter<String?>
  private let dateFormat: Parameter<String?>
  private let include: Parameter<[Forecast.Part]?>
  private let hours, days: Parameter<Int>
  private let refresh: Parameter<Bool>

  init(_ params: inout Parameters) {
    source = params.weatherSource()
    units = params.optional(
      "units", .choice,
      "Metric is °C, km/h and mm; imperial °F, mph and in. The setting by default.")
    language = params.optional(
      "language", .languageTag, "For dates and descriptions; the setting by default.")
    dateFormat = params.optional(
      "dateFormat", .dateFormat, "A Unicode pattern for current.timeText; the setting by default.")
    hours = params.optional("hours", .count, default: 24, "How many hours ahead to give.")
    days = params.optional("days", .count, default: 7, "How many days to give, today included.")
    refresh = params.optional("refresh", .boolean, default: false, "Ask the source even so soon.")
    include = params.optional(
      "include", .array(.choice),
      "`details` are gusts, pressure, UV and the like; `alerts` official warnings; `air` its quality and pollen; `minutes` rain in the next two hours."
    )
    unitOverrides = params.fields(UnitOverrides.fields, blank: UnitOverrides())
    params.progress("Fetching the forecast")
  }

  func choices(in call: Call) throws -> ForecastChoices {
    var choices = try ForecastChoices(hours: call[hours], days: call[days]) {
      try call.apply(unitOverrides, to: &$0)
    }
    choices.source = try call[source]
    choices.units = try call[units]
    choices.language = try call[language]
    choices.dateFormat = try call[dateFormat]
    choices.parts = try Set(call[include] ?? [])
    choices.refresh = try call[refresh]
    return choices
  }
}

extension Schema where Value == CityForecast {
  fileprivate static var cityForecast: Schema {
    object([
      Field("city", .city, "The saved city.") { $0.city },
      Field("forecast", Schema<Forecast>.forecast.nullable, "Null when there is an error.") {
        try? $0.outcome.get()
      },
      Field("error", .failure, "What forecast would have failed with, or null.") {
        if case .failure(let failure) = $0.outcome { failure } else { nil }
      },
    ])
  }
}
