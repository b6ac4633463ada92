struct Polish: Phrasebook {
  let rain = "Deszcz"
  let snow = "Śnieg"

  func falling(_ kind: String, from time: String) -> String { "\(kind) od około \(time)" }
  func falling(_ kind: String, until time: String) -> String { "\(kind) do około \(time)" }
  func falling(_ kind: String, untilAtLeast time: String) -> String {
    "\(kind) co najmniej do \(time)"
  }
  func dry(untilAtLeast time: String) -> String { "Bez opadów co najmniej do \(time)" }

  func description(of sky: Sky) -> String {
    switch sky {
    case .unknown: "Brak danych"
    case .clear: "Bezchmurnie"
    case .mostlyClear: "Małe zachmurzenie"
    case .partlyCloudy: "Częściowe zachmurzenie"
    case .mostlyCloudy: "Duże zachmurzenie"
    case .overcast: "Pochmurno"
    case .haze: "Zmętnienie"
    case .smoke: "Dym"
    case .dust: "Pył lub piasek"
    case .mist: "Zamglenie"
    case .fog: "Mgła"
    case .freezingFog: "Marznąca mgła"
    case .lightDrizzle: "Słaba mżawka"
    case .drizzle: "Mżawka"
    case .heavyDrizzle: "Gęsta mżawka"
    case .lightShowers: "Słaby przelotny deszcz"
    case .lightRain: "Słaby deszcz"
    case .showers: "Przelotny deszcz"
    case .rain: "Deszcz"
    case .heavyShowers: "Silny przelotny deszcz"
    case .heavyRain: "Silny deszcz"
    case .sleet: "Deszcz ze śniegiem"
    case .snowGrains: "Śnieg ziarnisty"
    case .lightSnow: "Słaby śnieg"
    case .snowShowers: "Przelotny śnieg"
    case .snow: "Śnieg"
    case .heavySnow: "Intensywny śnieg"
    case .freezingDrizzle: "Marznąca mżawka"
    case .freezingRain: "Marznący deszcz"
    case .thunderstorm: "Burza"
    case .thunderstormWithHail: "Burza z gradem"
    case .squalls: "Szkwały"
    case .volcanicAsh: "Popiół wulkaniczny"
    case .severeStorm: "Nawałnica"
    case .tornado: "Trąba powietrzna"
    }
  }
}
