import AlmanacCore
import AlmanacStore
import HTTP
import JSON

/// Finds places by name, and keeps the services' answers.
package final class Geocoder: Sendable {
  package struct Found: Sendable {
    package let source: WeatherSource
    package let attribution: Attribution
    fileprivate let ranking: Ranking

    /// Best first.
    package var places: [Place] { ranking.matches.map(\.place) }

    /// The best place, or `noMatch`.
    package func choice() throws -> Choice { try ranking.choice() }
  }

  private static let secondsForPlaces = 30 * 86_400
  private static let secondsForAMiss = 600

  private let sources: WeatherSources
  private let calls = SharedCalls<String, [Candidate]>()

  package init(_ sources: WeatherSources) { self.sources = sources }

  /// Names come in the first of `languages` that finds the place. Nothing found is an answer only
  /// when every source gave it.
  package func search(
    _ query: PlaceQuery, source: WeatherSource, languages: [String]
  ) async throws -> Found {
    let languages = languages.map(\.baseLanguage).uniqued { $0 }
    var providers = try sources.providers(for: source)
    // OpenWeatherMap takes a postcode with no country for an American one.
    if query.isPostcode { providers.reverse() }
    var outage: Failure?
    var miss: Found?
    for provider in providers {
      do {
        var ranking = try await rank(query, by: provider, languages: languages)
        if ranking.matches.isEmpty, let split = query.withCommaRestored(languages: languages) {
          let other = try await rank(split, by: provider, languages: languages)
          if !other.matches.isEmpty { ranking = other }
        }
        let found = Found(
          source: provider.source, attribution: provider.placeAttribution, ranking: ranking)
        if !ranking.matches.isEmpty { return found }
        miss = found
      } catch let failure as Failure where failure.isOutage {
        outage = outage ?? failure
      }
    }
    guard let miss, outage == nil else { throw outage ?? Failure.cancelled }
    return miss
  }

  private func rank(
    _ query: PlaceQuery, by provider: any WeatherProvider, languages: [String]
  ) async throws -> Ranking {
    var candidates: [Candidate] = []
    var ranking = Ranking([], for: query, languages: languages)
    for search in provider.searches(for: query, languages: languages) where !ranking.isConvincing {
      guard search.isNeeded(candidates, ranking) else { continue }
      candidates += try await answer(to: search, from: provider)
      ranking = Ranking(candidates, for: query, languages: languages)
    }
    return ranking
  }

  private func answer(
    to search: PlaceSearch, from provider: any WeatherProvider
  ) async throws -> [Candidate] {
    let key = "places/\(provider.source)/\(search.language)/\(search.key)"
    return try await calls.value(for: key) { [sources] _ in
      let entry = await sources.answers.entry(for: key)
      let kept = entry.flatMap {
        try? provider.candidates(in: JSON(parsing: $0.body), language: search.language)
      }
      if let entry, let kept {
        let lifetime = kept.isEmpty ? Self.secondsForAMiss : Self.secondsForPlaces
        if entry.isFresh(at: sources.clock.now, forSeconds: lifetime) { return kept }
      }
      do {
        let (json, candidates) = try await sources.call(provider.placeService, search.request) {
          let json = try provider.placesJSON(in: $0, for: search)
          return (json, try provider.candidates(in: json, language: search.language))
        }
        await sources.answers.keep([key: json.bytes], fetchedAt: sources.clock.now)
        return candidates
      } catch let failure as Failure where failure.isOutage {
        // Towns stay where they are, but an old miss must not make an outage read as one.
        guard let kept, !kept.isEmpty else { throw failure }
        return kept
      }
    }
  }
}
