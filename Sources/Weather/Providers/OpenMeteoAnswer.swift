import Basics
import JSON
import Networking

/// Reads Open-Meteo's forecast for one place. It knows the older names too, since a self-hosted
/// server may be of any age.
struct OpenMeteoAnswer {
  private let json: JSON
  private let service: WebService

  init(_ json: JSON, service: WebService) {
    self.json = json
    self.service = service
  }

  func outlook(for place: Place) throws -> Outlook {
    let now = try block(json["current"].isNull ? "current_weather" : "current")
    let current = try samples(in: now, seconds: 900, at: place).first
    let steps = try samples(in: block("hourly"), seconds: 3600, at: place)
    let days = try days()
    guard !(current == nil && steps.isEmpty && days.isEmpty) else {
      throw service.unusableReply("no forecast in it")
    }
    let name =
      [place.timeZone, json["timezone"].string].first { $0.flatMap(Zone.init(ianaName:)) != nil }
      ?? nil
    return Outlook(
      zone: name.flatMap(Zone.init(ianaName:))
        ?? Zone(guessedFor: place, utcOffset: now.utcOffset, at: current?.time),
      current: current, steps: steps, days: days, zoneName: name)
  }

  private func block(_ name: String) throws -> OpenMeteoBlock {
    try OpenMeteoBlock(name, in: json, service: service)
  }

  /// `seconds` is the period of a sum, unless the block states another.
  private func samples(in block: OpenMeteoBlock, seconds: Int, at place: Place) throws -> [Sample] {
    let codes = try block.numbers("weather_code", "weathercode")
    let daylight = try block.numbers("is_day")
    let temperatures = try block.numbers("temperature_2m", "temperature")
    let feelsLike = try block.numbers("apparent_temperature")
    let humidity = try block.numbers("relative_humidity_2m", "relativehumidity_2m")
    let speeds = try block.numbers("wind_speed_10m", "windspeed_10m", "windspeed")
    let directions = try block.numbers("wind_direction_10m", "winddirection_10m", "winddirection")
    let precipitation = try block.numbers("precipitation")
    let chances = try block.numbers("precipitation_probability")
    let intervals = try block.numbers("interval").map { $0.flatMap { Int(exactly: $0) } }
    let details = try details(in: block)
    return try block.times().enumerated().map { row, time in
      Sample(
        time: time, sky: Sky(wmoCode: codes[row]),
        isDay: daylight[row].map { $0 != 0 } ?? Sun(at: time).isUp(over: place),
        seconds: intervals[row].flatMap { (1...86_400).contains($0) ? $0 : nil } ?? seconds,
        temperature: temperatures[row], feelsLike: feelsLike[row], humidity: humidity[row],
        windSpeed: speeds[row], windDirection: directions[row], precipitation: precipitation[row],
        precipitationChance: chances[row], details: details[row])
    }
  }

  private func details(in block: OpenMeteoBlock) throws -> [Sample.Details] {
    let gusts = try block.numbers("wind_gusts_10m", "windgusts_10m")
    let pressure = try block.numbers("pressure_msl")
    let uvIndex = try block.numbers("uv_index")
    let visibility = try block.numbers("visibility")
    let dewPoints = try block.numbers("dew_point_2m", "dewpoint_2m")
    let clouds = try block.numbers("cloud_cover", "cloudcover")
    return gusts.indices.map { row in
      Sample.Details(
        windGust: gusts[row], pressure: pressure[row], uvIndex: uvIndex[row],
        visibility: visibility[row], dewPoint: dewPoints[row], cloudCover: clouds[row])
    }
  }

  private func days() throws -> [DayOutlook] {
    let block = try block("daily")
    let codes = try block.numbers("weather_code", "weathercode")
    let lows = try block.numbers("temperature_2m_min")
    let highs = try block.numbers("temperature_2m_max")
    let precipitation = try block.numbers("precipitation_sum")
    let chances = try block.numbers("precipitation_probability_max")
    let uvIndex = try block.numbers("uv_index_max")
    let gusts = try block.numbers("wind_gusts_10m_max", "windgusts_10m_max")
    let snowfall = try block.numbers("snowfall_sum")
    let sunrises = try block.instants("sunrise")
    let sunsets = try block.instants("sunset")
    return try block.times().enumerated().map { row, midnight in
      // The reply's own offset gives the date: after a clock change, its midnight is 23:00 of the day
      // before in the real zone.
      DayOutlook(
        date: midnight.adding(seconds: block.utcOffset).day, sky: Sky(wmoCode: codes[row]),
        low: lows[row], high: highs[row], precipitation: precipitation[row],
        precipitationChance: chances[row],
        daylight: Daylight(sunrise: sunrises[row], sunset: sunsets[row]),
        details: .init(uvIndex: uvIndex[row], windGust: gusts[row], snowfall: snowfall[row]))
    }
  }
}

extension Sky {
  fileprivate init(wmoCode code: Double?) {
    self =
      switch code {
      case 0: .clear
      case 1: .mostlyClear
      case 2: .partlyCloudy
      case 3: .overcast
      case 45: .fog
      case 48: .freezingFog
      case 51: .lightDrizzle
      case 53: .drizzle
      case 55: .heavyDrizzle
      case 56, 57: .freezingDrizzle
      case 61: .lightRain
      case 63: .rain
      case 65: .heavyRain
      case 66, 67: .freezingRain
      case 71: .lightSnow
      case 73: .snow
      case 75: .heavySnow
      case 77: .snowGrains
      case 80: .lightShowers
      case 81: .showers
      case 82: .heavyShowers
      case 85, 86: .snowShowers
      case 95: .thunderstorm
      case 96, 99: .thunderstormWithHail
      default: .unknown
      }
  }
}
