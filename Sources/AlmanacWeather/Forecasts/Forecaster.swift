import AlmanacCore
import AlmanacStore
import JSON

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

  private static let secondsFresh = 600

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
    var settled: [String: Outcome] = [:]
    var outages: [String: Failure] = [:]
    for provider in providers {
      var wanted: [Place] = []
      for place in places.uniqued(by: \.forecastKey) where settled[place.forecastKey] == nil {
        let recent = refresh ? nil : await recentReport(for: place, from: provider, or: providers)
        if let recent {
          settled[place.forecastKey] = .success(recent)
        } else {
          wanted.append(place)
        }
      }
      var standIns: [String: [UInt8]] = [:]
      for (key, outcome) in try await fetcher.fetch(wanted, from: provider) {
        if case .failure(let failure) = outcome, failure.isOutage {
          outages[key] = outages[key] ?? failure
          continue
        }
        settled[key] = outcome
        if outages[key] != nil { standIns[Self.standInKey(key)] = [1] }
      }
      if !standIns.isEmpty { await sources.answers.keep(standIns, fetchedAt: sources.clock.now) }
    }

    var outcomes: [Outcome] = []
    for place in places {
      if let outcome = settled[place.forecastKey] {
        outcomes.append(outcome)
      } else if let stale = await staleReport(for: place, from: providers) {
        outcomes.append(.success(stale))
      } else {
        outcomes.append(.failure(outages[place.forecastKey] ?? .noSourceAsked))
      }
    }
    return outcomes
  }

  /// Marks that the second source answered for the first. While that answer is fresh, nobody waits
  /// for the first to fail again.
  private static func standInKey(_ forecastKey: String) -> String { "stand-in/\(forecastKey)" }

  private func recentReport(
    for place: Place, from provider: any WeatherProvider, or providers: [any WeatherProvider]
  ) async -> Report? {
    var accepted = [provider]
    if let standIn = providers.last, standIn.source != provider.source,
      await freshEntry(for: Self.standInKey(place.forecastKey)) != nil
    {
      accepted.append(standIn)
    }
    for provider in accepted {
      let entry = await freshEntry(for: provider.answerKey(for: place))
      if let report = report(in: entry, from: provider, for: place) { return report }
    }
    return nil
  }

  private func freshEntry(for key: String) async -> AnswerCache.Entry? {
    let entry = await sources.answers.entry(for: key)
    return entry?.isFresh(at: sources.clock.now, forSeconds: Self.secondsFresh) == true
      ? entry : nil
  }

  private func staleReport(for place: Place, from providers: [any WeatherProvider]) async -> Report?
  {
    var kept: [Report?] = []
    for provider in providers {
      let entry = await sources.answers.entry(for: provider.answerKey(for: place))
      kept.append(report(in: entry, from: provider, for: place))
    }
    var newest = kept.compactMap(\.self).max { $0.fetchedAt < $1.fetchedAt }
    newest?.isStale = true
    return newest
  }

  private func report(
    in entry: AnswerCache.Entry?, from provider: any WeatherProvider, for place: Place
  ) -> Report? {
    guard let entry, let outlook = try? provider.outlook(in: JSON(parsing: entry.body), for: place)
    else { return nil }
    return Report(provider: provider, outlook: outlook, fetchedAt: entry.fetchedAt)
  }
}

extension Place {
  /// All that a forecast request says about a place.
  var forecastKey: String {
    "\(latitude.coordinateText),\(longitude.coordinateText),\(timeZone ?? "")"
  }
}

extension WeatherProvider {
  func answerKey(for place: Place) -> String { "forecast/\(source)/\(place.forecastKey)" }
}
