import Testing

@testable import Basics
@testable import Weather

private func day(_ text: String) throws -> CalendarDay { try #require(Instant(iso8601: text)).day }

struct MoonTests {
  /// The first four are the days of eclipses.
  @Test(
    arguments: [
      ("2024-04-08", "America/Chicago", .new, 0), ("2024-04-09", "Asia/Tokyo", .new, 0),
      ("2026-03-03", "UTC", .full, 100), ("1999-08-11", "Europe/London", .new, 0),
      ("2024-04-08", "Asia/Tokyo", .waningCrescent, 1), ("2026-03-11", "UTC", .lastQuarter, 49),
    ] as [(String, String, Moon.Phase, Double)])
  func phases(date: String, zone: String, phase: Moon.Phase, lit: Double) throws {
    let moon = try Moon(on: day(date), in: #require(Zone(ianaName: zone)), latitude: 1)
    #expect(moon.phase == phase)
    #expect(abs(moon.illumination - lit) < 1)
  }

  @Test func noPhaseIsSkippedOrRepeatedAcrossClockChanges() throws {
    let (zone, first) = (try #require(Zone(ianaName: "America/Santiago")), try day("2020-01-01"))
    let indices = (0..<3650).compactMap { number in
      let date = first.start.adding(seconds: number * 86_400).day
      return Moon.Phase.allCases.firstIndex(of: Moon(on: date, in: zone, latitude: -33).phase)
    }
    #expect(
      zip(indices, indices.dropFirst()).allSatisfy { today, tomorrow in
        tomorrow == (today + 1) % 8 || tomorrow == today && !today.isMultiple(of: 2)
      })
  }
}

struct SunTests {
  @Test(arguments: [
    ("2026-06-21", "Europe/London", 51.509, -0.126, "2026-06-21T04:43", "2026-06-21T21:22"),
    ("2026-03-14", "Pacific/Apia", -13.833, -171.767, "2026-03-14T06:30", "2026-03-14T18:42"),
    ("2026-06-21", "Atlantic/Reykjavik", 64.135, -21.895, "2026-06-21T02:55", "2026-06-22T00:03"),
    ("2026-06-21", "Europe/Oslo", 69.649, 18.955, nil, nil),
    ("2026-06-21", "UTC", -90, 0, nil, nil),
  ])
  func riseAndSet(
    date: String, name: String, latitude: Double, longitude: Double, rise: String?, set: String?
  ) throws {
    let zone = try #require(Zone(ianaName: name))
    let daylight = Outlook(zone: zone, current: nil, steps: [], days: []).daylight(
      on: try day(date), at: Coordinates(parts: ["\(latitude)", "\(longitude)"])?.place ?? Place())
    for (time, expected) in [(daylight.sunrise, rise), (daylight.sunset, set)] {
      let local = time.map { $0.adding(seconds: zone.utcOffset(at: $0)) }
      let wanted = expected.flatMap(Instant.init(iso8601:))
      #expect(abs((local ?? .epoch) - (wanted ?? .epoch)) <= 60)
    }
  }
}
