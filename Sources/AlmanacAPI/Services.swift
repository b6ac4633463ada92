import AlmanacBooks
import AlmanacCore
import AlmanacStore
import AlmanacWeather
import HTTP
import JSONRPC

/// What the methods work with.
package final class Services: Sendable {
  let store: Store
  let cacheFolder: String
  let clock: WallClock
  let web: Web
  let answers: AnswerCache
  let environment: Environment
  let finder: BookFinder
  let attachments: Attachments
  let geocoder: Geocoder
  let forecaster: Forecaster

  // Each lane has the connection of the same name in `store`.
  let booksLane = Lane("books")
  let citiesLane = Lane("cities")
  /// Lets a lookup read its defaults in order without waiting behind a slow `addBook` or `addCity`.
  let settingsLane = Lane("settings")

  package init(
    store: Store, cacheFolder: String, clock: WallClock, web: Web, answers: AnswerCache,
    environment: Environment
  ) {
    self.store = store
    self.cacheFolder = cacheFolder
    self.clock = clock
    self.web = web
    self.answers = answers
    self.environment = environment
    finder = BookFinder(
      web: web, cache: answers, clock: clock, googleKey: environment["GOOGLE_BOOKS_API_KEY"],
      hasContact: environment.contact != nil)
    attachments = Attachments(
      web: web, store: store, cacheFolder: cacheFolder, answers: answers, clock: clock)
    let weather = WeatherSources(web: web, answers: answers, clock: clock) { environment[$0] }
    (geocoder, forecaster) = (Geocoder(weather), Forecaster(weather))
  }

  /// Every method, in the order of the reference.
  package var methods: [Method] {
    lookupMethods + libraryMethods + attachmentMethods + noteMethods + exchangeMethods
      + cityMethods + forecastMethods + generalMethods
  }

  /// The settings as they are after every request sent before `call`, which needs a turn in
  /// `settingsLane`.
  func settings(for call: Call) async throws -> Settings {
    try await call.inTurn(settingsLane) { try self.store.settings.read(Settings.init) }
  }

  /// For work that waits for, and holds up, everything else. It uses `store.books`.
  func holdingEveryLane<Result>(
    _ run: @escaping @Sendable (Call) throws -> Result
  ) -> Handler<Result> {
    .inTurn(booksLane, alsoHolding: [citiesLane, settingsLane], run)
  }
}
