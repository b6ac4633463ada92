import Foundation
import Testing

@testable import Basics
@testable import Weather

struct ZoneTests {
  /// Santiago and Havana skip a midnight west of UTC, Beirut and Cairo east of it.
  @Test(arguments: ["America/Santiago", "America/Havana", "Asia/Beirut", "Africa/Cairo"])
  func aDayStartsAtItsFirstSecond(name: String) throws {
    let zone = try #require(Zone(ianaName: name))
    for number in 0..<366 {
      let day = Instant(unixSeconds: 1_767_225_600 + number * 86_400).day
      let start = zone.start(of: day)
      #expect(zone.day(at: start) == day)
      #expect(zone.day(at: start.adding(seconds: -1)) < day)
    }
  }

  /// `date` reads the same files through glibc. From 2038 on, only the yearly rule is left.
  @Test func everyZoneAgreesWithTheSystem() throws {
    let times = (0..<120).map { 1_760_000_000 + $0 * 5_000_017 }
    let input = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString)
    try times.map { "@\($0)\n" }.joined().write(to: input, atomically: true, encoding: .utf8)
    defer { try? FileManager.default.removeItem(at: input) }
    let (process, output, names) = (Process(), Pipe(), ZoneTable.entries.map(\.name))
    process.executableURL = URL(filePath: "/bin/sh")
    process.arguments =
      ["-c", #"for zone; do TZ=$zone date -f "$0" -Iseconds; done"#, input.path] + names
    process.standardOutput = output
    try process.run()
    var lines = String(decoding: output.fileHandleForReading.readDataToEndOfFile(), as: UTF8.self)
      .split(separator: "\n").map { $0.replacing("-00:00", with: "+00:00") }[...]
    #expect(names.count > 400)
    for name in names {
      let zone = try #require(Zone(ianaName: name))
      let ours = times.map { zone.iso8601(Instant(unixSeconds: $0))[...] }
      #expect(ours.elementsEqual(lines.prefix(times.count)), "\(name)")
      lines = lines.dropFirst(times.count)
    }
  }

  @Test(arguments: [
    ("CET-1CEST,M3.5.0,M10.5.0/3", "2040-03-25T01:00:00Z", 3600, 7200),
    ("CET-1CEST,M3.5.0,M10.5.0/3", "2040-10-28T01:00:00Z", 7200, 3600),
    ("<+1030>-10:30<+11>-11,M10.1.0,M4.1.0", "2040-03-31T15:00:00Z", 39_600, 37_800),
    ("<-02>2<-01>,M3.5.0/-1,M10.5.0/0", "2040-03-25T01:00:00Z", -7200, -3600),
  ])
  func clocksChangeOnTheSecond(rule: String, change: String, before: Int, after: Int) throws {
    let (rule, change) = (
      try #require(YearlyRule(posix: rule)), try #require(Instant(iso8601: change))
    )
    #expect(rule.utcOffset(at: change.adding(seconds: -1)) == before)
    #expect(rule.utcOffset(at: change) == after)
  }

  @Test func aFileCutShortIsRefused() throws {
    let file = Array(try Data(contentsOf: URL(filePath: ZoneRules.folder + "/Europe/Oslo")))
    #expect(ZoneRules(tzif: file) != nil)
    for length in 0..<file.count - 40 { #expect(ZoneRules(tzif: Array(file[..<length])) == nil) }
  }

  @Test(arguments: [
    ("US", "New Mexico", 32.3, -106.8, -7, -6), ("US", "Arizona", 35.2, -111.7, -7, -7),
    ("MX", "", 32.6, -115.5, -8, -7), ("MX", "", 19.0, -98.2, -6, -6),
    ("HT", "", 19.8, -72.2, -5, -4),
    ("AU", "Queensland", -28.0, 153.4, 10, 10), ("XK", "", 42.7, 21.2, 1, 2),
  ])
  func anOffsetInJanuaryTellsJulys(
    country: String, region: String, latitude: Double, longitude: Double, january: Int, july: Int
  ) throws {
    var place = Place()
    (place.countryCode, place.region) = (country, region)
    (place.latitude, place.longitude) = (latitude, longitude)
    let time = try #require(Instant(iso8601: "2026-01-15"))
    let zone = Zone(guessedFor: place, utcOffset: january * 3600, at: time)
    #expect(zone.utcOffset(at: time.adding(seconds: 180 * 86_400)) == july * 3600)
  }
}
