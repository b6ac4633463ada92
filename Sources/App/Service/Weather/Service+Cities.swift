import Database
import Networking
import RPC
import Weather

/// How to look a place's name up. What is nil comes from the settings.
package struct PlaceLookup: Sendable {
  let source: SourceChoice?
  let language: String?

  package init(source: SourceChoice?, language: String?) {
    self.source = source
    self.language = language
  }
}

extension Service {
  /// Uses a turn in `settings`.
  package func searchCities(_ query: PlaceQuery, _ lookup: PlaceLookup, _ context: RequestContext)
    async throws -> Geocoder.Found
  {
    let settings = try await settings(context)
    return try await context.throttled { try await search(query, lookup, settings: settings) }
  }

  /// Uses a turn in `settings` and one in `cities`.
  package func addCity(
    called query: PlaceQuery, label: String?, _ lookup: PlaceLookup, _ context: RequestContext
  )
    async throws -> Changed<CityStore.Addition>
  {
    // The lookup starts before the turn among the cities, unless this name was added before. That is
    // checked again in the turn, as a request ahead of this one may add or remove the city.
    let (settings, known) = try await context.inTurn(lanes.settings) {
      try self.read(context) {
        (try Settings(readingFrom: $0), try CityStore($0).earlierAddition(of: query)?.choice)
      }
    }
    let choice = await Result(awaiting: {
      if let known { return known }
      return try await context.throttled {
        try await search(query, lookup, settings: settings).choice()
      }
    })
    return try await context.inTurn(lanes.cities) {
      try self.editCities(context) { editor in
        try editor.cities.earlierAddition(of: query)
          ?? editor.add(choice.get(), typedAs: query, label: label)
      }
    }
  }

  private func search(_ query: PlaceQuery, _ lookup: PlaceLookup, settings: Settings) async throws
    -> Geocoder.Found
  {
    try await geocoder.search(
      query, source: lookup.source ?? settings.weatherSource,
      languages: [lookup.language ?? settings.language])
  }
}
