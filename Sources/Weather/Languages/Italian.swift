struct Italian: Phrasebook {
  let rain = "Pioggia"
  let snow = "Neve"

  func falling(_ kind: String, from time: String) -> String { "\(kind) dalle \(time) circa" }
  func falling(_ kind: String, until time: String) -> String { "\(kind) fino alle \(time) circa" }
  func falling(_ kind: String, untilAtLeast time: String) -> String {
    "\(kind) almeno fino alle \(time)"
  }
  func dry(untilAtLeast time: String) -> String { "Asciutto almeno fino alle \(time)" }

  func description(of sky: Sky) -> String {
    switch sky {
    case .unknown: "Sconosciuto"
    case .clear: "Sereno"
    case .mostlyClear: "Poco nuvoloso"
    case .partlyCloudy: "Parzialmente nuvoloso"
    case .mostlyCloudy: "Molto nuvoloso"
    case .overcast: "Coperto"
    case .haze: "Caligine"
    case .smoke: "Fumo"
    case .dust: "Polvere o sabbia"
    case .mist: "Foschia"
    case .fog: "Nebbia"
    case .freezingFog: "Nebbia gelata"
    case .lightDrizzle: "Pioviggine debole"
    case .drizzle: "Pioviggine"
    case .heavyDrizzle: "Pioviggine intensa"
    case .lightShowers: "Rovesci deboli"
    case .lightRain: "Pioggia debole"
    case .showers: "Rovesci"
    case .rain: "Pioggia"
    case .heavyShowers: "Rovesci forti"
    case .heavyRain: "Pioggia forte"
    case .sleet: "Pioggia mista a neve"
    case .snowGrains: "Neve granulosa"
    case .lightSnow: "Neve debole"
    case .snowShowers: "Rovesci di neve"
    case .snow: "Neve"
    case .heavySnow: "Neve forte"
    case .freezingDrizzle: "Pioviggine gelata"
    case .freezingRain: "Pioggia gelata"
    case .thunderstorm: "Temporale"
    case .thunderstormWithHail: "Temporale con grandine"
    case .squalls: "Groppi di vento"
    case .volcanicAsh: "Cenere vulcanica"
    case .severeStorm: "Tempesta"
    case .tornado: "Tornado"
    }
  }
}
