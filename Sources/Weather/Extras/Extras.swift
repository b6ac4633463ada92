import Basics
import Database
import Networking

/// Fetches the warnings, air and quarter hours of places. Each function gives one result for each
/// site, in their order, and throws only when cancelled.
final class Extras: Sendable {
  static let alertProviderTypes: [any AlertProvider.Type] = [
    NationalWeatherService.self, EnvironmentCanada.self, BrightSky.self, MetAlerts.self,
  ]

  /// The model gives a reading for each hour.
  private static let secondsAirIsFresh = 1800

  private let context: SourceContext
  let alertProviders: [any AlertProvider]
  private let airProvider: OpenMeteoAir
  private let quarterProvider: OpenMeteo
  private let alertCache: FeedCache<AlertAnswer>
  private let airCache: FeedCache<Air>
  private let quarterCache: FeedCache<[Quarter]>

  init(_ sources: WeatherSources) {
    let environment = sources.context.environment
    context = sources.context
    alertProviders = Self.alertProviderTypes.map { $0.init(environment) }
    airProvider = OpenMeteoAir(environment)
    // The same provider as for forecasts, since quarter hours share its limit of one call at a
    // time.
    quarterProvider =
      sources.providers.lazy.compactMap { $0 as? OpenMeteo }.first ?? OpenMeteo(environment)
    alertCache = .init(sources)
    airCache = .init(sources)
    quarterCache = .init(sources)
  }

  func alerts(at sites: [Site], _ options: Forecast.Options, refresh: Bool) async throws
    -> [Extra<Alerts>]
  {
    try await withThrowingTaskGroup(of: (index: Int, alerts: Extra<Alerts>).self) { group in
      for (index, site) in sites.enumerated() {
        group.addTask {
          (index, try await self.alerts(at: site, language: options.language, refresh: refresh))
        }
      }
      return try await group.reduce(into: []) { $0.append($1) }
        .sorted { $0.index < $1.index }.map(\.alerts)
    }
  }

  private func alerts(at site: Site, language: String, refresh: Bool) async throws -> Extra<Alerts>
  {
    guard let country = site.countryCode else {
      return Extra(
        failure: .invalidParameter(
          "city", "Warnings go by country, and this place's is not known. Give its countryCode."))
    }
    guard let provider = alertProviders.first(where: { $0.countries.contains(country) }) else {
      return Extra(value: Alerts(.notCovered, in: site.zone, now: context.clock.now))
    }
    if let refusal = refusal(toAsk: provider.source) { return Extra(failure: refusal) }
    let id = provider.source.id
    let place = site.place
    let language = provider.language(for: language.baseLanguage)
    let feed = provider.feed(language: language)
    // By address, since only some services are asked in a language.
    let key = "alerts/" + feed.requests([place]).map(\.url).joined()
    let query = FeedCache.Query(place, key: key, source: id, secondsFresh: Reporter.secondsFresh) {
      try provider.answer(in: $0, for: place, language: language)
    }
    let outcome = try await alertCache.outcomes([query], from: feed, refresh: refresh).first
    return Extra(outcome ?? .failure(.noSourceAsked), credit: provider.credit) {
      Alerts($0, in: site.zone, now: context.clock.now)
    }
  }

  func air(at sites: [Site], refresh: Bool) async throws -> [Extra<Air.Rated>] {
    let source = OpenMeteoAir.source
    if let refusal = refusal(toAsk: source) { return sites.map { _ in Extra(failure: refusal) } }
    let queries = sites.map(\.place).map { place in
      FeedCache.Query(
        place, key: "air/\(place.coordinatesKey)", source: source.id,
        secondsFresh: Self.secondsAirIsFresh, read: airProvider.air)
    }
    let outcomes = try await airCache.outcomes(queries, from: airProvider.feed, refresh: refresh)
    return zip(sites, outcomes).map { site, outcome in
      var extra = Extra(outcome, credit: source.credit) { Air.Rated($0, at: site) }
      if extra.failure != nil, extra.value?.air.isOutdated(at: context.clock.now) == true {
        extra.value = nil
      }
      return extra
    }
  }

  func minutes(at sites: [Site], _ options: Forecast.Options, refresh: Bool) async throws
    -> [Extra<Minutes>]
  {
    let source = OpenMeteo.source
    let feed = quarterProvider.quarterFeed
    let queries = sites.map(\.place).map { place in
      FeedCache.Query(
        place, key: "minutes/\(place.coordinatesKey)", source: source.id,
        secondsFresh: Reporter.secondsFresh, read: quarterProvider.quarters)
    }
    let outcomes = try await quarterCache.outcomes(queries, from: feed, refresh: refresh)
    return zip(sites, outcomes).map { site, outcome in
      Extra(outcome, credit: source.credit) {
        Minutes($0, in: site.zone, options: options, now: context.clock.now)
      }
    }
  }

  /// A request cannot name the services of extras, so they go by the rule of `auto`.
  private func refusal(toAsk source: Source) -> Failure? {
    guard !SourceChoice.auto.includes(source, in: context.environment) else { return nil }
    let variables = source.hosts.map { Environment.mirrorVariable($0.key) }.joined(separator: ", ")
    return Failure(
      .service,
      "\(source.name) was not asked, as it is not among the sources in use. Where Open-Meteo has a "
        + "mirror, set \(variables) too.", facts: ["service": .string(source.id)], retryable: false)
  }
}
