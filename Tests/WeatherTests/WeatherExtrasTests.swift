import Testing

@testable import Basics
@testable import JSON
@testable import Weather

struct MinutesTests {
  private func summary(_ amounts: [Double?], isSnow: Bool = false, in language: String = "en-GB")
    -> String?
  {
    let quarters = amounts.enumerated().map { index, amount in
      Quarter(end: Instant(unixSeconds: 900 * index), precipitation: amount, isSnow: isSnow)
    }
    let options = Forecast.Options(
      units: UnitSet(.metric), language: language, dateFormat: nil, hours: 0, days: 0, parts: [])
    return Minutes(quarters, in: .utc, options: options, now: Instant(unixSeconds: 60)).summary
  }

  /// The first amount is of a quarter that is over.
  @Test(
    arguments: [
      ([1, 0, 0, 0.1, 0], "Rain from about 00:30"), ([0, 1, 0, 1], "Rain until about 00:15"),
      ([0, 1, 1], "Rain until at least 00:30"), ([1, 0, nil, 1], "Dry until at least 00:15"),
      ([0, 0, 0, 0, 0, 0, 0, 0, 0, 1], "Dry until at least 02:00"), ([1, nil, 0], nil), ([1], nil),
    ] as [([Double?], String?)])
  func sentences(amounts: [Double?], expected: String?) { #expect(summary(amounts) == expected) }

  @Test func snowAndOneOClock() {
    #expect(summary([0, 1, 1, 1, 1], isSnow: true, in: "es") == "Nieve al menos hasta la 1:00")
  }
}

struct PhrasebookTests {
  private static let languages = "en de es fr it ja nl pl pt ru zh zh-TW".split(separator: " ")

  @Test func eachLanguageHasItsOwnWordForEachSky() {
    let tables = Self.languages.map { Sky.allCases.map(phrasebook(for: String($0)).description) }
    #expect(Set(tables).count == tables.count)
    #expect(tables.allSatisfy { Set($0).count == $0.count })
  }

  @Test(arguments: [("zh-CN", "阴"), ("zh-Hans-HK", "阴"), ("zh-Hant", "陰"), ("zh-HK", "陰")])
  func chineseGoesByScript(language: String, overcast: String) {
    #expect(phrasebook(for: language).description(of: .overcast) == overcast)
  }
}

struct AirBandTests {
  @Test(
    arguments: [
      (.european, 20, .good), (.european, 21, .fair), (.european, 100, .veryPoor),
      (.european, 101, .extremelyPoor), (.us, 50, .good), (.us, 101, .unhealthyForSensitiveGroups),
      (.us, 300, .veryUnhealthy), (.us, 900, .hazardous),
    ] as [(Air.Scale, Double, Air.Band)])
  func edges(scale: Air.Scale, index: Double, band: Air.Band) {
    #expect(scale.band(of: index) == band)
  }
}

struct OutlineTests {
  private static let islands: JSON = [
    "type": "MultiPolygon",
    "coordinates": [
      [
        [[0, 0], [9, 0], [9, 9], [0, 9], [0, 0]], [[3, 3], [6, 3], [6, 6], [3, 6], [3, 3]],
      ],
      [[[20, 0], [30, 0], [25, 9]]],
    ],
  ]

  @Test(arguments: [
    (1.0, 3.0, true), (4, 4, false), (25, 8, true), (21, 8, false), (9.0005, 5, true),
    (9.01, 5, false),
  ])
  func holesAndShores(longitude: Double, latitude: Double, isInside: Bool) {
    var place = Place()
    (place.longitude, place.latitude) = (longitude, latitude)
    #expect(Outline(Self.islands)?.touches(place) == isInside)
  }

  @Test func whatCannotBeReadRulesNothingOut() {
    #expect(Outline(.null) == nil)
    #expect(Outline(["type": "Polygon", "coordinates": [["x"]]]) == nil)
  }
}

struct MetNorwayTests {
  @Test(
    arguments: [
      ("fair_polartwilight", .mostlyClear), ("heavyrainshowers_night", .heavyShowers),
      ("lightssleetshowersandthunder_day", .thunderstorm), ("heavysleet", .sleet),
      ("lightsleetshowers_day", .sleet), ("snowshowers_day", .snowShowers), ("", .unknown),
    ] as [(String, Sky)])
  func symbols(symbol: String, sky: Sky) { #expect(Sky(metNorwaySymbol: symbol) == sky) }

  @Test func aPeriodAcrossMidnightSharesItsRainButNotItsExtremes() {
    let steps = [(14, 0.0, [5.0, 9]), (20, 1, [4, 8]), (26, 6, [-3, 30])].map {
      hour, rain, extremes in
      Sample(
        time: Instant(unixSeconds: hour * 3600), sky: .rain, isDay: true, seconds: 6 * 3600,
        temperature: 6, precipitation: rain, extremes: extremes)
    }
    let days = DaySummary(zone: .utc).days(of: steps)
    #expect(days.map { $0.precipitation?.rounded(toPlaces: 3) } == [5, 2])
    #expect(days.map { [$0.low, $0.high] } == [[4, 9], [6, 6]])
  }
}
