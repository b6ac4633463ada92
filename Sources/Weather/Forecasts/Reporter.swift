import Basics
import Networking

/// A source's forecast for a place, and how old it is.
package struct Report: Sendable {
  let source: Source
  let outlook: Outlook
  let fetchedAt: Instant
  package var isStale = false
}

/// Asks the sources in order until each place has a recent forecast. Failing that, a place gets the
/// newest expired forecast.
final class Reporter: Sendable {
  typealias Outcome = Result<Report, Failure>

  static let secondsFresh = 600

  private let sources: WeatherSources
  private let forecasts: FeedCache<Outlook>

  init(_ sources: WeatherSources) {
    self.sources = sources
    forecasts = FeedCache(sources)
  }

  /// One outcome for each place, in their order.
  func reports(
    for places: [Place], source: SourceChoice, scope: ForecastScope, refresh: Bool
  ) async throws -> [Outcome] {
    var providers: ArraySlice<any WeatherProvider>
    do { providers = try sources.providers(for: source)[...] } catch {
      return places.map { _ in .failure(Failure(error)) }
    }
    // By `forecastKey`. An outage is what to give if no later source does better.
    var decided = [String: Outcome]()
    var outages = [String: Outcome]()
    while let provider = providers.popFirst() {
      var wanted: [Place] = []
      for place in places.uniqued(by: \.forecastKey) where decided[place.forecastKey] == nil {
        let recent =
          refresh ? nil : await recentFallback(for: place, scope, from: provider, to: providers)
        if let recent {
          decided[place.forecastKey] = .success(recent)
        } else {
          wanted.append(place)
        }
      }
      var fallbacks: [String] = []
      for (place, outcome) in try await ask(provider, for: wanted, scope, refresh: refresh) {
        let key = place.forecastKey
        if outcome.isOutage {
          outages[key] = outages[key].map { $0.better(or: outcome) } ?? outcome
        } else {
          decided[key] = outcome
          if outages[key] != nil { fallbacks.append(place.fallbackKey) }
        }
      }
      await sources.context.mark(fallbacks)
    }
    return places.map {
      decided[$0.forecastKey] ?? outages[$0.forecastKey] ?? .failure(.noSourceAsked)
    }
  }

  /// A place has one cached forecast. When that forecast, or the forecast of a joined call, is too
  /// small, it is replaced by a forecast that serves both scopes, so requests cannot undo each
  /// other's work.
  private func ask(
    _ provider: any WeatherProvider, for places: [Place], _ scope: ForecastScope, refresh: Bool
  ) async throws -> [(Place, Outcome)] {
    var done = [(Place, Outcome)]()
    var wanted = places
    var scope = scope
    var refresh = refresh
    var roundsLeft = 3
    while !wanted.isEmpty {
      let feed = provider.forecastFeed(scope)
      let asked = scope
      var queries: [FeedCache<Outlook>.Query] = []
      for place in wanted { queries.append(await zonedQuery(for: place, from: provider)) }
      let outcomes = zip(
        wanted, try await forecasts.outcomes(queries, from: feed, refresh: refresh))
      wanted = []
      refresh = true
      roundsLeft = roundsLeft - 1
      for (place, outcome) in outcomes {
        if case .success(let answer) = outcome, !answer.isStale, !answer.value.covers(asked),
          roundsLeft > 0
        {
          wanted.append(place)
          scope = scope.union(answer.value.scope ?? scope)
        } else {
          done.append((place, outcome.map { Report($0, from: provider) }))
        }
      }
    }
    return done
  }

  /// When a later source has just had to answer for `provider`, the later source's forecast is used
  /// while it is fresh, so that nobody waits for `provider` to fail again.
  private func recentFallback(
    for place: Place, _ scope: ForecastScope, from provider: any WeatherProvider,
    to later: ArraySlice<any WeatherProvider>
  ) async -> Report? {
    guard !later.isEmpty,
      await sources.context.isMarked(place.fallbackKey, withinSeconds: Self.secondsFresh)
    else { return nil }
    for provider in [provider] + later {
      let query = await zonedQuery(for: place, from: provider)
      if let answer = await forecasts.fresh(query, from: provider.forecastFeed(scope)),
        answer.value.covers(scope)
      {
        return Report(answer, from: provider)
      }
    }
    return nil
  }

  /// A source that does not know the local time is given the zone that another source once named.
  private func zonedQuery(for place: Place, from provider: any WeatherProvider) async
    -> FeedCache<Outlook>.Query
  {
    var zoneName = place.timeZone
    for other in sources.providers where zoneName == nil && !provider.knowsLocalTime {
      zoneName = await forecasts.latest(query(for: place, from: other))?.value.zoneName
    }
    return query(for: place, from: provider, zoneName: zoneName)
  }

  private func query(for place: Place, from provider: any WeatherProvider, zoneName: String? = nil)
    -> FeedCache<Outlook>.Query
  {
    let id = provider.source.id
    return .init(
      place, key: "forecast/\(id)/\(place.forecastKey)", source: id, secondsFresh: Self.secondsFresh
    ) { answer in
      var place = place
      place.timeZone = place.timeZone ?? zoneName
      return try provider.outlook(in: answer, for: place)
    }
  }
}

extension Report {
  fileprivate init(_ answer: Answer<Outlook>, from provider: any WeatherProvider) {
    self.init(
      source: provider.source, outlook: answer.value, fetchedAt: answer.fetchedAt,
      isStale: answer.isStale)
  }
}

extension Reporter.Outcome {
  fileprivate var isOutage: Bool {
    switch self {
    case .success(let report): report.isStale
    case .failure(let failure): failure.isOutage
    }
  }

  /// The newer of two expired forecasts; with neither, the first failure.
  fileprivate func better(or later: Self) -> Self {
    guard case .success(let other) = later else { return self }
    if case .success(let report) = self, report.fetchedAt >= other.fetchedAt { return self }
    return later
  }
}

extension Place {
  /// All that a forecast request says about a place.
  fileprivate var forecastKey: String {
    "\(coordinatesKey),\(timeZone ?? "")"
  }

  fileprivate var fallbackKey: String { "fallback/\(forecastKey)" }
}
