import Basics

/// All that a source says about a place, in °C, km/h and mm, and in no language.
struct Outlook: Sendable {
  let zone: Zone
  let current: Sample?
  let steps: [Sample]
  let days: [DayOutlook]
  /// The name of `zone`, if it is known and no guess.
  var zoneName: String?
  /// The country that the source puts the place in.
  var countryCode: String?
  /// What was asked for. Nil for a source that always sends all that it has.
  var scope: ForecastScope?

  func covers(_ wanted: ForecastScope) -> Bool { scope.map { $0.union(wanted) == $0 } ?? true }

  /// The step of the hour that `time` is in. Where steps are hours apart, the nearest.
  func step(at time: Instant) -> Sample? {
    steps.first { (0..<3600).contains(time - $0.time) }
      ?? steps.filter { abs(time - $0.time) < $0.seconds }
      .min { abs(time - $0.time) < abs(time - $1.time) }
  }

  /// The sun's times for `date`, from whichever day holds them: across the date line, as in Apia,
  /// Open-Meteo gives each day the next day's times. Failing that, the times are worked out.
  func daylight(on date: CalendarDay, at place: Place) -> Daylight {
    days.first { $0.daylight.middle.map(zone.day) == date }?.daylight
      ?? Sun.daylight(around: zone.start(of: date).adding(seconds: 43_200), over: place)
  }
}

/// The weather at one moment.
struct Sample: Sendable {
  struct Details: Sendable {
    var windGust: Double?
    /// At sea level, in hPa.
    var pressure: Double?
    var uvIndex: Double?
    /// In metres.
    var visibility: Double?
    var dewPoint: Double?
    var cloudCover: Double?
  }

  let time: Instant
  let sky: Sky
  let isDay: Bool
  /// The length of the period that ends at `time`, which sums, chances and extremes are for.
  let seconds: Int
  var temperature: Double?
  var feelsLike: Double?
  var humidity: Double?
  var windSpeed: Double?
  var windDirection: Double?
  var precipitation: Double?
  var precipitationChance: Double?
  /// The snow's depth, not the water in it.
  var snowfall: Double?
  /// The lowest and highest temperature of a period too long to judge by its ends.
  var extremes: [Double] = []
  var details = Details()

  var precipitationPerHour: Double? { precipitation.map { $0 * 3600 / Double(seconds) } }
}

struct DayOutlook: Sendable {
  struct Details: Sendable {
    var uvIndex: Double?
    var windGust: Double?
    var snowfall: Double?

    /// With the highest values of the day's steps, where the source gives none for the day.
    func completed(from steps: [Sample]) -> Details {
      let uvIndices = steps.compactMap(\.details.uvIndex)
      return Details(
        // Values that end before noon would understate the day's UV index.
        uvIndex: uvIndex ?? (uvIndices.count == steps.count ? uvIndices.max() : nil),
        windGust: windGust ?? steps.compactMap(\.details.windGust).max(), snowfall: snowfall)
    }
  }

  let date: CalendarDay
  /// For a day with no steps to judge it by.
  let sky: Sky
  let low: Double?
  let high: Double?
  let precipitation: Double?
  let precipitationChance: Double?
  var daylight = Daylight()
  var details = Details()
  var isPartial = false
}

struct Daylight: Sendable {
  private(set) var sunrise: Instant?
  private(set) var sunset: Instant?

  /// In polar night and day the sources send zeros, the same time twice, or times a day apart.
  init(sunrise: Instant? = nil, sunset: Instant? = nil) {
    if let sunrise, let sunset, sunrise == sunset || sunset - sunrise >= 86_400 { return }
    self.sunrise = sunrise == .epoch ? nil : sunrise
    self.sunset = sunset == .epoch ? nil : sunset
  }

  /// The middle dates the daylight, as near the poles sunrise or sunset may be beyond midnight.
  fileprivate var middle: Instant? {
    guard let sunrise, let sunset else { return nil }
    return sunrise.adding(seconds: (sunset - sunrise) / 2)
  }
}
