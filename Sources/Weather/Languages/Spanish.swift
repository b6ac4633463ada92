struct Spanish: Phrasebook {
  let rain = "Lluvia"
  let snow = "Nieve"

  func falling(_ kind: String, from time: String) -> String {
    "\(kind) a partir de \(withArticle(time)) aproximadamente"
  }
  func falling(_ kind: String, until time: String) -> String {
    "\(kind) hasta \(withArticle(time)) aproximadamente"
  }
  func falling(_ kind: String, untilAtLeast time: String) -> String {
    "\(kind) al menos hasta \(withArticle(time))"
  }
  func dry(untilAtLeast time: String) -> String {
    "Tiempo seco al menos hasta \(withArticle(time))"
  }

  /// One o'clock is singular.
  private func withArticle(_ time: String) -> String {
    (time.hasPrefix("1:") || time.hasPrefix("01:") ? "la " : "las ") + time
  }

  func description(of sky: Sky) -> String {
    switch sky {
    case .unknown: "Desconocido"
    case .clear: "Despejado"
    case .mostlyClear: "Mayormente despejado"
    case .partlyCloudy: "Parcialmente nublado"
    case .mostlyCloudy: "Mayormente nublado"
    case .overcast: "Cubierto"
    case .haze: "Calima"
    case .smoke: "Humo"
    case .dust: "Polvo o arena"
    case .mist: "Neblina"
    case .fog: "Niebla"
    case .freezingFog: "Niebla helada"
    case .lightDrizzle: "Llovizna ligera"
    case .drizzle: "Llovizna"
    case .heavyDrizzle: "Llovizna intensa"
    case .lightShowers: "Chubascos ligeros"
    case .lightRain: "Lluvia ligera"
    case .showers: "Chubascos"
    case .rain: "Lluvia"
    case .heavyShowers: "Chubascos fuertes"
    case .heavyRain: "Lluvia intensa"
    case .sleet: "Aguanieve"
    case .snowGrains: "Cinarra"
    case .lightSnow: "Nevada ligera"
    case .snowShowers: "Chubascos de nieve"
    case .snow: "Nieve"
    case .heavySnow: "Nevada intensa"
    case .freezingDrizzle: "Llovizna helada"
    case .freezingRain: "Lluvia helada"
    case .thunderstorm: "Tormenta"
    case .thunderstormWithHail: "Tormenta con granizo"
    case .squalls: "Turbonadas"
    case .volcanicAsh: "Ceniza volcánica"
    case .severeStorm: "Temporal"
    case .tornado: "Tornado"
    }
  }
}
