struct Japanese: Phrasebook {
  let rain = "雨"
  let snow = "雪"

  func falling(_ kind: String, from time: String) -> String { "\(time)頃から\(kind)" }
  func falling(_ kind: String, until time: String) -> String { "\(time)頃まで\(kind)" }
  func falling(_ kind: String, untilAtLeast time: String) -> String { "少なくとも\(time)まで\(kind)" }
  func dry(untilAtLeast time: String) -> String { "少なくとも\(time)まで降水なし" }

  func description(of sky: Sky) -> String {
    switch sky {
    case .unknown: "不明"
    case .clear: "快晴"
    case .mostlyClear: "晴れ"
    case .partlyCloudy: "晴れ時々曇り"
    case .mostlyCloudy: "おおむね曇り"
    case .overcast: "曇り"
    case .haze: "煙霧"
    case .smoke: "煙"
    case .dust: "砂じん"
    case .mist: "もや"
    case .fog: "霧"
    case .freezingFog: "着氷性の霧"
    case .lightDrizzle: "弱い霧雨"
    case .drizzle: "霧雨"
    case .heavyDrizzle: "強い霧雨"
    case .lightShowers: "弱いにわか雨"
    case .lightRain: "小雨"
    case .showers: "にわか雨"
    case .rain: "雨"
    case .heavyShowers: "強いにわか雨"
    case .heavyRain: "大雨"
    case .sleet: "みぞれ"
    case .snowGrains: "霧雪"
    case .lightSnow: "小雪"
    case .snowShowers: "にわか雪"
    case .snow: "雪"
    case .heavySnow: "大雪"
    case .freezingDrizzle: "着氷性の霧雨"
    case .freezingRain: "着氷性の雨"
    case .thunderstorm: "雷雨"
    case .thunderstormWithHail: "ひょうを伴う雷雨"
    case .squalls: "スコール"
    case .volcanicAsh: "火山灰"
    case .severeStorm: "暴風雨"
    case .tornado: "竜巻"
    }
  }
}
