import Basics
import JSON

let measure = Schema.number.nullable

/// Sources overshoot: a humidity of 101 has been seen.
private let percentage = Schema.integer(0...100).nullable.map(
  decode: { $0.map(Double.init) },
  encode: { (value: Double?) in value.flatMap { Int(exactly: min(max($0, 0), 100).rounded()) } })

private let bearing = Schema.integer(0...360).nullable.map(
  decode: { $0.map(Double.init) },
  encode: { (value: Double?) in
    value.flatMap { (0...360).contains($0) ? Int(exactly: $0.rounded()) : nil }
  })

func isoText(format: String) -> Schema<String> {
  Schema(
    ["type": "string", "format": .string(format)], expected: "an ISO 8601 \(format)",
    decode: \.string, encode: JSON.string)
}

extension Schema where Value == Forecast {
  package static let forecast = object([
    Field("city", .city, "The city; its id is null when it is not saved.") { $0.city },
    Field("source", .weatherProvider, "Who answered.") { $0.report.source.id },
    Field("attribution", .attribution, "To be shown with the forecast.") {
      $0.report.source.credit
    },
    Field("fetchedAt", .instant, "When the source was asked.") { $0.report.fetchedAt },
    Field("stale", .boolean, "True when no source answered and this is an older forecast.") {
      $0.report.isStale
    },
    Field("units", .symbols, "The symbols of the units used.") { $0.units },
    Field("current", .reading, "The latest reading.") { $0.current },
    Field(
      "now", Schema<Forecast.Reading>.reading.nullable,
      "What to show as the present: `current` when fresh, else the step for this hour, else null."
    ) { $0.now },
    Field("hours", .array(.reading), "From now on: hourly, or as far apart as the source's steps.")
    {
      $0.hours
    },
    Field("days", .array(.day), "From the city's today on.") { $0.days },
    Field("alerts", Schema<Extra<Alerts>>.alerts.nullable, "Null unless `include` has it.") {
      $0.alerts
    },
    Field("air", Schema<Extra<Air.Rated>>.air.nullable, "Null unless `include` has it.") { $0.air },
    Field("minutes", Schema<Extra<Minutes>>.minutes.nullable, "Null unless `include` has it.") {
      $0.minutes
    },
  ]).named("Forecast", "All that a city's weather page shows. A value the source lacks is null.")
}

extension Schema where Value == String {
  /// A source that answered, which `auto` never is.
  fileprivate static let weatherProvider = oneOf(WeatherSources.all.map(\.id))
}

extension Schema where Value == UnitSet {
  fileprivate static let symbols = object([
    Field("temperature", .string, "°C or °F; also of `dewPoint`.") { $0.temperature.symbol },
    Field("windSpeed", .string, "km/h, m/s, mph, kn or Bft; also of `windGust`.") {
      $0.speed.symbol
    },
    Field("precipitation", .string, "mm or in.") { $0.precipitation.symbol },
    Field("precipitationRate", .string, "mm/h or in/h.") { $0.precipitationRate.symbol },
    Field("snowfall", .string, "cm or in.") { $0.snowfall.symbol },
    Field("pressure", .string, "hPa, kPa, inHg or mmHg.") { $0.pressure.symbol },
    Field("visibility", .string, "km or mi.") { $0.visibility.symbol },
  ])
}

extension Schema where Value == Moon {
  fileprivate static let moon = object([
    Field("phase", .choice, "New, full and the quarters last one day each.") { $0.phase },
    Field("illumination", .integer(0...100), "The percentage of its disc that is lit at noon.") {
      Int(exactly: $0.illumination.rounded()) ?? 0
    },
    Field("icon", .string, "An emoji, as seen from the city's hemisphere.") { $0.icon },
  ]).named("Moon", "The moon on one day.")
}

extension Schema where Value == Condition {
  fileprivate static let condition = choice.named("Condition", "A kind of weather.")
}

extension Schema where Value == Forecast.Reading {
  fileprivate static let reading = object([
    Field("time", isoText(format: "date-time"), "With the city's offset at that instant.") {
      $0.time
    },
    Field("timeText", .string, "The city's time, in the reader's language.") { $0.timeText },
    Field("condition", .condition, "The kind of weather.") { $0.sample.sky.condition },
    Field("description", .string, "The weather in the reader's language.") {
      $0.description
    },
    Field("icon", .string, "An emoji.") { $0.sample.sky.icon(isDay: $0.sample.isDay) },
    Field("background", .string, "The condition, then \"-day\" or \"-night\".") {
      $0.sample.sky.condition.rawValue + ($0.sample.isDay ? "-day" : "-night")
    },
    Field("isDay", .boolean, "Whether the sun is up.") { $0.sample.isDay },
    Field("temperature", measure, "Of the air.") {
      $0.units.temperature($0.sample.temperature)
    },
    Field("feelsLike", measure, "The temperature allowing for wind and humidity.") {
      $0.units.temperature($0.sample.feelsLike)
    },
    Field("humidity", percentage, "Relative, in percent.") { $0.sample.humidity },
    Field("windSpeed", measure, "The mean, not gusts.") {
      $0.units.speed($0.sample.windSpeed)
    },
    Field("windDirection", bearing, "Where the wind comes from, in degrees from north.") {
      $0.sample.windDirection
    },
    Field("precipitation", measure, "Rain and melted snow in the step that ends at `time`.") {
      $0.units.precipitation($0.sample.precipitation)
    },
    Field("precipitationChance", percentage, "In percent.") { $0.sample.precipitationChance },
    Field("precipitationRate", measure, "`precipitation` per hour, whatever the step's length.") {
      $0.units.precipitationRate($0.sample.precipitationPerHour)
    },
    Field("windGust", measure, "The strongest gust.") { $0.units.speed($0.details.windGust) },
    Field("pressure", measure, "At sea level.") { $0.units.pressure($0.details.pressure) },
    Field("uvIndex", measure, "From MET Norway, as under a clear sky.") {
      $0.details.uvIndex?.rounded(toPlaces: 1)
    },
    Field("visibility", measure, "How far one can see.") {
      $0.units.visibility($0.details.visibility)
    },
    Field("dewPoint", measure, "A temperature.") { $0.units.temperature($0.details.dewPoint) },
    Field("cloudCover", percentage, "In percent of the sky.") { $0.details.cloudCover },
  ]).named("Reading", "The weather at one moment.")
}

extension Schema where Value == Forecast.Day {
  private static let sunTime = isoText(format: "date-time").nullable

  fileprivate static let day = object([
    Field("date", isoText(format: "date"), "On the city's calendar.") { $0.outlook.date.iso8601 },
    Field("dateText", .string, "The date in the reader's language.") { $0.dateText },
    Field("condition", .condition, "Judged on the daylight hours.") { $0.sky.condition },
    Field("description", .string, "The weather in the reader's language.") {
      $0.description
    },
    Field("icon", .string, "An emoji.") { $0.sky.icon(isDay: $0.hasSun) },
    Field("low", measure, "The lowest temperature.") {
      $0.units.temperature($0.outlook.low)
    },
    Field("high", measure, "The highest temperature.") {
      $0.units.temperature($0.outlook.high)
    },
    Field("precipitation", measure, "The day's rain and melted snow.") {
      $0.units.precipitation($0.outlook.precipitation)
    },
    Field("precipitationChance", percentage, "The highest of the day, in percent.") {
      $0.outlook.precipitationChance
    },
    Field("sunrise", sunTime, "Null in polar day and night.") { $0.sunrise },
    Field("sunset", sunTime, "Null in polar day and night.") { $0.sunset },
    Field("partial", .boolean, "True when the values cover only part of the day.") {
      $0.outlook.isPartial
    },
    Field("uvIndex", measure, "The highest of the day.") {
      $0.details.uvIndex?.rounded(toPlaces: 1)
    },
    Field("windGust", measure, "The strongest of the day.") { $0.units.speed($0.details.windGust) },
    Field("snowfall", measure, "The depth of new snow.") { $0.units.snowfall($0.details.snowfall) },
    Field("moon", .moon, "Worked out, not the source's.") { $0.moon },
  ]).named("Day", "The weather of one of the city's days.")
}
