struct SimplifiedChinese: Phrasebook {
  let rain = "雨"
  let snow = "雪"

  func falling(_ kind: String, from time: String) -> String { "\(time)左右开始下\(kind)" }
  func falling(_ kind: String, until time: String) -> String { "\(kind)将持续到\(time)左右" }
  func falling(_ kind: String, untilAtLeast time: String) -> String { "\(kind)将至少持续到\(time)" }
  func dry(untilAtLeast time: String) -> String { "至少到\(time)无降水" }

  func description(of sky: Sky) -> String {
    switch sky {
    case .unknown: "未知"
    case .clear: "晴"
    case .mostlyClear: "少云"
    case .partlyCloudy: "局部多云"
    case .mostlyCloudy: "多云"
    case .overcast: "阴"
    case .haze: "霾"
    case .smoke: "烟"
    case .dust: "沙尘"
    case .mist: "轻雾"
    case .fog: "雾"
    case .freezingFog: "冻雾"
    case .lightDrizzle: "小毛毛雨"
    case .drizzle: "毛毛雨"
    case .heavyDrizzle: "大毛毛雨"
    case .lightShowers: "小阵雨"
    case .lightRain: "小雨"
    case .showers: "阵雨"
    case .rain: "中雨"
    case .heavyShowers: "强阵雨"
    case .heavyRain: "大雨"
    case .sleet: "雨夹雪"
    case .snowGrains: "米雪"
    case .lightSnow: "小雪"
    case .snowShowers: "阵雪"
    case .snow: "中雪"
    case .heavySnow: "大雪"
    case .freezingDrizzle: "冻毛毛雨"
    case .freezingRain: "冻雨"
    case .thunderstorm: "雷雨"
    case .thunderstormWithHail: "雷雨伴有冰雹"
    case .squalls: "飑"
    case .volcanicAsh: "火山灰"
    case .severeStorm: "强风暴"
    case .tornado: "龙卷风"
    }
  }
}
