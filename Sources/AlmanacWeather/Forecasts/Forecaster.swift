import AlmanacCore
import AlmanacStore

/// A source's answer for a place, and how old it is.
package struct Report: Sendable {
  let provider: any WeatherProvider
  let outlook: Outlook
  let fetchedAt: Instant
  var isStale = false
}

/// Decides where each forecast comes from: a recent answer, the source, the other source, or, when
/// all of those fail, an old answer.
package final class Forecaster: Sendable {
  package typealias Outcome = Result<Report, Failure>

  private let sources: WeatherSources
  private let fetcher: ForecastFetcher

  package init(_ sources: WeatherSources) {
    self.sources = sources
    fetcher = ForecastFetcher(sources)
  }

  package func report(for place: Place, source: WeatherSource, refresh: Bool) async throws -> Report
  {
    let outcomes = try await reports(for: [place], source: source, refresh: refresh)
    return try (outcomes.first ?? .failure(.noSourceAsked)).get()
  }

  /// One outcome for each place, in their order.
  package func reports(
    for places: [Place], source: WeatherSource, refresh: Bool
  ) async throws -> [Outcome] {
    let providers: [any WeatherProvider]
    do { providers = try sources.providers(for: source) } catch {
      return places.map { _ in .failure(Failure(error)) }
    }
    let kept = sources.keptForecasts
    var settled: [String: Outcome] = [:]
    var outages: [String: Failure] = [:]
    for provider in providers {
      var wanted: [Place] = []
      for place in places.uniqued(by: \.forecastKey) where settled[place.forecastKey] == nil {
        let recent = refresh ? nil : await recentReport(for: place, from: provider, or: providers)
        settled[place.forecastKey] = recent.map(Outcome.success)
        if recent == nil { wanted.append(place) }
      }
      for (key, outcome) in try await fetcher.fetch(wanted, from: provider, refresh: refresh) {
        if case .failure(let failure) = outcome, failure.isOutage {
          outages[key] = outages[key] ?? failure
        } else {
          settled[key] = outcome
        }
      }
      await kept.noteStandIn(
        for: wanted.filter { outages[$0.forecastKey] != nil && settled[$0.forecastKey] != nil })
    }

    var outcomes: [Outcome] = []
    for place in places {
      if let outcome = settled[place.forecastKey] {
        outcomes.append(outcome)
      } else if let stale = await kept.stale(for: place, from: providers) {
        outcomes.append(.success(stale))
      } else {
        outcomes.append(.failure(outages[place.forecastKey] ?? .noSourceAsked))
      }
    }
    return outcomes
  }

  private func recentReport(
    for place: Place, from provider: any WeatherProvider, or providers: [any WeatherProvider]
  ) async -> Report? {
    let kept = sources.keptForecasts
    if let report = await kept.fresh(for: place, from: provider) { return report }
    guard let standIn = providers.last, standIn.source != provider.source,
      await kept.hasStandIn(for: place)
    else { return nil }
    return await kept.fresh(for: place, from: standIn)
  }
}
