import Basics
import Database
import JSON
import Networking

/// Finds places by name, through the cache.
package final class Geocoder: Sendable {
  package struct Found: Sendable {
    /// The `source` of a place that was typed as coordinates.
    package static let noSource = "coordinates"

    package let source: String
    package let attribution: Attribution
    fileprivate let ranking: PlaceRanking

    /// Best first.
    package var places: [Place] { ranking.matches.map(\.place) }

    /// The best place, or `noMatch`.
    package func choice() throws -> Choice { try ranking.choice() }
  }

  private struct Lookup {
    let languages: [String]
    /// The place was found before, so the searches that missed on the way to it ("東京" in English)
    /// are cached for as long as the search that found it.
    let wasFound: Bool
  }

  private static let secondsForPlaces = 30 * 86_400
  private static let secondsForAMiss = 600

  private let sources: WeatherSources
  private let places: CachedFetcher<[Candidate]>

  package init(_ sources: WeatherSources) {
    self.sources = sources
    places = sources.context.makeFetcher()
  }

  /// Names come in the first of `languages` that finds the place. Nothing found is an answer only
  /// when every source gave it.
  package func search(
    _ query: PlaceQuery, source: SourceChoice, languages: [String]
  ) async throws -> Found {
    if let point = query.point { return Found(point, typedAs: query) }
    let languages = languages.map(\.baseLanguage).uniqued { $0 }
    let foundKey = "found/\(source.name)/\(languages.joined(separator: ","))/\(query.key)"
    let wasFound = await sources.context.cache.entry(for: foundKey) != nil
    let lookup = Lookup(languages: languages, wasFound: wasFound)
    var providers = try sources.placeProviders(for: source)
    if query.isPostcode {
      providers =
        providers.filter(\.findsPostcodesAnywhere) + providers.filter { !$0.findsPostcodesAnywhere }
    }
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
          source: provider.source.id, attribution: provider.placeAttribution, ranking: ranking)
        if ranking.matches.isEmpty {
          miss = found
          continue
        }
        if !wasFound { await sources.context.mark([foundKey]) }
        return found
      } catch let failure as Failure where failure.isOutage {
        outage = outage ?? failure
      }
    }
    guard let miss, outage == nil else { throw outage ?? .noSourceAsked }
    return miss
  }

  private func rank(
    _ query: PlaceQuery, by provider: any PlaceProvider, _ lookup: Lookup
  ) async throws -> PlaceRanking {
    var candidates: [Candidate] = []
    var ranking = PlaceRanking([], for: query, languages: lookup.languages)
    func ask(_ searches: [PlaceSearch]) async throws {
      for search in searches where !ranking.isConvincing {
        candidates += try await answer(to: search, from: provider, lookup)
        ranking = PlaceRanking(candidates, for: query, languages: lookup.languages)
      }
    }
    try await ask(provider.searches(for: query, languages: lookup.languages))
    let key = query.name.placeKey
    for search in provider.respellings(of: query, languages: lookup.languages)
    where !ranking.isConvincing {
      do {
        candidates += try await answer(to: search, from: provider, lookup).filter {
          $0.isNamed(key)
        }
      } catch let failure as Failure
        where failure.kind != .cancelled && (!ranking.matches.isEmpty || !failure.isOutage)
      {
        // A guess must not cost the answer that there is. An outage leaves it open whether there is none.
        break
      }
      ranking = PlaceRanking(candidates, for: query, languages: lookup.languages)
    }
    if ranking.matches.isEmpty {
      try await ask(
        provider.lastResorts(for: query, languages: lookup.languages))
    }
    return ranking
  }

  private func answer(
    to search: PlaceSearch, from provider: any PlaceProvider, _ lookup: Lookup
  ) async throws -> [Candidate] {
    let id = provider.source.id
    let request = CacheRequest(
      key: "places/\(id)/\(search.language)/\(search.key)", source: id,
      secondsFresh: Self.secondsForPlaces, secondsMissIsFresh: Self.secondsForAMiss
    ) { body in
      let found = try provider.candidates(in: JSON(parsing: body), language: search.language)
      return found.isEmpty && !lookup.wasFound ? nil : found
    }
    let answer = try await places.answer(request) { [sources] in
      try await sources.call(provider.placeService, search.request, isBusy: provider.isBusy) {
        reply in
        let json = try provider.placesJSON(in: reply, for: search)
        // Read here too, so that an unusable reply is tried again.
        _ = try provider.candidates(in: json, language: search.language)
        return Fetched(body: json.bytes)
      }
    }
    return answer.value ?? []
  }
}

extension Geocoder.Found {
  fileprivate init(_ point: Place, typedAs query: PlaceQuery) {
    self.init(
      source: Self.noSource, attribution: Attribution(text: "", url: ""),
      ranking: PlaceRanking(only: point, for: query))
  }
}
