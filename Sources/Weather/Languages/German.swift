struct German: Phrasebook {
  let rain = "Regen"
  let snow = "Schnee"

  func falling(_ kind: String, from time: String) -> String { "\(kind) ab etwa \(time)" }
  func falling(_ kind: String, until time: String) -> String { "\(kind) bis etwa \(time)" }
  func falling(_ kind: String, untilAtLeast time: String) -> String {
    "\(kind) bis mindestens \(time)"
  }
  func dry(untilAtLeast time: String) -> String { "Trocken bis mindestens \(time)" }

  func description(of sky: Sky) -> String {
    switch sky {
    case .unknown: "Unbekannt"
    case .clear: "Klar"
    case .mostlyClear: "Überwiegend klar"
    case .partlyCloudy: "Teilweise bewölkt"
    case .mostlyCloudy: "Stark bewölkt"
    case .overcast: "Bedeckt"
    case .haze: "Dunst"
    case .smoke: "Rauch"
    case .dust: "Staub oder Sand"
    case .mist: "Leichter Nebel"
    case .fog: "Nebel"
    case .freezingFog: "Gefrierender Nebel"
    case .lightDrizzle: "Leichter Nieselregen"
    case .drizzle: "Nieselregen"
    case .heavyDrizzle: "Starker Nieselregen"
    case .lightShowers: "Leichte Schauer"
    case .lightRain: "Leichter Regen"
    case .showers: "Schauer"
    case .rain: "Regen"
    case .heavyShowers: "Starke Schauer"
    case .heavyRain: "Starker Regen"
    case .sleet: "Schneeregen"
    case .snowGrains: "Schneegriesel"
    case .lightSnow: "Leichter Schneefall"
    case .snowShowers: "Schneeschauer"
    case .snow: "Schneefall"
    case .heavySnow: "Starker Schneefall"
    case .freezingDrizzle: "Gefrierender Nieselregen"
    case .freezingRain: "Gefrierender Regen"
    case .thunderstorm: "Gewitter"
    case .thunderstormWithHail: "Gewitter mit Hagel"
    case .squalls: "Sturmböen"
    case .volcanicAsh: "Vulkanasche"
    case .severeStorm: "Schwerer Sturm"
    case .tornado: "Tornado"
    }
  }
}
