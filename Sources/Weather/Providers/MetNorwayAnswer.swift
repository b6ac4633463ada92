import Basics
import JSON

/// Reads MET Norway's steps, which are hourly and then six-hourly, and have no zone or days.
struct MetNorwayAnswer {
  private typealias Entry = (time: Instant, data: JSON)

  let json: JSON

  func outlook(for place: Place) -> Outlook? {
    let series = json["properties"]["timeseries"].array ?? []
    let entries: [Entry] = series.compactMap { entry in
      entry["time"].instant.map { ($0, entry["data"]) }
    }
    guard let first = entries.first, entries.count == series.count else { return nil }
    let steps = zip([nil] + entries.map(Optional.some), entries).map {
      sample(of: $1, after: $0, at: place)
    }
    let zone =
      place.timeZone.flatMap(Zone.init(ianaName:))
      ?? Zone(nearestTo: place, at: first.time)
    return Outlook(
      zone: zone, current: nil, steps: steps, days: DaySummary(zone: zone).days(of: steps),
      zoneName: place.timeZone)
  }

  /// MET Norway's sums are for the period after a step and ours for the period before, so the sums
  /// come from `previous`. Its periods overlap, and only the period that ends at this step is
  /// taken.
  private func sample(of entry: Entry, after previous: Entry?, at place: Place) -> Sample {
    let gap = previous.map { entry.time - $0.time } ?? 0
    let isPeriod = [3600, 6 * 3600, 12 * 3600].contains(gap)
    let before = isPeriod ? previous?.data["next_\(gap / 3600)_hours"] ?? .null : .null
    let ahead = ["next_1_hours", "next_6_hours", "next_12_hours"].map { entry.data[$0] }
    let symbol = (ahead + [before]).lazy.compactMap { $0["summary"]["symbol_code"].string }.first
    let instant = entry.data["instant"]["details"]
    let sums = before["details"]
    return Sample(
      time: entry.time, sky: Sky(metNorwaySymbol: symbol ?? ""),
      isDay: Sun(at: entry.time).isUp(over: place), seconds: isPeriod ? gap : 3600,
      temperature: instant["air_temperature"].double, humidity: instant["relative_humidity"].double,
      windSpeed: instant["wind_speed"].double?.fromMetresPerSecond,
      windDirection: instant["wind_from_direction"].double,
      precipitation: sums["precipitation_amount"].double,
      precipitationChance: sums["probability_of_precipitation"].double,
      extremes: ["air_temperature_min", "air_temperature_max"].compactMap { sums[$0].double },
      details: Sample.Details(
        windGust: instant["wind_speed_of_gust"].double?.fromMetresPerSecond,
        pressure: instant["air_pressure_at_sea_level"].double,
        uvIndex: instant["ultraviolet_index_clear_sky"].double,
        dewPoint: instant["dew_point_temperature"].double,
        cloudCover: instant["cloud_area_fraction"].double))
  }
}

extension Sky {
  init(metNorwaySymbol symbol: String) {
    let name = symbol.prefix { $0 != "_" }
    self =
      switch name {
      case _ where name.hasSuffix("thunder"): .thunderstorm
      case "clearsky": .clear
      case "fair": .mostlyClear
      case "partlycloudy": .partlyCloudy
      case "cloudy": .overcast
      case "fog": .fog
      case "lightrain": .lightRain
      case "rain": .rain
      case "heavyrain": .heavyRain
      case "lightrainshowers": .lightShowers
      case "rainshowers": .showers
      case "heavyrainshowers": .heavyShowers
      case "lightsnow": .lightSnow
      case "snow": .snow
      case "heavysnow", "heavysnowshowers": .heavySnow
      case "lightsnowshowers", "snowshowers": .snowShowers
      case _ where name.hasSuffix("sleet") || name.hasSuffix("sleetshowers"): .sleet
      default: .unknown
      }
  }
}
