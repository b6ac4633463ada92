import Basics
import JSON

/// Reads OpenWeatherMap's current weather and its three-hour slots, which have no daily summary.
struct OpenWeatherMapAnswer {
  /// OpenWeatherMap gives snow as its water content. This is the ratio that Open-Meteo uses.
  private static let snowDepthPerWater = 7.0

  let weather: JSON
  let forecast: JSON

  func outlook(for place: Place) -> Outlook? {
    let steps = (forecast["list"].array ?? []).compactMap { sample(in: $0, hours: 3, at: place) }
    guard let current = sample(in: weather, hours: 1, at: place), !steps.isEmpty else { return nil }
    let countryCode = [weather["sys"], forecast["city"]].lazy.compactMap {
      try? Schema.countryCode.decode($0["country"])
    }.first
    let zone = zone(of: place, countryCode: countryCode, at: current.time)
    // Each reply has the sun's times for one day, which is not always the city's today.
    let daylights = [weather["sys"], forecast["city"]].map { json in
      Daylight(
        sunrise: json["sunrise"].int.map(Instant.init(unixSeconds:)),
        sunset: json["sunset"].int.map(Instant.init(unixSeconds:)))
    }
    // `temp_min` and `temp_max` are the spread across the city, not across the day.
    let days = DaySummary(zone: zone).days(of: steps, current: current).map { day in
      var day = day
      day.daylight = daylights.first { $0.sunrise.map(zone.day) == day.date } ?? Daylight()
      return day
    }
    return Outlook(zone: zone, current: current, steps: steps, days: days, countryCode: countryCode)
  }

  private func zone(of place: Place, countryCode: String?, at time: Instant) -> Zone {
    if let zone = place.timeZone.flatMap(Zone.init(ianaName:)) { return zone }
    if let offset = weather["timezone"].int ?? forecast["city"]["timezone"].int {
      return Zone(guessedFor: place, utcOffset: offset, at: time)
    }
    var place = place
    place.countryCode = place.countryCode ?? countryCode
    return Zone(nearestTo: place, at: time)
  }

  private func sample(in json: JSON, hours: Int, at place: Place) -> Sample? {
    guard let time = json["dt"].int.map(Instant.init(unixSeconds:)), json["main"].members != nil
    else { return nil }
    let main = json["main"]
    let wind = json["wind"]
    let sky = json["weather"].array?.first ?? .null
    let partOfDay = (json["sys"]["pod"].string ?? sky["icon"].string)?.last
    // `rain` and `snow` are left out when nothing falls, so here absent does mean zero.
    let rain = json["rain"]
    let snow = json["snow"]
    func amount(_ json: JSON) -> Double { json["3h"].double ?? json["1h"].double ?? 0 }
    let isOfThreeHours = !rain["3h"].isNull || !snow["3h"].isNull
    return Sample(
      time: time, sky: Sky(openWeatherMapID: sky["id"].int ?? 0),
      isDay: partOfDay.map { $0 == "d" } ?? Sun(at: time).isUp(over: place),
      seconds: (isOfThreeHours ? 3 : hours) * 3600,
      temperature: celsius(main["temp"]), feelsLike: celsius(main["feels_like"]),
      humidity: main["humidity"].double,
      windSpeed: wind["speed"].double?.fromMetresPerSecond,
      windDirection: wind["deg"].double, precipitation: amount(rain) + amount(snow),
      precipitationChance: json["pop"].double.map { $0 * 100 },
      snowfall: amount(snow) * Self.snowDepthPerWater,
      details: Sample.Details(
        windGust: wind["gust"].double?.fromMetresPerSecond,
        // In older replies `pressure` is the pressure at the ground.
        pressure: main["sea_level"].double ?? main["pressure"].double,
        visibility: json["visibility"].double, dewPoint: celsius(main["dew_point"]),
        cloudCover: json["clouds"]["all"].double))
  }

  /// The reply never names its units, and is in kelvin if a mirror drops `units`. No weather on
  /// Earth is 150 on either scale.
  private func celsius(_ json: JSON) -> Double? { json.double.map { $0 > 150 ? $0 - 273.15 : $0 } }
}

extension Sky {
  fileprivate init(openWeatherMapID id: Int) {
    self =
      switch id {
      case 200...202, 210...212, 221, 230...232: .thunderstorm
      case 300, 310: .lightDrizzle
      case 301, 311, 313, 321: .drizzle
      case 302, 312, 314: .heavyDrizzle
      case 500: .lightRain
      case 501: .rain
      case 502...504: .heavyRain
      case 511: .freezingRain
      case 520: .lightShowers
      case 521, 531: .showers
      case 522: .heavyShowers
      case 600: .lightSnow
      case 601: .snow
      case 602: .heavySnow
      case 611...613, 615, 616: .sleet
      case 620...622: .snowShowers
      case 701: .mist
      case 711: .smoke
      case 721: .haze
      case 731, 751, 761: .dust
      case 741: .fog
      case 762: .volcanicAsh
      case 771: .squalls
      case 781, 900: .tornado
      case 800: .clear
      case 801: .mostlyClear
      case 802: .partlyCloudy
      case 803: .mostlyCloudy
      case 804: .overcast
      case 901, 902, 906, 958...962: .severeStorm
      default: .unknown
      }
  }
}
