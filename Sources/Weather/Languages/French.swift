struct French: Phrasebook {
  let rain = "Pluie"
  let snow = "Neige"

  func falling(_ kind: String, from time: String) -> String {
    "\(kind) à partir de \(time) environ"
  }
  func falling(_ kind: String, until time: String) -> String { "\(kind) jusqu’à \(time) environ" }
  func falling(_ kind: String, untilAtLeast time: String) -> String {
    "\(kind) jusqu’à \(time) au moins"
  }
  func dry(untilAtLeast time: String) -> String { "Temps sec jusqu’à \(time) au moins" }

  func description(of sky: Sky) -> String {
    switch sky {
    case .unknown: "Inconnu"
    case .clear: "Ciel dégagé"
    case .mostlyClear: "Peu nuageux"
    case .partlyCloudy: "Partiellement nuageux"
    case .mostlyCloudy: "Très nuageux"
    case .overcast: "Couvert"
    case .haze: "Brume sèche"
    case .smoke: "Fumée"
    case .dust: "Poussière ou sable"
    case .mist: "Brume"
    case .fog: "Brouillard"
    case .freezingFog: "Brouillard givrant"
    case .lightDrizzle: "Bruine légère"
    case .drizzle: "Bruine"
    case .heavyDrizzle: "Forte bruine"
    case .lightShowers: "Averses faibles"
    case .lightRain: "Pluie faible"
    case .showers: "Averses"
    case .rain: "Pluie"
    case .heavyShowers: "Fortes averses"
    case .heavyRain: "Forte pluie"
    case .sleet: "Pluie et neige mêlées"
    case .snowGrains: "Neige en grains"
    case .lightSnow: "Neige faible"
    case .snowShowers: "Averses de neige"
    case .snow: "Neige"
    case .heavySnow: "Forte neige"
    case .freezingDrizzle: "Bruine verglaçante"
    case .freezingRain: "Pluie verglaçante"
    case .thunderstorm: "Orage"
    case .thunderstormWithHail: "Orage de grêle"
    case .squalls: "Grains"
    case .volcanicAsh: "Cendres volcaniques"
    case .severeStorm: "Tempête"
    case .tornado: "Tornade"
    }
  }
}
