import Basics

/// A report as one reader wants it now: cut to length, in their units and their language. A class,
/// since every request that waits would otherwise hold room for several copies.
package final class Forecast: Sendable {
  /// What a forecast has only when it is asked for.
  package enum Part: String, Sendable, CaseIterable { case details, alerts, air, minutes }

  package struct Options: Sendable {
    let units: UnitSet
    let language: String
    let dateFormat: String?
    let hours: Int
    let days: Int
    let parts: Set<Part>

    package init(
      units: UnitSet, language: String, dateFormat: String?, hours: Int, days: Int,
      parts: Set<Part>
    ) {
      self.units = units
      self.language = language
      self.dateFormat = dateFormat
      self.hours = hours
      self.days = days
      self.parts = parts
    }

    /// A forecast starts at the last midnight, which may be almost a day ago.
    var scope: ForecastScope {
      ForecastScope(
        isLong: days > ForecastScope.usualDays || hours > (ForecastScope.usualDays - 1) * 24,
        hasDetails: parts.contains(.details))
    }
  }

  struct Reading: Sendable {
    let sample: Sample
    let details: Sample.Details
    let units: UnitSet
    let time: String
    let timeText: String
    let description: String
  }

  struct Day: Sendable {
    let outlook: DayOutlook
    let details: DayOutlook.Details
    let units: UnitSet
    let dateText: String
    let sky: Sky
    let description: String
    let hasSun: Bool
    let sunrise: String?
    let sunset: String?
    let moon: Moon
  }

  let city: City
  let report: Report
  let units: UnitSet
  let current: Reading
  let now: Reading?
  let hours: [Reading]
  let days: [Day]
  let alerts: Extra<Alerts>?
  let air: Extra<Air.Rated>?
  let minutes: Extra<Minutes>?

  init(
    _ report: Report, for city: City, options: Options, now: Instant, alerts: Extra<Alerts>? = nil,
    air: Extra<Air.Rated>? = nil, minutes: Extra<Minutes>? = nil
  ) {
    (self.alerts, self.air, self.minutes) = (alerts, air, minutes)
    let outlook = report.outlook
    let zone = report.outlook.zone
    let units = options.units
    self.city = city
    self.report = report
    self.units = units
    let texts = DateTexts(language: options.language, zone: zone)
    let words = phrasebook(for: options.language)
    // Details that cost quota are left out even when cached, so a reply does not depend on earlier
    // requests.
    let showsDetails = outlook.scope == nil || options.parts.contains(.details)
    let today = zone.day(at: now)
    func reading(_ sample: Sample, _ timeText: String) -> Reading {
      Reading(
        sample: sample, details: showsDetails ? sample.details : .init(), units: units,
        time: zone.iso8601(sample.time), timeText: timeText,
        description: words.description(of: sample.sky))
    }

    let latest = report.latestSample(at: city.place, now: now)
    // A reading from another day shows its date, or it would be taken for today's.
    let usualText = zone.day(at: latest.time) == today ? texts.time : texts.dateAndTime
    current = reading(
      latest,
      options.dateFormat.map { texts.text(latest.time, pattern: $0) } ?? usualText(latest.time))

    self.now =
      report.isRecent(at: now)
      ? current : outlook.step(at: now).map { reading($0, texts.time($0.time)) }

    hours = outlook.steps.filter { $0.time >= now && ($0.time - now) / 3600 < options.hours }
      .map { reading($0, texts.time($0.time)) }

    let stepsByDate = Dictionary(grouping: outlook.steps) { zone.day(at: $0.time) }
    days = outlook.days.filter { $0.date >= today }.prefix(options.days).map { day in
      let steps = stepsByDate[day.date] ?? []
      let sky = Sky.summarizing(steps) ?? day.sky
      let daylight =
        outlook.daylight(on: day.date, at: city.place)
      return Day(
        outlook: day, details: showsDetails ? day.details.completed(from: steps) : .init(),
        units: units, dateText: texts.date(day.date), sky: sky,
        description: words.description(of: sky),
        hasSun: daylight.sunrise != nil || Sun(at: day.date.start).rises(over: city.place),
        sunrise: daylight.sunrise.map(zone.iso8601), sunset: daylight.sunset.map(zone.iso8601),
        moon: Moon(on: day.date, in: zone, latitude: city.place.latitude))
    }
  }
}

extension Report {
  /// A refresh that fails makes a report stale, however new it is.
  fileprivate func isRecent(at now: Instant) -> Bool {
    !isStale || (0..<Reporter.secondsFresh).contains(now - fetchedAt)
  }

  /// The current reading; failing that the last step at which the report held, or no values.
  fileprivate func latestSample(at place: Place, now: Instant) -> Sample {
    outlook.current ?? outlook.step(at: isRecent(at: now) ? now : fetchedAt)
      ?? Sample(
        time: fetchedAt, sky: .unknown, isDay: Sun(at: fetchedAt).isUp(over: place), seconds: 3600)
  }
}
