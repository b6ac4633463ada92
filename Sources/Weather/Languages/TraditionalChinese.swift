struct TraditionalChinese: Phrasebook {
  let rain = "雨"
  let snow = "雪"

  func falling(_ kind: String, from time: String) -> String { "\(time)左右開始下\(kind)" }
  func falling(_ kind: String, until time: String) -> String { "\(kind)將持續到\(time)左右" }
  func falling(_ kind: String, untilAtLeast time: String) -> String { "\(kind)將至少持續到\(time)" }
  func dry(untilAtLeast time: String) -> String { "至少到\(time)無降水" }

  func description(of sky: Sky) -> String {
    switch sky {
    case .unknown: "未知"
    case .clear: "晴"
    case .mostlyClear: "少雲"
    case .partlyCloudy: "局部多雲"
    case .mostlyCloudy: "多雲"
    case .overcast: "陰"
    case .haze: "霾"
    case .smoke: "煙"
    case .dust: "沙塵"
    case .mist: "薄霧"
    case .fog: "霧"
    case .freezingFog: "凍霧"
    case .lightDrizzle: "小毛毛雨"
    case .drizzle: "毛毛雨"
    case .heavyDrizzle: "大毛毛雨"
    case .lightShowers: "小陣雨"
    case .lightRain: "小雨"
    case .showers: "陣雨"
    case .rain: "中雨"
    case .heavyShowers: "強陣雨"
    case .heavyRain: "大雨"
    case .sleet: "雨夾雪"
    case .snowGrains: "米雪"
    case .lightSnow: "小雪"
    case .snowShowers: "陣雪"
    case .snow: "中雪"
    case .heavySnow: "大雪"
    case .freezingDrizzle: "凍毛毛雨"
    case .freezingRain: "凍雨"
    case .thunderstorm: "雷雨"
    case .thunderstormWithHail: "雷雨伴有冰雹"
    case .squalls: "颮"
    case .volcanicAsh: "火山灰"
    case .severeStorm: "強風暴"
    case .tornado: "龍捲風"
    }
  }
}
