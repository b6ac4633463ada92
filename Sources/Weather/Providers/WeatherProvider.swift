import JSON
import Networking

/// A source of forecasts, as pure functions that make requests and read replies. Retries, caching
/// and the clock live outside it.
protocol WeatherProvider: Sendable {
  static var source: Source { get }
  init(_ environment: Environment)

  /// Whether `auto` asks it before the others, as the user has chosen it by setting its key.
  var isPreferred: Bool { get }
  /// False for a source whose replies say nothing of the local time.
  var knowsLocalTime: Bool { get }

  func forecastFeed(_ scope: ForecastScope) -> Feed
  func outlook(in answer: JSON, for place: Place) throws -> Outlook
}

extension WeatherProvider {
  var source: Source { Self.source }
  var isPreferred: Bool { false }
  var knowsLocalTime: Bool { true }
}

/// How much to ask of a source that counts a larger forecast as more calls.
struct ForecastScope: Sendable, Equatable {
  static let usualDays = 14

  var isLong = false
  var hasDetails = false

  func union(_ other: ForecastScope) -> ForecastScope {
    ForecastScope(isLong: isLong || other.isLong, hasDetails: hasDetails || other.hasDetails)
  }
}
