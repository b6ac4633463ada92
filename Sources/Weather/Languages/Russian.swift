struct Russian: Phrasebook {
  let rain = "Дождь"
  let snow = "Снег"

  func falling(_ kind: String, from time: String) -> String { "\(kind) примерно с \(time)" }
  func falling(_ kind: String, until time: String) -> String { "\(kind) примерно до \(time)" }
  func falling(_ kind: String, untilAtLeast time: String) -> String {
    "\(kind) как минимум до \(time)"
  }
  func dry(untilAtLeast time: String) -> String { "Без осадков как минимум до \(time)" }

  func description(of sky: Sky) -> String {
    switch sky {
    case .unknown: "Нет данных"
    case .clear: "Ясно"
    case .mostlyClear: "Малооблачно"
    case .partlyCloudy: "Переменная облачность"
    case .mostlyCloudy: "Облачно"
    case .overcast: "Пасмурно"
    case .haze: "Мгла"
    case .smoke: "Дым"
    case .dust: "Пыль или песок"
    case .mist: "Дымка"
    case .fog: "Туман"
    case .freezingFog: "Туман с изморозью"
    case .lightDrizzle: "Слабая морось"
    case .drizzle: "Морось"
    case .heavyDrizzle: "Сильная морось"
    case .lightShowers: "Небольшой кратковременный дождь"
    case .lightRain: "Небольшой дождь"
    case .showers: "Ливень"
    case .rain: "Дождь"
    case .heavyShowers: "Сильный ливень"
    case .heavyRain: "Сильный дождь"
    case .sleet: "Дождь со снегом"
    case .snowGrains: "Снежные зёрна"
    case .lightSnow: "Небольшой снег"
    case .snowShowers: "Ливневый снег"
    case .snow: "Снег"
    case .heavySnow: "Сильный снег"
    case .freezingDrizzle: "Замерзающая морось"
    case .freezingRain: "Ледяной дождь"
    case .thunderstorm: "Гроза"
    case .thunderstormWithHail: "Гроза с градом"
    case .squalls: "Шквалы"
    case .volcanicAsh: "Вулканический пепел"
    case .severeStorm: "Сильная буря"
    case .tornado: "Смерч"
    }
  }
}
