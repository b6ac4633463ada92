import Basics
import Database
import JSON
import Networking
import RPC
import Service
import Weather

extension API {
  var cityMethods: [Method] { [searchCities, addCity, listCities, updateCity, removeCity] }

  private var searchCities: Method {
    Method(
      "searchCities", "Find places by name or postcode, the likeliest first.",
      details: "Saves nothing. Pass one of the places to addCity or forecast as it is.",
      effect: .reads, usesNetwork: true, errors: [.apiKey],
      example: #"{"query": "Springfield", "limit": 2}"#,
      result: Schema<(found: Geocoder.Found, limit: Int)>.object([
        Field("places", .array(.place), "Empty when there is no such place.") {
          Array($0.found.places.prefix($0.limit))
        },
        Field(
          "source", .oneOf(WeatherSources.all.map(\.id) + [Geocoder.Found.noSource]),
          "Who answered, if the query was not coordinates."
        ) { $0.found.source },
        Field("attribution", .attribution, "To be shown with the places.") { $0.found.attribution },
      ])
    ) { [self] params in
      let query = params.required(
        "query", .placeQuery, "A name or postcode, then any region or country after a comma.")
      let limit = params.optional("limit", .integer(1...100), default: 10, "The most places.")
      let search = SearchParameters(&params)
      return .task(turns: [lanes.settings]) { call in
        let found = try await self.service.searchCities(
          call[query], search.lookup(in: call), call.context)
        return (found, try call[limit])
      }
    }
  }

  private var addCity: Method {
    Method(
      "addCity", "Save a city, by its name or as a whole Place.",
      details: "A name is looked up once, ever; `alternatives` shows other places of that name. "
        + "With a latitude and longitude it needs no network. The same place twice is one city.",
      effect: .addsOnce, usesNetwork: true, errors: [.noMatch, .conflict, .apiKey],
      example: #"{"name": "Paris, TX"}"#,
      result: Schema<Changed<CityStore.Addition>>.changed([
        Field("city", .city, "The city as it is saved.") { $0.city },
        Field("created", .boolean, "False when it was saved already.") { $0.created },
        Field("alternatives", .array(.place), "Up to ten other places of that name.") {
          $0.alternatives
        },
      ])
    ) { [self] params in
      let city = CityParameters(&params)
      let search = SearchParameters(&params)
      return .task(turns: [lanes.settings, lanes.cities]) { call in
        guard let place = try city.place(in: call) else {
          return try await self.service.addCity(
            called: city.query(in: call), label: call[city.label], search.lookup(in: call),
            call.context)
        }
        call.context.giveUpTurn(in: self.lanes.settings)
        return try await call.context.inTurn(self.lanes.cities) {
          try self.service.editCities(call.context) {
            try $0.add(Choice(place), uid: call[city.uid], label: call[city.label])
          }
        }
      }
    }
  }

  private var listCities: Method {
    Method(
      "listCities", "List the saved cities.", effect: .reads,
      result: Schema<[City]>.array(.city).wrapped(
        as: "cities", "The first is the default. A new one goes last.")
    ) { [self] _ in
      .inTurn(lanes.cities) { call in
        try self.service.read(call.context) { try CityStore($0).all() }
      }
    }
  }

  private var updateCity: Method {
    Method(
      "updateCity", "Label a saved city, or move it in the list.",
      details: "A label works as a name, and null clears it. The first city is the default.",
      effect: .replaces, errors: [.notFound, .conflict],
      example: #"{"city": "Paris, TX", "label": "Home", "position": 1}"#,
      result: Schema<Changed<(city: City, position: Int)>>.changed([
        Field("city", .city, "The city as it is saved.") { $0.city },
        Field("position", .integer, "Its place in the list, from 1.") { $0.position },
      ])
    ) { [self] params in
      let city = params.savedCity()
      let label = params.fields([City.labelField], blank: City(place: Place()), nullClears: true)
      let position = params.optional(
        "position", .integer(1...Int.max), "Its place in the list; past the end is last.")
      return .inTurn(lanes.cities) { call in
        try self.service.editCities(call.context) { editor in
          try editor.update(call[city], position: call[position]) { try call.apply(label, to: &$0) }
        }
      }
    }
  }

  private var removeCity: Method {
    Method(
      "removeCity", "Remove a saved city.", effect: .replaces, errors: [.notFound],
      example: #"{"city": "Paris, TX"}"#,
      result: Schema.city.changed(as: "city", "What was removed.")
    ) { [self] params in
      let city = params.savedCity()
      return .inTurn(lanes.cities) { call in
        try self.service.editCities(call.context) { try $0.remove(call[city]) }
      }
    }
  }
}

extension Parameters {
  mutating func weatherSource() -> Parameter<SourceChoice?> {
    optional("source", .weatherSource, "Who to ask; the weatherSource setting by default.")
  }

  fileprivate mutating func savedCity() -> Parameter<CityReference> {
    required("city", .cityReference, "Its id, its name, or the City itself.")
  }
}

/// How to look a name up.
private struct SearchParameters {
  private let source: Parameter<SourceChoice?>
  private let language: Parameter<String?>

  init(_ params: inout Parameters) {
    source = params.weatherSource()
    language = params.optional(
      "language", .languageTag, "The language of the names; the language setting by default.")
    params.progress("Looking for the place")
  }

  func lookup(in call: Call) throws -> PlaceLookup {
    try PlaceLookup(source: call[source], language: call[language])
  }
}

/// The members of a City, of which a name alone is enough.
private struct CityParameters {
  let uid: Parameter<UID?>
  let label: Parameter<String?>
  private let name: Parameter<String>
  private let region, country, countryCode, timeZone: Parameter<String?>
  private let latitude, longitude: Parameter<Double?>

  init(_ params: inout Parameters) {
    name = params.required(
      "name", .nonBlank,
      #"As typed: "Bogotá", "paris, tx", "London, UK", a postcode or "45.51,-122.68"."#)
    region = params.optional("region", .nonBlank, "Its state, province or the like.")
    country = params.optional("country", .nonBlank, "Its country's name.")
    countryCode = params.optional("countryCode", .countryCode, "ISO 3166-1 alpha-2.")
    latitude = params.optional("latitude", .latitude, "Degrees north; goes with longitude.")
    longitude = params.optional("longitude", .longitude, "Degrees east; goes with latitude.")
    timeZone = params.optional("timeZone", .timeZone, "Its IANA time zone; goes with coordinates.")
    _ = params.optional("id", .id, "Ignored, so that a City can be passed as it is.")
    _ = params.optional("addedAt", .instant, "Ignored, so that a City can be passed as it is.")
    uid = params.optional(
      "uid", .uid, "A removed city's, to bring that city back; goes with coordinates.")
    label = params.optional("label", .cityLabel, "The user's own name for it, if it is new.")
  }

  /// Nil when there is only a name to look up.
  func place(in call: Call) throws -> Place? {
    var place = Place()
    place.name = try call[name].singleSpaced
    switch (try call[latitude], try call[longitude]) {
    case (let latitude?, let longitude?):
      place.latitude = latitude
      place.longitude = longitude
    case (nil, nil):
      if let point = try typedName(in: call).point {
        place = point
      } else if try call[timeZone] == nil {
        return nil
      } else {
        throw missing("latitude")
      }
    case (let latitude, _): throw missing(latitude == nil ? "latitude" : "longitude")
    }
    place.region = try call[region]
    place.country = try call[country]
    place.countryCode = try call[countryCode]
    place.timeZone = try call[timeZone]
    return place
  }

  func query(in call: Call) throws -> PlaceQuery {
    try typedName(in: call).within([region, country, countryCode].compactMap { try call[$0] })
  }

  private func typedName(in call: Call) throws -> PlaceQuery {
    let typed = JSON(try call[name])
    return try Mismatch.reported {
      try Mismatch.under("name") { try Schema.placeQuery.decode(typed) }
    }
  }

  private func missing(_ name: String) -> Failure {
    .invalidParameter(
      name, "'\(name)' is missing. Give both coordinates, or only a name to look up.")
  }
}
