struct English: Phrasebook {
  let rain = "Rain"
  let snow = "Snow"

  func falling(_ kind: String, from time: String) -> String { "\(kind) from about \(time)" }
  func falling(_ kind: String, until time: String) -> String { "\(kind) until about \(time)" }
  func falling(_ kind: String, untilAtLeast time: String) -> String {
    "\(kind) until at least \(time)"
  }
  func dry(untilAtLeast time: String) -> String { "Dry until at least \(time)" }

  func description(of sky: Sky) -> String {
    switch sky {
    case .unknown: "Unknown"
    case .clear: "Clear"
    case .mostlyClear: "Mostly clear"
    case .partlyCloudy: "Partly cloudy"
    case .mostlyCloudy: "Mostly cloudy"
    case .overcast: "Overcast"
    case .haze: "Haze"
    case .smoke: "Smoke"
    case .dust: "Dust or sand"
    case .mist: "Mist"
    case .fog: "Fog"
    case .freezingFog: "Freezing fog"
    case .lightDrizzle: "Light drizzle"
    case .drizzle: "Drizzle"
    case .heavyDrizzle: "Heavy drizzle"
    case .lightShowers: "Light showers"
    case .lightRain: "Light rain"
    case .showers: "Showers"
    case .rain: "Rain"
    case .heavyShowers: "Heavy showers"
    case .heavyRain: "Heavy rain"
    case .sleet: "Sleet"
    case .snowGrains: "Snow grains"
    case .lightSnow: "Light snow"
    case .snowShowers: "Snow showers"
    case .snow: "Snow"
    case .heavySnow: "Heavy snow"
    case .freezingDrizzle: "Freezing drizzle"
    case .freezingRain: "Freezing rain"
    case .thunderstorm: "Thunderstorm"
    case .thunderstormWithHail: "Thunderstorm with hail"
    case .squalls: "Squalls"
    case .volcanicAsh: "Volcanic ash"
    case .severeStorm: "Severe storm"
    case .tornado: "Tornado"
    }
  }
}
