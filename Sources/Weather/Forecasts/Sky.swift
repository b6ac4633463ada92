/// The kinds of weather that a client can draw.
enum Condition: String, Sendable, CaseIterable {
  case clear, partlyCloudy, cloudy, fog, haze, drizzle, rain, freezingRain, sleet, snow
  case thunderstorm, extreme, unknown
}

/// The weather as finely as it is described, from the mildest to the worst.
enum Sky: Sendable, Comparable, CaseIterable {
  case unknown
  case clear, mostlyClear, partlyCloudy, mostlyCloudy, overcast
  case haze, smoke, dust, mist, fog, freezingFog
  case lightDrizzle, drizzle, heavyDrizzle
  case lightShowers, lightRain, showers, rain, heavyShowers, heavyRain
  case sleet, snowGrains, lightSnow, snowShowers, snow, heavySnow
  case freezingDrizzle, freezingRain, thunderstorm, thunderstormWithHail
  case squalls, volcanicAsh, severeStorm, tornado

  var condition: Condition {
    switch self {
    case .unknown: .unknown
    case .clear: .clear
    case .mostlyClear, .partlyCloudy: .partlyCloudy
    case .mostlyCloudy, .overcast: .cloudy
    case .haze, .smoke, .dust: .haze
    case .mist, .fog, .freezingFog: .fog
    case .lightDrizzle, .drizzle, .heavyDrizzle: .drizzle
    case .lightShowers, .lightRain, .showers, .rain, .heavyShowers, .heavyRain: .rain
    case .sleet: .sleet
    case .snowGrains, .lightSnow, .snowShowers, .snow, .heavySnow: .snow
    case .freezingDrizzle, .freezingRain: .freezingRain
    case .thunderstorm, .thunderstormWithHail: .thunderstorm
    case .squalls, .volcanicAsh, .severeStorm, .tornado: .extreme
    }
  }

  func icon(isDay: Bool) -> String {
    switch condition {
    case .clear: isDay ? "☀️" : "🌙"
    case .partlyCloudy where self == .mostlyClear: isDay ? "🌤️" : "🌙"
    case .partlyCloudy: isDay ? "⛅" : "☁️"
    case .cloudy: "☁️"
    case .fog, .haze: "🌫️"
    case .drizzle: isDay ? "🌦️" : "🌧️"
    case .rain: "🌧️"
    case .freezingRain: "🧊"
    case .sleet, .snow: "🌨️"
    case .thunderstorm: "⛈️"
    case .extreme: self == .tornado ? "🌪️" : "⚠️"
    case .unknown: "❔"
    }
  }

  /// What to call a day, judged on its daylight hours. Open-Meteo's own daily code is the worst of
  /// all 24, so one foggy hour at dawn would name a sunny day.
  static func summarizing(_ steps: [Sample]) -> Sky? {
    let known = steps.filter { $0.sky != .unknown }
    // One sky for each hour, since steps differ in length.
    let skies = (known.contains(where: \.isDay) ? known.filter(\.isDay) : known)
      .flatMap { repeatElement($0.sky, count: max(1, $0.seconds / 3600)) }.sorted()
    guard let worst = skies.last else { return nil }
    // Ice, thunder and worse matter however briefly they last.
    if worst >= .freezingDrizzle { return worst }
    let wet = skies.filter { $0 >= .lightDrizzle }
    if wet.count >= 2 || wet.count == skies.count { return wet.median }
    let murky = skies.filter { $0 > .overcast && $0 < .lightDrizzle }
    let open = skies.filter { $0 <= .overcast }
    return murky.count > open.count ? murky.median : open.median
  }
}

extension [Sky] {
  fileprivate var median: Sky? { dropFirst(count / 2).first }
}
