struct Dutch: Phrasebook {
  let rain = "Regen"
  let snow = "Sneeuw"

  func falling(_ kind: String, from time: String) -> String { "\(kind) vanaf ongeveer \(time)" }
  func falling(_ kind: String, until time: String) -> String { "\(kind) tot ongeveer \(time)" }
  func falling(_ kind: String, untilAtLeast time: String) -> String {
    "\(kind) tot minstens \(time)"
  }
  func dry(untilAtLeast time: String) -> String { "Droog tot minstens \(time)" }

  func description(of sky: Sky) -> String {
    switch sky {
    case .unknown: "Onbekend"
    case .clear: "Helder"
    case .mostlyClear: "Licht bewolkt"
    case .partlyCloudy: "Half bewolkt"
    case .mostlyCloudy: "Zwaar bewolkt"
    case .overcast: "Geheel bewolkt"
    case .haze: "Heiig"
    case .smoke: "Rook"
    case .dust: "Stof of zand"
    case .mist: "Nevel"
    case .fog: "Mist"
    case .freezingFog: "Aanvriezende mist"
    case .lightDrizzle: "Lichte motregen"
    case .drizzle: "Motregen"
    case .heavyDrizzle: "Dichte motregen"
    case .lightShowers: "Lichte buien"
    case .lightRain: "Lichte regen"
    case .showers: "Buien"
    case .rain: "Regen"
    case .heavyShowers: "Zware buien"
    case .heavyRain: "Zware regen"
    case .sleet: "Natte sneeuw"
    case .snowGrains: "Motsneeuw"
    case .lightSnow: "Lichte sneeuw"
    case .snowShowers: "Sneeuwbuien"
    case .snow: "Sneeuw"
    case .heavySnow: "Zware sneeuw"
    case .freezingDrizzle: "Aanvriezende motregen"
    case .freezingRain: "IJzel"
    case .thunderstorm: "Onweer"
    case .thunderstormWithHail: "Onweer met hagel"
    case .squalls: "Zware windstoten"
    case .volcanicAsh: "Vulkanische as"
    case .severeStorm: "Zware storm"
    case .tornado: "Tornado"
    }
  }
}
