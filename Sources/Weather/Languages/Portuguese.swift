struct Portuguese: Phrasebook {
  let rain = "Chuva"
  let snow = "Neve"

  func falling(_ kind: String, from time: String) -> String {
    "\(kind) a partir de cerca das \(time)"
  }
  func falling(_ kind: String, until time: String) -> String { "\(kind) até cerca das \(time)" }
  func falling(_ kind: String, untilAtLeast time: String) -> String {
    "\(kind) pelo menos até às \(time)"
  }
  func dry(untilAtLeast time: String) -> String { "Tempo seco pelo menos até às \(time)" }

  func description(of sky: Sky) -> String {
    switch sky {
    case .unknown: "Desconhecido"
    case .clear: "Céu limpo"
    case .mostlyClear: "Pouco nublado"
    case .partlyCloudy: "Parcialmente nublado"
    case .mostlyCloudy: "Muito nublado"
    case .overcast: "Encoberto"
    case .haze: "Névoa seca"
    case .smoke: "Fumaça"
    case .dust: "Poeira ou areia"
    case .mist: "Neblina"
    case .fog: "Nevoeiro"
    case .freezingFog: "Nevoeiro gelado"
    case .lightDrizzle: "Chuvisco fraco"
    case .drizzle: "Chuvisco"
    case .heavyDrizzle: "Chuvisco forte"
    case .lightShowers: "Aguaceiros fracos"
    case .lightRain: "Chuva fraca"
    case .showers: "Aguaceiros"
    case .rain: "Chuva"
    case .heavyShowers: "Aguaceiros fortes"
    case .heavyRain: "Chuva forte"
    case .sleet: "Chuva com neve"
    case .snowGrains: "Grãos de neve"
    case .lightSnow: "Neve fraca"
    case .snowShowers: "Aguaceiros de neve"
    case .snow: "Neve"
    case .heavySnow: "Neve forte"
    case .freezingDrizzle: "Chuvisco congelante"
    case .freezingRain: "Chuva congelante"
    case .thunderstorm: "Trovoada"
    case .thunderstormWithHail: "Trovoada com granizo"
    case .squalls: "Rajadas de vento"
    case .volcanicAsh: "Cinzas vulcânicas"
    case .severeStorm: "Tempestade severa"
    case .tornado: "Tornado"
    }
  }
}
