import Basics

/// What falls in a quarter of an hour, in mm.
struct Quarter: Sendable {
  static let seconds = 900

  let end: Instant
  let precipitation: Double?
  var isSnow = false

  fileprivate var isWet: Bool { precipitation ?? 0 > 0 }
}

/// The next two hours' rain, as one reader wants it.
struct Minutes: Sendable {
  struct Step: Sendable {
    let time: String
    let timeText: String
    let precipitation: Double?
    let precipitationRate: Double?
  }

  static let count = 8

  let steps: [Step]
  let summary: String?

  init(_ quarters: [Quarter], in zone: Zone, options: Forecast.Options, now: Instant) {
    let ahead = quarters.filter { (1...Self.count * Quarter.seconds).contains($0.end - now) }
    let texts = DateTexts(language: options.language, zone: zone)
    steps = ahead.map { quarter in
      Step(
        time: zone.iso8601(quarter.end), timeText: texts.time(quarter.end),
        precipitation: options.units.precipitation(quarter.precipitation),
        precipitationRate: options.units.precipitationRate(quarter.precipitation.map { $0 * 4 }))
    }
    // A value that is missing is not a dry quarter, so the sentence ends before it.
    let known = ahead.prefix { $0.precipitation != nil }
    summary = Self.summary(of: known, phrasebook(for: options.language), texts)
  }

  private static func summary(
    of quarters: some BidirectionalCollection<Quarter>, _ words: any Phrasebook, _ texts: DateTexts
  ) -> String? {
    guard let first = quarters.first, let last = quarters.last else { return nil }
    guard let wet = quarters.first(where: \.isWet) else {
      return words.dry(untilAtLeast: texts.time(last.end))
    }
    let kind = wet.isSnow ? words.snow : words.rain
    guard let change = quarters.first(where: { $0.isWet != first.isWet }) else {
      return words.falling(kind, untilAtLeast: texts.time(last.end))
    }
    let time = texts.time(change.end.adding(seconds: -Quarter.seconds))
    return first.isWet ? words.falling(kind, until: time) : words.falling(kind, from: time)
  }
}
