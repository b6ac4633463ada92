import Basics
import Database
import JSON
import Networking

/// OpenWeatherMap, through the endpoints of its free plan.
struct OpenWeatherMap: PlaceProvider {
  static let source = Source(
    id: "openWeatherMap", name: "OpenWeatherMap",
    hosts: ["OPENWEATHER": ["api.openweathermap.org"]],
    key: .required(keyVariable),
    rateLimit: RateLimit(quotas: [Quota(calls: 60, per: .seconds(60))]),
    credit: Attribution(
      text: "Weather data provided by OpenWeather", url: "https://openweathermap.org/"))

  private static let keyVariable = "OPENWEATHER_API_KEY"
  private static let postcodePath = "/geo/1.0/zip"

  private let service: WebService
  private let key: String?

  init(_ environment: Environment) {
    service = Self.source.makeService(in: environment)
    key = environment.key(for: Self.source)

  }

  var placeService: WebService { service }
  var isPreferred: Bool { true }
  /// OpenWeatherMap takes a postcode with no country for an American postcode.
  var findsPostcodesAnywhere: Bool { false }

  var placeAttribution: Attribution {
    Attribution(text: "Places provided by OpenWeather", url: "https://openweathermap.org/")
  }

  // MARK: Places

  /// OpenWeatherMap gives five places at most, so the request must narrow the search. The service
  /// knows only US states, and only with the country after the state.
  func searches(for query: PlaceQuery, languages: [String]) -> [PlaceSearch] {
    let areas = query.areas(languages: languages).map { area in
      let state = area.countryCode == "US" && !query.isPostcode ? area.stateCode : nil
      return [state, area.countryCode].compactMap(\.self)
    }
    return (areas.isEmpty ? [[]] : areas).uniqued { $0 }.map {
      search(for: query, within: $0, languages: languages)
    }
  }

  /// The "D.C." of "Bogotá, D.C." only looks like an American state.
  func lastResorts(for query: PlaceQuery, languages: [String]) -> [PlaceSearch] {
    query.qualifiers.isEmpty ? [] : [search(for: query, within: [], languages: languages)]
  }

  private func search(
    for query: PlaceQuery, within area: [String], languages: [String]
  ) -> PlaceSearch {
    let text = ([query.name] + area).joined(separator: ",")
    return PlaceSearch(
      request: query.isPostcode
        ? request(Self.postcodePath, [("zip", text)])
        : request("/geo/1.0/direct", [("q", text), ("limit", "5")]),
      key: text.folded, language: languages.first ?? "en")
  }

  /// A postcode gives one object or a 404, where a name gives a list.
  func placesJSON(in reply: HTTPReply, for search: PlaceSearch) throws -> JSON {
    guard search.request.url.contains(Self.postcodePath) else { return try json(in: reply) }
    let isUnknown = (try? JSON(parsing: reply.body)).flatMap(Self.code) == 404
    return isUnknown ? [] : [try json(in: reply)]
  }

  func candidates(in json: JSON, language: String) throws -> [Candidate] {
    let candidates = json.array?.prefix(100).compactMap { result -> Candidate? in
      let translations = result["local_names"]
      guard
        var place = Place(
          name: translations.member(language) ?? result["name"], region: result["state"],
          countryCode: result["country"], latitude: result["lat"], longitude: result["lon"])
      else { return nil }
      place.country = place.countryCode.flatMap { Country.name(of: $0, in: language) }
      let names = [result["name"], result["zip"]] + (translations.members ?? []).map(\.value)
      return Candidate(place: place, otherNames: names.compactMap(\.string))
    }
    guard let candidates, !candidates.isEmpty || json == [] else {
      throw placeService.unusableReply("no list of places")
    }
    return candidates
  }

  // MARK: Forecasts

  func forecastFeed(_ scope: ForecastScope) -> Feed {
    Feed(
      service: service, requests: { $0.flatMap(forecastRequests) }, json: json,
      answers: { [.object(zip(["weather", "forecast"], $0).map(JSON.Member.init))] })
  }

  private func forecastRequests(for place: Place) -> [HTTPRequest] {
    let query = place.latLon + [("units", "metric")]
    return [request("/data/2.5/weather", query), request("/data/2.5/forecast", query)]
  }

  func outlook(in answer: JSON, for place: Place) throws -> Outlook {
    let answer = OpenWeatherMapAnswer(
      weather: answer["weather"], forecast: answer["forecast"])
    guard let outlook = answer.outlook(for: place) else {
      throw service.unusableReply("no forecast in it")
    }
    return outlook
  }

  // MARK: Both

  private func request(_ path: String, _ query: [(String, String?)]) -> HTTPRequest {
    HTTPRequest("https://api.openweathermap.org\(path)", query: query).authorized(by: "appid", key)
  }

  /// The status in the body, as a number or a string.
  private static func code(in json: JSON) -> Int? {
    json["cod"].int ?? json["cod"].string.flatMap { Int($0) }
  }

  private func json(in reply: HTTPReply) throws -> JSON {
    var reply = reply
    if reply.status == 200 {
      let json = try service.json(in: reply.body)
      // An error has been seen to come with status 200.
      reply.status = Self.code(in: json) ?? 200
      if reply.status == 200 { return json }
    }
    guard reply.status == 401 else {
      let message = (try? JSON(parsing: reply.body))?["message"].string
      throw service.failure(for: reply, reason: message)
    }
    throw service.keyFailure(
      variable: Self.keyVariable,
      "OpenWeatherMap refused the key in \(Self.keyVariable). A new key can take up to two hours "
        + "to work; until then, use the source openMeteo.", status: reply.status)
  }
}
