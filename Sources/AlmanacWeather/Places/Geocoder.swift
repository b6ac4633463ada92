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

  private struct Lookup {
    let languages: [String]
    /// The misses on the way to a place ("東京" in English) then last as long as the place does.
    let wasFound: Bool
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
    let foundKey = "found/\(source)/\(languages.joined(separator: ","))/\(query.key)"
    let wasFound = await sources.answers.entry(for: foundKey) != nil
    let lookup = Lookup(languages: languages, wasFound: wasFound)
    var providers = try sources.providers(for: source)
    // OpenWeatherMap takes a postcode with no country for an American one.
    if query.isPostcode { providers.reverse() }
    var outage: Failure?
    var miss: Found?
    for provider in providers {
      do {
        var ranking = try await rank(query, by: provider, lookup)
        if ranking.matches.isEmpty, let split = query.withCommaRestored(languages: languages) {
          let other = try await rank(split, by: provider, lookup)
          if !other.matches.isEmpty { ranking = other }
        }
        let found = Found(
          source: provider.source, attribution: provider.placeAttribution, ranking: ranking)
        if ranking.matches.isEmpty {
          miss = found
          continue
        }
        if !wasFound { await sources.answers.keep([foundKey: [1]], fetchedAt: sources.clock.now) }
        return found
      } catch let failure as Failure where failure.isOutage {
        outage = outage ?? failure
      }
    }
    guard let miss, outage == nil else { throw outage ?? .noSourceAsked }
    return miss
  }

  private func rank(
    _ query: PlaceQuery, by provider: any WeatherProvider, _ lookup: Lookup
  ) async throws -> Ranking {
    var candidates: [Candidate] = []
    var ranking = Ranking([], for: query, languages: lookup.languages)
    func ask(_ searches: [PlaceSearch]) async throws {
      for search in searches where !ranking.isConvincing {
        candidates += try await answer(to: search, from: provider, lookup)
        ranking = Ranking(candidates, for: query, languages: lookup.languages)
      }
    }
    try await ask(provider.searches(for: query, languages: lookup.languages))
    if ranking.matches.isEmpty {
      try await ask(
        provider.lastResorts(for: query, languages: lookup.languages, found: candidates.count))
    }
    return ranking
  }

  private func answer(
    to search: PlaceSearch, from provider: any WeatherProvider, _ lookup: Lookup
  ) async throws -> [Candidate] {
    let key = "places/\(provider.source)/\(search.language)/\(search.key)"
    return try await calls.value(for: key) { [sources] _ in
      let entry = await sources.answers.entry(for: key)
      let kept = entry.flatMap {
        try? provider.candidates(in: JSON(parsing: $0.body), language: search.language)
      }
      let isLasting = kept?.isEmpty == false || lookup.wasFound
      if let entry, let kept {
        let lifetime = isLasting ? Self.secondsForPlaces : Self.secondsForAMiss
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
        guard let kept, isLasting else { throw failure }
        return kept
      }
    }
  }
}
