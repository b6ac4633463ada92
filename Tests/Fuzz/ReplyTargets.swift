@testable import Basics
@testable import BookModel
@testable import Catalogues
@testable import Documents
@testable import JSON
@testable import Networking
@testable import Weather

func fuzzBookReplies(_ bytes: [UInt8]) throws {
  _ = FileType(head: bytes)?.isPlaceholder(head: bytes)
  let isbn = try ISBN("9780140449266")
  let info = Schema.object(blank: Book(), Book.infoFields)
  let search = BookSearch(
    query: "dumas", title: nil, author: nil, isbn: nil, window: Window(limit: 20, offset: 0))
  for type in BookSources.providers {
    let provider = type.init(
      service: WebService(id: "", name: ""), environment: offlineSources.environment)
    _ = provider.failure(for: HTTPReply(status: 403, body: bytes))
    var records = (try? provider.results(of: search, in: bytes).items) ?? []
    let others = [
      try? provider.record(of: isbn, in: bytes),
      try? DOI("10.1000/a").flatMap { try (provider as? Crossref)?.record(of: $0, in: bytes) },
      try? OpenLibraryEdition(bytes)?.completing(
        BookRecord(Book(title: "T")), work: OpenLibraryWork(bytes)),
    ]
    records += others.compactMap(\.self)
    for book in records.map(\.book) {
      let sentBack = try? info.decode(info.encode(book))
      require(sentBack != nil, "addBook takes whatever a service gave")
      require(book.fileURL?.isWebURL ?? true, "A service never points at a local file")
      require(book.coverURL?.isWebURL ?? true, "A cover is on the web")
    }
  }
}

func fuzzWeatherReplies(_ bytes: [UInt8]) throws {
  let json = try JSON(parsing: bytes)
  let now = Instant(unixSeconds: 1_773_489_600)
  let options = Forecast.Options(
    units: UnitSet(.imperial), language: "en", dateFormat: nil, hours: 3, days: 2, parts: [.details]
  )
  var place = Place()
  (place.name, place.countryCode, place.latitude) = ("London", "GB", 51.5)
  for provider in WeatherSources(offlineSources).providers {
    if let candidates = try? (provider as? any PlaceProvider)?.candidates(in: json, language: "en"),
      let query = PlaceQuery("London, UK")
    {
      _ = try? PlaceRanking(candidates, for: query, languages: ["en"]).choice()
      for candidate in candidates {
        let sentBack = try? Schema.place.decode(Schema.place.encode(candidate.place))
        require(sentBack != nil, "addCity takes whatever a service gave")
      }
    }
    guard let outlook = try? provider.outlook(in: json, for: place) else { continue }
    let report = Report(source: provider.source, outlook: outlook, fetchedAt: now)
    let forecast = Forecast(report, for: City(place: place), options: options, now: now)
    require((try? JSON(parsing: Schema.forecast.encode(forecast).bytes)) != nil, "It is JSON")
  }
  fuzzWeatherExtras(json, at: place, options: options, now: now)
}

private func fuzzWeatherExtras(
  _ json: JSON, at place: Place, options: Forecast.Options, now: Instant
) {
  let environment = offlineSources.environment
  var results: [JSON] = []
  for type in Extras.alertProviderTypes {
    let answer = try? type.init(environment).answer(in: json, for: place, language: "en")
    results.append(
      Schema.alerts.encode(Extra(value: answer.map { Alerts($0, in: .utc, now: now) })))
  }
  if let air = try? OpenMeteoAir(environment).air(in: json) {
    let site = Site(place, Outlook(zone: .utc, current: nil, steps: [], days: []))
    results.append(Schema.air.encode(Extra(value: Air.Rated(air, at: site))))
  }
  if let quarters = try? OpenMeteo(environment).quarters(in: json) {
    let minutes = Minutes(quarters, in: .utc, options: options, now: now)
    results.append(Schema.minutes.encode(Extra(value: minutes)))
  }
  require((try? JSON(parsing: JSON.array(results).bytes)) != nil, "They are JSON")
}

let offlineSources: SourceContext = {
  var web = Web.Configuration()
  web.isOffline = true
  return SourceContext(
    web: Web(web), cache: ResponseCache(folder: nil), clock: WallClock(),
    environment: Environment([:], sources: []))
}()
