import Testing

@testable import Basics
@testable import Weather

struct RankingTests {
  private static let towns: [(name: String, region: String, country: String, people: Int)] = [
    ("New York", "New York", "US", 8_000_000), ("York", "England", "GB", 150_000),
    ("York", "Pennsylvania", "US", 44_000), ("Yorktown", "Virginia", "US", 200),
    ("York Airport", "Ontario", "CA", 9_000_000),
  ]

  private func rank(_ text: String) throws -> PlaceRanking {
    let candidates = Self.towns.enumerated().map { index, town in
      var place = Place()
      (place.name, place.region, place.countryCode) = (town.name, town.region, town.country)
      place.latitude = Double(index)
      return Candidate(
        place: place, population: town.people, isTown: !town.name.hasSuffix("Airport"))
    }
    return PlaceRanking(candidates, for: try #require(PlaceQuery(text)), languages: ["en"])
  }

  @Test func anExactNameBeatsALargerTownAndAirportsComeLast() throws {
    let ranking = try rank("york")
    #expect(
      ranking.matches.map(\.place.region) == [
        "England", "New York", "Pennsylvania", "Virginia", "Ontario",
      ])
    #expect(ranking.namesakes.map(\.region) == ["Pennsylvania"])
    #expect(ranking.isConvincing)
  }

  @Test(arguments: [
    ("York, PA", "Pennsylvania"), ("York, UK", "England"), ("york, penn., usa", "Pennsylvania"),
  ])
  func qualifiersChooseAmongNamesakes(text: String, region: String) throws {
    #expect(try rank(text).choice().place.region == region)
  }

  @Test func noMatchOffersTheNamesakes() throws {
    let ranking = try rank("York, West Virginia")
    #expect(
      #expect(throws: Failure.self) { try ranking.choice() }?.message.contains("York, England")
        == true)
  }
}

struct DayConditionTests {
  @Test(
    arguments: [
      ([.clear, .clear, .fog], [.fog, .fog], 1, .clear),
      ([.clear, .clear, .rain], [], 1, .clear),
      ([.clear, .clear, .rain], [], 3, .rain),
      ([.clear, .clear, .clear, .lightRain, .rain, .heavyRain], [], 1, .rain),
      ([.clear, .clear, .thunderstorm], [], 1, .thunderstorm),
      ([.clear], [.thunderstorm], 1, .clear),
      ([.fog, .fog, .overcast], [], 1, .fog),
      ([.unknown], [.snow], 1, .snow),
      ([.unknown], [], 1, nil),
    ] as [([Sky], [Sky], Int, Sky?)])
  func aDayIsJudgedOnItsDaylight(day: [Sky], night: [Sky], hoursEach: Int, expected: Sky?) {
    let steps =
      day.map { Sample(time: .epoch, sky: $0, isDay: true, seconds: hoursEach * 3600) }
      + night.map { Sample(time: .epoch, sky: $0, isDay: false, seconds: hoursEach * 3600) }
    #expect(Sky.summarizing(steps) == expected)
  }
}
