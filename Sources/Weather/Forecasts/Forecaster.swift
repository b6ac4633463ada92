import Basics
import Networking

/// Gives cities their forecasts, with the extras that were asked for.
package final class Forecaster: Sendable {
  package struct Request: Sendable {
    package let source: SourceChoice
    let refresh: Bool
    let options: Forecast.Options

    package init(source: SourceChoice, refresh: Bool, options: Forecast.Options) {
      self.source = source
      self.refresh = refresh
      self.options = options
    }
  }

  private let context: SourceContext
  private let reporter: Reporter
  let extras: Extras

  package init(_ sources: WeatherSources) {
    context = sources.context
    reporter = Reporter(sources)
    extras = Extras(sources)
  }

  package func forecast(for city: City, _ request: Request) async throws -> Forecast {
    try await (forecasts(for: [city], request).first ?? .failure(.noSourceAsked)).get()
  }

  /// One outcome for each city, in their order.
  package func forecasts(for cities: [City], _ request: Request) async throws
    -> [Result<Forecast, Failure>]
  {
    let reports = try await reporter.reports(
      for: cities.map(\.place), source: request.source, scope: request.options.scope,
      refresh: request.refresh)
    // The extras come second, because a report may be all that tells a place's country.
    let sites = zip(cities, reports).compactMap { city, report in
      (try? report.get()).map { Site(city.place, $0.outlook) }
    }
    let parts = request.options.parts
    let refresh = request.refresh
    async let pendingAlerts =
      parts.contains(.alerts) ? extras.alerts(at: sites, request.options, refresh: refresh) : []
    async let pendingAir = parts.contains(.air) ? extras.air(at: sites, refresh: refresh) : []
    async let pendingMinutes =
      parts.contains(.minutes) ? extras.minutes(at: sites, request.options, refresh: refresh) : []
    var (alerts, air, minutes) = try await (
      pendingAlerts[...], pendingAir[...], pendingMinutes[...]
    )
    let now = context.clock.now
    return zip(cities, reports).map { city, outcome in
      outcome.map { report in
        Forecast(
          report, for: city, options: request.options, now: now, alerts: alerts.popFirst(),
          air: air.popFirst(), minutes: minutes.popFirst())
      }
    }
  }
}
