import Basics
import Database
import JSON
import Networking

/// Open-Meteo, which needs no key for non-commercial use.
struct OpenMeteo: PlaceProvider {
  static let mirrorName = "OPENMETEO"
  static let source = Source(
    id: "openMeteo", name: "Open-Meteo",
    hosts: [
      mirrorName: ["api.open-meteo.com", "customer-api.open-meteo.com"],
      "GEOCODING": ["geocoding-api.open-meteo.com", "customer-geocoding-api.open-meteo.com"],
    ], key: .optional(OpenMeteoClient.keyVariable),
    rateLimit: RateLimit(quotas: OpenMeteoClient.freeQuotas),
    credit: Attribution(
      text: "Weather data by Open-Meteo.com (CC BY 4.0)", url: "https://open-meteo.com/"))

  private static let forecastAddress = "api.open-meteo.com/v1/forecast"
  private static let maxPlacesFound = 100
  private static let maxDays = 16
  private static let readingVariables = [
    "weather_code", "is_day", "temperature_2m", "apparent_temperature", "relative_humidity_2m",
    "wind_speed_10m", "wind_direction_10m", "precipitation",
  ]
  private static let detailVariables = [
    "wind_gusts_10m", "pressure_msl", "uv_index", "visibility", "dew_point_2m", "cloud_cover",
  ]
  private static let dayVariables = [
    "temperature_2m_min", "temperature_2m_max", "precipitation_sum",
    "precipitation_probability_max", "sunrise", "sunset",
  ]

  private let places: OpenMeteoClient
  private let forecasts: OpenMeteoClient

  init(_ environment: Environment) {

    places = OpenMeteoClient(Self.source, part: "places", maxConcurrency: 4, in: environment)
    // Open-Meteo runs one forecast call for each address at a time, and refuses calls that queue
    // up.
    forecasts = OpenMeteoClient(Self.source, part: "forecasts", maxConcurrency: 1, in: environment)
  }

  var placeService: WebService { places.service }

  var placeAttribution: Attribution {
    Attribution(
      text: "Places by GeoNames, through Open-Meteo.com", url: "https://www.geonames.org/")
  }

  // MARK: Places

  /// Only the name is sent: the service has answered "London, UK" with nothing.
  func searches(for query: PlaceQuery, languages: [String]) -> [PlaceSearch] {
    (languages + Spelling.likelyLanguages(of: query.name) + ["en"]).uniqued { $0 }
      .map { search(for: query.name, in: $0) }
  }

  func respellings(of query: PlaceQuery, languages: [String]) -> [PlaceSearch] {
    guard Respelling.needsCitySuffix(query.name) else {
      return Respelling.prefixes(of: query.name).map {
        search(for: $0, in: languages.first ?? "en")
      }
    }
    let readers = languages.filter(["zh", "ja"].contains) + ["zh", "ja"]
    return readers.uniqued { $0 }.map { search(for: query.name + Respelling.citySuffix, in: $0) }
  }

  private func search(for name: String, in language: String) -> PlaceSearch {
    let parameters = [("name", name), ("count", "\(Self.maxPlacesFound)"), ("language", language)]
    return PlaceSearch(
      request: places.request("geocoding-api.open-meteo.com/v1/search", parameters),
      key: "/" + Respelling.key(of: name), language: language)
  }

  func placesJSON(in reply: HTTPReply, for search: PlaceSearch) throws -> JSON {
    try places.json(in: reply)
  }

  func isBusy(_ reply: HTTPReply) -> Bool { OpenMeteoClient.isBusy(reply) }

  func candidates(in json: JSON, language: String) throws -> [Candidate] {
    // A reply with no match has no `results`. So it is recognised by `generationtime_ms`, or any
    // unrelated JSON object would read as "no such place".
    let isSearchReply = json == [:] || json.member("generationtime_ms") != nil
    if isSearchReply, json["results"].isNull { return [] }
    let results = json["results"].array
    let candidates = results?.prefix(Self.maxPlacesFound).compactMap {
      candidate(in: $0, language: language)
    }
    guard let candidates, !candidates.isEmpty || results == [] else {
      throw placeService.unusableReply("no list of places")
    }
    return candidates
  }

  private func candidate(in result: JSON, language: String) -> Candidate? {
    // The service leaves out every value that is zero, so a town on the equator has no latitude.
    guard result.member("latitude") != nil || result.member("longitude") != nil,
      var place = Place(
        name: result["name"], region: result["admin1"], countryCode: result["country_code"],
        latitude: result.member("latitude") ?? 0, longitude: result.member("longitude") ?? 0)
    else { return nil }
    place.country =
      (try? Schema.nonBlank.decode(result["country"]))
      ?? place.countryCode.flatMap { Country.name(of: $0, in: language) }
    place.timeZone = try? Schema.timeZone.decode(result["timezone"])
    return Candidate(
      place: place, otherNames: result["postcodes"].array?.compactMap(\.string) ?? [],
      districts: ["admin2", "admin3", "admin4"].compactMap { result[$0].string },
      population: result["population"].int ?? 0,
      isTown: result["feature_code"].string?.hasPrefix("PPL") ?? true)
  }

  // MARK: Forecasts

  /// A day's condition, gusts and UV are worked out from its hours, which costs no quota.
  func forecastFeed(_ scope: ForecastScope) -> Feed {

    let days = scope.isLong ? Self.maxDays : ForecastScope.usualDays
    let current = Self.readingVariables + (scope.hasDetails ? Self.detailVariables : [])
    let hourly = current + ["precipitation_probability"]
    let daily =
      Self.dayVariables
      + (scope.hasDetails ? ["snowfall_sum"] : [])
    var feed = forecasts.feed(
      Self.forecastAddress, variables: current.count + hourly.count + daily.count, days: days
    ) { places in
      [
        ("timezone", places.map { $0.timeZone ?? "auto" }), ("current", current),
        ("hourly", hourly), ("daily", daily), ("forecast_days", ["\(days)"]),
      ].map { ($0, $1.joined(separator: ",")) }
    }
    feed.answers = { [split = feed.answers] in split($0).map(scope.noted(in:)) }
    feed.alternatives = Self.alternatives
    return feed
  }

  func outlook(in answer: JSON, for place: Place) throws -> Outlook {
    var outlook = try OpenMeteoAnswer(answer, service: forecasts.service).outlook(for: place)
    outlook.scope = ForecastScope(notedIn: answer)
    return outlook
  }

  /// Open-Meteo may not know a new zone's name, and cannot find the zone of every point. Its errors
  /// have no codes, so only the reason tells. See
  /// https://github.com/open-meteo/open-meteo/issues/1785
  private static func alternatives(to place: Place, after rejection: HTTPReply) -> [Place] {
    let reason = OpenMeteoClient.reason(in: rejection)
    guard reason?.lowercased().contains("timezone") == true else { return [] }
    let zones = [nil, Zone.nauticalName(longitude: place.longitude)]
    return zones.filter { $0 != place.timeZone }.map { zone in
      var other = place
      other.timeZone = zone
      return other
    }
  }

  // MARK: Quarter hours

  /// The first quarter is over already, and another may end while the answer is cached.
  var quarterFeed: Feed {
    forecasts.feed(Self.forecastAddress, variables: 2) { _ in
      [("minutely_15", "precipitation,snowfall"), ("forecast_minutely_15", "\(Minutes.count + 2)")]
    }
  }

  func quarters(in answer: JSON) throws -> [Quarter] {
    let block = try OpenMeteoBlock("minutely_15", in: answer, service: forecasts.service)
    let amounts = try block.numbers("precipitation")
    let snowfall = try block.numbers("snowfall")
    guard !amounts.isEmpty else { throw forecasts.service.unusableReply("no quarter hours in it") }
    return try block.times().enumerated().map { row, time in
      Quarter(end: time, precipitation: amounts[row], isSnow: snowfall[row] ?? 0 > 0)
    }
  }
}

/// A cached answer says what was asked for, since a server may leave out what it lacks.
extension ForecastScope {
  fileprivate func noted(in answer: JSON) -> JSON {
    answer.adding("almanacScope", ["long": .bool(isLong), "details": .bool(hasDetails)])
  }

  /// Answers with no note were cached when every forecast was long.
  fileprivate init(notedIn answer: JSON) {
    let note = answer["almanacScope"]
    self.init(isLong: note["long"] != false, hasDetails: note["details"] == true)
  }
}
