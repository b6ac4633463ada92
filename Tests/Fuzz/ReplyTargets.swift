@testable import AlmanacBooks
@testable import AlmanacCore
@testable import AlmanacStore
@testable import AlmanacWeather
@testable import HTTP
@testable import JSON
@testable import JSONSchema

func fuzzBookReplies(_ bytes: [UInt8]) throws {
  _ = FileType(head: bytes)?.isPlaceholder(head: bytes)
  let (json, isbn) = (try JSON(parsing: bytes), try ISBN("9780140449266"))
  let search = BookSearch(
    query: "dumas", title: nil, author: nil, isbn: nil, window: Window(limit: 20, offset: 0))
  for provider: any BookProvider in [OpenLibrary(isIdentified: true), GoogleBooks(key: "key")] {
    _ = provider.failure(for: HTTPReply(status: 403, body: bytes))
    let found = (try? provider.results(of: search, in: json).items) ?? []
    for book in found + [try? provider.book(isbn, in: json)].compactMap(\.self) {
      let sentBack = try? Schema.bookInfo.decode(Schema.bookInfo.encode(book))
      require(sentBack != nil, "addBook takes whatever a service gave")
      require(book.fileURL == nil, "A service never points at a file")
      require(book.coverURL.map { WebAddress($0) != nil } ?? true, "A cover is on the web")
    }
  }
}

func fuzzWeatherReplies(_ bytes: [UInt8]) throws {
  let json = try JSON(parsing: bytes)
  let now = Instant(unixSeconds: 1_773_489_600)
  let options = Forecast.Options(
    units: .imperial, language: "en", dateFormat: nil, hours: 3, days: 2)
  var place = Place()
  (place.name, place.countryCode, place.latitude) = ("London", "GB", 51.5)
  for provider: any WeatherProvider in [OpenMeteo(key: nil), OpenWeatherMap(key: "key")] {
    if let candidates = try? provider.candidates(in: json, language: "en"),
      let query = PlaceQuery("London, UK")
    {
      _ = try? Ranking(candidates, for: query, languages: ["en"]).choice()
      for candidate in candidates {
        let sentBack = try? Schema.place.decode(Schema.place.encode(candidate.place))
        require(sentBack != nil, "addCity takes whatever a service gave")
      }
    }
    guard let outlook = try? provider.outlook(in: json, for: place) else { continue }
    let report = Report(provider: provider, outlook: outlook, fetchedAt: now)
    let forecast = Forecast(report, for: City(place: place), options: options, now: now)
    require((try? JSON(parsing: Schema.forecast.encode(forecast).bytes)) != nil, "It is JSON")
  }
}
