import AlmanacCore
import AlmanacStore
import JSON

/// Each source's last answer for each place, as the source gave it.
struct KeptForecasts: Sendable {
  private static let secondsFresh = 600

  let answers: AnswerCache
  let clock: WallClock

  func fresh(for place: Place, from provider: any WeatherProvider) async -> Report? {
    report(in: await freshEntry(for: provider.answerKey(for: place)), from: provider, for: place)
  }

  /// The newest from any of `providers`, however old.
  func stale(for place: Place, from providers: [any WeatherProvider]) async -> Report? {
    var kept: [Report?] = []
    for provider in providers {
      let entry = await answers.entry(for: provider.answerKey(for: place))
      kept.append(report(in: entry, from: provider, for: place))
    }
    var newest = kept.compactMap(\.self).max { $0.fetchedAt < $1.fetchedAt }
    newest?.isStale = true
    return newest
  }

  /// Notes that the second source answered for the first. While that answer is fresh, nobody need
  /// wait for the first to fail again.
  func noteStandIn(for places: [Place]) async {
    guard !places.isEmpty else { return }
    let marks = Dictionary(places.map { (Self.standInKey($0), [UInt8(1)]) }) { first, _ in first }
    await answers.keep(marks, fetchedAt: clock.now)
  }

  func hasStandIn(for place: Place) async -> Bool {
    await freshEntry(for: Self.standInKey(place)) != nil
  }

  private static func standInKey(_ place: Place) -> String { "stand-in/\(place.forecastKey)" }

  private func freshEntry(for key: String) async -> AnswerCache.Entry? {
    let entry = await answers.entry(for: key)
    return entry?.isFresh(at: clock.now, forSeconds: Self.secondsFresh) == true ? entry : nil
  }

  private func report(
    in entry: AnswerCache.Entry?, from provider: any WeatherProvider, for place: Place
  ) -> Report? {
    guard let entry, let outlook = try? provider.outlook(in: JSON(parsing: entry.body), for: place)
    else { return nil }
    return Report(provider: provider, outlook: outlook, fetchedAt: entry.fetchedAt)
  }
}

extension WeatherSources {
  var keptForecasts: KeptForecasts { KeptForecasts(answers: answers, clock: clock) }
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
