import Foundation
import TestSupport
import Testing

@testable import Basics

struct InstantTests {
  /// From 1600, as Foundation's calendar is Julian before 1582.
  @Test func agreesWithFoundation() {
    var random = SeededRandom(seed: 1)
    for _ in 0..<5000 {
      let instant = Instant(unixSeconds: random.int(-11_676_096_000...253_402_300_799))
      #expect(instant.iso8601 == instant.date.formatted(.iso8601))
      #expect(Instant(iso8601: instant.iso8601) == instant)
    }
  }

  @Test(arguments: [
    ("2026-03-14", "2026-03-14T00:00:00Z"), ("2026-03-14 09:26", "2026-03-14T09:26:00Z"),
    ("2026-03-14T09:26:53.589+05:30", "2026-03-14T03:56:53Z"),
    ("2026-03-14T23:00:00-0800", "2026-03-15T07:00:00Z"),
    ("0001-01-01T00:00+01", "0001-01-01T00:00:00Z"),
    ("2100-02-29", nil), ("2026-03-14T24:00", nil), ("2026-03-14T09:26Zulu", nil), ("2026", nil),
  ])
  func reading(text: String, instant: String?) {
    #expect(Instant(iso8601: text)?.iso8601 == instant)
  }
}
